"""The board's page, and the answers that follow it."""

from markupsafe import Markup
from starlette.responses import Response

from brink.games.drawing.overlay import Overlay
from brink.games.editor import Finding
from brink.games.registry import presenter_of
from brink.services.opening import read_one
from brink.web.app.board.asking import CLASH, find_more, found_so_far, open_stage
from brink.web.app.board.page import BoardPage, draft_address
from brink.web.app.catalogue import EDITORS, app_of, titled
from brink.web.app.context import RequestContext, attachment, get
from referee.record import superpower
from referee.words import side_name
from referee.writing import as_json, dump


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
