"""The board's page, and the answers that follow it."""

from markupsafe import Markup
from starlette.responses import Response

from brink.games.ring.overlay import Overlay
from brink.services.examples import FIXTURES
from brink.services.opening import read_one
from brink.web.app.board.asking import CLASH, find_more, found_so_far, open_stage
from brink.web.app.board.findings import Finding
from brink.web.app.board.scene import Scene, sketch_address
from brink.web.app.ring import ring_drawn, turned_over
from brink.web.app.visit import Visit, get
from referee.record import superpower
from referee.words import side_name
from referee.writing import as_json, dump

_EXAMPLE = FIXTURES / "deterrence" / "first-strike.json"


def board(visit: Visit) -> Response:
    """It searches nothing, so that a tap shows at once."""
    return _show(Scene(visit), "board/board.html")


def answers(visit: Visit) -> Response:
    scene = Scene(visit)
    find_more(scene)
    return _show(scene, "board/found.html")


def download(visit: Visit) -> Response:
    headers = {"Content-Disposition": "attachment"}
    text = dump(as_json(Scene(visit).record))
    return Response(text, headers=headers, media_type="application/json")


def example(visit: Visit) -> Response:
    record = read_one(str(_EXAMPLE)).record
    return visit.go_to(sketch_address(record, superpower(record.viewer or "")))


def _show(scene: Scene, template: str) -> Response:
    visit, found = scene.visit, dict(found_so_far(scene))
    opened = found.get(CLASH) or found.get(visit.text("show"))
    detail = opened and opened.details.get(visit.text("detail"))
    return visit.page(
        template,
        scene=scene,
        found=found,
        clash=found.get(CLASH),
        opened=opened,
        detail=detail,
        has_more=bool(open_stage(scene)),
        board=_drawn(scene, found, detail or opened),
        side_name=side_name,
    )


def _drawn(scene: Scene, found: dict[str, Finding], opened: Finding | None) -> Markup:
    sketcher, state = scene.sketcher, scene.state
    layers = [opened.overlay] if opened else [each.glance for each in found.values()]
    if CLASH in found:
        layers.append(sketcher.surplus(state))
    if scene.place and scene.place.on.startswith("[data-city"):
        is_space = scene.place.unit == "line"
        cursor = [(scene.place.name, scene.number)] if is_space else []
        layers.append(Overlay(cities=[scene.place.name], spaces=cursor))
    shown = turned_over(state, opened.cities) if opened else state
    return ring_drawn(sketcher.game, state, shown, Overlay.of(layers))


ROUTES = (
    get("/board", board),
    get("/board/answers", answers),
    get("/board/example", example),
    get("/board/position.json", download),
)
