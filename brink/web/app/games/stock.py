"""The league of all that the folder holds. It is worked out again only when the folder changes."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from brink.services.league import matters
from brink.services.league.gathering import league_of
from brink.services.league.model import League, LeagueGame
from brink.services.league.organiser import files_in
from brink.services.league.selection import day_of
from brink.web.app.chores import Chore, Chores, Tell
from brink.web.app.folder import Folder
from referee.errors import Unreadable
from referee.reading.files import archive_holding, choice_of


class Stock(NamedTuple):
    """With a `fault` in the organiser's file, the league is made without it."""

    league: League
    newest_first: list[LeagueGame]
    fault: str


_stocks: Chores[Stock] = Chores(most=1)


def stock_of(folder: Folder, *, is_awaited: bool = False) -> Chore[Stock]:
    """Whoever awaits one gets it, or else a game in play could put off the answer for ever."""
    version = None if is_awaited else folder.entries()
    return _stocks.get(folder, partial(_take_stock, folder), version)


def _take_stock(folder: Folder, tell: Tell) -> Stock:
    entries = folder.entries()
    stamps = {path: stamp for path, stamp in entries.items() if stamp}
    choices = {path: choice_of(path) if path in stamps else "name" for path in entries}
    files = [path for path, choice in choices.items() if choice == "read"]
    total = sum(stamps[path].size for path in files)
    gather = partial(league_of, list(map(str, files)), progress=lambda _, size: tell(size, total))
    orders = [file for file in files_in([str(folder.root)]) if Path(file) in stamps]
    try:
        league, fault = gather(organisers_files=orders), ""
    except Unreadable as error:
        league, fault = gather(organisers_files=[]), str(error)
    left_out = (path for path, choice in choices.items() if choice == "name")
    league.matters += [matters.passed_over(str(it)) for it in left_out if str(it) not in orders]

    def age(game: LeagueGame) -> tuple[date, float]:
        """A game without a date is as old as its file."""
        file = game.records[0].file if game.records else ""
        stamp = stamps.get(Path(file)) or stamps.get(archive_holding(file) or Path())
        changed = stamp.changed if stamp else 0
        return day_of(game.date) or date.fromtimestamp(changed), changed

    return Stock(league, sorted(league.games, key=age, reverse=True), fault)
