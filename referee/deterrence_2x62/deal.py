"""The cards that a game is dealt from, and those that a record deals."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from msgspec import Struct

from referee.deterrence_2x62 import record as do
from referee.deterrence_2x62.components import (
    BOX,
    UNSEEN,
    Card,
    Cards,
    as_card,
    as_written,
    without,
)
from referee.deterrence_2x62.record import Market, Options, Record2X62, SecretCard, TableMove
from referee.deterrence_2x62.rules.moves import replay
from referee.deterrence_2x62.rules.start import first_hands, start
from referee.deterrence_2x62.rules.unseen import find_card
from referee.deterrence_2x62.state import Supply, Table
from referee.errors import Unreadable
from referee.record import SUPERPOWERS

# The rulebook does not list its 48 cards. These are made up.
STAND_IN_DECK = {
    **dict.fromkeys(["MM", "MR", "AA", "$$"], 3),
    **dict.fromkeys(["CM", "CR", "C$", "MMR", "MA", "AR", "M$T", "A$T", "R$T", "$T"], 2),
    **dict.fromkeys(["CMF", "MMMF", "AAAF", "$$$F"], 2),
    **dict.fromkeys(["CAT", "MRT", "RR", "MM$", "A$$", "AA$", "CMR", "MRRF"], 1),
}


def whole_deck(options: Options) -> list[Card]:
    """The cards for a new game."""
    cards = _listed(options)
    if len(cards) != BOX:
        raise Unreadable(f"a game takes a deck of {BOX} cards, not {len(cards)}")
    return cards


def unnamed_cards(options: Options, named: Iterable[Card]) -> Counter[Card]:
    """What an unseen card may be: the deck list, or else the stand-in deck, less those named."""
    return Counter(_listed(options)) - Counter(named)


def _listed(options: Options) -> list[Card]:
    deck = STAND_IN_DECK if options.deck is None else options.deck
    return [as_card(card) for card in deck for _ in range(deck[card])]


class Deal(Struct):
    """A record's cards in one row: the hands, the market, and the deck from its top.

    The first `dealt` have left the deck or were never in it. An unseen card may be any `unnamed`.
    """

    cards: list[Card]
    dealt: int
    unnamed: Counter[Card]

    @classmethod
    def of(cls, record: Record2X62) -> "Deal":
        """With each card named that a move of this legal record shows."""
        table = start(record)
        built = [card for stack in table.stacks.values() for card in stack]
        tracker = _CardTracker(table)
        for move in replay(table, record):
            tracker.follow(move, len(table.supply.deck))
        # A card that was moved from a city's totals is known to the table alone.
        named = table.named or (*built, *tracker.cards)
        dealt = len(tracker.cards) - len(table.supply.deck)
        return cls(tracker.cards, dealt, unnamed_cards(record.options, named))

    def unseen(self) -> list[int]:
        """The places in the row of the cards that lie unseen in a hand or in the market."""
        return [place for place in range(self.dealt) if self.cards[place] == UNSEEN]

    def name(self, place: int, card: Card) -> None:
        """The card in that place of the row turns out to be this one."""
        if self.cards[place] == UNSEEN:
            self.cards[place] = card
            self.unnamed[card] -= 1
            if not self.unnamed[card]:
                del self.unnamed[card]

    def copy(self) -> "Deal":
        return Deal(self.cards.copy(), self.dealt, self.unnamed.copy())

    def written_into(self, record: Record2X62) -> Record2X62:
        """The record with these cards in place of its unseen ones."""
        row, given = iter(as_written(self.cards)), record.start

        def filled(
            written: Sequence[SecretCard] | None, size: int | None = None
        ) -> list[SecretCard]:
            return [own or new for own, new in zip_longest(written or (), islice(row, size))]

        hands = {
            side: filled(given.hands[side], len(hand))
            for side, hand in first_hands(record).items()
            if side in given.hands
        }
        market: Market = [
            filled(entry, len(entry)) if isinstance(entry, list) else filled([entry], 1)[0]
            for entry in given.market
        ]
        return record.starting(hands=hands, market=market, deck=filled(given.deck or ()))


class _CardTracker:
    """A supply and hands that hold places in the row, to follow each card through the moves."""

    def __init__(self, table: Table) -> None:
        self.cards: list[Card] = []
        self._hands = {side: self._add(table.hands[side]) for side in SUPERPOWERS}
        market = self._add(table.supply.market)
        lines = tuple(map(self._add, table.supply.lines))
        self._supply = Supply(self._add(table.supply.deck), market, lines)

    def follow(self, move: TableMove, deck_left: int) -> None:
        if isinstance(move, do.Build | do.Treaty):
            hand = self._hands[move.by]
            self._hands[move.by] = without(hand, self._pick(hand, move.card))
        elif isinstance(move, do.Buy):
            self._hands[move.by] += (self._buy(move),)
        elif isinstance(move, do.Shift):
            self._supply = self._supply.after_shift(move.source, move.to)
        self._supply = self._supply.refilled(len(self._supply.deck) - deck_left)

    def _buy(self, move: do.Buy) -> str:
        supply = self._supply
        if move.source == "deck":
            self._supply = supply.after_draw()
            return self._pick(supply.deck[:1], move.card)
        if move.line:
            self._supply = supply.after_sale_from(move.line)
            return self._pick(supply.line(move.line)[-1:], move.card)
        place = self._pick(supply.market, move.card)
        self._supply = supply.after_sale(place)
        return place

    def _pick(self, places: Sequence[str], written: str | None) -> str:
        """The place of the card that a move names, which is the only one if it names none."""
        if written is None:
            return places[0]
        card, there = as_card(written), tuple(self.cards[int(place)] for place in places)
        place = places[there.index(find_card(card, there))]
        self.cards[int(place)] = card
        return place

    def _add(self, cards: Cards) -> tuple[str, ...]:
        self.cards += cards
        return tuple(map(str, range(len(self.cards) - len(cards), len(self.cards))))
