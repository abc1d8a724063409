"""How Deterrence 2X62 is shown and typed in."""

from typing import TYPE_CHECKING

from brink.games.deterrence_2x62.notation import NOTATION
from brink.games.deterrence_2x62.questions import QUESTIONS
from brink.games.deterrence_2x62.wording import Narrator2X62, board
from brink.games.presenter import Presenter

if TYPE_CHECKING:
    from brink.games.app import GameApp
    from brink.games.deterrence_2x62.picture import Board
    from referee.deterrence_2x62.state import Table


def _drawing(start: "Table") -> "Board":
    from brink.games.deterrence_2x62.picture import Board

    return Board(start)


def _app() -> "GameApp":
    from brink.games.deterrence_2x62.app import APP

    return APP


PRESENTER = Presenter(
    questions=QUESTIONS,
    board=board,
    narrator=Narrator2X62,
    drawing=_drawing,
    notation=NOTATION,
    app=_app,
)
