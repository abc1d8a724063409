"""The questions about Deterrence 2X62, for `brink solve`."""

from brink.games import best_move
from brink.games.deterrence_2x62 import answers
from brink.games.question import Flag, Question
from brink.games.ring.answers import strikes

QUESTIONS = (
    Question("move", best_move.SUMMARY, best_move.best_move, best_move.BUDGET_FLAGS),
    Question("strike", "Would a first strike win now?", strikes),
    Question(
        "batteries",
        "The fewest batteries, or real cards, that make a strike win.",
        answers.batteries,
        (
            Flag("cards", bool, "Plan with real cards, while the opponent stands still."),
            Flag("market", bool, "With --cards: the plan may buy from the market too."),
            Flag("turns", int, "With --cards: the longest plan, by default 3 turns.", "N"),
        ),
    ),
    Question(
        "win",
        "The shortest forced win of the side to move, with open hands.",
        answers.win,
        (Flag("turns", int, "The most turns of its own that it may take, by default 2.", "N"),),
    ),
    Question(
        "defend",
        "What the opponent threatens next turn, and every turn that stops it.",
        answers.defend,
        (Flag("open_hand", bool, "Use every card in the file, seen or not."),),
    ),
)
