"""The interface between one game's drawing and wording and the commands."""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from brink.document.model import Document
from referee.game import StateT
from referee.record import AnyMove, AnyRecord
from referee.verdict import Verdict

if TYPE_CHECKING:
    from brink.games.app import GameApp
    from brink.games.drawing.picture import Picture
    from brink.games.notation import Notation
    from brink.wording.reviews import Report, ReportOptions, Summary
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


class FlagQuestion(Struct, frozen=True):
    """A question's form that needs no file. `answer` takes the given `flags` as keywords."""

    example: str
    answer: Callable[..., Any]
    render: Callable[[Any], Document]
    flags: tuple[Flag, ...]


class Question(Struct, frozen=True):
    """One question that a game can answer. `render` words all of the answer but its notes."""

    name: str
    summary: str
    render: Callable[[Any], Document]
    flags: tuple[Flag, ...] = ()
    sketch: FlagQuestion | None = None

    def document(self, answer: "Answer") -> Document:
        return replace(self.render(answer), notes=answer.notes)


class Narrator(Generic[StateT]):
    """How a game is told: its moves gathered into plays and chapters, and why it ended so.

    `state` is always the one before `move`.
    """

    def chapter(self, state: StateT, move: AnyMove) -> str:
        """The heading, such as "Turn 3", under which the move is listed."""
        return "Moves"

    def continues(self, state: StateT, move: AnyMove) -> bool:
        """Whether the move belongs to the play under way, as a coup does to its card."""
        return move.is_aside

    def in_full(self, text: str) -> str:
        """A sentence with the game's shorthand spelt out, for a page."""
        return text

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        """A clause to follow "USA wins:", for the game's own endings."""
        return None


def deferred(name: str) -> Callable[..., Any]:
    """A function or a class, as "module:name", whose module is loaded when it is first called."""
    return lambda *args, **keywords: resolve_name(name)(*args, **keywords)


def deferred_value(name: str) -> Callable[[], Any]:
    """A function that loads a constant, given as "module:NAME"."""
    return lambda: resolve_name(name)


class Presenter(Struct, Generic[StateT], frozen=True, kw_only=True):
    """How a game is shown. Its folder's `game.py` holds the only instance, named `PRESENTER`.

    `brink solve` loads every game's for the flags, so each puts off what is slow to load.
    """

    questions: Sequence[Question]
    board: Callable[[StateT], Document]
    drawing: Callable[[StateT], "Picture[StateT]"]
    narrator: Callable[[], Narrator[StateT]] = Narrator
    report: "Callable[[Any, ReportOptions], Report[Any]]" = deferred("brink.wording.reviews:Report")
    summary: "Callable[[], Summary] | None" = None
    notation: "Notation | None" = None
    # In place of one that is slow to load.
    load_notation: "Callable[[], Notation] | None" = None
    app: "Callable[[], GameApp] | None" = None

    def loaded_notation(self) -> "Notation | None":
        return self.load_notation() if self.load_notation else self.notation

    @property
    def questions_by_name(self) -> dict[str, Question]:
        return {question.name: question for question in self.questions}
