"""What follows from an entry's moves by the rules, but is not in the log."""

from referee.twilight_struggle.narration import in_words
from referee.twilight_struggle.outcomes import (
    FIGURES,
    AnyOutcome,
    DefconLevel,
    EventHappens,
)
from referee.twilight_struggle.playdek.draft import Draft, Made, opens_turn
from referee.twilight_struggle.playdek.entries import Entry
from referee.twilight_struggle.playdek.reckoning import Reckoning
from referee.twilight_struggle.playdek.tokens import HeadlineHeader
from referee.twilight_struggle.record import Pass


def settle_omissions(draft: Draft, reckoning: Reckoning) -> None:
    for made in draft.made:
        if draft.entry.is_last and _is_last_told(draft, made):
            _cut_short(draft, made, reckoning)
            continue
        for outcome in tuple(made.owed):
            _settle(draft, made, outcome, reckoning)


def _settle(draft: Draft, made: Made, outcome: AnyOutcome, reckoning: Reckoning) -> None:
    following = draft.entry.next
    if following and opens_turn(outcome) and made is draft.made[-1] and not draft.table.round:
        _settle_opening(draft, following, outcome, reckoning)
    elif type(outcome) in FIGURES and _may_follow_from_a_lost_choice(draft, made, outcome):
        cause = f"this entry stops short: it does not say that {in_words(outcome)}, or why not"
        reckoning.cannot_follow(cause, made.number, is_lost=True)
    else:
        _omit(outcome, made.number, reckoning)


def _may_follow_from_a_lost_choice(draft: Draft, made: Made, outcome: AnyOutcome) -> bool:
    """Whether the outcome rests on silence, or ends a game that the log goes on with."""
    table = draft.table
    is_silent = isinstance(made.move, Pass) and outcome is not table.penalty
    return draft.has_guessed or is_silent or (table.result is not None and not draft.entry.is_last)


def _omit(outcome: AnyOutcome, number: int, reckoning: Reckoning) -> None:
    reckoning.omitted += 1
    reckoning.notes.append(
        f"Near line {number} the log does not say that {in_words(outcome)}. "
        "That follows by the rules, so the game was judged with it."
    )


def _is_last_told(draft: Draft, made: Made) -> bool:
    """Whether the rest of a move's lines may have been cut off."""
    later = draft.made[draft.made.index(made) + 1 :]
    return not any(each.stated and each.number > made.number for each in later)


def _cut_short(draft: Draft, made: Made, reckoning: Reckoning) -> None:
    """The log stops before all is told. A record says so, and may leave out only the last."""
    told = [line.token for line in made.stated]
    untold = [outcome for outcome in made.outcomes if outcome in made.owed or outcome in told]
    while untold and untold[-1] not in told:
        untold.pop()
    for outcome in untold:
        if outcome in made.owed:
            made.bears_out(outcome, made.number)
            if type(outcome) in FIGURES:
                reckoning.notes.append(f"The log stops without saying that {in_words(outcome)}.")
    made.is_cut_short = bool(made.owed) or draft.table.penalty in made.optional


def _settle_opening(
    draft: Draft, following: Entry, outcome: AnyOutcome, reckoning: Reckoning
) -> None:
    """The next turn's rise in DEFCON or its reshuffle is not with its headlines."""
    made = draft.made[-1]
    rises = [line for line in draft.find(DefconLevel, following.lines) if line.token.improves]
    events = draft.find(EventHappens, following.lines)
    if type(following.header) is not HeadlineHeader:
        _cut_short(draft, made, reckoning)
    elif isinstance(outcome, DefconLevel) and rises:
        made.misstate(rises[0].token, rises[0].number)
        draft.taken_from_next.append(rises[0])
        reckoning.wrong_figure(rises[0].number)
    elif following.is_last and not events:
        _cut_short(draft, made, reckoning)
    else:
        _omit(outcome, following.number, reckoning)
