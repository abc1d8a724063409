"""The ways in which a turn can go at the market."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from referee.deterrence_2x62.components import TREATY, Cards
from referee.deterrence_2x62.legal import purchase_options, shifts
from referee.deterrence_2x62.record import Buy, Shift
from referee.deterrence_2x62.state import Supply
from referee.record import Superpower


class LaterUse(Enum):
    """What the later turns of a line can use of a turn's purchases.

    The buyer's next turn, two on, plays from its hand. A card that the opponent buys next, from
    what is left, is first played three turns on.
    """

    NONE = 1
    HAND = 2
    HAND_AND_MARKET = 3

    @classmethod
    def before(cls, turns: int) -> "LaterUse":
        if turns < 2:
            return cls.NONE
        return cls.HAND if turns == 2 else cls.HAND_AND_MARKET


class Trade(NamedTuple):
    """One turn at the market, the cards that it brings and the supply that it leaves."""

    shift: Shift | None
    buys: tuple[Buy, ...]
    cards: Cards
    supply: Supply


class Trades(NamedTuple):
    """A turn's possible trades, and one that is not legal: it buys all their cards `at_once`."""

    each: list[Trade]
    at_once: Trade


def trades(
    supply: Supply, side: Superpower, wanted: int, made: int, may_shift: bool, use: LaterUse
) -> Trades:
    """The ways to buy `wanted` more cards after `made`, one for each result that is of use."""
    starts = [Trade(None, (), (), supply)]
    if may_shift:
        for shift in shifts(supply, side):
            starts.append(Trade(shift, (), (), supply.after_shift(shift.source, shift.to)))
    found: dict[object, Trade] = {}
    for start in starts:
        for trade in _completed(start, side, wanted):
            left = trade.supply.refilled(made + len(trade.buys)).in_order()
            trade = trade._replace(cards=tuple(sorted(trade.cards)), supply=left)
            if use is LaterUse.NONE:
                return Trades([trade], trade)
            found.setdefault(trade.cards if use is LaterUse.HAND else (trade.cards, left), trade)
    each = list(found.values())
    if use is LaterUse.HAND_AND_MARKET:
        # Treaties decide most long lines, and are the quickest to prove with.
        each.sort(key=lambda trade: -treaty_cards(trade.cards))
    cards = tuple(sorted({card for trade in each for card in trade.cards}))
    return Trades(each, each[0]._replace(cards=cards))


def treaty_cards(cards: Cards) -> int:
    return sum([TREATY in card for card in cards])


def _completed(trade: Trade, side: Superpower, wanted: int) -> Iterator[Trade]:
    if len(trade.buys) >= wanted or not trade.supply.can_sell:
        yield trade
        return
    for buy, card, left in purchase_options(trade.supply, side):
        further = Trade(trade.shift, (*trade.buys, buy), (*trade.cards, card), left)
        yield from _completed(further, side, wanted)
