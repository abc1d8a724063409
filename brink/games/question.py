"""How a game's `questions.py` describes its questions to `brink solve`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from brink.document.model import Document

if TYPE_CHECKING:
    from solver.inquiry import Answer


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
    render: Callable[[Any], Document]


class Question(Struct, frozen=True):
    """One question that a game can answer. `render` words all of the answer but its notes."""

    name: str
    summary: str
    render: Callable[[Any], Document]
    flags: tuple[Flag, ...] = ()
    sketch: Sketch | None = None

    def document(self, answer: "Answer") -> Document:
        return replace(self.render(answer), notes=answer.notes)
