"""What each game brings to the app."""

from functools import cache

from brink.games.app import GameApp, OwnScreens
from brink.games.registry import presenter_of
from referee.registry import GAMES


@cache
def app_of(game: str) -> GameApp:
    load = presenter_of(game).app
    return load() if load else GameApp()


def own_screens() -> list[OwnScreens]:
    return [screens for game in GAMES if (screens := app_of(game).screens)]
