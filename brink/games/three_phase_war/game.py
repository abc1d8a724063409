"""How the three-phase war is shown."""

from typing import TYPE_CHECKING

from brink.document.model import Document
from brink.games.presenter import Presenter
from brink.games.three_phase_war.questions import QUESTIONS

if TYPE_CHECKING:
    from brink.games.app import GameApp
    from brink.games.three_phase_war.picture import WarPicture
    from brink.games.three_phase_war.wording import WarNarrator
    from referee.three_phase_war.state import War


def _board(war: "War") -> Document:
    from brink.games.three_phase_war.wording import board

    return board(war)


def _drawing(start: "War") -> "WarPicture":
    from brink.games.three_phase_war.picture import WarPicture

    return WarPicture(start)


def _narrator() -> "WarNarrator":
    from brink.games.three_phase_war.wording import WarNarrator

    return WarNarrator()


def _app() -> "GameApp":
    from brink.games.three_phase_war.app.screens import APP

    return APP


PRESENTER = Presenter(
    questions=QUESTIONS, board=_board, drawing=_drawing, narrator=_narrator, app=_app
)
