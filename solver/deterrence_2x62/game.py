"""What the solver can do for Deterrence 2X62."""

from referee.deterrence_2x62.legal import legal_moves
from referee.deterrence_2x62.record import Record2X62
from solver.deterrence_2x62.puzzles import OnlyDefence, WinInOne, WinInTwo
from solver.deterrence_2x62.questions.defend import defend
from solver.deterrence_2x62.questions.move import ahead, move
from solver.deterrence_2x62.questions.strike import batteries, strike
from solver.deterrence_2x62.questions.win import win
from solver.deterrence_2x62.review import Reviewer2X62
from solver.deterrence_2x62.settle import settle
from solver.game import Solver

SOLVER = Solver[Record2X62](
    questions={
        "strike": strike,
        "batteries": batteries,
        "win": win,
        "defend": defend,
        "move": move,
        "ahead": ahead,
    },
    enumerable={"strike", "batteries"},
    settle=settle,
    next_moves=legal_moves,
    reviewer=Reviewer2X62,
    puzzles=(WinInOne, WinInTwo, OnlyDefence),
)
