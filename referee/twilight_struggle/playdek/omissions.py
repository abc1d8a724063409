"""What follows from an entry's moves by the rules, but is not in the log."""

from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.narration import in_words
from referee.twilight_struggle.outcomes import (
    FIGURES,
    AnyOutcome,
    CardSeen,
    DefconLevel,
    Effect,
    EventHappens,
    Reshuffle,
)
from referee.twilight_struggle.playdek.draft import Draft, Made, opens_turn
from referee.twilight_struggle.playdek.entries import Entry
from referee.twilight_struggle.playdek.reckoning import Reckoning
from referee.twilight_struggle.playdek.tokens import HeadlineHeader

_NO_RESHUFFLE = "by our count the deck runs out here, but the log has no reshuffle"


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
    elif isinstance(outcome, Reshuffle):
        reckoning.cannot_follow(_NO_RESHUFFLE, made.number)
    elif _is_label(made, outcome):
        made.bears_out(outcome, made.number)
    else:
        reckoning.faults += 1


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
    is_cut = following.is_last and not draft.find(EventHappens, following.lines)
    if isinstance(outcome, DefconLevel) and rises and type(following.header) is HeadlineHeader:
        made.misstate(rises[0].token, rises[0].number)
        draft.taken_from_next.append(rises[0])
        reckoning.faults += 1
    elif is_cut or type(following.header) is not HeadlineHeader:
        _cut_short(draft, made, reckoning)
    elif isinstance(outcome, Reshuffle):
        reckoning.cannot_follow(_NO_RESHUFFLE, following.number)
    else:
        reckoning.faults += 1


def _is_label(made: Made, outcome: AnyOutcome) -> bool:
    """Whether an outcome only names what other lines show. A lasting event has to show."""
    if isinstance(outcome, EventHappens):
        return not CARDS[outcome.card].lasts or Effect(outcome.card, True) not in made.optional
    return isinstance(outcome, CardSeen)
