"""The games, each loaded on first use."""

from collections.abc import Iterable
from functools import cache

from referee.game import AnyGame
from referee.words import listed

GAMES = ("deterrence", "deterrence-2x62", "twilight-struggle", "three-phase-war", "defcon-1")

# The start of a typed line, with any quoting, bullet, number or byte order mark.
_LINE = rb"(?im)^[^a-z#/\n]{0,12}?"
_VERB = rb"(?:as|player|date|event|note|option|result|resign|forfeit|b|build|s|set-?up|pos\w*)"
_NEXT_LINE = rb"[.:! \r]*(?:(?:#|//).*)?\n(?:[\s>]|(?:#|//).*+)*+[^a-z\n]{0,12}?"
# A game's name alone may head any note, so a side or a line of a record must follow it.
_GOES_ON = rb"(?:,? +as +\w+\W*$|%b(?:%b[:,]? |agree-))" % (_NEXT_LINE, _VERB)
_CARDS = rb"(?:[ ,]+[MAR$CTF?]++(?![a-z])){4}"
_CITY = rb"(?:san|oma|was|lon|war|mos|oms|vla)[\w-]*(?: diego)?"
_PIECES = rb"(?:(?:re)?drew |(?:[MAR$C?][ ,/]*){2}[MAR$C?]*+(?![a-z]))"
_PLAY = rb"(?:us|usa|ussr):? +(?:play|headline|event|coup|place|realign|pass|space|escape|has )"
_FACT = rb"(?:(?:defcon|turn|round):? +\d|(?:vp|hand|influence|china|box|milops):? +us|effect)"
_AFTER_ITS_NAME = (
    rb"(?:(?:the )?us(?:a|sr)?|defcon|turn|round|vp|score|influence|handicap|place|hand|no)\b"
)
# Typed lines of Twilight Struggle: its name and a line of it, or a play after a fact or a play.
_STRUGGLE_TYPED = _LINE + rb"(?:%b|%b)" % (
    rb"(?:game:? +)?twilight[ -]*struggle(?:%b|%b(?:%b|%b|position))"
    % (_GOES_ON, _NEXT_LINE, _FACT, _AFTER_ITS_NAME),
    rb"(?:%b|%b)[^\n]{0,200}%b%b" % (_FACT, _PLAY, _NEXT_LINE, _PLAY),
)

# What shows that a text holds a log, for the games that have one, without loading them.
LOG_SIGNS = (
    (
        "twilight-struggle",
        rb"(?i)\A\s*(SETUP\s*:|REPLAY \d|DATA_SOURCE=|--- Turn|Turn \d+, )"
        rb"|SETUP ?:.{0,200}(will play as|bids \d)|Turn \d+ ?, ?(Headline Phase|US\w* ?AR ?\d) ?:"
        rb"|[+-]\d+ in [^\[\n]{1,30}\[\d+\] ?\[\d+\]",
    ),
    (
        "deterrence-2x62",
        _LINE
        + rb"(?:(?:game:? +)?(?:deterrence[ -]*)?2x62%b|(?:hand|market):?(?: +us\w*:?)?%b)"
        % (_GOES_ON, _CARDS),
    ),
    (
        "deterrence",
        _LINE
        + rb"(?:(?:game:? +)?deterrence%b|(?:s|set-?up|b|build|pos|position):? +%b[:,]? +%b)"
        % (_GOES_ON, _CITY, _PIECES),
    ),
    ("twilight-struggle", _STRUGGLE_TYPED),
)
# What shows that a text which has none of those signs may still be meant as a record.
TYPED_LINE_SIGN = (
    rb"(?im)^[^a-z\n]{0,12}?(?:(?:game:? +)?(?:deterrence(?:[ -]*2x62)?|2x62|defcon[ -]*1)\W*$"
    rb"|(?:game:? +)?twilight[ -]*struggle\W*$"
    rb"|(?:as|player|resign|forfeit|result):? +(?:us|usa|ussr)\b)"
)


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


def titles(games: Iterable[str]) -> str:
    """As in "Deterrence or DEFCON 1". It loads them."""
    return listed([load(game).title for game in games], "or")
