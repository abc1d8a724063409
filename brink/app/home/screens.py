"""What a newcomer is offered."""

from starlette.responses import Response

from brink.app.games.under_way import latest_under_way
from brink.app.visit import Visit, get
from brink.deterrence.picture import piece_icon


def welcome(visit: Visit) -> Response:
    return visit.page(
        "home/home.html", piece_icon=piece_icon, under_way=latest_under_way(visit.folder)
    )


ROUTES = (get("/", welcome),)
