"""Starting a game, and handing out its seats."""

from functools import partial
from secrets import randbits, token_urlsafe
from urllib.parse import quote

import segno
from markupsafe import Markup
from msgspec.structs import replace
from starlette.responses import Response

from brink.services.hosting import HostedGame, SeatLink, Terms
from brink.web.app.catalogue import PLAY, app_of, options_chosen, titled
from brink.web.app.context import RequestContext, get, post
from brink.web.app.play.seat import holds, open_game, seat_path
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.words import side_name
from solver.engine.players import Level

_LEVELS: tuple[Level, ...] = ("medium", "easy", "hard")


def choose(context: RequestContext) -> Response:
    return context.page("play/new.html", games=titled(PLAY), app_of=app_of)


def begin(context: RequestContext) -> Response:
    game = context.choice("game", (*PLAY,))
    terms = Terms(game, randbits(63), options_chosen(context, game))
    names = {side: context.text(side).strip() for side in SUPERPOWERS}
    match context.choice("opponent", ("engine", "beside", "apart")):
        case "engine":
            own = context.choice("side", SUPERPOWERS)
            terms = replace(terms, engines={OPPONENT[own]: context.choice("level", _LEVELS)})
            names, links = {own: context.text("name").strip()}, [_link(own)]
        case "beside":
            links = [_link(*SUPERPOWERS)]
        case "apart":
            links = [_link(side) for side in SUPERPOWERS]
    with context.folder.new_file(game) as path:
        given = {side: name for side, name in names.items() if name}
        HostedGame.begin(path, replace(terms, links=tuple(links)), given)
    return context.go_to(f"/play/{quote(path.stem)}")


def seats(context: RequestContext) -> Response:
    game = open_game(context)
    if not game.terms.links:
        game.invite(_link(*game.terms.people))
    if len(game.terms.links) == 1:
        return context.go_to(seat_path(game, *game.terms.links))
    return context.page(
        "play/seats.html",
        game=game,
        own=[link for link in game.terms.links if holds(context, link)],
        path_of=partial(seat_path, game),
        qr_code=_qr_code,
        side_name=side_name,
    )


def _link(*sides: Superpower) -> SeatLink:
    return SeatLink(token_urlsafe(16), sides)


def _qr_code(address: str) -> Markup:
    code = segno.make(address, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="code"))


ROUTES = (
    get("/play", choose),
    post("/play", begin),
    get("/play/{game}", seats),
)
