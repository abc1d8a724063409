"""Each game's presenter, loaded on first use."""

from typing import Any

from brink.game import Presenter


def presenter_of(name: str) -> Presenter[Any]:
    match name:
        case "deterrence":
            import brink.deterrence.game

            return brink.deterrence.game.PRESENTER
        case "deterrence-2x62":
            import brink.deterrence_2x62.game

            return brink.deterrence_2x62.game.PRESENTER
        case "twilight-struggle":
            import brink.twilight_struggle.game

            return brink.twilight_struggle.game.PRESENTER
        case "three-phase-war":
            import brink.three_phase_war.game

            return brink.three_phase_war.game.PRESENTER
        case "defcon-1":
            import brink.defcon_1.game

            return brink.defcon_1.game.PRESENTER
    raise LookupError(f"there is no game {name}")
