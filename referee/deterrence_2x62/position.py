"""A table written down again."""

from msgspec import UNSET

from referee.deterrence_2x62.components import FIXED, UNSEEN, City, as_written, icons_of
from referee.deterrence_2x62.record import Market, Position, Stack, Totals
from referee.deterrence_2x62.state import Table


def as_position(table: Table) -> Position:
    """The position from which play goes on as from this table, which is between two turns.

    A city with any card that is known only by the totals is written as totals.
    """
    if table.result or not table.may_move or table.needs_search:
        raise ValueError("a position stands at the start of a turn, with every city's totals known")
    supply = table.supply
    market: Market = [*as_written(supply.market), *map(as_written, supply.lines)]
    return Position(
        cities={city: _stack(table, city) for city in table.stacks},
        to_move=table.mover,
        treaties=dict(table.treaties),
        hands={side: as_written(hand) for side, hand in table.hands.items()},
        market=market,
        deck=as_written(supply.deck) or UNSET,
        printed=dict(table.printed),
        turn=table.turn,
    )


def _stack(table: Table, city: City) -> Stack:
    cards = table.stacks[city]
    if UNSEEN not in cards:
        return list(cards)
    icons = table.icons[city].minus(icons_of(table.printed.get(city, "")))
    fixed = table.fixed_in_totals[city] + sum(FIXED in card for card in cards)
    return Totals(f"{icons}{FIXED * fixed}", len(cards))
