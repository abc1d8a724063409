"""A league as a web page."""

from collections.abc import Callable

from markupsafe import Markup

from brink.document.templates import fill
from brink.services.league import wording
from brink.services.league.model import League


def league_page(league: League) -> str:
    return fill(
        "brink.web.pages",
        "standings.html",
        body=league_body(league),
        scope=wording.scope(league),
    )


def league_body(league: League, link: Callable[..., str] | None = None) -> Markup:
    """It needs `league_style`. `link` gives the address of the ruling on one `Filed`, or on two."""
    return fill("brink.web.pages", "league.html", league=league, say=wording, link=link)


def league_style() -> Markup:
    return fill("brink.web.pages", "league.css")
