"""The espionage board: a position that is tapped in, and the answers about it."""

from markupsafe import Markup
from starlette.responses import Response

from brink.games.app import Finding, PositionDraft
from brink.games.drawing.picture import Overlay
from brink.games.registry import presenter_of
from brink.web.app.board_answers import CLASH, decisive, find_more, found_so_far, open_stage
from brink.web.app.board_page import BoardPage
from brink.web.app.catalogue import EDITORS, app_of, titled
from brink.web.app.context import RequestContext, attachment, get, link
from referee import registry
from referee.errors import Unreadable
from referee.record import AnyRecord, Superpower
from referee.writing import as_json, dump


def draft_address(record: AnyRecord, side: Superpower) -> str:
    """The board with the table that this side sees at the record's end, without its history."""
    rules, editor = registry.load(record.game), EDITORS[record.game]
    words = editor.words_of(rules.replay(rules.seen_by(record, side)), side)
    if words is None:
        raise Unreadable("the espionage board cannot show this moment; step to another move")
    draft = PositionDraft(side, words, editor.options_of(record))
    return link("/board", game=record.game, **draft.parameters())


def board(context: RequestContext) -> Response:
    """It searches nothing, so that a tap shows at once."""
    page = BoardPage(context)
    if page.is_blank and not (context.text("as") or page.place):
        return context.page("board/start.html", games=titled(EDITORS), app_of=app_of)
    return _show(page, "board/board.html")


def answers(context: RequestContext) -> Response:
    page = BoardPage(context)
    find_more(page)
    return _show(page, "board/found.html")


def download(context: RequestContext) -> Response:
    return attachment(dump(as_json(BoardPage(context).record)))


def example(context: RequestContext) -> Response:
    game, draft = next((game, it.example) for game, it in EDITORS.items() if it.example)
    return context.go_to(link("/board", game=game, **draft.parameters()))


def _show(page: BoardPage, template: str) -> Response:
    context, found = page.context, dict(found_so_far(page))
    opened = found.get(CLASH) or found.get(context.text("show"))
    win = decisive(found)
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
        leads=[win.lead] if win else [it.lead for it in found.values() if it.lead],
        illustrated=app_of(page.editor.game).illustrated,
    )


def _drawn(page: BoardPage, found: dict[str, Finding], opened: Finding | None) -> Markup:
    editor, state = page.editor, page.state
    glances = [win.glance] if (win := decisive(found)) else [it.glance for it in found.values()]
    layers = [opened.overlay] if opened else glances
    if not page.is_ready:
        layers.append(Overlay(to_act=()))
    if CLASH in found:
        layers.append(editor.surplus(state))
    if page.place and page.place.unit == "line" and not page.is_full:
        layers.append(Overlay(cursor=[(page.place.name, page.number)]))
    return presenter_of(editor.game).drawing(state).draw(state, Overlay.of(layers))


ROUTES = (
    get("/board", board),
    get("/board/answers", answers),
    get("/board/example", example),
    get("/board/position.json", download),
)
