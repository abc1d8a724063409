"""The interface between one game's drawing and wording and the commands."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct

from brink.document.model import Document
from brink.games.question import Question
from brink.games.story import Story
from referee.game import StateT

if TYPE_CHECKING:
    from brink.games.app import GameApp
    from brink.games.drawing.picture import Picture
    from brink.services.recording.notation import Notation
    from brink.wording.reviews import Report, ReportOptions, Summary


def _usual_report(review: Any, options: "ReportOptions") -> "Report[Any]":
    from brink.wording.reviews import Report

    return Report(review, options)


class Presenter(Struct, Generic[StateT], frozen=True, kw_only=True):
    """How a game is shown. Its folder's `game.py` holds the only instance, named `PRESENTER`.

    `brink solve` loads every game's for the flags, so each puts off what is slow to load.
    """

    questions: Sequence[Question]
    board: Callable[[StateT], Document]
    drawing: Callable[[StateT], "Picture[StateT]"]
    story: Callable[[], Story[StateT]] = Story
    report: "Callable[[Any, ReportOptions], Report[Any]]" = _usual_report
    summary: "Callable[[], Summary] | None" = None
    notation: "Notation | None" = None
    # In place of one that is slow to load.
    load_notation: "Callable[[], Notation | None]" = lambda: None
    app: "Callable[[], GameApp] | None" = None

    @property
    def questions_by_name(self) -> dict[str, Question]:
        return {question.name: question for question in self.questions}
