"""The Deterrence questions of `brink solve`."""

from functools import partial

from brink.deterrence import answers
from brink.question import Flag, Question
from brink.ring import answers as shared

QUESTIONS = (
    Question(
        "strike",
        "Is there a safe first strike?",
        shared.strikes,
        (Flag("brief", bool, "Verdicts and counts only, without reasons or chances."),),
    ),
    Question(
        "batteries",
        "How few antimissiles stop every retaliation?",
        partial(shared.batteries, singular="antimissile", plural="antimissiles"),
    ),
    Question("defend", "What can the opponent win with, and what stops it?", answers.defend),
    Question("deduce", "What does counting tell about the unseen?", answers.deduce),
    Question("detente", "Does declaring Détente now surely win?", answers.detente),
    Question("retaliate", "Which retaliation gets through?", answers.retaliate),
    Question(
        "build",
        "Which piece should go where?",
        answers.build,
        (Flag("drew", str, "The three pieces drawn, by name or letter.", "A,B,C"),),
    ),
)
