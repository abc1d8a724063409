"""The Deterrence 2X62 record."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import replace

from referee.deterrence_2x62.components import (
    BOX,
    CITIES,
    HAND,
    ICON_ORDER,
    LAST_TURN,
    City,
    card_name,
)
from referee.errors import Unreadable
from referee.reading.spelling import quoted, shorthand
from referee.record import AgreeDraw, Forfeit, Move, Part, Record, Resign, Superpower
from referee.words import side_name, title

SPELLINGS = {
    "la": "los-angeles",
    "ny": "new-york",
    "nyc": "new-york",
    "nova york": "new-york",
    "nova iorque": "new-york",
    "londres": "london",
    "varsóvia": "warsaw",
    "moscou": "moscow",
    "moscovo": "moscow",
    "peking": "beijing",
    "pequim": "beijing",
    "world market": "market",
    "general mode": "general",
}
MOST_ON_A_CARD = 12
MOST_IN_A_CITY = 200
_LEGEND = "M missile, A battery, R range, $ investment, C command centre, T treaty, F fixed"


def _letters(value: Any, most: int) -> Any:
    if not isinstance(value, str):
        return value
    letters = re.sub(r"[\s,+]", "", value).upper()
    if not set(letters) <= set(ICON_ORDER):
        raise Unreadable(f"{quoted(value)} is not a string of icons: write {_LEGEND}")
    if len(letters) > most:
        raise Unreadable(f"expected at most {most} icons, found {len(letters)}")
    return letters


def _tidy_icons(value: Any) -> Any:
    return _letters(value, MOST_IN_A_CITY)


def _tidy_card(value: Any) -> Any:
    if value is None or value == "?":
        raise Unreadable("this card is open to both players, so the record must name it")
    if (letters := _letters(value, MOST_ON_A_CARD)) == "":
        raise Unreadable(f"a card has at least one icon: write {_LEGEND}")
    return letters


def read_card(typed: str) -> str:
    """A card as it is typed. Raises `Unreadable` if it is not a string of icons."""
    return str(_tidy_card(typed))


def _tidy_secret(value: Any) -> Any:
    if isinstance(value, list):
        return value
    return None if value is None or str(value).strip() == "?" else _tidy_card(value)


def _split(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _count(value: Any) -> Any:
    cards = _split(value)
    if isinstance(cards, list) and all(isinstance(card, str) for card in cards):
        return dict(Counter(map(_tidy_card, cards)))
    return value


def _icons(fewest: int, most: int) -> Meta:
    # Python's `$` alone would let a final line break through.
    return Meta(pattern=rf"^[{ICON_ORDER}]{{{fewest},{most}}}(?!\n)$")


_IN_ONE_STRING = shorthand(_split, {"type": "string", "examples": ["MM A$T CF"]})
_SECRET = shorthand(_tidy_secret)
_CardText = Annotated[str, _icons(1, MOST_ON_A_CARD)]

IconText = Annotated[str, _icons(0, MOST_IN_A_CITY), shorthand(_tidy_icons)]
OpenCard = Annotated[_CardText, shorthand(_tidy_card)]
SecretCard = Annotated[_CardText | None, _SECRET]
SecretCards = Annotated[list[SecretCard], Meta(max_length=BOX)]
Deck = Annotated[SecretCards | None, _IN_ONE_STRING]
Hand = Annotated[Annotated[list[SecretCard], Meta(max_length=HAND)] | None, _IN_ONE_STRING]
Market = Annotated[
    list[Annotated[_CardText | SecretCards | None, _SECRET]], Meta(max_length=BOX), _IN_ONE_STRING
]
Count = Annotated[int, Meta(ge=0, le=BOX)]
DeckList = Annotated[
    dict[OpenCard, Count] | None, shorthand(_count, {"type": "array", "items": {"type": "string"}})
]
LineNumber = Literal[1, 2, 3]


class Options(Part, frozen=True):
    """The mode, our readings that a record may change, and how many of each card exist."""

    mode: Literal["standard", "general"] = "standard"
    retaliation: Literal["separate", "combined"] = "separate"
    peace_needs: Literal["investments", "score"] = "investments"
    deck: DeckList = None


class Setup(Part, frozen=True):
    """The deal. The deck is top first, and may stop at the last card seen."""

    hands: Annotated[dict[Superpower, Hand], Meta(min_length=2)]
    market: Market
    deck: Deck = None
    printed: dict[City, IconText] = {}


class Totals(Part, frozen=True):
    """A city of which only the icons and the number of its cards are known."""

    icons: IconText
    cards: Count


Stack = Annotated[Annotated[list[OpenCard], Meta(max_length=BOX)] | Totals, _IN_ONE_STRING]


class Position(Part, frozen=True):
    """A table at the start of a turn. Its market and deck are all that can be bought.

    A deck that is left out is empty. One that is null has an unknown number of unseen cards.
    """

    cities: Annotated[dict[City, Stack], Meta(min_length=len(CITIES))]
    to_move: Superpower
    treaties: dict[Superpower, Count] = {}
    hands: dict[Superpower, Hand] = {}
    market: Market = []
    deck: Deck | UnsetType = UNSET
    printed: dict[City, IconText] = {}
    turn: Annotated[int, Meta(ge=1, le=LAST_TURN)] | None = None


class Relocate(Move[Superpower], frozen=True, tag="move"):
    """Move a city's top card to a neighbour. `card` is checked if it is given."""

    source: City = field(name="from")
    to: City
    card: SecretCard = None

    doing: ClassVar[str] = "move a card"

    def __str__(self) -> str:
        return f"move {self.card or 'the top card'} from {title(self.source)} to {title(self.to)}"


