"""The Deterrence questions of `brink solve`."""

from functools import partial

from brink.games import best_move
from brink.games.best_move import BUDGET_FLAGS
from brink.games.deterrence import answers
from brink.games.question import Flag, Question
from brink.games.ring import answers as shared

_DREW = Flag("drew", str, "The three pieces drawn, by name or letter.", "A,B,C")
_REDREW = Flag("redrew", str, "The kind of each three alike that were put back first.", "KINDS")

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
    Question("build", "Which piece should go where?", answers.build, (_DREW, _REDREW)),
    Question("move", best_move.SUMMARY, best_move.best_move, (_DREW, _REDREW, *BUDGET_FLAGS)),
)
