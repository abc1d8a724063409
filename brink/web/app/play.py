"""Playing against the engine or a person: starting a game, its seats, and what a seat can do."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from secrets import randbits, token_urlsafe
from urllib.parse import quote

import segno
from markupsafe import Markup
from msgspec.structs import replace
from starlette.responses import Response

from brink.document.html import as_html
from brink.games.app import Offer
from brink.games.best_move import advice
from brink.games.drawing.picture import NOTHING, Overlay
from brink.games.registry import presenter_of
from brink.games.taps import menu, refused_at
from brink.services.exits import Stop
from brink.services.hosting import HostedGame, SeatLink, Terms
from brink.services.saving import ChangedMeanwhile
from brink.web.app.briefing import brief
from brink.web.app.catalogue import PLAY, app_of, options_chosen, titled
from brink.web.app.context import Handler, RequestContext, attachment, get, link, post, script
from brink.web.app.dispute.case import Case, CaseHandler
from brink.web.app.dispute.pages import routes_under
from brink.web.app.guard import SEATS, is_same
from brink.wording.rulings import headline
from referee.errors import Unreadable
from referee.record import OPPONENT, SUPERPOWERS, Action, AnyRecord, Superpower
from referee.writing import as_json, dump
from solver.engine.best_move import Budget
from solver.engine.players import Level, Seat, advise

_LEVELS: tuple[Level, ...] = ("medium", "easy", "hard")
_NO_SEAT = "This link opens no seat. Ask whoever started the game for it again."
_COOKIE = "brink-browser"
_A_YEAR = 365 * 24 * 60 * 60
_STALE = "the game has moved on since this page was shown, so nothing was done"


def new_game(context: RequestContext) -> Response:
    return context.page(
        "play/new.html", games=titled(PLAY), chosen=context.choice("game", PLAY), app_of=app_of
    )


def begin(context: RequestContext) -> Response:
    game = context.choice("game", PLAY)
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
    )


def _link(*sides: Superpower) -> SeatLink:
    return SeatLink(token_urlsafe(16), sides)


def _qr_code(address: str) -> Markup:
    code = segno.make(address, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="code"))


class SeatContext:
    """A request that came by a seat's link. `side` is whose secrets may be shown.

    Where two people share a device, that is nobody until the one to act has lifted the curtain.
    """

    def __init__(self, context: RequestContext, game: HostedGame, link: SeatLink) -> None:
        self.context, self.game, self.link = context, game, link
        self.path = context.root = seat_path(game, link)
        self.side: Superpower | None = link.sides[0]
        if self.is_shared:
            asked = context.text("as")
            self.side = next((s for s in link.sides if s == asked == game.match.to_act), None)

    @property
    def is_shared(self) -> bool:
        return len(self.link.sides) > 1

    @property
    def is_to_act(self) -> bool:
        return self.side is not None and self.side == self.game.match.to_act

    @property
    def view(self) -> AnyRecord:
        return self.game.known_to(self.side) if self.side else self.game.known_to_all()

    @property
    def is_held(self) -> bool:
        """Whether this browser may sit here. Only a game on two devices has seats to claim."""
        has_rival = len(self.game.terms.links) > 1 and not self.game.is_over
        return not has_rival or holds(self.context, self.link)

    @property
    def other_side_held(self) -> Superpower | None:
        held = (it for it in self.game.terms.links if it != self.link and holds(self.context, it))
        return next((link.sides[0] for link in held), None)

    @property
    def held_path(self) -> str:
        """The address of the seat that this browser holds."""
        held = (it for it in self.game.terms.links if holds(self.context, it))
        return seat_path(self.game, next(held))

    def claim(self, reply: Response) -> None:
        token = self.context.request.cookies.get(_COOKIE) or token_urlsafe(16)
        self.game.seat(self.link, _holder(token))
        reply.set_cookie(_COOKIE, token, _A_YEAR, httponly=True)


def holds(context: RequestContext, link: SeatLink) -> bool:
    return is_same(_holder(context.request.cookies.get(_COOKIE, "")), link.holder)


def _holder(token: str) -> str:
    """The game's file gets only a hash, since players pass that file around."""
    return sha256(token.encode()).hexdigest()


def invited(handler: Callable[[SeatContext], Response]) -> Handler:
    """For whoever has the link. A stranger gets one refusal, so as to learn nothing by it."""

    def let_in(context: RequestContext) -> Response:
        try:
            game = open_game(context)
        except (Unreadable, Stop, OSError):
            if context.has_key:
                raise
            return context.problem(_NO_SEAT, 404)
        secret = context.text("secret")
        if link := next((it for it in game.terms.links if is_same(secret, it.secret)), None):
            return handler(SeatContext(context, game, link))
        return context.problem(_NO_SEAT, 404)

    return let_in


def seated(handler: Callable[[SeatContext], Response]) -> Handler:
    """For the browser that holds the seat. Any other is sent to claim it, and sees no secret."""
    return invited(lambda it: handler(it) if it.is_held else it.context.go_to(f"{it.path}/claim"))


def open_game(context: RequestContext) -> HostedGame:
    return HostedGame.open(context.folder.path(f"{context.text('game')}.json"))


