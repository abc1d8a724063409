"""What the solver can do for Deterrence 2X62."""

from referee.deterrence_2x62.legal import legal_moves
from referee.deterrence_2x62.record import Record2X62
from solver.deterrence_2x62.batteries import batteries
from solver.deterrence_2x62.defend import defend
from solver.deterrence_2x62.move import move
from solver.deterrence_2x62.puzzles import OnlyDefence, WinInOne, WinInTwo
from solver.deterrence_2x62.review import findings, grades
from solver.deterrence_2x62.sampling import matches
from solver.deterrence_2x62.settle import settle
from solver.deterrence_2x62.strike import strike
from solver.deterrence_2x62.win import win
from solver.game import Solver
from solver.review.model import Reviewer

SOLVER = Solver[Record2X62](
    questions={
        "strike": strike,
        "batteries": batteries,
        "win": win,
        "defend": defend,
        "move": move,
    },
    enumerable={"strike", "batteries"},
    settle=settle,
    next_moves=legal_moves,
    reviewer=Reviewer(
        secrets="its hand",
        has_secrets=findings.has_hand,
        findings=findings.findings,
        weighings=grades.weighings,
        notes=lambda _record, _sides: [findings.SCOPE],
        warm_up=grades.warm_up,
        effort=200,
    ),
    matches=matches,
    puzzles=(WinInOne, WinInTwo, OnlyDefence),
)
