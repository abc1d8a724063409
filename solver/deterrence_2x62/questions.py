"""The questions that can be asked about Deterrence 2X62."""

from solver.deterrence_2x62.batteries import batteries
from solver.deterrence_2x62.defend import defend
from solver.deterrence_2x62.strike import strike
from solver.deterrence_2x62.win import win

QUESTIONS = {"strike": strike, "batteries": batteries, "win": win, "defend": defend}
ENUMERABLE = {"strike", "batteries"}
