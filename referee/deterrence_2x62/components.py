"""The cities, the cards and their icons."""

from collections.abc import Iterable
from functools import lru_cache
from operator import add, sub
from typing import Literal, NamedTuple, get_args

from referee.ring import Ring
from referee.words import counted

City = Literal[
    "los-angeles", "chicago", "new-york", "london", "warsaw", "moscow", "omsk", "beijing"
]
# A card is its icons in the order of `ICON_ORDER`, so that cards which are alike are equal.
Card = str
Cards = tuple[Card, ...]

CITIES: tuple[City, ...] = get_args(City)
RING: Ring[City] = Ring(usa=CITIES[:4], ussr=CITIES[4:])

RESOURCES = "CMAR$"
TREATY = "T"
FIXED = "F"
ICON_ORDER = RESOURCES + TREATY + FIXED
UNSEEN: Card = "?"

BOX = 48
HAND = 4
MARKET = 4
LINES = 3
LINE_LENGTH = 3
LAST_TURN = 23
CARDS_TO_ATTACK = 2
TREATIES_FOR_PEACE = 3
INVESTMENTS_FOR_A_BONUS = 3


class Icons(NamedTuple):
    """How many of each resource a card or a city has."""

    commands: int = 0
    missiles: int = 0
    batteries: int = 0
    ranges: int = 0
    investments: int = 0

    # The same few sums come up in every game.
    @lru_cache(maxsize=4096)  # noqa: B019 - it keeps only small values alive
    def plus(self, other: "Icons") -> "Icons":
        return Icons._make(map(add, self, other))

    def minus(self, other: "Icons") -> "Icons":
        return Icons._make(map(sub, self, other))

    def __str__(self) -> str:
        return "".join(letter * number for letter, number in zip(RESOURCES, self, strict=True))


@lru_cache(maxsize=1024)
def icons_of(letters: str) -> Icons:
    return Icons._make(map(letters.count, RESOURCES))


@lru_cache(maxsize=1024)
def as_card(written: str | None) -> Card:
    """The card that a record means, in whatever order it gives the icons."""
    if written is None or written == UNSEEN:
        return UNSEEN
    return "".join(sorted(written, key=ICON_ORDER.index))


def as_cards(written: Iterable[str | None]) -> Cards:
    return tuple(map(as_card, written))


def as_written(cards: Iterable[Card]) -> list[str | None]:
    return [None if card == UNSEEN else card for card in cards]


def without(cards: Cards, card: Card) -> Cards:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def can_move(card: Card) -> bool:
    """Whether a top card is known to be free to move. A bare city's is the empty string."""
    return card not in ("", UNSEEN) and FIXED not in card


def actions_in(turn: int | None) -> int:
    return 1 if turn in (1, LAST_TURN) else 2


def points(investments: int) -> int:
    """What the investments of one city score."""
    return investments + investments // INVESTMENTS_FOR_A_BONUS


def batteries(number: int) -> str:
    return counted(number, "battery", "batteries")


def treaties(number: int) -> str:
    return counted(number, "treaty", "treaties")


def card_name(card: Card) -> str:
    return "an unseen card" if card == UNSEEN else card
