"""The line of each move and ruling, and questions asked in passing, as in "wp conquer cuba"."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, get_args
from unicodedata import normalize

from msgspec import to_builtins
from msgspec.structs import replace

from referee.defcon_1.components import (
    ARMY,
    BLAST,
    BLOCS,
    PIECES,
    RESOURCES,
    SPECIALS,
    Bloc,
    Phase,
    RewardKind,
)
from referee.defcon_1.describe import ruling_clauses
from referee.defcon_1.moves import DefconMove, Ruling
from referee.defcon_1.notation.start import START_VERBS
from referee.defcon_1.notation.words import CONTENT_WORDS, STOCKS, UNSEEN, PackWords
from referee.defcon_1.packs.loading import LATEST, kit_of
from referee.defcon_1.record import DefconRecord
from referee.defcon_1.rules.operations import support_kinds
from referee.defcon_1.rules.play import after_forced_bids
from referee.defcon_1.rules.turn import owed_cards
from referee.defcon_1.state import Table
from referee.errors import Unreadable
from referee.notation.common import COMMON_VERBS
from referee.notation.parser import plain_words
from referee.notation.phrase import Words
from referee.notation.verbs import Grammar, Json, RecordDraft, Verb
from referee.reading.spelling import Vocabulary

_TRACKS = {
    "defcon": "defcon",
    "defcon-space": "defcon_space",
    "space-race": "space_race",
    "adjust": "adjustments",
}
_TRACK_WORDS = Vocabulary(_TRACKS)
_BELONGINGS = {
    **dict.fromkeys(("draws", "discards", "recovers", "completes"), "mission"),
    **dict.fromkeys(("develops", "loses"), "technology"),
    "objectives": "objective",
}
_KINDS = ("area", "technology", "mission", "objective")
_NAMED = {"place": _KINDS[:1], "has": _KINDS[1:], "claim": _KINDS[:3], "ruling": _KINDS}
_COMMON = [replace(verb, example=re.sub("usa|ussr", "wp", verb.example)) for verb in COMMON_VERBS]


class Slot(NamedTuple):
    """A field: one of some words, a "number", a "flag", or a kind of name.

    Its `label` may stand before it, and then it may come out of order.
    """

    key: str
    kind: str | Sequence[str]
    label: str = ""
    is_optional: bool = False
    is_list: bool = False

    def optional(self) -> "Slot":
        return self._replace(is_optional=True)


_AREA, _AREAS = Slot("area", "area", "in"), Slot("areas", "area", is_list=True)
_FROM, _TO = Slot("from", "area", "from"), Slot("to", "area", "to")
_TECHNOLOGY, _BLOC = Slot("technology", "technology"), Slot("bloc", BLOCS)
_CARD, _CARDS = Slot("card", "mission"), Slot("cards", "mission", is_list=True)
_NUMBER = Slot("number", "number", "number", is_optional=True)

# By usage: an example, and the fields.
_MOVES: dict[str, tuple[str, Sequence[Slot]]] = {
    "end [PHASE]": ("end", [Slot("phase", get_args(Phase)).optional()]),
    "draw [CARDS]": ("draw M4 ?", [_CARDS.optional()]),
    "side-with BLOC": ("side-with wp", [_BLOC]),
    "develop TECHNOLOGY": ("develop icbm", [_TECHNOLOGY]),
    "use TECHNOLOGY": ("use cia", [_TECHNOLOGY]),
    "activate AREA": ("activate brd 2", [_AREA]),
    "space [BOXES]": ("space", [Slot("boxes", "number").optional()]),
    "exchange CARD drew CARDS kept CARD": (
        "exchange ? drew ? ? ? kept ?",
        [_CARD, Slot("drew", "mission", "drew", is_list=True), Slot("kept", "mission", "kept")],
    ),
    "spy BLOC": ("spy wp", [_BLOC]),
    "coup AREA": ("coup sahara", [_AREA]),
    "contest": ("nam contest", []),
    "bid INFLUENCE": ("bid 2", [Slot("influence", "number")]),
    "pass": ("pass", []),
    "garrison": ("garrison", []),
    "destabilize AREA": ("destabilize congo", [_AREA]),
    "produce UNIT FACTORY [to PLACE]": (
        "produce mech usa 1 to usa 3",
        [Slot("unit", PIECES), Slot("factory", "area", "in"), _TO.optional()],
    ),
    "upgrade PLACE": ("upgrade alaska", [_AREA]),
    "strike BOMB AREAS [from SILO]": (
        "strike a-bomb ddr from brd 2",
        [Slot("bomb", [*BLAST]), _AREAS, Slot("silo", "area", "from").optional()],
    ),
    "arm [SILO]": ("arm brd 2", [Slot("silo", "area", "in").optional()]),
    "move FROM TO [satellite]": (
        "move a4 a1",
        [_FROM, _TO, Slot("satellite", "flag", "satellite").optional()],
    ),
    "swap FROM TO": ("swap usa 2 usa 3", [_FROM, _TO]),
    "attack FROM TO": ("attack usa 2 guatemala", [_FROM, _TO]),
    "engage [UNIT] [missiles N]": (
        "engage",
        [Slot("unit", SPECIALS).optional(), Slot("missiles", "number", "missiles").optional()],
    ),
    "advance": ("advance", []),
    "bomb SEA AREAS": ("bomb a4 cuba", [_FROM, _AREAS]),
    "discard CARDS [for research|frigate SEA]": (
        "discard M4 for research",
        [_CARDS, Slot("for", ["research", "frigate"], "for").optional(), _TO.optional()],
    ),
    "mission CARD": ("aa mission M4", [_CARD]),
    "claim REWARD [PLACE] [number N]": ("claim mechanized polska", []),
    "reveal OBJECTIVE": ("aa reveal O1", [Slot("objective", "objective")]),
}
_SLOTS = {usage.split()[0]: slots for usage, (_, slots) in _MOVES.items()}
_CLAIMS: dict[str, Sequence[Slot]] = {
    "resource": [Slot("resource", RESOURCES).optional()],
    "unit": [Slot("unit", PIECES).optional(), _AREA.optional()],
    "attack": [_FROM, Slot("area", "area", "to")],
    "technology": [_TECHNOLOGY.optional()],
    "draw": [_CARD.optional()],
    "space": [],
}
_REWARDS = (*get_args(RewardKind), *RESOURCES, *PIECES)


def slots_of(do: str, reward: str | None = None) -> Sequence[Slot]:
    return [*_CLAIMS.get(reward or "", [_AREA]), _NUMBER] if do == "claim" else _SLOTS.get(do, ())


def read_slots(line: PackWords, slots: Sequence[Slot], bloc: Bloc) -> Json:
    fields: Json = {}
    labels = [slot.label for slot in slots if slot.label]
    while unfilled := [slot for slot in slots if slot.key not in fields]:
        slot = next((each for each in unfilled if each.label == line.peek().lower() != ""), None)
        if slot:
            line.take(slot.label)
        else:
            unlabelled = (s for s in unfilled if s.kind != "flag" and not line.mentions(s.label))
            slot = next((each for each in unlabelled if line or not each.is_optional), None)
        if slot is None:
            break
        fields[slot.key] = _value(line, slot, bloc, labels)
    line.finish()
    return fields


def _value(line: PackWords, slot: Slot, bloc: Bloc, labels: Sequence[str]) -> Any:
    if not isinstance(slot.kind, str):
        return line.expect("bonus" if slot.key == "for" else slot.key, slot.kind)
    if slot.kind in ("number", "flag"):
        return slot.kind == "flag" or line.number("a number")
    if slot.is_list:
        return line.names(slot.kind, bloc, until=labels)
    return line.card(slot.kind, bloc) if slot.kind == "mission" else line.name(slot.kind, bloc)


def _move(do: str, words: Words, draft: RecordDraft) -> None:
    typed, table = words.rest(), draft.state
    if any(word.endswith("?") and word != UNSEEN for word in typed):
        raise Unreadable('a question has its "?" straight after the first word')
    line = PackWords(typed, draft)
    is_about_a_bloc = _BLOC in slots_of(do) and len(typed) == 1
    by = (None if is_about_a_bloc else line.accept_bloc()) or _obvious_bloc(table, do, line.peek())
    fields = _reward(line) if do == "claim" else {}
    slots = [slot for slot in slots_of(do, fields.get("reward")) if slot.key not in fields]
    fields |= read_slots(line, slots, by)
    draft.moves().append({"by": by, "do": do, **_understood(table, by, do, fields), **fields})


def _obvious_bloc(table: Table, do: str, first_word: str) -> Bloc:
    """One that has no influence is taken to have passed, unless that is what the line says."""
    if do != "pass" and (do, first_word) != ("bid", "0"):
        table = after_forced_bids(table)
    if do in ("advance", "garrison") and table.conquest:
        return table.conquest.bloc
    if do == "claim" and table.bonus:
        return table.bonus.bloc
    return next(bloc for bloc in BLOCS if bloc == table.pending().sides[0])


def _reward(line: PackWords) -> Json:
    word = line.expect("reward", _REWARDS)
    for kind, words in ("resource", RESOURCES), ("unit", PIECES):
        if word in words:
            return {"reward": kind, kind: word}
    return {"reward": word}


def _understood(table: Table, by: Bloc, do: str, fields: Json) -> Json:
    """The fields that go without saying."""
    if do == "draw" and "cards" not in fields:
        return {"cards": [None] * max(1, owed_cards(table, by) if by in table.powers else 0)}
    if do == "produce" and fields["unit"] in ARMY:
        return fields | {"to": fields["factory"]}
    if do == "engage" and "unit" not in fields:
        kinds = support_kinds(table, table.fight.target if table.fight else "")
        ready = [kind for kind in kinds if by in table.powers and table.powers[by].ready[kind]]
        if len(ready) > 1:
            raise Unreadable("say which is engaged: an SSN or an SSBN")
        return {"unit": (ready or kinds)[0]}
    return {}


def move_as_line(move: Any) -> str:
    fields = to_builtins(move)
    words = [move.by, move.do, fields.get("reward")]
    for slot in slots_of(move.do, fields.get("reward")):
        if (value := fields.get(slot.key)) is None and (slot.is_optional or slot.key not in fields):
            continue
        values = [] if slot.kind == "flag" else value if slot.is_list else [value]
        words += [slot.label, *(UNSEEN if each is None else str(each) for each in values)]
    return " ".join(filter(None, words))


def _completions(do: str) -> list[str]:
    fixed = (slot.kind for slot in slots_of(do) if not isinstance(slot.kind, str))
    return [*(_REWARDS if do == "claim" else ()), *(word for words in fixed for word in words)]


MOVE_VERBS = [
    Verb(usage, example, partial(_move, do), _completions(do))
    for do, (usage, (example, _)) in zip(_SLOTS, _MOVES.items(), strict=True)
]


def _ruling(words: Words, draft: RecordDraft) -> None:
    by = words.take("the bloc").upper() if words.peek().upper() in BLOCS else None
    text, colon, effects = " ".join(words.rest()).rpartition(":")
    if not colon or not text.strip():
        raise Unreadable("say what was agreed, then a colon, then its effects if it has any")
    move: Json = {"by": by or draft.state.queue[0], "do": "ruling", "text": text.strip()}
    for clause in filter(None, map(plain_words, re.split("[,;]", effects))):
        line = PackWords(clause, draft)
        _effect(line, move)
        line.finish()
    draft.moves().append(move)


def _effect(line: PackWords, move: Json) -> None:
    if bloc := line.accept_bloc():
        _effect_on_bloc(line, bloc, move)
    elif line.accept("cancel"):
        move["cancel"] = True
    elif track := line.accept_name(_TRACK_WORDS):
        move[_TRACKS[track]] = line.number("a number")
    else:
        place = line.name("area")
        if (change := line.accept_change()) is not None:
            line.accept("strength")
            _add(move.setdefault("strength", {}), place, change)
        elif line.accept("holds") and line:
            move.setdefault("areas", {})[place] = line.contents()
        else:
            raise Unreadable(f'say "{place} +1" for strength, or "{place} holds" and what it holds')


def _effect_on_bloc(line: PackWords, bloc: Bloc, move: Json) -> None:
    if (change := line.accept_change()) is None:
        if not line or line.peek().isdecimal() or line.accept(*STOCKS):
            raise Unreadable(f'give a change with its sign first, as in "{bloc} +1 oil"')
        key = line.expect("effect", [*_BELONGINGS])
        ruled = move.setdefault("blocs", {}).setdefault(bloc, {})
        ruled.setdefault(key, []).extend(line.names(_BELONGINGS[key], bloc))
    elif (stock := line.expect("resource or special unit", STOCKS)) == "score":
        _add(move.setdefault("blocs", {}).setdefault(bloc, {}), "defcon_score", change)
    else:
        section = "resources" if stock in RESOURCES else "special"
        _add(move.setdefault(section, {}).setdefault(bloc, {}), stock, change)


def _add(changes: dict[str, int], key: str, change: int) -> None:
    changes[key] = changes.get(key, 0) + change


def ruling_as_line(move: Ruling) -> str:
    return f"{move.by} ruling {move.text}: {', '.join(ruling_clauses(move))}".rstrip()


RULING_VERB = Verb(
    "ruling TEXT: EFFECT, ...",
    "ruling Ambush: cuba +1, aa -1 oil",
    _ruling,
    ["holds", "cancel", *_TRACKS, *_BELONGINGS, *STOCKS, *CONTENT_WORDS],
    is_prose=True,
)


_QUESTION_SLOTS = {
    "coup": [Slot("area", "area", "in").optional()],
    "battle": [Slot("from_", "area", "from").optional(), Slot("to", "area", "to").optional()],
}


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
