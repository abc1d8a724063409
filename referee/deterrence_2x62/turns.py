"""The legal moves and turns of a table, found by trying each one on the rules themselves."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from referee.deterrence_2x62.catalogue import TURN_ORDER
from referee.deterrence_2x62.components import RING, TREATY, UNSEEN, Card
from referee.deterrence_2x62.forces import first_strike
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.record import (
    Attack,
    Build,
    Buy,
    Peace,
    Relocate,
    Shift,
    TableMove,
    Treaty,
    Turn,
)
from referee.deterrence_2x62.rules.turn import end_turn
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.supply import LINE_NUMBERS, Supply
from referee.errors import Illegal
from referee.record import Superpower

Filter = Callable[[Table, TableMove], bool]


class Played(NamedTuple):
    moves: Turn
    table: Table


def legal_moves(
    table: Table, wanted: Filter = lambda table, move: True
) -> Iterator[tuple[TableMove, Table]]:
    """Each `wanted` move that the current turn allows next, with the table after it.

    An unseen card in a city stays where it is. One in the hand is built as a card without icons.
    """
    for move in _candidates(table):
        if wanted(table, move):
            after = table.copy()
            try:
                GAME.play(after, [move])
            except Illegal:
                continue
            yield move, after


def legal_turns(table: Table, wanted: Filter = lambda table, move: True) -> Iterator[Played]:
    """Every way to finish the current turn with `wanted` moves, one for each distinct table."""
    seen = set()

    def finish(moves: Turn, now: Table) -> Iterator[Played]:
        if (key := now.key()) in seen:
            return
        seen.add(key)
        if now.result or now.mover != table.mover:
            yield Played(moves, now)
            return
        if now.is_idle:
            yield from finish(moves, standing_still(now))
        for move, after in legal_moves(now, wanted):
            yield from finish((*moves, move), after)

    return iter(()) if table.result else finish((), table)


def winning_declarations(table: Table) -> Iterator[Played]:
    """The turns that win by an attack or a peace, those with the fewest moves first."""

    def leads_to_one(now: Table, move: TableMove) -> bool:
        if isinstance(move, Build | Treaty):
            return now.actions_left > 1 and move.card != UNSEEN
        return not isinstance(move, Buy | Shift)

    openings = [Played((), table)]
    for moves, now in openings:
        for move, after in legal_moves(now, leads_to_one):
            if after.result is None:
                openings.append(Played((*moves, move), after))
            elif after.result.winner == table.mover:
                yield Played((*moves, move), after)


def after_turn(table: Table, moves: Turn) -> Table:
    """The table after these moves finish the current turn. Raises `Illegal` if they do not."""
    after = table.copy()
    for move in moves:
        if not after.result and not table.mover == move.by == after.mover:
            raise Illegal(TURN_ORDER, f"This is no part of the turn: {GAME.describe(move)}")
        GAME.play(after, [move])
    if after.result or after.mover != table.mover:
        return after
    if not after.is_idle:
        raise Illegal(TURN_ORDER, f"The turn is not over: it remains to {after.pending().task}.")
    return standing_still(after)


def standing_still(table: Table) -> Table:
    """The table if the mover did nothing more in this turn, whether or not it may."""
    after = table.copy()
    end_turn(after)
    return after


def is_first_offer(table: Table, move: TableMove) -> bool:
    """A filter for when the market does not matter: no shift, and one way to buy."""
    if isinstance(move, Buy):
        return move == next(offers(table.supply, move.by))[0]
    return not isinstance(move, Shift)


def offers(supply: Supply, side: Superpower) -> Iterator[tuple[Buy, Card, Supply]]:
    """Each distinct purchase, with the card that it brings and what is left."""
    for number, line in zip(LINE_NUMBERS, supply.lines, strict=False):
        if line:
            buy = Buy(side, "market", number, None if line[-1] == UNSEEN else line[-1])
            yield buy, line[-1], supply.after_sale_from(number)
    for card in sorted(set(supply.market), key=lambda card: (card == UNSEEN, card)):
        yield Buy(side, "market", card=card), card, supply.after_sale(card)
    if supply.deck and not supply.lines:
        top = supply.deck[0]
        yield Buy(side, "deck", card=None if top == UNSEEN else top), top, supply.after_draw()


def shifts(supply: Supply, side: Superpower) -> list[Shift]:
    long_enough = [n for n, line in zip(LINE_NUMBERS, supply.lines, strict=False) if len(line) > 1]
    return [
        Shift(side, source, to) for source in long_enough for to in LINE_NUMBERS if to != source
    ]


def _candidates(table: Table) -> Iterator[TableMove]:
    if table.result:
        return
    side, hand = table.mover, table.hands[table.mover]
    cities = RING.of[side]
    if table.actions_left:
        yield from (Attack(side, city) for city in cities if first_strike(table.icons, city))
        if table.treaties[side]:
            yield Peace(side)
        for card in dict.fromkeys(hand):
            yield from (Build(side, card, city) for city in cities)
            if TREATY in card:
                yield Treaty(side, card)
    if table.may_move:
        for city in cities:
            if table.stacks[city] and table.stacks[city][-1] != UNSEEN:
                yield from (Relocate(side, city, to) for to in RING.neighbours[city])
        yield from shifts(table.supply, side)
    if not (table.actions_left and hand):
        yield from (buy for buy, _, _ in offers(table.supply, side))
