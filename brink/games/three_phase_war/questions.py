"""The flags of each question, and its answer in words."""

from typing import TYPE_CHECKING

from brink.document.model import Document
from brink.games.question import Flag, Question

if TYPE_CHECKING:
    from solver.inquiry import Answer


def _render(answer: "Answer") -> Document:
    from brink.games.three_phase_war.answers import render

    return render(answer)


QUESTIONS = (
    Question(
        "odds",
        "Each region's fate, and each side's expected score and chance to win.",
        _render,
        (
            Flag("samples", int, "Games to play where exact figures are out of reach.", "N"),
            Flag("exact", bool, "Work much longer for exact figures, and never sample."),
        ),
    ),
    Question(
        "batteries",
        "Where each number of ABM systems loses the fewest points.",
        _render,
        (
            Flag(
                "attack",
                list[str],
                "So many missiles at a region's population, or with :facilities after the number "
                "at those; may be repeated.",
                "REGION=N",
            ),
            Flag("missiles", int, "Defend against the worst attack of so many missiles.", "N"),
            Flag("under", str, "Find the fewest systems that lose less than this.", "POINTS"),
        ),
    ),
    Question(
        "strike",
        "The targets with the best expected score, and the launches that cannot bring winter.",
        _render,
        (Flag("missiles", int, "Fire at most so many, not one from each silo.", "N"),),
    ),
)
