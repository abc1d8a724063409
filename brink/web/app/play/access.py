"""From a seat's link to its game, and to all that the seat may know."""

from collections.abc import Callable
from hashlib import sha256
from secrets import token_urlsafe
from urllib.parse import quote

from starlette.responses import Response

from brink.services.exits import Stop
from brink.services.hosting import HostedGame, SeatLink
from brink.web.app.context import Handler, RequestContext
from brink.web.app.guard import is_same
from brink.web.app.site import SEATS
from referee.errors import Unreadable
from referee.record import AnyRecord, Superpower

_NO_SEAT = "this link opens no seat. Ask whoever started the game for it again"
_COOKIE = "brink-browser"
_A_YEAR = 365 * 24 * 60 * 60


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
