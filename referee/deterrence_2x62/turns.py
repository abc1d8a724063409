"""Whole turns, each with the table that it leads to."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from referee.deterrence_2x62.catalogue import TURN_ORDER
from referee.deterrence_2x62.components import UNSEEN, Card, as_card
from referee.deterrence_2x62.describe import describe_move
from referee.deterrence_2x62.legal import legal_moves, naming_the_draw, purchases
from referee.deterrence_2x62.record import (
    Build,
    Buy,
    Shift,
    TableMove,
    Treaty,
    Turn,
)
from referee.deterrence_2x62.rules.moves import carry_out, play
from referee.deterrence_2x62.rules.turn import standing_still
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.supply import Supply
from referee.errors import Illegal
from referee.record import Superpower
from referee.rule import GAME_OVER
from referee.words import describe_end

Filter = Callable[[Table, TableMove], bool]


class Played(NamedTuple):
    moves: Turn
    table: Table


class Offer(NamedTuple):
    buy: Buy
    card: Card
    left: Supply


def successors(
    table: Table, wanted: Filter = lambda table, move: True
) -> Iterator[tuple[TableMove, Table]]:
    """Each `wanted` legal move, with the table after it. A purchase names its card, if known."""
    for move in legal_moves(table):
        named = naming_the_draw(table.supply, move)
        if wanted(table, named):
            after = table.copy()
            carry_out(after, named)
            yield named, after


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
        for move, after in successors(now, wanted):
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
        for move, after in successors(now, leads_to_one):
            if after.result is None:
                openings.append(Played((*moves, move), after))
            elif after.result.winner == table.mover:
                yield Played((*moves, move), after)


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
    return standing_still(after)


def is_first_offer(table: Table, move: TableMove) -> bool:
    """A filter for when the market does not matter: no shift, and one way to buy."""
    if isinstance(move, Buy):
        return move == next(offers(table.supply, move.by)).buy
    return not isinstance(move, Shift)


def offers(supply: Supply, side: Superpower) -> Iterator[Offer]:
    """Each distinct purchase, as one who knows the deck would write it."""
    for buy in purchases(supply, side):
        if buy.line:
            yield Offer(buy, as_card(buy.card), supply.after_sale_from(buy.line))
        elif buy.source == "market":
            yield Offer(buy, as_card(buy.card), supply.after_sale(as_card(buy.card)))
        else:
            yield Offer(naming_the_draw(supply, buy), supply.deck[0], supply.after_draw())
