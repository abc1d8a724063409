"""The pages of a dispute: its ruling, its review, and the ways on to a board."""

from collections.abc import Callable
from itertools import islice

from starlette.responses import Response
from starlette.routing import Route

from brink.web.app.board import draft_address
from brink.web.app.context import Handler, RequestContext, attachment, get, link, post
from brink.web.app.dispute.bringing import bring, form
from brink.web.app.dispute.case import (
    NAMING,
    Case,
    CaseHandler,
    both_accounts,
    has_several,
    naming,
    places_of,
)
from brink.web.app.dispute.reviews import review_of
from brink.web.pages.replay import Contents, game_page, players_and_occasion, ruling_contents
from brink.web.pages.review import review_page
from brink.wording.rulings import headline
from referee import registry
from referee.errors import Unreadable
from referee.reading.files import sources
from referee.reading.source import Source
from referee.record import SUPERPOWERS
from referee.words import counted
from solver.asking import cut, require_legal

_MOST_LISTED = 200


def ruling(case: Case) -> Response:
    return _framed(case, "ruling", _ruling_of(case))


def ruling_to_keep(case: Case) -> Response:
    return attachment(game_page(_ruling_of(case)), "text/html")


def review(case: Case) -> Response:
    """Until it is ready, the ruling's opening stands in its place."""
    context, job = case.context, review_of(case)
    if not job.ends_soon():
        return context.page(
            "dispute/reviewing.html",
            case=case,
            job=job,
            game=registry.load(case.game).title,
            headline=headline(case.record, case.ruling),
        )
    if context.text("awaited"):
        return context.go_to(case.address("review"))
    return _framed(case, "review", job.result())


def what_decided(case: Case) -> Response:
    """It needs no engine, so it does not wait for the grades."""
    job = review_of(case, effort=0)
    opening = job.result()["opening"] if job.ends_soon() else None
    return case.context.page("dispute/decided.html", case=case, opening=opening)


def review_to_keep(case: Case) -> Response:
    return attachment(review_page(review_of(case).result()), "text/html")


def routes_under(path: str, opened: Callable[[CaseHandler], Handler]) -> list[Route]:
    handlers = {
        "ruling": ruling,
        "ruling.html": ruling_to_keep,
        "review": review,
        "review.html": review_to_keep,
    }
    return [get(f"{path}/{name}", opened(handler)) for name, handler in handlers.items()]


def _framed(case: Case, page: str, contents: Contents) -> Response:
    frame = "app/templates/dispute/frame.html"
    return case.context.page("dispute/page.html", case=case, page=page, frame=frame, **contents)


def _ruling_of(case: Case) -> Contents:
    return ruling_contents(case.ruled, case.context.deadline, case.believed)


def board(case: Case) -> Response:
    """Two accounts are in no one file, so their table goes into the link."""
    context = case.context
    side, after = context.choice("as", SUPERPOWERS), context.number("after")
    if not case.spies:
        raise Unreadable("the espionage board is not open for this game")
    played = cut(case.record, after)
    require_legal(played, context.deadline)
    if case.places[1:]:
        return context.go_to(draft_address(played, side))
    return context.go_to(link("/board", **case.naming, after=after, **{"as": side}))


def own_board(case: Case) -> Response:
    """As `board`, for a game that has a screen of its own for that."""
    if not (screen := case.own_board):
        raise Unreadable("this game cannot be played on from here")
    context = case.context
    after, at = context.number("after"), context.text("at")
    if case.places[1:]:
        return context.go_to(link(screen.path, **screen.position(cut(case.record, after)), at=at))
    return context.go_to(link(screen.path, **case.naming, after=after, at=at))


def _from_the_folder(handler: CaseHandler) -> Handler:
    """Of a file with several records, it first asks which is meant."""

    def open_case(context: RequestContext) -> Response:
        file, folder = context.text("file"), context.folder
        if not context.text("line") and (
            both := both_accounts(folder, file, context.text("other"))
        ):
            return context.go_to(link(context.request.url.path, **naming(both)))
        places = []
        for names in NAMING if context.text("other") else NAMING[:1]:
            file, line = map(context.text, names)
            if not line and has_several(folder, file):
                return _which(context, *names)
            places.append((file, line or None))
        return handler(
            Case(context, places, to_damage=handler in (review, review_to_keep, own_board))
        )

    return open_case


def _which(context: RequestContext, file_name: str, line_name: str) -> Response:
    """Each record of a file, with what tells it from the others."""
    file, here, found = context.text(file_name), context.request.url.path, []
    records = list(islice(sources([context.folder.file(file)]), _MOST_LISTED + 1))
    places = places_of(context.folder, records)
    for source, (name, line) in zip(records, places, strict=True):
        chosen = {**context.request.query_params, file_name: name, line_name: line}
        about = [*_about(source), f"{name}, line {line}" if line else name]
        found.append((link(here, **chosen), about))
    may_be_accounts = len(places) == 2 and not context.text("other")
    both = link(here, **naming(places)) if may_be_accounts else None
    return context.page("dispute/which.html", file=file, found=found, both=both, most=_MOST_LISTED)


def _about(source: Source) -> list[str]:
    try:
        record = source.read().record
    except Unreadable as error:
        return ["Unreadable", str(error)]
    size = f"{registry.load(record.game).title}, {counted(len(record.moves), 'move')}"
    return [*players_and_occasion(record), size]


ROUTES = (
    get("/dispute", form),
    post("/dispute", bring),
    *routes_under("/dispute", _from_the_folder),
    get("/dispute/board", _from_the_folder(board)),
    get("/dispute/own-board", _from_the_folder(own_board)),
    get("/dispute/decided", _from_the_folder(what_decided)),
)
