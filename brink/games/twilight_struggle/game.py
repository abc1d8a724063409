"""How Twilight Struggle is shown."""

from typing import Any

from brink.games.presenter import Presenter, deferred, deferred_value
from brink.games.twilight_struggle.questions import QUESTIONS

PRESENTER: Presenter[Any] = Presenter(
    questions=QUESTIONS,
    board=deferred("brink.games.twilight_struggle.wording:board"),
    drawing=deferred("brink.games.twilight_struggle.map.picture:Map"),
    narrator=deferred("brink.games.twilight_struggle.wording:TwilightNarrator"),
    report=deferred("brink.games.twilight_struggle.review.report:TwilightReport"),
    summary=deferred("brink.games.twilight_struggle.review.summary:TwilightSummary"),
    load_notation=deferred_value("brink.games.twilight_struggle.notation:NOTATION"),
    app=deferred_value("brink.games.twilight_struggle.app.screens:APP"),
)
