"""How the three-phase war is shown."""

from typing import Any

from brink.games.presenter import Presenter, deferred, deferred_value
from brink.games.three_phase_war.questions import QUESTIONS

PRESENTER: Presenter[Any] = Presenter(
    questions=QUESTIONS,
    board=deferred("brink.games.three_phase_war.wording:board"),
    drawing=deferred("brink.games.three_phase_war.picture:WarPicture"),
    narrator=deferred("brink.games.three_phase_war.wording:WarNarrator"),
    app=deferred_value("brink.games.three_phase_war.app:APP"),
)
