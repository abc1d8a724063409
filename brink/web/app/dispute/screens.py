"""Finding in the folder the case that an address names."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from starlette.responses import HTMLResponse, Response

from brink.document.html import as_html
from brink.web.app.board.page import draft_address
from brink.web.app.catalogue import app_of
from brink.web.app.context import Handler, RequestContext, get, link
from brink.web.app.dispute.case import NAMING, Case, has_several
from brink.web.app.dispute.pages import CaseHandler, review, review_to_keep, routes_under
from brink.web.pages.writer import players_and_occasion
from referee import registry
from referee.errors import Unreadable
from referee.reading.files import sources
from referee.reading.source import Source
from referee.record import SUPERPOWERS
from referee.words import address, counted
from solver.asking import cut, require_legal

_MOST_LISTED = 200


class _Candidate(NamedTuple):
    """One of the several records in a file."""

    address: str
    place: str
    about: list[str]


def board(case: Case) -> Response:
    """Two accounts are in no one file, so their table goes into the link."""
    context = case.context
    side, after = context.choice("as", SUPERPOWERS), context.number("after")
    if not case.spies:
        raise Unreadable("the espionage board is not open for this game")
    played = cut(case.record, after)
    require_legal(played, context.deadline)
    if case.accounts[1:]:
        return context.go_to(draft_address(played, side))
    return context.go_to(link("/board", **case.naming, after=after, **{"as": side}))


def odds(case: Case) -> Response:
    if not (panel := app_of(case.game).odds):
        raise Unreadable(f"{registry.load(case.game).title} has no odds to show")
    context = case.context
    record = cut(case.record, context.number("after"))
    document = panel.answer(record, context.request.query_params, context.deadline)
    return HTMLResponse(as_html(document, level=3))


def _from_the_folder(handler: CaseHandler) -> Handler:
    """Of a file with several records, it first asks which is meant."""
    is_review = handler in (review, review_to_keep)

    def open_case(context: RequestContext) -> Response:
        accounts, lines = [], []
        for names in NAMING if context.text("other") else NAMING[:1]:
            file, line = map(context.text, names)
            if not line and has_several(context.folder, file):
                found = list(islice(_candidates(context, *names), _MOST_LISTED + 1))
                return context.page("dispute/which.html", file=file, found=found, most=_MOST_LISTED)
            to_damage = is_review and not context.text("other")
            accounts.append(context.folder.read(file, line or None, to_damage=to_damage))
            lines.append(line)
        return handler(Case(context, accounts, lines))

    return open_case


def _candidates(context: RequestContext, file_name: str, line_name: str) -> Iterator[_Candidate]:
    for source in sources([context.folder.file(context.text(file_name))]):
        file = context.folder.name(source.file or "")
        line = address(source.line, source.item) if source.line else None
        chosen = {**context.request.query_params, file_name: file, line_name: line}
        place = f"{file}, line {line}" if line else file
        yield _Candidate(link(context.request.url.path, **chosen), place, _about(source))


def _about(source: Source) -> list[str]:
    try:
        record = source.read().record
    except Unreadable as error:
        return ["Unreadable", str(error)]
    size = f"{registry.load(record.game).title}, {counted(len(record.moves), 'move')}"
    return [*players_and_occasion(record), size]


ROUTES = (
    *routes_under("/dispute", _from_the_folder),
    get("/dispute/board", _from_the_folder(board)),
    get("/dispute/odds", _from_the_folder(odds)),
)