def seat_path(game: HostedGame, link: SeatLink) -> str:
    return f"{SEATS}{quote(game.path.stem)}/{link.secret}"


def table(seat: SeatContext) -> Response:
    context, game, view = seat.context, seat.game, seat.view
    controls, begun = PLAY[view.game], game.match.play.partial_move()
    briefing, state = brief(game, view, seat.side), game.rules.replay(view)
    offer = Offer("", (), (), state)
    if seat.side and seat.is_to_act:
        offer = controls.offer(game.match.play, state, seat.side)
    prompts, presenter = context.prompts(menu(offer.ways)), presenter_of(view.game)
    picture = presenter.drawing(game.rules.replay(view, briefing.since))
    marks = briefing.alert.overlay if briefing.alert else NOTHING
    marks = Overlay.of([marks, offer.overlay])
    actor = None if game.is_over else game.match.to_act
    return context.page(
        "play/table.html",
        seat=seat,
        game=game,
        players=view.players or {},
        briefing=briefing,
        lessons=controls.coach.lessons,
        board=picture.draw(
            offer.state, replace(marks, to_act=[s for s in SUPERPOWERS if s == actor])
        ),
        offer=offer,
        seen=begun and controls.seen(begun),
        prompts=prompts,
        refused=refused_at(prompts[-1], offer.barred),
        moves=list(map(game.rules.describe, view.moves)),
        verdict=(verdict := game.match.verdict()),
        result=game.is_over and headline(view, verdict),
        illustrated=app_of(view.game).illustrated,
        named=presenter.narrator().in_full,
        here=lambda keys=(), to="", **more: _here(seat, to, tap=list(keys), **more),
    )


def offer_the_seat(seat: SeatContext) -> Response:
    """It changes nothing, since a chat's preview of the link comes here too."""
    if seat.is_held:
        return seat.context.go_to(seat.path)
    return seat.context.page("play/claim.html", seat=seat)


def claim(seat: SeatContext) -> Response:
    """The form names the holder that it was shown, so a stale page displaces nobody."""
    context = seat.context
    reply = context.go_to(seat.path)
    is_as_shown = context.text("holder") == seat.link.holder
    if is_as_shown and not (seat.is_held or seat.other_side_held):
        seat.claim(reply)
    return reply


def act(seat: SeatContext) -> Response:
    """The form names the revision that it was shown, so no step can be taken twice."""
    context, game = seat.context, seat.game
    if context.number("revision") != game.revision or seat.side is None:
        raise Unreadable(_STALE)
    step = context.text("step")
    if step == "resign":
        game.resign(seat.side)
    elif not seat.is_to_act:
        raise Unreadable("it is not your turn")
    elif step == "undo":
        game.undo()
    elif action := _open_steps(seat).get(step):
        game.take(action)
    else:
        raise Unreadable("that step is not open now")
    return context.go_to(_here(seat))


def watch(seat: SeatContext) -> Response:
    """The engine moves while it is waited for, so a restarted server needs no memory of it."""
    context, game = seat.context, seat.game
    if game.awaits_engine():
        with suppress(ChangedMeanwhile):  # Another tab was waiting too.
            game.play_engine()
    is_current = context.number("revision") == game.revision
    return Response() if is_current else context.go_to(_here(seat))


def hint(seat: SeatContext) -> Response:
    if not (seat.is_to_act and seat.game.terms.engines):
        raise Unreadable("a hint is for your own turn against the engine")
    answer = advise(Seat.at(seat.game.match), Budget())
    illustrated = app_of(seat.game.terms.game).illustrated
    return Response(illustrated(as_html(advice(answer))), media_type="text/html")


def download(seat: SeatContext) -> Response:
    return attachment(dump(as_json(seat.view)))


def _once_over(handler: CaseHandler) -> Handler:
    def look_back(seat: SeatContext) -> Response:
        if not seat.game.is_over:
            raise Unreadable("the ruling and the review come when the game is over")
        place = seat.context.folder.name(seat.game.path), None
        return handler(Case(seat.context, [place], seat.path, reader=seat.side))

    return seated(look_back)


def _open_steps(seat: SeatContext) -> dict[str, Action]:
    """By their words, which is how a form names them."""
    return {str(action): action for action in seat.game.match.legal() if seat.is_to_act}


def _here(seat: SeatContext, to: str = "", **parameters: object) -> str:
    lifted = {"as": seat.side} if seat.is_shared and seat.is_to_act else {}
    return link(seat.path + to, **lifted, **parameters)


_SEAT = SEATS + "{game}/{secret}"
ROUTES = (
    get("/play", new_game),
    post("/play", begin),
    get("/play/{game}", seats),
    get(_SEAT, seated(table)),
    post(_SEAT, seated(act)),
    get(f"{_SEAT}/claim", invited(offer_the_seat)),
    post(f"{_SEAT}/claim", invited(claim)),
    post(f"{_SEAT}/watch", seated(watch)),
    get(f"{_SEAT}/hint", seated(hint)),
    get(f"{_SEAT}/record.json", seated(download)),
    *routes_under(_SEAT, _once_over),
    get(_SEAT + "/static/{module}", invited(lambda seat: script(seat.context))),
)
