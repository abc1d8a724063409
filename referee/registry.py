"""The games, each loaded on first use."""

from functools import cache

from referee.game import AnyGame

GAMES = ("deterrence", "deterrence-2x62", "twilight-struggle", "three-phase-war", "defcon-1")

# What shows that a text holds a log, for the games that have one, without loading them.
LOG_SIGNS = {
    "twilight-struggle": rb"(?i)\A\s*(SETUP\s*:|REPLAY \d|DATA_SOURCE=|--- Turn|Turn \d+, )"
    rb"|SETUP ?:.{0,200}(will play as|bids \d)|Turn \d+ ?, ?(Headline Phase|US\w* ?AR ?\d) ?:"
    rb"|[+-]\d+ in [^\[\n]{1,30}\[\d+\] ?\[\d+\]"
}


@cache
def load(name: str) -> AnyGame:
    match name:
        case "deterrence":
            import referee.deterrence.game

            return referee.deterrence.game.GAME
        case "deterrence-2x62":
            import referee.deterrence_2x62.game

            return referee.deterrence_2x62.game.GAME
        case "twilight-struggle":
            import referee.twilight_struggle.game

            return referee.twilight_struggle.game.GAME
        case "three-phase-war":
            import referee.three_phase_war.game

            return referee.three_phase_war.game.GAME
        case "defcon-1":
            import referee.defcon_1.game

            return referee.defcon_1.game.GAME
    raise LookupError(f"there is no game {name}")
