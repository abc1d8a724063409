"""How Deterrence is shown and typed in."""

from typing import TYPE_CHECKING

from brink.games.deterrence.display import board
from brink.games.deterrence.notation import NOTATION
from brink.games.deterrence.questions import QUESTIONS
from brink.games.presenter import Presenter

if TYPE_CHECKING:
    from brink.games.app import GameApp
    from brink.games.deterrence.picture import Board
    from brink.games.deterrence.story import DeterrenceStory
    from referee.deterrence.state import Table


def _drawing(start: "Table") -> "Board":
    from brink.games.deterrence.picture import Board

    return Board(start)


def _story() -> "DeterrenceStory":
    from brink.games.deterrence.story import DeterrenceStory

    return DeterrenceStory()


def _app() -> "GameApp":
    from brink.games.deterrence.app import APP

    return APP


PRESENTER = Presenter(
    questions=QUESTIONS,
    board=board,
    story=_story,
    drawing=_drawing,
    notation=NOTATION,
    app=_app,
)
