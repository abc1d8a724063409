"""The ways in which a turn can go at the market."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from referee.deterrence_2x62.components import Cards
from referee.deterrence_2x62.legal import shifts
from referee.deterrence_2x62.record import Buy, Shift
from referee.deterrence_2x62.supply import Supply
from referee.deterrence_2x62.turns import offers
from referee.record import Superpower


class Stake(Enum):
    """What of a turn's purchases can still change the result, by the turns that follow it."""

    NOTHING = 1
    CARDS = 2
    EVERYTHING = 3

    @classmethod
    def before(cls, turns: int) -> "Stake":
        return cls.NOTHING if turns < 2 else cls.CARDS if turns == 2 else cls.EVERYTHING


class Trade(NamedTuple):
    shift: Shift | None
    buys: tuple[Buy, ...]
    cards: Cards
    supply: Supply


def trades(
    supply: Supply, side: Superpower, wanted: int, made: int, may_shift: bool, stake: Stake
) -> list[Trade]:
    """The ways to buy `wanted` more cards after `made`, one for each result that is at stake."""
    starts = [Trade(None, (), (), supply)]
    if may_shift:
        for shift in shifts(supply, side):
            starts.append(Trade(shift, (), (), supply.after_shift(shift.source, shift.to)))
    found: dict[object, Trade] = {}
    for start in starts:
        for trade in _completed(start, side, wanted):
            left = trade.supply.refilled(made + len(trade.buys))
            left = Supply(left.deck, tuple(sorted(left.market)), left.lines)
            trade = trade._replace(cards=tuple(sorted(trade.cards)), supply=left)
            if stake is Stake.NOTHING:
                return [trade]
            found.setdefault(trade.cards if stake is Stake.CARDS else (trade.cards, left), trade)
    return list(found.values())


def _completed(trade: Trade, side: Superpower, wanted: int) -> Iterator[Trade]:
    if len(trade.buys) >= wanted or not trade.supply.can_sell:
        yield trade
        return
    for buy, card, left in offers(trade.supply, side):
        further = Trade(trade.shift, (*trade.buys, buy), (*trade.cards, card), left)
        yield from _completed(further, side, wanted)
