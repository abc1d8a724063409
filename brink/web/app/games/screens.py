"""The list of games, the standings, and files that are dropped in."""

from functools import partial
from math import ceil

from starlette.responses import Response

from brink.services.exits import Stop
from brink.web.app.chores import Chore
from brink.web.app.games.contents import Contents, contents_of
from brink.web.app.games.listing import Listing, address_of
from brink.web.app.intake import LIMITS, intake, require_a_record, uploads
from brink.web.app.visit import Visit, get, post
from brink.web.pages.standings import league_body
from brink.wording.failure import explain
from referee.errors import Unreadable
from referee.words import counted

_GAMES_A_PAGE = 30
_ADDED, _SKIPPED, _NOT_ADDED = "added", "already here", "not added"


def games(visit: Visit) -> Response:
    return _games(visit, report={})


def standings(visit: Visit) -> Response:
    chore, contents = _contents(visit)
    link = partial(address_of, visit.folder, "/dispute/ruling")
    league = contents and league_body(contents.league, name_of=visit.folder.name, link=link)
    return _page(visit, "standings", chore=chore, contents=contents, report={}, league=league)


def add(visit: Visit) -> Response:
    """One file that cannot be read holds up no other."""
    if not (arrivals := uploads(visit)):
        raise Unreadable("choose the files to add")
    report: dict[str, list[str]] = {_ADDED: [], _SKIPPED: [], _NOT_ADDED: []}
    with intake(visit.folder) as taking:
        for called, arrival in arrivals:
            try:
                if not arrival.is_companion:
                    require_a_record(visit.folder, arrival, called)
                name, is_new = taking.keep(arrival)
            except (Unreadable, Stop, OSError) as error:
                report[_NOT_ADDED].append(explain(error)[0].replace(f"{visit.folder.root}/", ""))
            else:
                line = name if name == called else f"{called}, as {name}"
                report[_ADDED if is_new else _SKIPPED].append(line)
    return _games(visit, {outcome: lines for outcome, lines in report.items() if lines})


def _games(visit: Visit, report: dict[str, list[str]]) -> Response:
    chore, contents = _contents(visit)
    listing = partial(Listing, visit.folder)
    found = contents.newest_first if contents else []
    if words := visit.text("q").casefold().split():
        found = [game for game in found if listing(game).matches(words)]
    pages = max(ceil(len(found) / _GAMES_A_PAGE), 1)
    page = min(visit.number("page") or 1, pages)
    shown = list(map(listing, found[(page - 1) * _GAMES_A_PAGE : page * _GAMES_A_PAGE]))
    paging = {"shown": shown, "found": len(found), "page": page, "pages": pages}
    return _page(visit, "list", chore=chore, contents=contents, report=report, **paging)


def _contents(visit: Visit) -> tuple[Chore[Contents], Contents | None]:
    """None while the folder is being read."""
    chore = contents_of(visit.folder, is_awaited=bool(visit.text("awaited")))
    return chore, chore.result() if chore.ends_soon() else None


def _page(visit: Visit, name: str, **values: object) -> Response:
    return visit.page(f"games/{name}.html", counted=counted, limits=LIMITS, **values)


ROUTES = (get("/games", games), post("/games", add), get("/games/standings", standings))
