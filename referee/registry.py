"""The games, each loaded on first use."""

from functools import cache

from referee.game import AnyGame

GAMES = ("deterrence", "deterrence-2x62", "twilight-struggle", "three-phase-war", "defcon-1")

# The start of a line of notation, with any quoting, bullet, number or byte order mark.
_LINE = rb"(?im)^[^a-z#/\n]{0,12}?"
_CARDS = rb"(?: [ ,]*[MAR$CTF?]+){4}"

# What shows that a text holds a log, for the games that have one, without loading them.
LOG_SIGNS = {
    "twilight-struggle": rb"(?i)\A\s*(SETUP\s*:|REPLAY \d|DATA_SOURCE=|--- Turn|Turn \d+, )"
    rb"|SETUP ?:.{0,200}(will play as|bids \d)|Turn \d+ ?, ?(Headline Phase|US\w* ?AR ?\d) ?:"
    rb"|[+-]\d+ in [^\[\n]{1,30}\[\d+\] ?\[\d+\]",
    "deterrence-2x62": _LINE + rb"(?:(?:game:? +)?(?:deterrence[ -]*)?2x62(?:,? +as +\w+)?\W*$"
    rb"|(?:hand|market):?(?: +us\w*:?)?" + _CARDS + rb"\W*?(?:$|#| [MAR$CTF?]+))",
    "deterrence": _LINE + rb"(?:(?:game:? +)?deterrence(?:,? +as +\w+)?\W*$"
    rb"|(?:s|set-?up|b|build|pos|position):? +(?:san|oma|was|lon|war|mos|oms|vla)[\w-]*(?: diego)?"
    rb"[:,]? +(?:(?:re)?drew |(?:[MAR$C?][ ,/]*){2,}+(?![a-z])|[MAR$C?] [MAR$C?](?![a-z])))",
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
