"""The questions that can be put about DEFCON 1."""

from solver.defcon_1.battle import battle
from solver.defcon_1.conquer import conquer
from solver.defcon_1.coup import coup
from solver.defcon_1.strike import strike

QUESTIONS = {"coup": coup, "battle": battle, "conquer": conquer, "strike": strike}
ENUMERABLE: frozenset[str] = frozenset()
