"""The games, each loaded on first use."""

from functools import cache
from importlib import import_module
from types import ModuleType

from referee.game import AnyGame

GAMES = ("deterrence", "deterrence-2x62", "twilight-struggle", "three-phase-war", "defcon-1")

# How a text log begins, for the games that have one.
LOG_OPENINGS = {
    "twilight-struggle": rb"(?i)\s*(SETUP\s*:|REPLAY \d|DATA_SOURCE=|--- Turn|Turn \d+, )"
}


@cache
def load(name: str) -> AnyGame:
    game: AnyGame = import_module(_module_name("referee", name, "game")).GAME
    return game


def part(package: str, name: str, module: str) -> ModuleType | None:
    """A module of a game's folder in one of the three packages, or None if it has none."""
    wanted = _module_name(package, name, module)
    try:
        return import_module(wanted)
    except ModuleNotFoundError as error:
        if not f"{wanted}.".startswith(f"{error.name}."):
            raise
        return None


def _module_name(package: str, name: str, module: str) -> str:
    return f"{package}.{name.replace('-', '_')}.{module}"
