"""The answers to the questions that several games share, as a type checker sees them.

A record's game is not known before it is read, so each type has the fields of every game's answer.
"""

from typing import Any

from referee.record import Superpower
from solver import strikes
from solver.defcon_1.questions import coup as defcon_coup
from solver.defcon_1.questions import strike as defcon_strike
from solver.deterrence.questions import defend as deterrence_defend
from solver.deterrence.questions.deduce import DeduceAnswer
from solver.deterrence_2x62.questions import defend as cards_defend
from solver.deterrence_2x62.questions import win as cards_win
from solver.deterrence_2x62.questions.strike import CardsAnswer
from solver.three_phase_war import batteries as war_batteries
from solver.three_phase_war import strike as war_strike
from solver.twilight_struggle.questions.coup import CoupAnswer
from solver.twilight_struggle.questions.deduce import Deduction
from solver.twilight_struggle.questions.win import WinAnswer

class AnyStrike(strikes.StrikeAnswer, war_strike.StrikeAnswer, defcon_strike.StrikeAnswer): ...

class AnyBatteries(strikes.BatteriesAnswer, CardsAnswer, war_batteries.BatteriesAnswer):
    plans: list[Any]

class AnyDefend(cards_defend.DefendAnswer, deterrence_defend.DefendAnswer):
    threats: list[Any]

class AnyDeduce(Deduction, DeduceAnswer):
    side: Superpower

class AnyCoup(CoupAnswer, defcon_coup.CoupAnswer):
    side: Superpower

class AnyWin(WinAnswer, cards_win.WinAnswer, kw_only=True):
    side: Superpower
    line: Any
