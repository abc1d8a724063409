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
# In the order in which they are listed.
IssueKind = Literal[
    "conflict",
    "other-players",
    "illegal",
    "overtaken",
    "wrong-result",
    "wargames",
    "unverified",
    "undetermined",
    "players",
    "near-miss",
    "repeat",
    "lookalike",
    "merged",
    "unreadable",
    "undecided",
    "undated",
    "no-record",
    "passed-over",
    "misplaced",
    "unfinished",
]
# What parts players who are level on points first: their own games, or their opponents' mean score.
TieBreak = Literal["head-to-head", "opponents"]
# The extra that each side starts with, as bid or agreed.
Bid = tuple[tuple[str, int], ...]


class Points(Struct, frozen=True):
    """What each result is worth in the table."""

    win: float = 1
    draw: float = 0.5
    loss: float = 0


class Selection(Struct, frozen=True):
    """The games that are wanted. Both dates are included."""

    game: str | None = None
    event: str | None = None
    since: date | None = None
    until: date | None = None
    # Whether games against the engine count.
    practice: bool = False


class RecordSummary(Struct, gc=False, array_like=True):
    """All that stays in memory of a record. One that could not be read has only its verdict."""

    verdict: Verdict
    sides: Names = ()
    players: Names = ()
    # The sides that left a game which the others drew.
    withdrawn: Names = ()
    viewer: str | None = None
    # The number of moves, a hash of the start and all of them, and one of each stretch.
    length: int = 0
    digest: int | None = None
    stretches: tuple[int, ...] = ()
    is_whole_file: bool = True
    bid: Bid = ()

    @property
    def file(self) -> str:
        return self.verdict.file or ""

    @property
    def address(self) -> str | None:
        """As `--line` takes it, if the file holds several records."""
        if self.is_whole_file or self.verdict.line is None:
            return None
        return address(self.verdict.line, self.verdict.item)


class Tally(Struct, frozen=True, gc=False):
    """What a game gives its players. If all lose, there are only `losers`."""

    winners: Names = ()
    drawn: Names = ()
    losers: Names = ()


class OverridePlace(Struct, frozen=True):
    """The place of a decision or a result in an organiser's file, as in "result 3"."""

    file: str
    section: Literal["decision", "result"]
    number: int

    @property
    def label(self) -> str:
        return f"{self.section} {self.number}"

    def __str__(self) -> str:
        return f"{self.file}, {self.label}"


class LeagueGame(Struct, gc=False, kw_only=True):
    """One game, however many records tell of it. An entered result has no record and no verdict."""

    game: str | None
    # The fullest comes first, and `roles` goes with them.
    records: tuple[RecordSummary, ...] = ()
    roles: tuple[Role, ...] = ()
    # On all its records together.
    verdict: Verdict | None = None
    # `players` goes with `sides`, with "" for a missing name. Without sides it is a plain list.
    sides: Names = ()
    players: Names = ()
    date: str | None = None
    event: str | None = None
    withdrawn: Names = ()
    # None for a game that does not count.
    tally: Tally | None = None
    ended_by: str | None = None
    # Where the organiser had a say in it, and the reason given.
    entry: OverridePlace | None = None
    reason: str | None = None
    # The illegal moves that the organiser lets stand. The verdict allows for them.
    stand: tuple[int, ...] = ()
    # The organiser says that it is a game of its own, whatever it looks like.
    is_separate: bool = False
    # It was played against the engine, and so does not count.
    is_practice: bool = False

    @property
    def bid(self) -> Bid:
        return self.records[0].bid if self.records else ()

    @property
    def lacks_names(self) -> bool:
        return "" in self.players or len(set(self.players)) < 2

    @property
    def is_unfinished(self) -> bool:
        """Whether its legal moves stop before the end, whatever has been decided since."""
        verdict = self.verdict
        return bool(verdict and verdict.status == "legal" and verdict.outcome == "unfinished")

    @property
    def accounts(self) -> tuple[RecordSummary, ...]:
        """The one or two records that a ruling on it is shown from."""
        with_roles = zip(self.records, self.roles, strict=True)
        return tuple(record for record, role in with_roles if role != "copy")[:2]


class Issue(Struct, frozen=True, gc=False):
    """Something that needs the organiser. Its kind says which of the other fields it has."""

    kind: IssueKind
    game: LeagueGame | None = None
    records: tuple[RecordSummary, ...] = ()
    # The one or two records whose ruling shows it, and what was found.
    evidence: tuple[RecordSummary, ...] = ()
    verdict: Verdict | None = None
    # The game that this one may be, and how many moves they have alike.
    other: LeagueGame | None = None
    moves: int = 0
    # A probable slip, and the name that it is near.
    names: Names = ()
    # A file that was not read, and the decision that asks for it.
    file: str = ""
    entry: OverridePlace | None = None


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
    # The mean, over the games played, of the opponents' points a game.
    opponents_mean: float | None = None
    # By game, then by side.
    wins_by_side: dict[str, dict[str, int]] = {}
    # By opponent: wins, draws and losses.
    against: dict[str, list[int]] = {}


class GameTotals(Struct):
    """The totals of the counted games of one kind."""

    game: str | None
    played: int = 0
    draws: int = 0
    wins_by_side: dict[str, int] = {}
    endings: dict[str, int] = {}


class BidTotals(Struct):
    """The totals of the counted games with one bid."""

    bid: Bid
    played: int = 0
    draws: int = 0
    wins_by_side: dict[str, int] = {}


class League(Struct, kw_only=True):
    """The table, the games behind it, and what is left to settle."""

    rows: list[Row]
    games: list[LeagueGame]
    issues: list[Issue]
    totals: list[GameTotals]
    bids: list[BidTotals]
    points: Points
    tie_break: TieBreak
    selection: Selection
    # How many games the selection leaves out.
    left_out: int
    # The totals of `check` on the same paths.
    kinds: Counter[Kind]

    @property
    def players(self) -> list[str]:
        """Also those whose games do not count yet."""
        names = {name for game in self.games if not game.is_practice for name in game.players}
        return sorted(names - {""}, key=str.casefold)
