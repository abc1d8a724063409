"""How Deterrence is shown and typed in."""

from typing import TYPE_CHECKING

from brink.deterrence.display import board
from brink.deterrence.notation import NOTATION
from brink.deterrence.questions import QUESTIONS
from brink.game import Presenter

if TYPE_CHECKING:
    from brink.deterrence.picture import Board
    from brink.deterrence.story import DeterrenceStory
    from referee.deterrence.state import Table


def _drawing(start: "Table") -> "Board":
    from brink.deterrence.picture import Board

    return Board(start)


def _story() -> "DeterrenceStory":
    from brink.deterrence.story import DeterrenceStory

    return DeterrenceStory()


PRESENTER = Presenter(
    questions=QUESTIONS, board=board, story=_story, drawing=_drawing, notation=NOTATION
)
