"""All of DEFCON 1's lines."""

import re
from unicodedata import normalize

from msgspec.structs import replace

from referee.defcon_1.components import BLOCS
from referee.defcon_1.loading import LATEST, kit_of
from referee.defcon_1.moves import DefconMove, Ruling
from referee.defcon_1.notation.moves import MOVE_VERBS, move_as_line, slots_of
from referee.defcon_1.notation.rulings import RULING_VERB, ruling_as_line
from referee.defcon_1.notation.start import START_VERBS
from referee.defcon_1.record import DefconRecord
from referee.notation.common import COMMON_VERBS
from referee.notation.verbs import Grammar

_KINDS = ("area", "technology", "mission", "objective")
_NAMED = {"place": _KINDS[:1], "has": _KINDS[1:], "claim": _KINDS[:3], "ruling": _KINDS}
_COMMON = [replace(verb, example=re.sub("usa|ussr", "wp", verb.example)) for verb in COMMON_VERBS]


def _line_of(move: DefconMove, _viewer: str | None) -> str:
    return ruling_as_line(move) if isinstance(move, Ruling) else move_as_line(move)


def _names_after(verb: str, record: DefconRecord) -> list[str]:
    """The pack's names, each as one word without accents."""
    names, start = kit_of(record.pack).names, record.setup or record.position
    kinds = _NAMED.get(verb) or [kind for kind in _KINDS for s in slots_of(verb) if s.kind == kind]
    blocs = start.blocs if start else BLOCS
    found = (name for kind in kinds for bloc in blocs for name in names.words(kind, bloc).words)
    bare = (re.sub(r"[\u0300-\u036f.']", "", normalize("NFKD", name.lower())) for name in found)
    return sorted({re.sub(r"\W+", "-", name).strip("-") for name in bare})


GRAMMAR = Grammar(
    blank={"pack": LATEST, "setup": {"blocs": {bloc: {} for bloc in BLOCS}}, "moves": []},
    verbs=[*START_VERBS, *MOVE_VERBS, RULING_VERB, *_COMMON],
    line_of=_line_of,
    actors=BLOCS,
    names_after=_names_after,
)
