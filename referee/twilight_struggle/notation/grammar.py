"""All of Twilight Struggle's lines."""

from functools import partial

from msgspec.structs import asdict

from referee.notation.common import label
from referee.notation.verbs import Grammar, Verb
from referee.twilight_struggle import record as do
from referee.twilight_struggle.notation.moves import MOVE_VERBS
from referee.twilight_struggle.notation.start import START_VERBS
from referee.twilight_struggle.record import TwilightMove

_UNSPOKEN = ("by", "then", "doubt", "partial")
_MAY_BE_UNSEEN = ("country", "die", "option", "cards")
# In the other games this is `event`.
_TOURNAMENT = Verb("tournament TEXT", "tournament Cup", partial(label, "event"), is_prose=True)


def _line_of(move: TwilightMove, _viewer: str | None) -> str:
    """What a move says followed from it is left out, since the rules work that out."""
    words = [move.by, "kept" if isinstance(move, do.Hold) else move.do]
    for field, value in asdict(move).items():
        if field in ("turn", "round") and value is not None:
            words.append(f"{field} {value}")
        elif field not in _UNSPOKEN and (value is not None or field in _MAY_BE_UNSEEN):
            words.append(_spelt(value))
    return " ".join(words) + " partial" * getattr(move, "partial", False)


def _spelt(value: object) -> str:
    match value:
        case None:
            return "?"
        case dict():
            return " ".join(f"{key} {_spelt(each)}" for key, each in value.items()) or "nothing"
        case list():
            return ", ".join(value) or "nothing"
    return str(value)


def _omission(move: TwilightMove, _viewer: str | None) -> str | None:
    match move:
        case do.Coup(die=None) | do.War(die=None) | do.Space(die=None) | do.Escape(die=None):
            return "what was rolled"
        case do.Realign(dice=None):
            return "what was rolled"
    return None


GRAMMAR = Grammar(
    blank={"setup": {}, "moves": []},
    verbs=[*MOVE_VERBS, *START_VERBS, _TOURNAMENT],
    line_of=_line_of,
    omission=_omission,
    has_fixed_start=True,
    actors=("USA", "US", "USSR", "SOVIET", "SOVIETS"),
)
