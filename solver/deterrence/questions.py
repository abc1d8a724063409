"""The questions that can be asked about Deterrence."""

from solver.deterrence.batteries import batteries
from solver.deterrence.build import build
from solver.deterrence.deduce import deduce
from solver.deterrence.defend import defend
from solver.deterrence.detente import detente
from solver.deterrence.retaliate import retaliate
from solver.deterrence.strike import strike

QUESTIONS = {
    "strike": strike,
    "batteries": batteries,
    "defend": defend,
    "deduce": deduce,
    "detente": detente,
    "retaliate": retaliate,
    "build": build,
}
ENUMERABLE = {"strike", "batteries"}
