"""The league of all that the folder holds, kept up to date as its files change."""

from datetime import date
from functools import lru_cache, partial
from typing import NamedTuple

from brink.services.league.dates import when
from brink.services.league.model import League, LeagueGame
from brink.services.league.organiser import FILE_NAME
from brink.services.league.standings import LeagueCache
from brink.web.app.folder import Folder, Stamp
from brink.web.app.jobs import BackgroundJob, BackgroundJobs, OnProgress
from referee.errors import Unreadable
from referee.reading.files import archive_holding


class Contents(NamedTuple):
    """The games of the folder. With a `fault` in the organiser's file, that is left out."""

    league: League
    newest_first: list[LeagueGame]
    fault: str


_readings: BackgroundJobs[Contents] = BackgroundJobs(most=1)


def contents_of(folder: Folder, *, is_awaited: bool = False) -> BackgroundJob[Contents]:
    """Whoever awaits them gets them, or else a game in play could put off the answer for ever."""
    stamps = folder.entries()
    return _readings.get(folder, partial(_read, folder, stamps), None if is_awaited else stamps)


@lru_cache(maxsize=1)
def _cache_of(folder: Folder) -> LeagueCache:
    return LeagueCache()


def _read(folder: Folder, stamps: dict[str, Stamp | None], tell: OnProgress) -> Contents:
    cache, organisers_file = _cache_of(folder), str(folder.root / FILE_NAME)
    overrides = [organisers_file] if stamps.get(organisers_file) else []
    try:
        league, fault = cache.league(stamps, overrides, tell), ""
    except Unreadable as error:
        league, fault = cache.league(stamps, [], tell), str(error)

    def age(game: LeagueGame) -> tuple[date, float]:
        """A game without a date is as old as its file."""
        file = game.records[0].file if game.records else organisers_file
        stamp = stamps.get(file) or stamps.get(str(archive_holding(file)))
        changed = stamp.changed if stamp else 0
        return when(game.date).day or date.fromtimestamp(changed), changed

    return Contents(league, sorted(league.games, key=age, reverse=True), fault)
