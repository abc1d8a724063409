"""Starting a game, and handing out its seats."""

from functools import partial
from secrets import randbits, token_urlsafe
from urllib.parse import quote

import segno
from markupsafe import Markup
from msgspec.structs import replace
from starlette.responses import Response

from brink.services.hosting import HostedGame, Link, Terms
from brink.web.app.catalogue import PLAY, app_of, options_chosen, titled
from brink.web.app.play.seating import holds, open_game, seat_path
from brink.web.app.visit import Visit, get, post
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.words import side_name
from solver.engine.players import Level

_LEVELS: tuple[Level, ...] = ("medium", "easy", "hard")


def choose(visit: Visit) -> Response:
    return visit.page("play/new.html", games=titled(PLAY), app_of=app_of)


def begin(visit: Visit) -> Response:
    game = visit.choice("game", (*PLAY,))
    terms = Terms(game, randbits(63), options_chosen(visit, game))
    names = {side: visit.text(side).strip() for side in SUPERPOWERS}
    match visit.choice("opponent", ("engine", "beside", "apart")):
        case "engine":
            own = visit.choice("side", SUPERPOWERS)
            terms = replace(terms, engines={OPPONENT[own]: visit.choice("level", _LEVELS)})
            names, links = {own: visit.text("name").strip()}, [_link(own)]
        case "beside":
            links = [_link(*SUPERPOWERS)]
        case "apart":
            links = [_link(side) for side in SUPERPOWERS]
    with visit.folder.new_file(game) as path:
        given = {side: name for side, name in names.items() if name}
        HostedGame.begin(path, replace(terms, links=tuple(links)), given)
    return visit.go_to(f"/play/{quote(path.stem)}")


def seats(visit: Visit) -> Response:
    game = open_game(visit)
    if not game.terms.links:
        game.invite(_link(*game.terms.people))
    if len(game.terms.links) == 1:
        return visit.go_to(seat_path(game, *game.terms.links))
    return visit.page(
        "play/seats.html",
        game=game,
        own=[link for link in game.terms.links if holds(visit, link)],
        path_of=partial(seat_path, game),
        qr_code=_qr_code,
        side_name=side_name,
    )


def _link(*sides: Superpower) -> Link:
    return Link(token_urlsafe(16), sides)


def _qr_code(address: str) -> Markup:
    code = segno.make(address, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="code"))


ROUTES = (
    get("/play", choose),
    post("/play", begin),
    get("/play/{game}", seats),
)
