"""A league as a web page."""

from collections.abc import Callable

from brink.document.html import as_html
from brink.document.templates import fill
from brink.services.league.model import League
from brink.wording.standings import Standings, scope

MOST_CROSSED, _MOST_LISTED = 40, 500


def league_page(
    league: League, name_of: Callable[[str], str] = str, *, for_players: bool = False
) -> str:
    """A page `for_players` leaves out what needs the organiser."""
    say = Standings(league, most=_MOST_LISTED, name_of=name_of)
    parts = {"say": say, "html": as_html, "crossed": MOST_CROSSED, "for_players": for_players}
    title = ": ".join(filter(None, ["Standings", scope(league)]))
    body = fill("brink.web.pages", "league.html", **parts)
    return fill("brink.web.pages", "frame.html", title=title, body=body)
