"""The interface between one game and the browser app, which itself names no game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from starlette.routing import Route


class OwnScreens(Struct, frozen=True):
    """Screens that only this game has, offered on the first page by `title` and `summary`.

    The first is at `path`, and an unfinished record NAME.json goes on at `path`/NAME. A handler
    names the folder of its templates in `page(template, __package__)`.
    """

    path: str
    title: str
    summary: str
    routes: Sequence["Route"]


class GameApp(Struct, frozen=True, kw_only=True):
    """What a game brings to the app. It is offered on each screen that it has a part for."""

    screens: OwnScreens | None = None
