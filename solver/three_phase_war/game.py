"""What the solver can do for the three-phase war."""

from referee.three_phase_war.record import WarRecord
from solver.game import Solver
from solver.three_phase_war.batteries import batteries
from solver.three_phase_war.odds import odds
from solver.three_phase_war.strike import strike

SOLVER = Solver[WarRecord](questions={"odds": odds, "batteries": batteries, "strike": strike})
