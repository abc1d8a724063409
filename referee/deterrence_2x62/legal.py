"""The moves that the current turn allows next, by the same checks that refuse the others."""

from collections.abc import Iterator
from itertools import permutations
from typing import TypeVar

from msgspec.structs import replace

from referee.deterrence_2x62.components import RING, UNSEEN, as_card
from referee.deterrence_2x62.record import (
    Attack,
    Build,
    Buy,
    Peace,
    Relocate,
    Shift,
    TableMove,
    Treaty,
)
from referee.deterrence_2x62.rules.buying import check_actions_taken
from referee.deterrence_2x62.rules.card_play import check_not_built_on, check_treaty_icon
from referee.deterrence_2x62.rules.movement import check_lines, check_movement_left, check_top_card
from referee.deterrence_2x62.rules.peace import peace_requirements
from referee.deterrence_2x62.rules.requirement import are_met
from referee.deterrence_2x62.rules.turn import check_action_left
from referee.deterrence_2x62.rules.war import check_strike, readiness_requirements
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.supply import LINE_NUMBERS, Supply
from referee.record import Superpower

MoveT = TypeVar("MoveT", bound=TableMove)


def legal_moves(table: Table) -> list[TableMove]:
    """They tell nothing of the deck or of the other hand.

    An unseen card in a city stays where it is. One in the hand is built as a card without icons.
    """
    if table.result:
        return []
    side, moves = table.mover, list[TableMove]()
    if are_met(check_action_left(table, side)):
        moves += _declarations(table, side)
        moves += _card_plays(table, side)
    if are_met(check_movement_left(table, side)):
        moves += _relocations(table, side)
        moves += shifts(table.supply, side)
    if are_met(check_actions_taken(table, side)):
        moves += purchases(table.supply, side)
    return moves


def as_listed(table: Table, move: TableMove) -> TableMove:
    """A record may write one move in several ways, of which `legal_moves` has one."""
    match move:
        case Relocate() if table.stacks[move.source][-1:] == (as_card(move.card),):
            return replace(move, card=None)
        case Buy(card=None):
            offered = purchases(table.supply, move.by)
            return next((buy for buy in offered if move.line and buy.line == move.line), move)
        case Build() | Treaty() | Buy():
            return replace(move, card=as_card(move.card))
    return move


def shifts(supply: Supply, side: Superpower) -> list[Shift]:
    ways = permutations(LINE_NUMBERS, 2) if supply.lines else ()
    return [
        Shift(side, source, to) for source, to in ways if are_met(check_lines(supply, source, to))
    ]


def purchases(supply: Supply, side: Superpower) -> list[Buy]:
    """One for each distinct thing that is on sale."""
    if supply.lines:
        return [
            Buy(side, "market", number, None if line[-1] == UNSEEN else line[-1])
            for number, line in zip(LINE_NUMBERS, supply.lines, strict=True)
            if line
        ]
    cards = sorted(set(supply.market), key=lambda card: (card == UNSEEN, card))
    buys = [Buy(side, "market", None, card) for card in cards]
    return [*buys, Buy(side, "deck")] if supply.deck else buys


def with_drawn_card(supply: Supply, move: MoveT) -> MoveT:
    """The move as one who knows the deck would write it."""
    if isinstance(move, Buy) and move.source == "deck" and supply.deck[0] != UNSEEN:
        return replace(move, card=supply.deck[0])
    return move


def _declarations(table: Table, side: Superpower) -> Iterator[Attack | Peace]:
    if are_met(readiness_requirements(table, side)):
        for city in RING.of[side]:
            if are_met(check_strike(table, city)):
                yield Attack(side, city)
    if are_met(peace_requirements(table, side)):
        yield Peace(side)


def _card_plays(table: Table, side: Superpower) -> Iterator[Build | Treaty]:
    cities = [city for city in RING.of[side] if are_met(check_not_built_on(table, side, city))]
    for card in dict.fromkeys(table.hands[side]):
        for city in cities:
            yield Build(side, card, city)
        if are_met(check_treaty_icon(card)):
            yield Treaty(side, card)


def _relocations(table: Table, side: Superpower) -> Iterator[Relocate]:
    for city in RING.of[side]:
        if are_met(check_top_card(table, city)) and table.stacks[city][-1] != UNSEEN:
            for to in RING.neighbours[city]:
                yield Relocate(side, city, to)
