"""Screens that only one game has, and the little that they need of the app that serves them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar
from urllib.parse import urlencode

from msgspec import Struct

from brink.games.taps import Dialogue, Prompt
from referee.reading.source import ParsedRecord
from solver.deadline import Deadline

if TYPE_CHECKING:
    from starlette.responses import Response

Word = TypeVar("Word", bound=str)


class GamesFolder(Protocol):
    """The folder of games, to which every name is held."""

    def path(self, name: str) -> Path: ...

    def file(self, name: str) -> str: ...

    def new_file(self, stem: str) -> AbstractContextManager[Path]: ...

    def read_accounts(
        self, places: Sequence[tuple[str, str | None]], *, to_damage: bool
    ) -> list[ParsedRecord]: ...

    def latest_records(self) -> Iterator[tuple[str, ParsedRecord]]: ...


class ScreenRequest(Protocol):
    """One request, and the replies that it can be given."""

    deadline: Deadline

    @property
    def folder(self) -> GamesFolder: ...

    def text(self, name: str) -> str: ...

    def number(self, name: str) -> int | None: ...

    def prompts(self, dialogue: Dialogue) -> list[Prompt]: ...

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


def link(path: str, **parameters: object) -> str:
    """An address. Parameters that are None or empty are left out; a list repeats its name."""
    given = {name: value for name, value in parameters.items() if value not in (None, "", [])}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path
