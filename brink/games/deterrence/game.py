"""How Deterrence is shown and typed in."""

from typing import TYPE_CHECKING

from brink.games.deterrence.notation import NOTATION
from brink.games.deterrence.questions import QUESTIONS
from brink.games.deterrence.wording import DeterrenceNarrator, board
from brink.games.presenter import Presenter

if TYPE_CHECKING:
    from brink.games.app import GameApp
    from brink.games.deterrence.picture import Board
    from referee.deterrence.state import Table


def _drawing(start: "Table") -> "Board":
    from brink.games.deterrence.picture import Board

    return Board(start)


def _app() -> "GameApp":
    from brink.games.deterrence.app import APP

    return APP


PRESENTER = Presenter(
    questions=QUESTIONS,
    board=board,
    narrator=DeterrenceNarrator,
    drawing=_drawing,
    notation=NOTATION,
    app=_app,
)
