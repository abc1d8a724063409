"""The four kinds of Deterrence puzzle."""

from solver.deterrence.puzzles.batteries import FewestBatteries
from solver.deterrence.puzzles.build import OneBuild
from solver.deterrence.puzzles.strike import CountTheBag, OneStrike

KINDS = (OneStrike, CountTheBag, OneBuild, FewestBatteries)
