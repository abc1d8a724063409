"""The first page, with the games that have not ended and the screen on which each goes on."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from starlette.responses import Response

from brink.services.exits import Stop
from brink.services.hosting import is_under_way
from brink.web.app.catalogue import EDITORS, OWN_SCREENS, app_of
from brink.web.app.context import RequestContext, get
from brink.web.app.folder import Folder
from brink.web.pages.replay import players_and_occasion
from referee import registry
from referee.errors import Unreadable
from referee.record import AnyRecord
from referee.verdict import PLAYED_LEGALLY
from referee.words import counted
from solver import check

_MOST_LOOKED_AT, _MOST_OFFERED = 20, 3


class UnderWay(NamedTuple):
    """A game that can be gone on with, and the address at which."""

    address: str
    is_hosted: bool
    title: str
    about: str


def welcome(context: RequestContext) -> Response:
    return context.page(
        "home.html",
        under_way=latest_under_way(context.folder),
        welcomes=[app_of(game).welcome for game in registry.GAMES],
        titles=registry.titles(registry.GAMES),
        boards=registry.titles(EDITORS),
        own_screens=OWN_SCREENS.values(),
    )


def under_way(folder: Folder, path: Path) -> UnderWay | None:
    """Only a plain record at the top of the folder can be gone on with."""
    if path.parent != folder.root or path.suffix != ".json":
        return None
    try:
        parsed = folder.read(path.name)
        record, is_hosted = parsed.record, is_under_way(parsed)
        rules, screen = registry.load(record.game), _screen_of(record.game)
        if not (is_hosted or (screen and is_unfinished(record))):
            return None
    except (Unreadable, Stop):
        return None  # The list of games tells why.
    about = [*players_and_occasion(record), counted(len(record.moves), "move"), path.stem]
    address = f"{'/play' if is_hosted else screen}/{quote(path.stem)}"
    return UnderWay(address, is_hosted, rules.title, " · ".join(about))


def is_unfinished(record: AnyRecord) -> bool:
    """As the verdict has it: the moves alone do not show a hit that nothing can answer."""
    if record.result:
        return False
    verdict = check(record)
    return verdict.status in PLAYED_LEGALLY and verdict.outcome == "unfinished"


def latest_under_way(folder: Folder) -> list[UnderWay]:
    games = (under_way(folder, path) for path in folder.newest_first()[:_MOST_LOOKED_AT])
    return list(islice(filter(None, games), _MOST_OFFERED))


def _screen_of(game: str) -> str | None:
    app = app_of(game)
    if app.screens:
        return app.screens.path
    return "/record" if app.recorder else None


ROUTES = (get("/", welcome),)
