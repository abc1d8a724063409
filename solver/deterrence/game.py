"""What the solver can do for Deterrence."""

from referee.deterrence.components import PIECES
from referee.deterrence.record import DeterrenceRecord
from solver.deterrence.puzzles.kinds import CountTheBag, FewestBatteries, OneBuild, OneStrike
from solver.deterrence.questions.ahead import ahead
from solver.deterrence.questions.deduce import deduce
from solver.deterrence.questions.defend import defend
from solver.deterrence.questions.detente import detente
from solver.deterrence.questions.move import build, move
from solver.deterrence.questions.retaliate import retaliate
from solver.deterrence.questions.strike import batteries, strike
from solver.deterrence.review import DeterrenceReviewer
from solver.deterrence.rulings.remarks import remarks
from solver.deterrence.rulings.settle import is_possible, settle
from solver.deterrence.rulings.slips import next_moves, slips
from solver.game import Solver

SOLVER = Solver[DeterrenceRecord](
    questions={
        "strike": strike,
        "batteries": batteries,
        "defend": defend,
        "deduce": deduce,
        "detente": detente,
        "retaliate": retaliate,
        "build": build,
        "move": move,
        "ahead": ahead,
    },
    enumerable={"strike", "batteries"},
    settle=settle,
    is_possible=is_possible,
    slips=slips,
    slip_words=PIECES,
    next_moves=next_moves,
    remarks=remarks,
    reviewer=DeterrenceReviewer,
    puzzles=(OneStrike, CountTheBag, OneBuild, FewestBatteries),
)
