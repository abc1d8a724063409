"""How a game's `questions.py` describes its questions to `brink solve`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

if TYPE_CHECKING:
    from rich.console import RenderableType


class Flag(Struct, frozen=True):
    """An option that, if given, goes to the solver's function as the keyword `name`.

    `type` is bool, int, float, str, or list[str] for an option that may be repeated. Games that
    share a question and a flag's name share its type.
    """

    name: str
    type: Any
    help: str
    metavar: str | None = None


class Sketch(Struct, frozen=True):
    """A way to ask with no file: `answer` takes the `flags` that are given, as keywords."""

    example: str
    flags: tuple[Flag, ...]
    answer: Callable[..., Any]
    render: Callable[[Any], "RenderableType"]


class Question(Struct, frozen=True):
    """`render` words the answer; its notes are added for it."""

    name: str
    summary: str
    render: Callable[[Any], "RenderableType"]
    flags: tuple[Flag, ...] = ()
    sketch: Sketch | None = None
