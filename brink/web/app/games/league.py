"""The league of the folder, as every screen of Games reads it and changes it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import lru_cache, partial
from io import BytesIO
from math import ceil
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from starlette.responses import Response

from brink.services.league.dates import when
from brink.services.league.editing import OrganiserFile
from brink.services.league.history import Change, Edits, History
from brink.services.league.model import League, LeagueGame
from brink.services.league.organiser import FILE_NAME, Misfit, Overrides, text_in
from brink.services.league.standings import LeagueCache
from brink.web.app.context import RequestContext, link
from brink.web.app.folder import Folder, Stamp
from brink.web.app.jobs import BackgroundJob, BackgroundJobs, OnProgress
from referee.errors import Unreadable
from referee.reading.files import archive_holding

_ITEMS_A_PAGE = 30
# What an address says of the request before it, and so does not pass on.
_PASSING = ("done", "undone", "awaited")


class FolderGames(NamedTuple):
    """The games of the folder. With a `fault` in the organiser's file, that is left out."""

    league: League
    newest_first: list[LeagueGame]
    fault: Unreadable | None
    stamps: dict[str, Stamp | None]
    # The organiser's file as it was read.
    written: bytes | None


class Page(NamedTuple):
    """One page of a long list."""

    items: Sequence[Any]
    number: int
    last: int

    @classmethod
    def of(cls, context: RequestContext, items: Sequence[Any]) -> "Page":
        last = max(ceil(len(items) / _ITEMS_A_PAGE), 1)
        number = min(context.number("page") or 1, last)
        return cls(items[(number - 1) * _ITEMS_A_PAGE : number * _ITEMS_A_PAGE], number, last)


_readings: BackgroundJobs[FolderGames] = BackgroundJobs(most=1)
_changing = Lock()


def contents_of(folder: Folder, *, is_awaited: bool = False) -> BackgroundJob[FolderGames]:
    """Whoever awaits them gets them, or else a game in play could put off the answer for ever."""
    stamps = folder.entries()
    return _readings.get(folder, partial(_read, folder, stamps), None if is_awaited else stamps)


def organiser_file(path: Path, written: bytes | None) -> OrganiserFile:
    try:
        return OrganiserFile(path, text_in(BytesIO(written or b"")))
    except Unreadable as error:
        raise error.in_file(str(path)) from None


@lru_cache(maxsize=1)
def _cache_of(folder: Folder) -> LeagueCache:
    return LeagueCache()


def _read(folder: Folder, stamps: dict[str, Stamp | None], tell: OnProgress) -> FolderGames:
    cache, path = _cache_of(folder), folder.root / FILE_NAME
    written = path.read_bytes() if stamps.get(str(path)) else None
    try:
        league, fault = cache.league(stamps, organiser_file(path, written).overrides(), tell), None
    except Unreadable as error:
        league, fault = cache.league(stamps, Overrides([str(path)]), tell), error

    def age(game: LeagueGame) -> tuple[date, float]:
        """A game without a date is as old as its file."""
        file = game.records[0].file if game.records else str(path)
        stamp = stamps.get(file) or stamps.get(str(archive_holding(file)))
        changed = stamp.changed if stamp else 0
        return when(game.date).day or date.fromtimestamp(changed), changed

    return FolderGames(league, sorted(league.games, key=age, reverse=True), fault, stamps, written)


class Screen:
    """A screen of Games. It has no `contents` while the folder is being read."""

    def __init__(self, context: RequestContext) -> None:
        self.context = context
        self.job = contents_of(context.folder, is_awaited=bool(context.text("awaited")))
        self.contents = self.job.result() if self.job.ends_soon() else None

    def address(self, **changes: object) -> str:
        request = self.context.request
        kept = {name: it for name, it in request.query_params.items() if name not in _PASSING}
        return link(request.url.path, **kept | changes)

    @property
    def latest_change(self) -> Change | None:
        return History(self.context.folder.root).latest()

    def show(self, template: str, **values: object) -> Response:
        return self.context.page(f"games/{template}", screen=self, contents=self.contents, **values)


class Draft:
    """A change to the folder that is being put together."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self.contents = folder, contents_of(folder).result()
        self.league = self.contents.league
        self._file: OrganiserFile | None = None

    @property
    def file(self) -> OrganiserFile:
        """The organiser's file. What is done to it is saved with the change."""
        self._file = self._file or organiser_file(
            self.folder.path(FILE_NAME), self.contents.written
        )
        return self._file

    def require_sound(self) -> None:
        if self.contents.fault:
            raise Unreadable("the organiser's file must be mended first: see Settle")

    def tried(self, file: OrganiserFile | None = None) -> League:
        """The league as it would be. Raises `Unreadable` if the file would be faulty."""
        overrides = (file or self.file).overrides()
        try:
            return _cache_of(self.folder).league(self.contents.stamps, overrides, max)
        except Misfit as misfit:
            raise Unreadable(f"that does not fit {misfit.entry.label}: {misfit.why}") from None

    def save(self, what: str, files: Edits | None = None, binned: str | None = None) -> Change:
        edits, written = dict(files or {}), self.contents.written
        if self._file and self._file.text != organiser_file(self._file.path, written).text:
            edits[FILE_NAME] = written, self.encoded(self._file)
        if not edits:
            raise Unreadable("that changes nothing")
        return History(self.folder.root).make(what, edits, binned)

    def encoded(self, file: OrganiserFile) -> bytes:
        """With the line endings that it had."""
        ending = "\r\n" if b"\r" in (self.contents.written or b"") else "\n"
        return file.text.replace("\n", ending).encode(errors="replace")


@contextmanager
def changing(folder: Folder) -> Iterator[Draft]:
    """One at a time, so that two phones that settle at once both have their way."""
    with _changing:
        yield Draft(folder)


def go_back(context: RequestContext, **news: object) -> Response:
    """To the screen that the form names, once that can be shown without a wait."""
    contents_of(context.folder).result()
    back = context.text("back")
    back = back if back.startswith("/games") else "/games"
    return context.go_to(back + link("", **news).replace("?", "&" if "?" in back else "?"))
