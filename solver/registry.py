"""Each game's solver, loaded on first use."""

from typing import Any

from solver.game import Solver


def solver_of(name: str) -> Solver[Any]:
    match name:
        case "deterrence":
            import solver.deterrence.game

            return solver.deterrence.game.SOLVER
        case "deterrence-2x62":
            import solver.deterrence_2x62.game

            return solver.deterrence_2x62.game.SOLVER
        case "twilight-struggle":
            import solver.twilight_struggle.game

            return solver.twilight_struggle.game.SOLVER
        case "three-phase-war":
            import solver.three_phase_war.game

            return solver.three_phase_war.game.SOLVER
        case "defcon-1":
            import solver.defcon_1.game

            return solver.defcon_1.game.SOLVER
    raise LookupError(f"there is no game {name}")
