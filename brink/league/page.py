"""A league as a web page."""

from collections.abc import Callable

from markupsafe import Markup

from brink.league import wording
from brink.league.model import Filed, League
from brink.page.templates import fill


def league_page(league: League) -> str:
    return fill(
        "brink.league", "standings.html", body=league_body(league), scope=wording.scope(league)
    )


def league_body(league: League, link: Callable[[Filed], str] | None = None) -> Markup:
    """It needs league.css. `link` gives the address at which a record can be opened."""
    return fill("brink.league", "league.html", league=league, say=wording, link=link)
