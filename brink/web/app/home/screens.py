"""What a newcomer is offered."""

from starlette.responses import Response

from brink.web.app.catalogue import OWN_SCREENS, app_of
from brink.web.app.context import RequestContext, get
from brink.web.app.games.under_way import latest_under_way
from referee import registry


def welcome(context: RequestContext) -> Response:
    return context.page(
        "home/home.html",
        under_way=latest_under_way(context.folder),
        welcomes=[app_of(game).welcome for game in registry.GAMES],
        titles=registry.titles(registry.GAMES),
        own_screens=OWN_SCREENS.values(),
    )


ROUTES = (get("/", welcome),)
