"""All of DEFCON 1's lines, and questions asked in passing, as in "wp conquer cuba"."""

import re
from unicodedata import normalize

from msgspec.structs import replace

from referee.defcon_1.components import BLOCS, Bloc
from referee.defcon_1.moves import DefconMove, Ruling
from referee.defcon_1.notation.moves import (
    MOVE_VERBS,
    RULING_VERB,
    Slot,
    move_as_line,
    read_slots,
    ruling_as_line,
    slots_of,
)
from referee.defcon_1.notation.start import START_VERBS
from referee.defcon_1.notation.words import PackWords
from referee.defcon_1.packs.loading import LATEST, kit_of
from referee.defcon_1.record import DefconRecord
from referee.defcon_1.rules.play import after_forced_bids
from referee.notation.common import COMMON_VERBS
from referee.notation.parser import plain_words
from referee.notation.phrase import Words
from referee.notation.verbs import Grammar, Json, RecordDraft

_KINDS = ("area", "technology", "mission", "objective")
_NAMED = {"place": _KINDS[:1], "has": _KINDS[1:], "claim": _KINDS[:3], "ruling": _KINDS}
_QUESTION_SLOTS = {
    "coup": [Slot("area", "area", "in").optional()],
    "battle": [Slot("from_", "area", "from").optional(), Slot("to", "area", "to").optional()],
}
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


def read_question(question: str, words: Words, draft: RecordDraft) -> tuple[str, Json]:
    """It is asked for the bloc that is named, or the log's own, or else the active one."""
    line = PackWords(plain_words(" ".join(words.rest())), draft)
    viewer = next((bloc for bloc in BLOCS if bloc == draft.record.viewer), None)
    bloc: Bloc = line.accept_bloc() or viewer or after_forced_bids(draft.state).queue[0]
    if question in _QUESTION_SLOTS:
        return bloc, read_slots(line, _QUESTION_SLOTS[question], bloc)
    if question == "strike":
        line.accept("against")
        return bloc, {"against": line.rest()}
    line.accept("objective")
    if objective := line.accept_name(line.kit.names.words("objective", bloc)):
        line.finish()
        return bloc, {"objective": objective}
    areas = line.region()
    while line:
        areas += line.region()
    return bloc, {"area": areas}
