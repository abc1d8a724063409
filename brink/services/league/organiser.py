"""The organiser's file: aliases, decisions on records, results without one, and dismissals."""

import datetime
import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Literal

from msgspec import Struct

from brink.services.league.model import IssueKind, OverridePlace, RecordSummary, TieBreak
from brink.services.league.names import name_key
from referee import registry
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, quoted
from referee.reading.syntax import decode_text
from referee.reading.tidy import is_ignored, read_as
from referee.reading.unpack import chunks_of, unpack
from referee.record import Part
from referee.words import address

FILE_NAME = "league.toml"

_CURLY_QUOTE = re.compile("[“”„‘’«»]").search


class Misfit(Unreadable):
    """An entry that is well written, but does not fit its game."""

    def __init__(self, entry: OverridePlace, why: str) -> None:
        super().__init__(f"{entry}: {why}")
        self.entry, self.why = entry, why


class Override(Part, frozen=True, kw_only=True):
    """What the organiser says of a game. A winner is a player or a side."""

    players: dict[str, str] | list[str] | None = None
    winner: str | None = None
    winners: list[str] = []
    outcome: Literal["win", "draw", "all-lose", "void"] | None = None
    date: str | None = None
    event: str | None = None
    reason: str | None = None
    separate: bool = False

    def __post_init__(self) -> None:
        if self.outcome and (self.outcome == "win") != bool(self.all_winners):
            raise ValueError('a "winner" goes with the outcome "win", and with no other')

    @property
    def all_winners(self) -> list[str]:
        return [*filter(None, [self.winner]), *self.winners]

    @property
    def gives_result(self) -> bool:
        return bool(self.outcome or self.all_winners)


class Decision(Override, frozen=True, kw_only=True):
    """An override of a recorded game. `record` is a path from the organiser's file.

    In a file of many records it ends in ":LINE".
    """

    record: str
    stand: list[int] = []

    def __post_init__(self) -> None:
        super().__post_init__()
        labels = self.players or self.date or self.event
        if not (self.gives_result or labels or self.stand or self.separate):
            raise ValueError('this decides nothing; give a "winner", an "outcome" or "players"')


class EnteredResult(Override, frozen=True, kw_only=True):
    """The result of a game that has no record."""

    game: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.players or ()) < 2 or not self.gives_result:
            raise ValueError('a result needs two or more "players", and a "winner" or an "outcome"')


class Dismissal(Part, frozen=True):
    """Something on the organiser's list that has been seen, and needs nothing done."""

    record: str
    issue: IssueKind


class Entries(Part, frozen=True):
    """One league.toml as it is written."""

    tie_break: TieBreak | None = None
    aliases: dict[str, str] = {}
    decision: list[Decision] = []
    result: list[EnteredResult] = []
    dismissal: list[Dismissal] = []


class Overrides(Struct):
    """All that the organiser's files say."""

    files: list[str] = []
    aliases: dict[str, str] = {}
    # By the record's `path_key`, with its address if it has one.
    decisions: dict[str, tuple[OverridePlace, Decision]] = {}
    results: list[tuple[OverridePlace, EnteredResult, str | None]] = []
    dismissed: set[tuple[str, IssueKind]] = set()
    tie_break: TieBreak = "head-to-head"

    def add(self, file: str, entries: Entries) -> "Overrides":
        """Raises `Unreadable` for an entry that clashes with an earlier one."""
        self.files.append(file)
        self.tie_break = entries.tie_break or self.tie_break
        self.aliases = _followed([*self.aliases.items(), *entries.aliases.items()])
        for number, decision in enumerate(entries.decision, 1):
            if (record := record_key(file, decision.record)) in self.decisions:
                raise Unreadable(f"decision {number} is the second on {quoted(decision.record)}")
            self.decisions[record] = OverridePlace(file, "decision", number), decision
        for number, result in enumerate(entries.result, 1):
            game = result.game and Vocabulary(registry.GAMES).read(result.game, "game")
            self.results.append((OverridePlace(file, "result", number), result, game))
        self.dismissed |= {(record_key(file, it.record), it.issue) for it in entries.dismissal}
        return self


def files_in(paths: Iterable[str]) -> list[str]:
    """The organiser's file at the top of each folder that has one."""
    return [str(file) for path in paths if os.path.isfile(file := Path(path, FILE_NAME))]  # noqa: PTH113


def is_named_like_one(file: str) -> bool:
    """Also as Notepad saves it, with ".txt" added."""
    return Path(file).name.lower() in (FILE_NAME, f"{FILE_NAME}.txt")


def path_key(path: str | Path) -> str:
    """The same for every way of naming a file. A Mac writes "é" as two characters."""
    return unicodedata.normalize("NFC", os.path.realpath(path))


def record_key(file: str, record: str) -> str:
    """The `path_key` of a record as that organiser's file names it."""
    return path_key(Path(file).parent / record.replace("\\", "/"))


def keys_of(record: RecordSummary, key_of_file: Callable[[str], str]) -> list[str]:
    """The ways in which an entry may name a record."""
    file = key_of_file(record.file)
    with_line = f"{file}:{address(record.verdict.line, record.verdict.item)}"
    return [file, with_line] if record.is_whole_file else [with_line]


def read_overrides(files: Iterable[str]) -> Overrides:
    """Raises `Unreadable`, with the file and the place in it."""
    overrides = Overrides()
    for file in {os.path.realpath(file): file for file in files}.values():
        try:
            with Path(file).open("rb") as stream:
                overrides.add(file, entries_in(text_in(stream)))
        except Unreadable as error:
            raise error.in_file(file) from None
    return overrides


def text_in(stream: IO[bytes]) -> str:
    return decode_text(b"".join(unpack(chunks_of(stream))))


def entries_in(text: str) -> Entries:
    lines = text.splitlines()
    try:
        written = tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else len(lines)
        if curly := _CURLY_QUOTE(lines[line - 1]):
            raise Unreadable(
                f"line {line} has a curly quotation mark, {curly[0]}, as word processors write; "
                'put straight ones round a text, as in "Red Fox"'
            ) from None
        raise Unreadable(str(error)) from None
    entries = read_as(Entries, _with_dates_as_text(written))
    # Elsewhere a key such as "_note" is ignored, but a player's handle may begin like that.
    for aliases in (table for key, table in written.items() if key.lower() == "aliases"):
        handles = (it for it in aliases if is_ignored(it) and isinstance(aliases[it], str))
        entries.aliases.update({it: aliases[it] for it in handles if name_key(aliases[it])})
    return entries


def _with_dates_as_text(value: object) -> object:
    if isinstance(value, dict):
        return {key: _with_dates_as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_with_dates_as_text, value)]
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else value


def _followed(aliases: list[tuple[str, str]]) -> dict[str, str]:
    """Each alias with the name at the end of its chain."""
    leads_to: dict[str, str] = {}
    for alias, name in aliases:
        if not name_key(alias) or not name_key(name):
            raise Unreadable("an alias needs a name on both sides")
        if name_key(leads_to.setdefault(name_key(alias), name)) != name_key(name):
            raise Unreadable(f"the alias {quoted(alias)} is given to two players")

    def end(alias: str) -> str:
        name = alias
        for _ in range(len(leads_to) + 1):
            name, before = leads_to.get(name_key(name), name), name
            if name_key(name) == name_key(before):
                return name
        raise Unreadable(f"the aliases of {quoted(alias)} go round in a circle")

    return {alias: end(alias) for alias, _ in aliases}
