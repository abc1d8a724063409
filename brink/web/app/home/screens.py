"""What a newcomer is offered."""

from starlette.responses import Response

from brink.games.deterrence.picture import piece_icon
from brink.web.app.catalogue import own_screens
from brink.web.app.games.under_way import latest_under_way
from brink.web.app.visit import Visit, get


def welcome(visit: Visit) -> Response:
    return visit.page(
        "home/home.html",
        piece_icon=piece_icon,
        own_screens=own_screens(),
        under_way=latest_under_way(visit.folder),
    )


ROUTES = (get("/", welcome),)
