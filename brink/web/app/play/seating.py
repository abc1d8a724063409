"""From a seat's link to its game, and to all that the seat may know."""

from collections.abc import Callable
from urllib.parse import quote

from msgspec.structs import replace
from starlette.responses import Response

from brink.services.exits import Stop
from brink.services.hosting import HostedGame, Link
from brink.web.app.guard import is_same
from brink.web.app.site import SEATS
from brink.web.app.visit import Screen, Visit
from referee.errors import Unreadable
from referee.record import AnyRecord, Superpower

_NO_SEAT = "this link opens no seat. Ask for a new one from whoever started the game"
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

    def take(self, reply: Response) -> None:
        """The game's page stops offering this link, but to the browser that has it."""
        terms, link = self.game.terms, self.link
        if len(terms.links) == 1:
            return
        if not link.is_taken:
            links = (replace(it, is_taken=True) if it == link else it for it in terms.links)
            self.game.amend(replace(terms, links=tuple(links)))
        page = f"/play/{quote(self.game.path.stem)}"
        reply.set_cookie(cookie_of(link), link.secret, _A_YEAR, path=page, httponly=True)


def seated(screen: Callable[[Seating], Response]) -> Screen:
    """A stranger gets one refusal, whatever is wrong, so as to learn nothing of the folder."""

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


def open_game(visit: Visit) -> HostedGame:
    return HostedGame.open(visit.folder.path(f"{visit.text('game')}.json"))


def seat_path(game: HostedGame, link: Link) -> str:
    return f"{SEATS}{quote(game.path.stem)}/{link.secret}"


def cookie_of(link: Link) -> str:
    return f"seat-{link.sides[0]}"
