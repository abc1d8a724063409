"""What each game brings to the app, and so which games a screen offers."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeVar

from brink.games.app import GameApp
from brink.games.registry import presenter_of
from brink.web.app.context import RequestContext
from referee.registry import GAMES, load

Part = TypeVar("Part")


@cache
def app_of(game: str) -> GameApp:
    return (presenter_of(game).app or GameApp)()


def by_game(part_of: Callable[[GameApp], Part | None]) -> dict[str, Part]:
    """One part of each game that has it, in the registry's order."""
    return {game: part for game in GAMES if (part := part_of(app_of(game)))}


PLAY = by_game(lambda app: app.play)
RECORDERS = by_game(lambda app: app.recorder)
EDITORS = by_game(lambda app: app.editor)
OWN_SCREENS = by_game(lambda app: app.screens)


def titled(games: Iterable[str]) -> dict[str, str]:
    return {game: load(game).title for game in games}


def options_chosen(context: RequestContext, game: str) -> dict[str, str]:
    """Those of a form that has the macro `game_choice`."""
    return {it.option: context.choice(it.option, it.labels) for it in app_of(game).variants}
