"""Bringing a dispute, and finding in the folder the case that an address names."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from starlette.responses import HTMLResponse, Response

from brink.document.html import as_html
from brink.web.app.board.page import draft_address
from brink.web.app.catalogue import app_of
from brink.web.app.context import Handler, RequestContext, get, link, post
from brink.web.app.dispute.case import (
    NAMING,
    Case,
    CaseHandler,
    has_several,
    naming,
    review,
    review_to_keep,
    routes_under,
)
from brink.web.app.uploads import LIMITS, Upload, require_a_record, upload_store, uploads
from brink.web.pages.writer import players_and_occasion
from referee import registry
from referee.errors import Unreadable
from referee.reading.files import choice_of, sources
from referee.reading.source import Source
from referee.record import SUPERPOWERS
from referee.registry import GAMES, titles
from referee.words import address, counted
from solver.asking import cut, require_legal

_MOST_OFFERED = 200
_PASTED = {"text": "The pasted text", "other_text": "The other pasted text"}
_MOST_LISTED = 200


def form(context: RequestContext) -> Response:
    records = (path for path in context.folder.newest_first() if choice_of(path) == "read")
    offered = list(map(context.folder.name, islice(records, _MOST_OFFERED)))
    return context.page("dispute/bring.html", offered=offered, limits=LIMITS, titles=titles(GAMES))


def bring(context: RequestContext) -> Response:
    """What is brought is saved, so that its ruling has a link."""
    folder, received = context.folder, [*uploads(context), *_pasted(context)]
    records = [(called, each) for called, each in received if not each.is_companion]
    picked = [name for name in map(context.text, ("file", "other")) if name]
    if not (given := [*(called for called, _ in records), *picked]):
        raise Unreadable("choose a file, or paste a record or a log")
    if len(given) > 2:
        raise Unreadable(
            f"a ruling takes one record or two accounts of one game, not {len(given)}. "
            "To add many games, drop them in Games"
        )
    page = "review" if context.text("page") == "review" else "ruling"
    to_damage = page == "review" and len(given) == 1
    with upload_store(folder) as store:
        for _, each in received:
            if each.is_companion:
                store.keep(each)
        for called, each in records:
            require_a_record(folder, each, called, to_damage=to_damage)
        names = [*(store.keep(each).name for _, each in records), *picked]
    if not any(has_several(folder, name) for name in names):
        # The ruling is remembered, and a refusal comes while the form is still there.
        accounts = [folder.read(name, to_damage=to_damage) for name in names]
        Case(context, accounts, [None] * len(names)).rule()
    return context.go_to(link(f"/dispute/{page}", **naming([(name, None) for name in names])))


def _pasted(context: RequestContext) -> list[tuple[str, Upload]]:
    found = []
    for field, called in _PASTED.items():
        # A form sends every line break as CRLF.
        if (text := context.text(field).replace("\r\n", "\n")).strip():
            name = "pasted.json" if text.lstrip().startswith(("{", "[")) else "pasted.txt"
            found.append((called, Upload.named(name, text.encode())))
    return found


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
    get("/dispute", form),
    post("/dispute", bring),
    *routes_under("/dispute", _from_the_folder),
    get("/dispute/board", _from_the_folder(board)),
    get("/dispute/odds", _from_the_folder(odds)),
)