class Shift(Move[Superpower], frozen=True, tag="shift"):
    """Move the end card of one market line to the end of another."""

    source: LineNumber = field(name="from")
    to: LineNumber

    doing: ClassVar[str] = "shift a card"

    def __str__(self) -> str:
        return f"shift the end card of line {self.source} to line {self.to}"


class Build(Move[Superpower], frozen=True, tag="build"):
    """Play a card on a city."""

    card: OpenCard
    city: City

    doing: ClassVar[str] = "build"

    def __str__(self) -> str:
        return f"build {card_name(self.card)} in {title(self.city)}"


class Treaty(Move[Superpower], frozen=True, tag="treaty"):
    """Play a card as a treaty."""

    card: OpenCard

    doing: ClassVar[str] = "make a treaty"

    def __str__(self) -> str:
        return f"play {self.card} as a treaty"


class Buy(Move[Superpower], frozen=True, tag="buy"):
    """Take a card: by `card` from the standard market, by `line` from General Mode's."""

    source: Literal["deck", "market"] = field(name="from")
    line: LineNumber | None = None
    card: SecretCard = None

    doing: ClassVar[str] = "buy"

    def __str__(self) -> str:
        card = card_name(self.card) if self.card else "a card"
        place = f"line {self.line}" if self.line else f"the {self.source}"
        return f"buy {card} from {place}"


class Attack(Move[Superpower], frozen=True, tag="attack"):
    """Fire all the missiles of a city."""

    source: City = field(name="from")

    doing: ClassVar[str] = "attack"

    def __str__(self) -> str:
        return f"attack from {title(self.source)}"


class Peace(Move[Superpower], frozen=True, tag="peace"):
    """End the game and count the score."""

    doing: ClassVar[str] = "declare peace"

    def __str__(self) -> str:
        return self.doing


# Each words itself as an order. Its `doing` completes "The USA may not ...".
TableMove = Relocate | Shift | Build | Treaty | Buy | Attack | Peace
# The moves of one side's turn, or of what is left of it.
Turn = tuple[TableMove, ...]


class Record2X62(Record[Superpower], frozen=True, kw_only=True, tag="deterrence-2x62"):
    """A game of Deterrence 2X62."""

    options: Options = Options()
    setup: Setup | None = None
    position: Position | None = None
    moves: list[TableMove | Resign[Superpower] | Forfeit[Superpower] | AgreeDraw[Superpower]] = []

    endings = ("attack", "peace", "deck")

    @property
    def start(self) -> Setup | Position:
        given = self.setup or self.position
        assert given is not None
        return given

    def starting(self, *, deck: list[SecretCard], **changes: Any) -> Self:
        """The record with these fields of its set-up or position changed."""
        if self.position:
            # A position's deck is all that there is, so it keeps its length.
            unlisted = None if self.position.deck is None else UNSET
            return replace(self, position=replace(self.position, deck=deck or unlisted, **changes))
        while deck and deck[-1] is None:
            deck = deck[:-1]
        return replace(self, setup=replace(self.start, deck=deck or None, **changes))


def describe_move(move: TableMove) -> str:
    verb, _, rest = str(move).partition(" ")
    return f"The {side_name(move.by)} {verb}s {rest}."


def describe_turn(moves: Iterable[TableMove]) -> str:
    """As in "build MM in Omsk, then attack from Omsk"."""
    return ", then ".join(map(str, moves)) or "pass"
