"""How Twilight Struggle is shown."""

from typing import TYPE_CHECKING

from brink.game import Presenter
from brink.twilight_struggle.questions import QUESTIONS

if TYPE_CHECKING:
    from rich.console import RenderableType

    from referee.twilight_struggle.state import Table


def _board(table: "Table") -> "RenderableType":
    from brink.twilight_struggle.display import board

    return board(table)


PRESENTER = Presenter(questions=QUESTIONS, board=_board)
