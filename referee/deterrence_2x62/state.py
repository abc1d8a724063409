"""The table in a game of Deterrence 2X62."""

from collections.abc import Hashable, Mapping

from msgspec import Struct

from referee.deterrence_2x62.components import (
    CITIES,
    HAND,
    LINE_LENGTH,
    RING,
    UNSEEN,
    Card,
    Cards,
    City,
    Icons,
    actions_in,
    icons_of,
    points,
    without,
)
from referee.deterrence_2x62.record import LineNumber, Options
from referee.record import SUPERPOWERS, Superpower
from referee.ring import Salvo
from referee.state import PendingDecision, State, Trace
from referee.words import counted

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


class Table(State):
    """The cities, hands, treaties and supply, and how far the current turn has got.

    `stacks` are bottom first. `icons` are each city's totals, with what is `printed` on it.
    """

    def __init__(self, options: Options, trace: Trace | None) -> None:
        super().__init__(SUPERPOWERS, trace)
        self.options = options
        self.stacks: dict[City, Cards] = dict.fromkeys(CITIES, ())
        self.icons: dict[City, Icons] = dict.fromkeys(CITIES, Icons())
        self.printed: dict[City, str] = {}
        # The fixed icons in the totals of a city. Their cards never leave it.
        self.fixed_in_totals: Mapping[City, int] = {}
        self.hands: dict[Superpower, Cards] = dict.fromkeys(SUPERPOWERS, ())
        self.treaties: dict[Superpower, int] = dict.fromkeys(SUPERPOWERS, 0)
        self.supply = Supply()
        # The cards that have been named so far, if there is a deck list to hold them to.
        self.named: Cards = ()
        self.salvos: tuple[Salvo[City], ...] = ()
        self.begin_turn("ussr", 1)

    def begin_turn(self, side: Superpower, number: int | None) -> None:
        """A turn without a number is an ordinary one, far from the last."""
        self.mover = side
        self.turn = number
        self.may_move = True
        self.actions_left = actions_in(number)
        self.built_on: tuple[City, ...] = ()
        self.purchases = 0

    def copy(self) -> "Table":
        """A table to try moves on. It has no trace."""
        twin = object.__new__(Table)
        twin.__dict__ = self.__dict__.copy()
        twin.stacks, twin.icons = self.stacks.copy(), self.icons.copy()
        twin.hands, twin.treaties = self.hands.copy(), self.treaties.copy()
        twin.trace, twin.notes = None, []
        return twin

    def key(self) -> Hashable:
        """Equal for two tables of one game from which play goes on alike."""
        supply = self.supply
        return (
            tuple(self.stacks.values()),
            tuple(tuple(sorted(hand)) for hand in self.hands.values()),
            tuple(self.treaties.values()),
            (supply.deck, tuple(sorted(supply.market)), supply.lines),
            (self.mover, self.turn, self.may_move, self.actions_left, frozenset(self.built_on)),
            self.result and (self.result.ended_by, self.salvos),
        )

    def turn_reached(self) -> int | None:
        return self.turn

    def pending(self) -> PendingDecision:
        if not self.actions_left:
            task = f"buy {counted(self.purchases_due, 'card')}"
        elif self.hands[self.mover]:
            task = f"take {counted(self.actions_left, 'action')}"
            if self.may_move:
                task += ", after a movement if it likes"
        else:
            task = "finish its turn without a card"
        return PendingDecision((self.mover,), task)

    @property
    def purchases_due(self) -> int:
        supply = self.supply
        on_sale = len(supply.on_show) + (0 if supply.lines else len(supply.deck))
        return max(0, min(HAND - len(self.hands[self.mover]), on_sale))

    @property
    def is_idle(self) -> bool:
        """Whether the mover has nothing to play and nothing to buy, so that it may pass."""
        return not self.hands[self.mover] and not self.supply.can_sell

    def cards(self) -> Cards:
        """Those of the cities, the hands, the market and the deck."""
        return sum(
            (*self.stacks.values(), *self.hands.values(), self.supply.on_show), self.supply.deck
        )

    def put(self, city: City, card: Card) -> None:
        self.stacks[city] += (card,)
        self.icons[city] = self.icons[city].plus(icons_of(card))

    def lift(self, city: City, card: Card) -> None:
        """Take off the top card, which is or turns out to be `card`."""
        self.stacks[city] = self.stacks[city][:-1]
        self.icons[city] = self.icons[city].minus(icons_of(card))

    def unlisted(self, city: City) -> Icons:
        """The icons on those cards of a city that are known only by their totals."""
        listed = self.printed.get(city, "") + "".join(self.stacks[city])
        return self.icons[city].minus(icons_of(listed))

    def investments(self, side: Superpower) -> int:
        return sum(self.icons[city].investments for city in RING.of[side])

    def score(self, side: Superpower) -> int:
        return sum(points(self.icons[city].investments) for city in RING.of[side])
