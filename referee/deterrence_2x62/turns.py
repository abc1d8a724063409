"""Whole turns, each with the table that it leads to."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from referee.deterrence_2x62 import record as do
from referee.deterrence_2x62.catalogue import TURN_ORDER
from referee.deterrence_2x62.components import UNSEEN, Card, as_card
from referee.deterrence_2x62.legal import legal_moves, purchases, with_drawn_card
from referee.deterrence_2x62.record import TableMove, Turn, describe_move
from referee.deterrence_2x62.rules.moves import carry_out, play
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.supply import Supply
from referee.errors import Illegal
from referee.record import Superpower
from referee.rule import GAME_OVER
from referee.words import describe_end

Filter = Callable[[Table, TableMove], bool]


class FinishedTurn(NamedTuple):
    """The moves of a turn, and the table after them."""

    moves: Turn
    table: Table


class Purchase(NamedTuple):
    """A way to buy, with the card that it brings and the supply that is `left`."""

    buy: do.Buy
    card: Card
    left: Supply


def successors(
    table: Table, wanted: Filter = lambda table, move: True
) -> Iterator[tuple[TableMove, Table]]:
    """Each `wanted` legal move, with the table after it. A purchase names its card, if known."""
    for move in legal_moves(table):
        named = with_drawn_card(table.supply, move)
        if wanted(table, named):
            after = table.copy()
            carry_out(after, named)
            yield named, after


def legal_turns(table: Table, wanted: Filter = lambda table, move: True) -> Iterator[FinishedTurn]:
    """Every way to finish the current turn with `wanted` moves, one for each distinct table."""
    seen = set()

    def finish(moves: Turn, now: Table) -> Iterator[FinishedTurn]:
        if (key := now.key()) in seen:
            return
        seen.add(key)
        if now.result or now.mover != table.mover:
            yield FinishedTurn(moves, now)
            return
        if now.is_idle:
            yield from finish(moves, after_passing(now))
        for move, after in successors(now, wanted):
            yield from finish((*moves, move), after)

    return iter(()) if table.result else finish((), table)


def winning_declarations(table: Table) -> Iterator[FinishedTurn]:
    """The turns that win by an attack or a peace, those with the fewest moves first."""

    def leads_to_one(now: Table, move: TableMove) -> bool:
        if isinstance(move, do.Build | do.Treaty):
            return now.actions_left > 1 and move.card != UNSEEN
        return not isinstance(move, do.Buy | do.Shift)

    openings = [FinishedTurn((), table)]
    for moves, now in openings:
        for move, after in successors(now, leads_to_one):
            if after.result is None:
                openings.append(FinishedTurn((*moves, move), after))
            elif after.result.winner == table.mover:
                yield FinishedTurn((*moves, move), after)


def after_turn(table: Table, moves: Turn) -> Table:
    """The table after these moves finish the current turn. Raises `Illegal` if they do not."""
    after = table.copy()
    for move in moves:
        if after.result:
            raise Illegal(GAME_OVER, describe_end(after.result))
        if not table.mover == move.by == after.mover:
            raise Illegal(TURN_ORDER, f"This is no part of the turn: {describe_move(move)}")
        play(after, move)
    if after.result or after.mover != table.mover:
        return after
    if not after.is_idle:
        raise Illegal(TURN_ORDER, f"The turn is not over: it remains to {after.pending().task}.")
    return after_passing(after)


def is_first_purchase(table: Table, move: TableMove) -> bool:
    """A filter for when the market does not matter: no shift, and one way to buy."""
    if isinstance(move, do.Buy):
        return move == next(purchase_options(table.supply, move.by)).buy
    return not isinstance(move, do.Shift)


def purchase_options(supply: Supply, side: Superpower) -> Iterator[Purchase]:
    """Each distinct purchase, as one who knows the deck would write it."""
    for buy in purchases(supply, side):
        if buy.line:
            yield Purchase(buy, as_card(buy.card), supply.after_sale_from(buy.line))
        elif buy.source == "market":
            yield Purchase(buy, as_card(buy.card), supply.after_sale(as_card(buy.card)))
        else:
            yield Purchase(with_drawn_card(supply, buy), supply.deck[0], supply.after_draw())
