"""How DEFCON 1 is shown."""

from typing import TYPE_CHECKING

from brink.document.model import Document
from brink.games.defcon_1.questions import QUESTIONS
from brink.games.presenter import Presenter

if TYPE_CHECKING:
    from brink.games.defcon_1.picture import Areas
    from brink.games.defcon_1.wording import DefconNarrator
    from brink.games.notation import Notation
    from referee.defcon_1.state import Table


def _board(table: "Table") -> Document:
    from brink.games.defcon_1.wording import board

    return board(table)


def _drawing(start: "Table") -> "Areas":
    from brink.games.defcon_1.picture import Areas

    return Areas(start)


def _narrator() -> "DefconNarrator":
    from brink.games.defcon_1.wording import DefconNarrator

    return DefconNarrator()


def _notation() -> "Notation":
    from brink.games.defcon_1.notation import NOTATION

    return NOTATION


PRESENTER = Presenter(
    questions=QUESTIONS, board=_board, drawing=_drawing, narrator=_narrator, load_notation=_notation
)
