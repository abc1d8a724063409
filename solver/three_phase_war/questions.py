"""The questions that a three-phase war can answer."""

from solver.three_phase_war.batteries import batteries
from solver.three_phase_war.odds import odds
from solver.three_phase_war.strike import strike

QUESTIONS = {"odds": odds, "batteries": batteries, "strike": strike}
ENUMERABLE: frozenset[str] = frozenset()
