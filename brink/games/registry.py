"""Each game's presenter, loaded on first use."""

from typing import Any

from brink.games.presenter import Presenter


def presenter_of(name: str) -> Presenter[Any]:
    match name:
        case "deterrence":
            import brink.games.deterrence.game

            return brink.games.deterrence.game.PRESENTER
        case "deterrence-2x62":
            import brink.games.deterrence_2x62.game

            return brink.games.deterrence_2x62.game.PRESENTER
        case "twilight-struggle":
            import brink.games.twilight_struggle.game

            return brink.games.twilight_struggle.game.PRESENTER
        case "three-phase-war":
            import brink.games.three_phase_war.game

            return brink.games.three_phase_war.game.PRESENTER
        case "defcon-1":
            import brink.games.defcon_1.game

            return brink.games.defcon_1.game.PRESENTER
    raise LookupError(f"there is no game {name}")
