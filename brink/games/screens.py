"""Screens that only one game has, and the little that they need of the app that serves them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from referee.reading.source import ParsedRecord

if TYPE_CHECKING:
    from starlette.responses import Response

Word = TypeVar("Word", bound=str)


class GamesFolder(Protocol):
    """The folder of games, to which every name is held."""

    def path(self, name: str) -> Path: ...

    def file(self, name: str) -> str: ...

    def new_file(self, stem: str) -> AbstractContextManager[Path]: ...

    def latest_records(self) -> Iterator[tuple[str, ParsedRecord]]: ...


class ScreenRequest(Protocol):
    """One request, and the replies that it can be given."""

    @property
    def folder(self) -> GamesFolder: ...

    def text(self, name: str) -> str: ...

    def choice(self, name: str, offered: Iterable[Word]) -> Word: ...

    def page(self, template: str, package: str, /, **values: object) -> "Response": ...

    def go_to(self, address: str) -> "Response": ...


Screen: TypeAlias = Callable[[ScreenRequest], "Response"]


class OwnScreens(Struct, frozen=True):
    """A game's `pages` and the `forms` that they post, by path.

    The first page offers `path` by `title` and `summary`. An unfinished record NAME.json goes on
    at `path`/NAME.
    """

    path: str
    title: str
    summary: str
    pages: Mapping[str, Screen]
    forms: Mapping[str, Screen]
