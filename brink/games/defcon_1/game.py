"""How DEFCON 1 is shown."""

from typing import Any

from brink.games.defcon_1.questions import QUESTIONS
from brink.games.presenter import Presenter, deferred, deferred_value

PRESENTER: Presenter[Any] = Presenter(
    questions=QUESTIONS,
    board=deferred("brink.games.defcon_1.wording:board"),
    drawing=deferred("brink.games.defcon_1.picture:Areas"),
    narrator=deferred("brink.games.defcon_1.wording:DefconNarrator"),
    load_notation=deferred_value("brink.games.defcon_1.notation:NOTATION"),
)
