"""How Twilight Struggle is shown."""

from typing import TYPE_CHECKING

from brink.document.model import Document
from brink.games.presenter import Presenter
from brink.games.twilight_struggle.questions import QUESTIONS

if TYPE_CHECKING:
    from brink.games.app import GameApp
    from brink.games.drawing.picture import Picture
    from brink.games.notation import Notation
    from brink.games.presenter import Narrator
    from brink.wording.reviews import Report, ReportOptions, Summary
    from referee.twilight_struggle.state import Table
    from solver.twilight_struggle.review.reviewer import TwilightReview


def _board(table: "Table") -> Document:
    from brink.games.twilight_struggle.wording import board

    return board(table)


def _picture(start: "Table") -> "Picture[Table]":
    from brink.games.twilight_struggle.map.picture import Map

    return Map(start)


def _narrator() -> "Narrator[Table]":
    from brink.games.twilight_struggle.wording import TwilightNarrator

    return TwilightNarrator()


def _report(review: "TwilightReview", options: "ReportOptions") -> "Report[TwilightReview]":
    from brink.games.twilight_struggle.review.report import TwilightReport

    return TwilightReport(review, options)


def _summary() -> "Summary":
    from brink.games.twilight_struggle.review.summary import TwilightSummary

    return TwilightSummary()


def _notation() -> "Notation":
    from brink.games.twilight_struggle.notation import NOTATION

    return NOTATION


def _app() -> "GameApp":
    from brink.games.twilight_struggle.odds import APP

    return APP


PRESENTER = Presenter(
    questions=QUESTIONS,
    board=_board,
    drawing=_picture,
    narrator=_narrator,
    report=_report,
    summary=_summary,
    load_notation=_notation,
    app=_app,
)
