"""A league as data. The terminal, the page and the app all show this."""

from collections import Counter
from datetime import date
from typing import Literal

from msgspec import Struct

from brink.services.batch.job import Kind
from referee.verdict import Verdict
from referee.words import address

Names = tuple[str, ...]
# A copy adds nothing to its game's main record. An account is ruled on together with it.
Role = Literal["main", "copy", "account"]
MatterKind = Literal[
    "conflict",
    "other-players",
    "illegal",
    "wrong-result",
    "unverified",
    "undetermined",
    "players",
    "near-miss",
    "lookalike",
    "unreadable",
    "undecided",
    "undated",
    "organiser",
    "passed-over",
    "unfinished",
]


class Points(Struct, frozen=True):
    win: float = 1
    draw: float = 0.5
    loss: float = 0


class Selection(Struct, frozen=True):
    """Which games are wanted. Both dates are included."""

    game: str | None = None
    event: str | None = None
    since: date | None = None
    until: date | None = None


class Filed(Struct, frozen=True, gc=False):
    """One record: its verdict alone, with its place but no players, and its part in its game."""

    verdict: Verdict
    role: Role
    is_whole_file: bool

    @property
    def file(self) -> str:
        return self.verdict.file or ""

    @property
    def address(self) -> str | None:
        """As `--line` and `inputs.read_one` take it, if the file holds several records."""
        if self.is_whole_file or self.verdict.line is None:
            return None
        return address(self.verdict.line, self.verdict.item)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.address}" if self.address else self.file


class Tally(Struct, frozen=True, gc=False):
    """What a game gives its players. If all lose, there are only `losers`."""

    winners: Names = ()
    drawn: Names = ()
    losers: Names = ()


class LeagueGame(Struct, gc=False, kw_only=True):
    """One game, however many records tell of it. A bare result has neither records nor verdict."""

    game: str | None
    records: tuple[Filed, ...]
    # On all its records together.
    verdict: Verdict | None
    # `players` goes with `sides`, with "" for a missing name. Without sides it is a plain list.
    sides: Names
    players: Names
    date: str | None
    event: str | None
    # The sides that left a game which the others drew.
    withdrawn: Names = ()
    # None for a game that does not count.
    tally: Tally | None = None
    ended_by: str | None = None
    # Whether the organiser had a say in it, and the reason given.
    by_organiser: bool = False
    reason: str | None = None


class Matter(Struct, frozen=True, gc=False):
    """Something that needs the organiser."""

    kind: MatterKind
    text: str
    records: tuple[Filed, ...] = ()
    command: str | None = None
    game: LeagueGame | None = None
    # The line for the organiser's file that would settle a near miss.
    alias: str | None = None
    # The one or two records whose ruling shows it.
    heard: tuple[Filed, ...] = ()


class Row(Struct, kw_only=True):
    """One player's line. Its fields are those of `brink standings --json`."""

    player: str
    rank: int = 0
    played: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    points: float = 0
    rating: int | None = None
    # How many of the games played rest on the organiser's word.
    by_organiser: int = 0
    # By game, then by side.
    wins_by_side: dict[str, dict[str, int]] = {}
    # By opponent: wins, draws and losses.
    against: dict[str, list[int]] = {}


class Summary(Struct):
    """How the counted games of one kind went."""

    game: str | None
    played: int = 0
    draws: int = 0
    wins_by_side: dict[str, int] = {}
    endings: dict[str, int] = {}


class League(Struct, kw_only=True):
    rows: list[Row]
    games: list[LeagueGame]
    matters: list[Matter]
    summaries: list[Summary]
    points: Points
    selection: Selection
    # How many games the selection leaves out.
    left_out: int
    files: list[str]
    organisers_files: list[str]
    # The totals of `check` on the same paths.
    kinds: Counter[Kind]
