"""When an entry's moves are made: what its other lines say, against what the rules say.

A wrong or missing figure, and a choice that nobody had, go into the record as the log has them,
for the referee to refuse. Any other line that fits nowhere is a puzzle, and nobody's fault.
"""

from collections.abc import Collection

from msgspec import Struct

from referee.errors import Unreadable
from referee.twilight_struggle.cards import CARDS, Card, card_name
from referee.twilight_struggle.narration import in_words
from referee.twilight_struggle.outcomes import (
    FIGURES,
    AnyOutcome,
    CardSeen,
    DefconLevel,
    Effect,
    EventHappens,
    Influence,
    MilitaryOps,
    NoCards,
    Outcome,
    Points,
    RealignmentRoll,
    Reshuffle,
    TurnEnds,
)
from referee.twilight_struggle.playdek.draft import Draft, Made, opens_turn
from referee.twilight_struggle.playdek.figures import Running, come_to_the_same, restates, step_of
from referee.twilight_struggle.playdek.influence import distinct
from referee.twilight_struggle.playdek.tokens import (
    AnyLine,
    HeadlineHeader,
    LastHeader,
    Line,
    OpsHeading,
    RoundHeader,
)
from referee.twilight_struggle.record import Action
from referee.twilight_struggle.rules.dice import has_blank

# The decisions at which a card is about to take effect. The app may print its VP beforehand.
_BEFORE_EFFECT = ("use", "take", "fetch", "keep", "partner", "unseen")


class Reckoning(Struct):
    """`faults` counts what the referee will refuse, and `puzzles` what cannot be followed."""

    faults: int = 0
    puzzles: list[Unreadable] = []
    notes: list[str] = []
    # Whether a puzzle may be what lies behind the faults.
    is_lost: bool = False
    unjudged: int = 0

    def puzzle(self, cause: str, number: int, *, is_lost: bool = False) -> None:
        self.puzzles.append(Unreadable(cause, line=number))
        self.is_lost |= is_lost


def reckon(draft: Draft, happened: Collection[Card]) -> Reckoning:
    """`happened` are the events of earlier entries."""
    reckoning = Reckoning()
    if draft.made and has_blank((last := draft.made[-1]).move, draft.ask):
        # One die of a realignment is not worked out until the other is there.
        last.doubted = [x for x in last.doubted if not isinstance(x.token, RealignmentRoll)]
    loose = distinct(line for line in draft.unread if not draft.is_repeat(line))
    _owe_penalty(draft)
    if loose or any(made.doubted for made in draft.made):
        _settle_running_totals(draft, loose)
        _pair_wrong_figures(draft, loose, reckoning)
        for line in loose:
            _place(draft, line, happened, reckoning)
    for made in draft.made:
        if made.owed or made is draft.made[-1]:
            _find_missing(draft, made, reckoning)
    return reckoning


def _owe_penalty(draft: Draft) -> None:
    """Only logs that mark the end of a turn are sure to print the VP for Military Ops."""
    penalty = draft.table.penalty
    for made in draft.made:
        if penalty in made.optional and any(type(x.token) is TurnEnds for x in made.stated):
            made.optional.remove(penalty)
            made.owed.insert(0, penalty)


def _settle_running_totals(draft: Draft, loose: list[AnyLine]) -> None:
    """Accept lines for the score or for a country that end where the rules do."""
    lines = [*loose, *(line for made in draft.made for line in made.doubted)]
    told: list[Line[Running]] = [*draft.find(Points, lines), *draft.find(Influence, lines)]
    for country in dict.fromkeys(step_of(line.token).country for line in told):
        steps = [line for line in told if step_of(line.token).country == country]
        steps = [line for line in steps if step_of(line.token).before != step_of(line.token).after]
        for with_optional in False, True:
            due = [
                (made, outcome)
                for made in draft.made
                for outcome in [*made.owed, *(made.optional if with_optional else ())]
                if isinstance(outcome, Points | Influence) and step_of(outcome).country == country
            ]
            true = [outcome for _, outcome in due]
            if steps and due and come_to_the_same((line.token for line in steps), true):
                for made, outcome in due:
                    made.bears_out(outcome, steps[0].number)
                loose[:] = [line for line in loose if line not in steps]
                for made in draft.made:
                    made.doubted = [line for line in made.doubted if line not in steps]
                break


def _pair_wrong_figures(draft: Draft, loose: list[AnyLine], reckoning: Reckoning) -> None:
    """Give each wrong figure to the move that has another of its kind."""
    for made in draft.made:
        for line in made.doubted:
            _misstate(made, line.token, line.number)
            reckoning.faults += 1
    for stray in list(loose):
        figure = stray.token
        if isinstance(figure, Outcome) and type(figure) in FIGURES:
            for made in draft.made:
                if _counterpart(made, figure):
                    _misstate(made, figure, stray.number)
                    reckoning.faults += 1
                    loose.remove(stray)
                    break


def _counterpart(made: Made, figure: AnyOutcome) -> AnyOutcome | None:
    return next((outcome for outcome in made.owed if type(outcome) is type(figure)), None)


def _misstate(made: Made, figure: AnyOutcome, number: int) -> None:
    if true := _counterpart(made, figure):
        made.owed.remove(true)
    made.state(figure, number)


