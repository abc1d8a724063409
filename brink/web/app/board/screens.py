"""The board's page, and the answers that follow it a few at a time."""

from functools import lru_cache

import msgspec
from markupsafe import Markup
from starlette.responses import Response

from brink.document.model import Document, Span
from brink.games.app import Finding, clash
from brink.games.drawing.picture import Overlay
from brink.games.registry import presenter_of
from brink.services.opening import read_one
from brink.web.app.board.page import BoardPage, draft_address
from brink.web.app.catalogue import EDITORS, app_of, titled
from brink.web.app.context import RequestContext, attachment, get
from referee.errors import Unreadable
from referee.record import superpower
from referee.words import sentence, side_name
from referee.writing import as_json, dump
from solver import IllegalRecord, OutOfTime
from solver.asking import ask, require_legal

CLASH = "clash"
# All that is asked of a table that is not ready.
_LEGALITY = "legality"
SECONDS_TO_THINK = 0.6


def found_so_far(page: BoardPage) -> dict[str, Finding]:
    begun = page.editor.partial_move(page.draft)
    return _memory(msgspec.json.encode([page.record, begun, page.is_ready]))


def open_stage(page: BoardPage) -> list[str]:
    """The next questions to put, if any are left."""
    found = found_so_far(page)
    wanted = page.editor.stages if page.is_ready else [{_LEGALITY: ""}]
    stages = ([it for it in stage if it not in found] for stage in wanted)
    return [] if CLASH in found else next(filter(None, stages), [])


def find_more(page: BoardPage) -> None:
    found = found_so_far(page)
    try:
        for question in open_stage(page):
            found[question] = _find(page, question)
    except IllegalRecord as illegal:
        found[CLASH] = clash(illegal.verdict)


def _find(page: BoardPage, question: str) -> Finding:
    deadline, record, options = page.context.deadline, page.record, {}
    if question == _LEGALITY:
        require_legal(record, deadline)
        return Finding(Document(verdict=Span("possible")))
    if question == "move":
        options = {"think": SECONDS_TO_THINK, **page.editor.partial_move(page.draft)}
    try:
        answer = ask(question, record, page.draft.side, None, "cp-sat", deadline, options)
    except Unreadable as refusal:
        return Finding(Document(verdict=Span("n/a"), body=[sentence(refusal.cause)]))
    except OutOfTime as late:
        if deadline.is_cancelled:
            raise
        return Finding(Document(verdict=Span("undecided"), body=[str(late)]))
    document = presenter_of(record.game).questions_by_name[question].document(answer)
    return page.editor.finding(document, answer)


@lru_cache(maxsize=256)
def _memory(key: bytes) -> dict[str, Finding]:
    return {}


def board(context: RequestContext) -> Response:
    """It searches nothing, so that a tap shows at once."""
    return _show(BoardPage(context), "board/board.html")


def answers(context: RequestContext) -> Response:
    page = BoardPage(context)
    find_more(page)
    return _show(page, "board/found.html")


def download(context: RequestContext) -> Response:
    return attachment(dump(as_json(BoardPage(context).record)))


def example(context: RequestContext) -> Response:
    record = read_one(str(next(it.example for it in EDITORS.values() if it.example))).record
    return context.go_to(draft_address(record, superpower(record.viewer or "")))


def _show(page: BoardPage, template: str) -> Response:
    context, found = page.context, dict(found_so_far(page))
    opened = found.get(CLASH) or found.get(context.text("show"))
    detail = opened and opened.details.get(context.text("detail"))
    return context.page(
        template,
        page=page,
        found=found,
        clash=found.get(CLASH),
        opened=opened,
        detail=detail,
        has_more=bool(open_stage(page)),
        board=_drawn(page, found, detail or opened),
        games=titled(EDITORS),
        app_of=app_of,
        side_name=side_name,
    )


def _drawn(page: BoardPage, found: dict[str, Finding], opened: Finding | None) -> Markup:
    editor, state = page.editor, page.state
    layers = [opened.overlay] if opened else [each.glance for each in found.values()]
    if CLASH in found:
        layers.append(editor.surplus(state))
    if page.place and page.place.is_city:
        is_space = page.place.unit == "line"
        cursor = [(page.place.name, page.number)] if is_space else []
        layers.append(Overlay(cities=[page.place.name], spaces=cursor))
    return presenter_of(editor.game).drawing(state).draw(state, Overlay.of(layers))


ROUTES = (
    get("/board", board),
    get("/board/answers", answers),
    get("/board/example", example),
    get("/board/position.json", download),
)
