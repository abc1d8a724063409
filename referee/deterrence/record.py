"""The Deterrence record."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from referee.deterrence.components import CITIES, LETTERS, PIECES, City, Piece
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, shorthand
from referee.record import AgreeDraw, Forfeit, Move, Part, Record, Resign, Superpower

SPELLINGS = {
    "míssil": "missile",
    "mísseis": "missile",
    "antimíssil": "antimissile",
    "antimísseis": "antimissile",
    "alcance": "range",
    "dinheiro": "money",
    "comando": "command",
    "vazio": "empty",
    "são diego": "san-diego",
    "washington dc": "washington",
    "londres": "london",
    "varsóvia": "warsaw",
    "moscou": "moscow",
    "moscovo": "moscow",
    "vladivostoque": "vladivostok",
}
_PIECE_OF_LETTER = {letter: piece for piece, letter in LETTERS.items()}


def read_piece(typed: str) -> Piece:
    """A piece by its name or its letter."""
    word = _PIECE_OF_LETTER.get(typed.upper()) or Vocabulary(PIECES, SPELLINGS).read(typed, "piece")
    return PIECES[PIECES.index(word)]


def read_city(typed: str) -> City:
    return CITIES[CITIES.index(Vocabulary(CITIES, SPELLINGS).read(typed, "city"))]


def _expand_city(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    words = re.sub(r"\s*/\s*", "/", value).replace(",", " ").split()
    return [expand_space(word) for word in words]


def expand_space(word: str) -> Any:
    if word in ("-", "–", "—"):
        return "empty"
    if word == "?":
        return list(PIECES)
    marks = [_PIECE_OF_LETTER.get(mark.upper(), mark) for mark in word.split("/")]
    if any(len(mark) <= 2 for mark in marks):
        raise Unreadable(
            f'"{word[:20]}" is not a space: write M, A, R, $ or C, with / between marks, '
            "? for any piece and - for a gap, and a blank between spaces"
        )
    return marks if len(marks) > 1 else marks[0]


Space = Literal[Piece, "empty"] | Annotated[list[Piece], Meta(min_length=1)] | None
Spaces = Annotated[
    list[Space],
    shorthand(_expand_city, {"type": "string", "examples": ["R M/A $ ? - C"]}),
]
Setup = Annotated[dict[City, tuple[Piece | None, Piece | None]], Meta(min_length=len(CITIES))]


class Options(Part, frozen=True):
    """The options of a record: those of our readings that it may change."""

    max_treaties: Literal[3, 4] = 3


class Position(Part, frozen=True):
    """A table in mid-game."""

    cities: Annotated[dict[City, Spaces], Meta(min_length=len(CITIES))]
    treaties: dict[Superpower, list[Piece]] = {}
    to_move: Superpower | None = None


class Treaty(Move[Superpower], frozen=True, tag="treaty"):
    """Give up the missile or antimissile on a space."""

    city: City
    space: int
    piece: Piece


class Build(Move[Superpower], frozen=True, tag="build"):
    """Draw three pieces and place one; the opponent spies on one of the other two.

    Where the draw is forgotten, `marks` are all that is known of the piece placed, and so limit it.
    """

    drew: tuple[Piece | None, Piece | None, Piece | None]
    placed: Piece | None
    city: City
    spied: Piece | None
    redrew: tuple[Piece, ...] = ()
    counter_espionage: bool = False
    marks: list[Piece] | None = None


class Launch(Move[Superpower], frozen=True):
    """The firing of one city's missiles."""

    source: City = field(name="from")
    missiles: int | None = None
    target: City | None = None


class Attack(Launch, frozen=True, tag="attack"):
    """Strike first, with all of a city's missiles unless a number is given."""


class Retaliate(Launch, frozen=True, tag="retaliate"):
    """Answer a hit."""


class Concede(Move[Superpower], frozen=True, tag="concede"):
    """Give up the retaliation after a hit."""


class Detente(Move[Superpower], frozen=True, tag="detente"):
    """End the game and count the money."""


class Reveal(Move[Superpower], frozen=True, tag="reveal"):
    """Show a city's pieces by space, or say exactly how many of some kinds it holds."""

    city: City
    pieces: list[Literal[Piece, "empty"] | None] | None = None
    counts: dict[Piece, Annotated[int, Meta(ge=0)]] | None = None

    is_aside = True

    def __post_init__(self) -> None:
        if self.pieces is None and self.counts is None:
            raise ValueError('a reveal needs "pieces" or "counts"')


DeterrenceMove = (
    Build
    | Treaty
    | Attack
    | Retaliate
    | Concede
    | Detente
    | Reveal
    | Resign[Superpower]
    | Forfeit[Superpower]
    | AgreeDraw[Superpower]
)


class DeterrenceRecord(Record[Superpower], frozen=True, kw_only=True, tag="deterrence"):
    """A game of Deterrence."""

    options: Options = Options()
    setup: Setup | None = None
    position: Position | None = None
    moves: list[DeterrenceMove] = []

    endings = ("attack", "detente", "bag")
