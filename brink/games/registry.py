"""Each game's presenter, loaded on first use from the folder that is named after the game."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from brink.games.presenter import Presenter
from referee.registry import GAMES

if TYPE_CHECKING:
    from brink.games.notation import PlayNotation


def presenter_of(game: str) -> Presenter[Any]:
    presenter: Presenter[Any] = import_module(
        f"brink.games.{game.replace('-', '_')}.game"
    ).PRESENTER
    return presenter


def recordable() -> list[str]:
    presenters = {game: presenter_of(game) for game in GAMES}
    return [game for game, it in presenters.items() if it.notation or it.load_notation]


def playable() -> "dict[str, PlayNotation]":
    notations = {game: presenter_of(game).loaded_notation() for game in GAMES}
    return {game: it.playing for game, it in notations.items() if it and it.playing}
