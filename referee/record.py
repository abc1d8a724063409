"""The envelope that the records of every game share."""

from collections.abc import Callable, Sequence
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    BinaryIO,
    ClassVar,
    Final,
    Generic,
    Literal,
    Self,
    TypeVar,
)

from msgspec import Meta, Struct, field

FORMAT: Final = 1
MAX_MOVES = 20_000
COMMON_ENDINGS = ("resign", "forfeit", "agree-draw")

SideT = TypeVar("SideT", bound=str)
Superpower = Literal["ussr", "usa"]
Outcome = Literal["win", "draw", "all-lose", "unfinished", "undetermined"]
# Opens a file that a record names, within its own folder. May raise `Unreadable`.
OpenBeside = Callable[[str], BinaryIO]

SUPERPOWERS: tuple[Superpower, Superpower] = ("ussr", "usa")
OPPONENT: dict[Superpower, Superpower] = {"ussr": "usa", "usa": "ussr"}


def superpower(side: str) -> Superpower:
    """A side of a two-sided game, as its own type."""
    return SUPERPOWERS[SUPERPOWERS.index(side)]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """The base of every object in a record.

    The reader's quick test for duplicate keys relies on `omit_defaults`: a record that is
    written out again must gain no key.
    """


class Action(Part, frozen=True, tag_field="do"):
    """A move, or one step of a move in a `Match`.

    A subclass gives its `do` as its `tag`. One that a match offers words itself in `__str__`.
    """

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)


class Move(Action, Generic[SideT], frozen=True):
    """One entry of `moves`."""

    by: SideT

    # An aside only shows something. It may follow the end, and two accounts may differ on when.
    is_aside: ClassVar[bool] = False


class Resign(Move[SideT], frozen=True, tag="resign"):
    """Give up the game."""


class Forfeit(Move[SideT], frozen=True, tag="forfeit"):
    """Lose the game for a reason outside the rules, such as time."""

    reason: str


class AgreeDraw(Move[SideT], frozen=True, tag="agree-draw"):
    """End the game in a draw that all sides accept."""


class Claim(Part, Generic[SideT], frozen=True):
    """The result that the record's writer claims. What is left out is not claimed."""

    winner: SideT | None = None
    winners: list[SideT] | None = None
    outcome: Outcome | None = None
    ended_by: str | None = None
    score: dict[SideT, int] | None = None


class Puzzle(Part, frozen=True):
    """What a puzzle asks. The answer is never stored: attempts are graded by the rules."""

    kind: str
    grade: Annotated[int, Meta(ge=1)] | None = None
    # What some kinds are about: the city that strikes, or the pieces that were drawn.
    source: str | None = field(default=None, name="from")
    drew: list[str] | None = None
    title: str | None = None
    # In Twilight Struggle: the action rounds that a win may take, and a play that was tried.
    plays: Annotated[int, Meta(ge=1, le=16)] | None = None
    tried: str | None = None


class Record(Part, Generic[SideT], frozen=True, kw_only=True, tag_field="game"):
    """One game, or one table in mid-game.

    A subclass gives the game's name as its `tag`, and adds the fields `options`, `setup`,
    `position` and `moves`.
    """

    format: Literal[1] | None = None
    id: str | int | None = None
    players: dict[SideT, str] | list[str] | None = None
    date: str | None = None
    event: str | None = None
    notes: str | list[str] | None = None
    viewer: SideT | None = None
    result: Claim[SideT] | None = None
    puzzle: Puzzle | None = None

    # The game's own values of `ended_by`, by which a claim is read. Empty if it reads them itself.
    endings: ClassVar[tuple[str, ...]] = ()

    if TYPE_CHECKING:

        @property
        def options(self) -> Any: ...
        @property
        def setup(self) -> Any: ...
        @property
        def position(self) -> Any: ...
        @property
        def moves(self) -> Sequence[Move[Any]]: ...

    def __post_init__(self) -> None:
        if self.setup is None and self.position is None:
            raise ValueError('a record needs "setup" (a new game) or "position" (one under way)')
        if self.setup is not None and self.position is not None:
            raise ValueError('a record starts from "setup" or from "position", not from both')
        if len(self.moves) > MAX_MOVES:
            raise ValueError(f"a record may hold at most {MAX_MOVES:,} moves")

    @property
    def game(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def start_key(self) -> str:
        return "position" if self.setup is None else "setup"

    def completed(self, beside: OpenBeside | None) -> Self:
        """The record with whatever it refers to beside its file. May raise `Unreadable`."""
        return self


AnyRecord = Record[Any]
AnyMove = Move[Any]
