"""The box and the board."""

from collections.abc import Collection
from typing import Literal, get_args

from referee.ring import Ring
from referee.words import counted, listed, title

Piece = Literal["missile", "antimissile", "range", "money", "command"]
City = Literal[
    "san-diego", "omaha", "washington", "london", "warsaw", "moscow", "omsk", "vladivostok"
]
# What a piece that was not seen may be.
Marks = frozenset[Piece]

PIECES: tuple[Piece, ...] = get_args(Piece)
CITIES: tuple[City, ...] = get_args(City)
RING: Ring[City] = Ring(usa=CITIES[:4], ussr=CITIES[4:])

BOX: dict[Piece, int] = {"missile": 20, "antimissile": 25, "range": 15, "money": 23, "command": 5}
LETTERS: dict[Piece, str] = dict(zip(PIECES, "MAR$C", strict=True))
ANY_PIECE: Marks = frozenset(PIECES)
WEAPONS: Marks = frozenset({"missile", "antimissile"})

COMMAND_CENTRES: frozenset[City] = frozenset({"moscow", "washington"})
ATTACK_CENTRES: frozenset[City] = frozenset({"omaha", "omsk"})
DEFENCE_CENTRES: frozenset[City] = frozenset({"san-diego", "vladivostok"})
FINANCIAL_CENTRES: frozenset[City] = frozenset({"london", "warsaw"})
FIRST_PIECES: dict[City, Piece] = {"san-diego": "range", "washington": "money"}
# The rulebook names the first piece of only two cities. The other six here are made up.
STAND_IN_FIRST_PIECES: dict[City, Piece] = {
    "omaha": "missile",
    "london": "antimissile",
    "warsaw": "antimissile",
    "moscow": "money",
    "omsk": "missile",
    "vladivostok": "range",
    **FIRST_PIECES,
}

SPACES = 10
STARTING_PIECES = 2 * len(CITIES)
SECOND_PIECES_OF_A_KIND = 3
COUNTER_ESPIONAGE_TOKENS = 2
CONSTRUCTIONS_TO_ATTACK = 4
CONSTRUCTIONS_FOR_DETENTE = 6
FIRST_PASS_ENDS = 24
LAST_CONSTRUCTION = 40


def line_name(city: str, line: int) -> str:
    return f"{title(city)}'s line {line}"


def some(number: int, piece: Piece) -> str:
    """As in "3 missiles", "2 money"."""
    return counted(number, piece, plural(piece))


def plural(piece: Piece) -> str:
    return piece if piece == "money" else f"{piece}s"


def a_piece(piece: Piece) -> str:
    return {"money": "money", "antimissile": "an antimissile"}.get(piece, f"a {piece}")


def one_of(marks: Collection[Piece]) -> str:
    """As in "a missile or money"."""
    return listed([a_piece(piece) for piece in PIECES if piece in marks], "or")


def letters(marks: Collection[Piece]) -> str:
    """The shorthand of a space: "M", "M/A" or "?"."""
    known = [LETTERS[piece] for piece in PIECES if piece in marks]
    return "?" if len(known) == len(PIECES) else "/".join(known)
