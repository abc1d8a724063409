"""Finding in the folder the case that an address names."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from starlette.responses import HTMLResponse, Response

from brink.document.html import as_html
from brink.web.app.board.page import draft_address
from brink.web.app.catalogue import app_of
from brink.web.app.dispute.case import NAMING, Case, has_several
from brink.web.app.dispute.pages import CaseScreen, routes_under
from brink.web.app.visit import Screen, Visit, get, link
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
    visit = case.visit
    side, after = visit.choice("as", SUPERPOWERS), visit.number("after")
    if not case.spies:
        raise Unreadable("the espionage board is not open for this game")
    played = cut(case.record, after)
    require_legal(played, visit.deadline)
    if case.documents[1:]:
        return visit.go_to(draft_address(played, side))
    return visit.go_to(link("/board", **case.naming, after=after, **{"as": side}))


def odds(case: Case) -> Response:
    if not (panel := app_of(case.game).odds):
        raise Unreadable(f"{registry.load(case.game).title} has no odds to show")
    document = panel.answer(cut(case.record, case.visit.number("after")), case.visit)
    return HTMLResponse(as_html(document, level=3))


def _from_the_folder(screen: CaseScreen) -> Screen:
    """Of a file with several records, it first asks which is meant."""

    def open_case(visit: Visit) -> Response:
        documents, lines = [], []
        for names in NAMING if visit.text("other") else NAMING[:1]:
            file, line = map(visit.text, names)
            if not line and has_several(visit.folder, file):
                found = list(islice(_candidates(visit, *names), _MOST_LISTED + 1))
                return visit.page("dispute/which.html", file=file, found=found, most=_MOST_LISTED)
            documents.append(visit.folder.read(file, line or None))
            lines.append(line)
        return screen(Case(visit, documents, lines))

    return open_case


def _candidates(visit: Visit, file_name: str, line_name: str) -> Iterator[_Candidate]:
    for source in sources([visit.folder.file(visit.text(file_name))]):
        file = visit.folder.name(source.file or "")
        line = address(source.line, source.item) if source.line else None
        chosen = {**visit.request.query_params, file_name: file, line_name: line}
        place = f"{file}, line {line}" if line else file
        yield _Candidate(link(visit.request.url.path, **chosen), place, _about(source))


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
