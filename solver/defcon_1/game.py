"""What the solver can do for DEFCON 1."""

from referee.defcon_1.record import DefconRecord
from solver.defcon_1.questions.battle import battle
from solver.defcon_1.questions.conquer import conquer
from solver.defcon_1.questions.coup import coup
from solver.defcon_1.questions.strike import strike
from solver.game import Solver

SOLVER = Solver[DefconRecord](
    questions={"coup": coup, "battle": battle, "conquer": conquer, "strike": strike},
    slip_effort=5_000,
)
