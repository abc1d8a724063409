"""The cards that can still be bought."""

from msgspec import Struct

from referee.deterrence_2x62.components import LINE_LENGTH, UNSEEN, Card, Cards, without
from referee.deterrence_2x62.record import LineNumber

LINE_NUMBERS: tuple[LineNumber, ...] = (1, 2, 3)


class Supply(Struct, frozen=True, cache_hash=True):
    """The deck, top first, and the standard `market` or General Mode's three `lines`.

    A line runs from the deck's side to the end that can be bought.
    """

    deck: Cards = ()
    market: Cards = ()
    lines: tuple[Cards, ...] = ()

    @property
    def can_sell(self) -> bool:
        return any(self.lines) if self.lines else bool(self.market or self.deck)

    @property
    def on_show(self) -> Cards:
        return sum(self.lines, self.market)

    def line(self, number: int) -> Cards:
        return self.lines[number - 1]

    def after_draw(self) -> "Supply":
        return Supply(self.deck[1:], self.market, self.lines)

    def after_sale(self, card: Card) -> "Supply":
        return Supply(self.deck[1:], without(self.market, card) + self.deck[:1])

    def after_sale_from(self, line: int) -> "Supply":
        return self._with(line, self.line(line)[:-1])

    def after_shift(self, source: int, to: int) -> "Supply":
        return self.after_sale_from(source)._with(to, self.line(to) + self.line(source)[-1:])

    def refilled(self, purchases: int) -> "Supply":
        """After the deal that ends a turn of General Mode."""
        deck, lines = self.deck, list(self.lines)
        for at in range(len(lines)):
            while purchases and deck and len(lines[at]) < LINE_LENGTH:
                lines[at], deck, purchases = deck[:1] + lines[at], deck[1:], purchases - 1
        return Supply(deck, self.market, tuple(lines))

    def in_order(self) -> "Supply":
        """With the standard market sorted, so that markets which are alike are equal."""
        return Supply(self.deck, tuple(sorted(self.market)), self.lines)

    def face_down(self) -> "Supply":
        """As the players see it."""
        return Supply((UNSEEN,) * len(self.deck), self.market, self.lines)

    def _with(self, number: int, line: Cards) -> "Supply":
        return Supply(self.deck, (), (*self.lines[: number - 1], line, *self.lines[number:]))
