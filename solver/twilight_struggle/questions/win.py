"""The best chance of winning within some action rounds, against every defence."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from referee.errors import Unreadable
from referee.record import OPPONENT, Superpower, superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import Card, card_name
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import MOST_ROUNDS
from referee.words import counted, listed, side_name
from solver.deadline import Deadline, OutOfTime
from solver.inquiry import Answer
from solver.twilight_struggle.hindsight import hindsight_of
from solver.twilight_struggle.questions.flags import TwilightInquiry, table_at, with_hand
from solver.twilight_struggle.win.analysis import Analysis, Undecided
from solver.twilight_struggle.win.line import Win

MOST_PLAYS = 2 * MOST_ROUNDS
OPEN_HAND = "This is an open-hand analysis: it uses both hands."


class Case(Struct):
    """Some rolls, picks or replies at the end of the line, which all leave the same `chance`."""

    moves: list[do.Action]
    chance: str
    ended_by: str | None


class Reason(Struct):
    """A move of the main line, and the referee's reasoning on it."""

    move: do.Action
    follows: list[str]


class WinAnswer(Answer, kw_only=True):
    """The answer of `win`. `chance` is an exact fraction, and with "0" the rest is empty."""

    side: Superpower
    plays: int
    open_hand: bool
    chance: str
    # How many of the side's own cards the record does not show.
    unseen: int = 0
    card: Card | None = None
    line: list[do.Action] = []
    cases: list[Case] = []
    why: list[Reason] = []
    ended_by: str | None = None


def win(
    inquiry: TwilightInquiry,
    plays: int = 1,
    at: str | None = None,
    hand: Iterable[str] | None = None,
) -> WinAnswer:
    if type(plays) is not int or not 1 <= plays <= MOST_PLAYS:
        raise Unreadable(f"--plays takes a number of action rounds from 1 to {MOST_PLAYS}")
    side = table_at(inquiry.record, inquiry.side, at).phasing
    if inquiry.is_side_named:
        side = superpower(inquiry.asker)
    record = inquiry.record if hand is None else with_hand(inquiry.record, side, hand)
    held = []
    if inquiry.sequel and GAME.replay(record).deck.hands[side].hidden:
        held = hindsight_of(record, inquiry.sequel).hand(side, len(record.moves)).must_hold
    answer = best_chance(record, side, plays, held, inquiry.deadline)
    if inquiry.side not in (None, side):
        answer.notes.append(
            f"The round is the {side_name(side)}'s, so the answer is for that side."
        )
    return answer


def best_chance(
    record: do.TwilightRecord,
    side: Superpower,
    plays: int,
    held: Collection[Card],
    deadline: Deadline,
) -> WinAnswer:
    """At the end of a legal record. The side has the cards `held`, whether it shows them or not."""
    analysis = _analysis(record, side, plays, held, deadline)
    notes = [*_assumptions(analysis.table, side)]
    try:
        best = analysis.best()
    except Undecided as late:
        raise _undecided(side, late) from None
    answer = WinAnswer(
        side=side, plays=plays, open_hand=OPEN_HAND in notes, chance=str(best.chance), notes=notes
    )
    answer.unseen = analysis.table.deck.hands[side].hidden
    if best.chance:
        answer.card, answer.line, answer.ended_by = best.card, [*best.line], best.ended_by
        answer.cases = [*_cases(analysis, best)]
        answer.why = [*map(Reason, best.main_line, best.reasoning)]
    return answer


def _analysis(
    record: do.TwilightRecord,
    side: Superpower,
    plays: int,
    held: Collection[Card],
    deadline: Deadline,
) -> Analysis:
    """With both hands, if they are known. If not, with only what the side itself knew."""
    hands = GAME.replay(record).deck.hands
    known = hands[side].known.union(held)
    if hands[OPPONENT[side]].hidden or len(known) < len(hands[side]):
        record = GAME.seen_by(record, side)
    return Analysis(record, side, plays, deadline, known)


def _assumptions(table: Table, side: Superpower) -> Iterator[str]:
    own, other = table.deck.hands[side], table.deck.hands[OPPONENT[side]]
    if not table.deck.has_hidden_cards():
        yield OPEN_HAND
    if other.hidden:
        cards = counted(other.hidden, "unseen card")
        yield f"The {side_name(OPPONENT[side])} has {cards}, taken to be the worst there can be."
    if own.hidden:
        known = listed(map(card_name, sorted(own.known))) or "none of its cards"
        yield (
            f"Of the {side_name(side)}'s hand, the record shows {known}. No line plays its "
            f"{counted(own.hidden, 'unseen card')}, and none is taken for a scoring card."
        )
    if table.suffers("ussr", "chernobyl") and len(table.chernobyl) > 1:
        yield f"Chernobyl's region is not on record, so it is the worst for the {side_name(side)}."


def _cases(analysis: Analysis, best: Win) -> Iterator[Case]:
    groups: dict[tuple[str, str | None], list[do.Action]] = {}
    for move, after in sorted(analysis.cases(best), key=lambda case: -case[1].chance):
        groups.setdefault((str(after.chance), after.ended_by), []).append(move)
    return (Case(moves, *result) for result, moves in groups.items())


def _undecided(side: Superpower, late: Undecided) -> OutOfTime:
    best, most = late.best, late.at_most
    bounds = [f"at least {best.chance}"] * bool(best.chance) + [f"at most {most}"] * (most < 1)
    if best.card:
        bounds[0] += f" with {card_name(best.card)}"
    proved = f"The {side_name(side)}'s chance is {', and '.join(bounds)}."
    text = f"Time ran out. {proved if bounds else 'No win was found, and none was ruled out.'}"
    line = {"card": best.card, "line": best.line} if best.chance else {}
    return OutOfTime(text, side=side, at_least=str(best.chance), at_most=str(most), **line)
