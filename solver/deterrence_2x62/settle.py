"""Verdicts on records that move a card of a city that is known only by its totals."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from referee.conclusion import conclusion
from referee.deterrence_2x62.components import FIXED, TREATY, UNSEEN, Card, Icons, as_card
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.record import Record2X62, Relocate
from referee.deterrence_2x62.rules.movement import could_be_on_top
from referee.deterrence_2x62.state import Table
from referee.errors import Illegal
from referee.judge import judge
from referee.state import Trace
from referee.verdict import UNFINISHED, Result
from solver.deadline import Deadline
from solver.game import Settlement

NO_CARD_HELPS = "No other choice of the cards that were moved unnamed gets further."


def settle(record: Record2X62, deadline: Deadline, trace: Trace | None) -> Settlement:
    """Try every card that the totals allow, at each move that does not name one."""
    let_stand = trace.let_stand if trace else frozenset()
    endings: dict[str, Result] = {}
    example, furthest = record, -1
    for filled, table, is_legal in _fillings(record, let_stand, deadline):
        if (reached := table.move + is_legal) > furthest:
            example, furthest = filled, reached
        if is_legal:
            ending = table.result or UNFINISHED
            endings[repr(ending)] = ending
            # Which card moved never decides whether the game is over.
            if table.result is None:
                break
    verdict = judge(example, trace)
    if endings:
        return Settlement(conclusion(record, list(endings.values())), example)
    verdict.notes.append(NO_CARD_HELPS)
    return Settlement(verdict, example)


def _fillings(
    record: Record2X62, let_stand: frozenset[int], deadline: Deadline
) -> Iterator[tuple[Record2X62, Table, bool]]:
    """Each record with those cards named, the table at which it stops, and whether it is legal."""
    deadline.remaining()
    table = GAME.start(record, Trace(let_stand))
    for at, move in enumerate(record.moves):
        if isinstance(move, Relocate) and _is_blind(table, move):
            for card in _top_cards(table, move):
                moves = [*record.moves[:at], replace(move, card=card), *record.moves[at + 1 :]]
                yield from _fillings(replace(record, moves=moves), let_stand, deadline)
            return
        try:
            GAME.play(table, [move])
        except Illegal:
            yield record, table, False
            return
    yield record, table, True


def _is_blind(table: Table, move: Relocate) -> bool:
    return move.card is None and table.stacks[move.source][-1:] == (UNSEEN,)


def _top_cards(table: Table, move: Relocate) -> Iterator[Card]:
    """What the card may be. One that fits the totals comes even if no listed card does."""
    unlisted = table.unlisted(move.source)
    if table.options.deck:
        listed = dict.fromkeys(map(as_card, table.options.deck))
        yield from (c for c in listed if FIXED not in c and could_be_on_top(table, move.source, c))
    if table.options.deck or len(table.stacks[move.source]) == 1:
        yield str(unlisted) or TREATY
        return
    for counts in product(*(range(number, -1, -1) for number in unlisted)):
        # Totals may leave out the treaty icon, so a card with nothing else fits any of them.
        yield str(Icons(*counts)) or TREATY
