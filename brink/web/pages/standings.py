"""A league as a web page."""

from typing import Any

from markupsafe import Markup

from brink.document.html import as_html
from brink.document.templates import fill
from brink.services.league.model import League
from brink.wording.standings import Standings, scope

_MOST_CROSSED, _MOST_LISTED = 40, 500


def league_page(league: League) -> str:
    title = ": ".join(filter(None, ["Standings", scope(league)]))
    return fill("brink.web.pages", "frame.html", title=title, body=league_body(league))


def league_body(league: League, **naming: Any) -> Markup:
    """`naming` may give the `name_of` and the `link` of `Standings`."""
    say = Standings(league, most=_MOST_LISTED, **naming)
    return fill("brink.web.pages", "league.html", say=say, html=as_html, crossed=_MOST_CROSSED)
