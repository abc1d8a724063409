"""How DEFCON 1 is shown."""

from typing import TYPE_CHECKING

from brink.defcon_1.questions import QUESTIONS
from brink.game import Presenter

if TYPE_CHECKING:
    from markupsafe import Markup
    from rich.console import RenderableType

    from brink.defcon_1.story import DefconStory
    from referee.defcon_1.state import Table


def _board(table: "Table") -> "RenderableType":
    from brink.defcon_1.display import board

    return board(table)


def _picture(table: "Table") -> "Markup":
    from brink.defcon_1.display import picture

    return picture(table)


def _story() -> "DefconStory":
    from brink.defcon_1.story import DefconStory

    return DefconStory()


PRESENTER = Presenter(questions=QUESTIONS, board=_board, story=_story, picture=_picture)
