"""What a newcomer is offered."""

from starlette.responses import Response

from brink.web.app.catalogue import OWN_SCREENS, app_of
from brink.web.app.games.under_way import latest_under_way
from brink.web.app.visit import Visit, get
from referee import registry


def welcome(visit: Visit) -> Response:
    return visit.page(
        "home/home.html",
        under_way=latest_under_way(visit.folder),
        welcomes=[app_of(game).welcome for game in registry.GAMES],
        titles=registry.titles(registry.GAMES),
        own_screens=OWN_SCREENS.values(),
    )


ROUTES = (get("/", welcome),)