def _place(draft: Draft, line: AnyLine, happened: Collection[Card], reckoning: Reckoning) -> None:
    """Deal with a line that follows from no move."""
    token, number, table = line.token, line.number, draft.table
    if isinstance(token, Effect) and not token.in_play and token.card in table.effects:
        reckoning.notes.append(
            f"Line {number} takes {card_name(token.card)} out of the app's display. "
            "By the rules nothing ends there, so the line has no effect."
        )
    elif _is_harmless(draft, line, happened):
        return
    elif isinstance(token, TurnEnds | LastHeader):
        cause = f"the turn ends here, but action round {table.round} of it is not finished"
        reckoning.puzzle(f"rounds are missing: {cause}", number, is_lost=True)
    elif not isinstance(token, Outcome):
        reckoning.puzzle("this line fits no decision of its entry", number, is_lost=True)
    elif _is_ahead_of_its_move(draft, line):
        reckoning.unjudged += 1
        reckoning.notes.append(
            f"Line {number} was not judged: the log stops before the play that it reports."
        )
    elif (made := _move_before(draft, number)) and _is_someones_doing(token, made, draft):
        made.state(token, number)
        reckoning.faults += 1
    else:
        reckoning.puzzle(f"nothing in the game explains that {in_words(token)}", number)


def _is_harmless(draft: Draft, line: AnyLine, happened: Collection[Card]) -> bool:
    """Whether the line says nothing that is false and changes nothing."""
    token, table = line.token, draft.table
    match token:
        case TurnEnds() | LastHeader():
            return table.result is not None or not table.round or table.may_have_held is not None
        case Effect(card, in_play):
            is_old = card in table.effects or (card in happened and not in_play)
            return is_old or any(other.token == EventHappens(card) for other in draft.read)
        case CardSeen(_, "plays" | "reveals", card):
            return card in _cards_named(draft)
    return isinstance(token, NoCards | OpsHeading) or restates(table, token)


def _cards_named(draft: Draft) -> list[Card | None]:
    header = draft.entry.header
    cards: list[Card | None] = [line.token.card for line in draft.find(CardSeen, draft.read)]
    return [*cards, header.card] if isinstance(header, RoundHeader) else cards


def _is_ahead_of_its_move(draft: Draft, line: AnyLine) -> bool:
    table = draft.table
    is_under_way = table.result is None and table.ask.topic in _BEFORE_EFFECT
    is_late = all(made.number <= line.number for made in draft.made)
    is_report = isinstance(line.token, Points | Effect | DefconLevel | MilitaryOps)
    return draft.entry.is_last and is_under_way and is_late and is_report


def _move_before(draft: Draft, number: int) -> Made | None:
    actions = [made for made in draft.made if isinstance(made.move, Action)]
    earlier = [made for made in actions if made.number <= number] or actions[:1]
    return earlier[-1] if earlier else None


def _is_someones_doing(outcome: AnyOutcome, made: Made, draft: Draft) -> bool:
    if has_blank(made.move, draft.ask) and made is draft.made[-1]:
        return False
    is_discard = isinstance(outcome, CardSeen) and outcome.action == "discards"
    return is_discard or isinstance(outcome, EventHappens) or type(outcome) in FIGURES


def _find_missing(draft: Draft, made: Made, reckoning: Reckoning) -> None:
    """Deal with what follows from a move, but is not in the log."""
    entry = draft.entry
    if entry.is_last and _is_last_told(draft, made):
        _cut_short(draft, made, reckoning)
        return
    for outcome in list(made.owed):
        if opens_turn(outcome) and made is draft.made[-1] and not draft.table.round:
            _find_missing_opening(draft, made, outcome, reckoning)
        elif isinstance(outcome, Reshuffle):
            reckoning.puzzle(_NO_RESHUFFLE, made.number)
        elif _is_label(made, outcome):
            made.bears_out(outcome, made.number)
        else:
            reckoning.faults += 1


_NO_RESHUFFLE = "by our count the deck runs out here, but the log has no reshuffle"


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


def _find_missing_opening(
    draft: Draft, made: Made, outcome: AnyOutcome, reckoning: Reckoning
) -> None:
    following = draft.entry.next
    assert following is not None
    rises = [line for line in draft.find(DefconLevel, following.lines) if line.token.improves]
    is_cut = following.is_last and not draft.find(EventHappens, following.lines)
    if isinstance(outcome, DefconLevel) and rises and type(following.header) is HeadlineHeader:
        _misstate(made, rises[0].token, rises[0].number)
        draft.taken_from_next.append(rises[0])
        reckoning.faults += 1
    elif is_cut or type(following.header) is not HeadlineHeader:
        _cut_short(draft, made, reckoning)
    elif isinstance(outcome, Reshuffle):
        reckoning.puzzle(_NO_RESHUFFLE, following.number)
    else:
        reckoning.faults += 1


def _is_label(made: Made, outcome: AnyOutcome) -> bool:
    """Whether an outcome only names what other lines show. A lasting event has to show."""
    if isinstance(outcome, EventHappens):
        return not CARDS[outcome.card].lasts or Effect(outcome.card, True) not in made.optional
    return isinstance(outcome, CardSeen)
