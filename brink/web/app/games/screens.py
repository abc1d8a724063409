"""The list of games, the standings, and files that are dropped in."""

from functools import partial
from math import ceil

from starlette.responses import Response

from brink.services.exits import Stop
from brink.web.app.context import RequestContext, get, post
from brink.web.app.games.contents import Contents, contents_of
from brink.web.app.games.listing import Listing, address_of
from brink.web.app.jobs import BackgroundJob
from brink.web.app.uploads import LIMITS, require_a_record, upload_store, uploads
from brink.web.pages.standings import league_body
from brink.wording.failure import explain
from referee.errors import Unreadable
from referee.words import counted

_GAMES_A_PAGE = 30
_ADDED, _SKIPPED, _NOT_ADDED = "added", "already here", "not added"


def games(context: RequestContext) -> Response:
    return _games(context, report={})


def standings(context: RequestContext) -> Response:
    job, contents = _contents(context)
    link = partial(address_of, context.folder, "/dispute/ruling")
    league = contents and league_body(contents.league, name_of=context.folder.name, link=link)
    return _page(context, "standings", job=job, contents=contents, report={}, league=league)


def add(context: RequestContext) -> Response:
    """One file that cannot be read holds up no other."""
    if not (received := uploads(context)):
        raise Unreadable("choose the files to add")
    report: dict[str, list[str]] = {_ADDED: [], _SKIPPED: [], _NOT_ADDED: []}
    with upload_store(context.folder) as store:
        for called, upload in received:
            try:
                if not upload.is_companion:
                    require_a_record(context.folder, upload, called)
                name, is_new = store.keep(upload)
            except (Unreadable, Stop, OSError) as error:
                report[_NOT_ADDED].append(explain(error)[0].replace(f"{context.folder.root}/", ""))
            else:
                line = name if name == called else f"{called}, as {name}"
                report[_ADDED if is_new else _SKIPPED].append(line)
    return _games(context, {outcome: lines for outcome, lines in report.items() if lines})


def _games(context: RequestContext, report: dict[str, list[str]]) -> Response:
    job, contents = _contents(context)
    listing = partial(Listing, context.folder)
    found = contents.newest_first if contents else []
    if words := context.text("q").casefold().split():
        found = [game for game in found if listing(game).matches(words)]
    pages = max(ceil(len(found) / _GAMES_A_PAGE), 1)
    page = min(context.number("page") or 1, pages)
    shown = list(map(listing, found[(page - 1) * _GAMES_A_PAGE : page * _GAMES_A_PAGE]))
    paging = {"shown": shown, "found": len(found), "page": page, "pages": pages}
    return _page(context, "list", job=job, contents=contents, report=report, **paging)


def _contents(context: RequestContext) -> tuple[BackgroundJob[Contents], Contents | None]:
    """None while the folder is being read."""
    job = contents_of(context.folder, is_awaited=bool(context.text("awaited")))
    return job, job.result() if job.ends_soon() else None


def _page(context: RequestContext, name: str, **values: object) -> Response:
    return context.page(f"games/{name}.html", counted=counted, limits=LIMITS, **values)


ROUTES = (get("/games", games), post("/games", add), get("/games/standings", standings))
