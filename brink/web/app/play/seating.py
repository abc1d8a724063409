"""From a seat's link to its game, and to all that the seat may know."""

from collections.abc import Callable
from hashlib import sha256
from secrets import token_urlsafe
from urllib.parse import quote

from starlette.responses import Response

from brink.services.exits import Stop
from brink.services.hosting import HostedGame, Link
from brink.web.app.guard import is_same
from brink.web.app.site import SEATS
from brink.web.app.visit import Screen, Visit
from referee.errors import Unreadable
from referee.record import AnyRecord, Superpower

_NO_SEAT = "this link opens no seat. Ask whoever started the game for it again"
_COOKIE = "brink-browser"
_A_YEAR = 365 * 24 * 60 * 60


class Seating:
    """`side` is whose secrets may be shown.

    Where two people share a device, that is nobody until the one to act has lifted the curtain.
    """

    def __init__(self, visit: Visit, game: HostedGame, link: Link) -> None:
        self.visit, self.game, self.link = visit, game, link
        self.path = visit.root = seat_path(game, link)
        self.side: Superpower | None = link.sides[0]
        if self.is_shared:
            asked = visit.text("as")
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
        return not has_rival or holds(self.visit, self.link)

    @property
    def other_side_held(self) -> Superpower | None:
        held = (it for it in self.game.terms.links if it != self.link and holds(self.visit, it))
        return next((link.sides[0] for link in held), None)

    def claim(self, reply: Response) -> None:
        token = self.visit.request.cookies.get(_COOKIE) or token_urlsafe(16)
        self.game.seat(self.link, _holder(token))
        reply.set_cookie(_COOKIE, token, _A_YEAR, httponly=True)


def holds(visit: Visit, link: Link) -> bool:
    return is_same(_holder(visit.request.cookies.get(_COOKIE, "")), link.holder)


def _holder(token: str) -> str:
    """The game's file gets only a hash, since players pass that file around."""
    return sha256(token.encode()).hexdigest()


def invited(screen: Callable[[Seating], Response]) -> Screen:
    """For whoever has the link. A stranger gets one refusal, so as to learn nothing by it."""

    def let_in(visit: Visit) -> Response:
        try:
            game = open_game(visit)
        except (Unreadable, Stop, OSError):
            if visit.may_roam:
                raise
            return visit.problem(_NO_SEAT, 404)
        secret = visit.text("secret")
        if link := next((it for it in game.terms.links if is_same(secret, it.secret)), None):
            return screen(Seating(visit, game, link))
        return visit.problem(_NO_SEAT, 404)

    return let_in


def seated(screen: Callable[[Seating], Response]) -> Screen:
    """For the browser that holds the seat. Any other is sent to claim it, and sees no secret."""
    return invited(lambda it: screen(it) if it.is_held else it.visit.go_to(f"{it.path}/claim"))


def open_game(visit: Visit) -> HostedGame:
    return HostedGame.open(visit.folder.path(f"{visit.text('game')}.json"))


def seat_path(game: HostedGame, link: Link) -> str:
    return f"{SEATS}{quote(game.path.stem)}/{link.secret}"
