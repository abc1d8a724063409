"""The lines that say how a game starts: from the set-up, or from a position."""

from functools import partial
from typing import get_args

from referee.defcon_1.components import BLOCS, SPECIALS, Bloc, Phase
from referee.defcon_1.notation.words import CONTENT_WORDS, STOCKS, PackWords
from referee.defcon_1.packs.loading import SHIPPED
from referee.defcon_1.record import MAJORS, Mode, Options, variant_of
from referee.errors import Unreadable
from referee.notation.phrase import Words
from referee.notation.verbs import Json, RecordDraft, Verb

_DEALT = {"missions": "mission", "objectives": "objective", "discarded": "mission"}
_LISTS = _DEALT | {"completed": "mission", "technologies": "technology", "started": "technology"}
_HOLDINGS = (*_LISTS, *STOCKS, "spent", "missiles")


def _start(draft: RecordDraft) -> Json:
    """With its blocs as an object, even if the file lists them."""
    start: Json = draft.at("setup" if draft.record.setup else "position")
    if isinstance(blocs := start[key := draft.key(start, "blocs")], list):
        start[key] = {bloc: {} for bloc in blocs}
    return start


def _holdings(draft: RecordDraft, bloc: Bloc) -> Json:
    start = _start(draft)
    blocs = start[draft.key(start, "blocs")]
    held: Json | None = blocs.get(draft.key(blocs, bloc))
    if held is None:
        raise Unreadable(f'{bloc} is not played; "blocs" says who is')
    return held


def _begin_position(draft: RecordDraft) -> None:
    """The blocs stay, with their cards."""
    if not draft.record.setup:
        return
    if draft.record.moves:
        raise Unreadable('this game began at the set-up; change its table with a "ruling"')
    draft.put("position", value={"phase": "research", **_start(draft)})
    draft.remove("setup")


def _pack(words: Words, draft: RecordDraft) -> None:
    draft.put("pack", value=" ".join([words.take("the pack"), *words.rest()]).strip("\"'"))


def _bloc_list(words: Words) -> list[Bloc]:
    blocs = [words.expect("bloc", BLOCS)]
    while words and words.peek().lower() != "vs":
        blocs.append(words.expect("bloc", BLOCS))
    return blocs


def _seat(draft: RecordDraft, blocs: list[Bloc]) -> None:
    start = _start(draft)
    old = start[key := draft.key(start, "blocs")]
    start[key] = {bloc: old.get(draft.key(old, bloc), {}) for bloc in blocs}


def _mode(words: Words, draft: RecordDraft) -> None:
    mode, teams = words.expect("mode", get_args(Mode)), list[list[Bloc]]()
    while words and (mode == "custom" or not teams):
        teams.append(_bloc_list(words))
        words.accept("vs")
    options = draft.at("options")
    options.pop(draft.key(options, "teams"), None)
    draft.put("options", "mode", value=mode)
    if mode == "custom":
        draft.put("options", "teams", value=teams)
    blocs = [bloc for team in teams for bloc in team]
    if mode == "circle-of-death":
        blocs = blocs or [*MAJORS]
    elif mode != "custom":
        blocs = blocs or variant_of(Options(mode)).blocs
    if blocs:
        _seat(draft, blocs)


def _position(words: Words, draft: RecordDraft) -> None:
    _begin_position(draft)
    draft.put("position", "phase", value=words.expect("phase", get_args(Phase)))
    if bloc := words.accept(*BLOCS):
        draft.put("position", "to_move", value=bloc)
    if words.accept("from setup", "setup"):
        draft.put("position", "from_setup", value=True)


def _place(words: Words, draft: RecordDraft) -> None:
    _begin_position(draft)
    line = PackWords(words.rest(), draft)
    while True:
        place = line.name("area")
        draft.put("position", "areas", place, value=line.contents())
        if not line:
            return


def _has(words: Words, draft: RecordDraft) -> None:
    line = PackWords(words.rest(), draft)
    bloc = line.expect("bloc", BLOCS)
    facts = _facts(line, bloc)
    held = _holdings(draft, bloc)
    if facts.keys() - _DEALT:
        _begin_position(draft)
    for word, value in facts.items():
        key = draft.key(held, word)
        held[key] = held.get(key, {}) | value if isinstance(value, dict) else value


def _facts(line: PackWords, bloc: Bloc) -> Json:
    facts: Json = {}
    while line or not facts:
        count = line.accept_number()
        word = line.expect("holding", _HOLDINGS)
        if word in _LISTS and count is None:
            facts[word] = _names(line, _LISTS[word], bloc)
            continue
        if word in _LISTS:
            raise Unreadable(f'name the {word}, with "?" for each that is unseen')
        section = "spent" if word == "spent" else "special"
        word = line.expect("special unit", SPECIALS) if word == "spent" else word
        count = line.number(f"how much {word}") if count is None else count
        if word in SPECIALS:
            facts.setdefault(section, {})[word] = count
        else:
            facts[{"score": "defcon_score", "missiles": "ssbn_missiles"}.get(word, word)] = count
    return facts


def _names(line: PackWords, kind: str, bloc: Bloc) -> list[str | None]:
    """Up to the next list, or the next count."""
    return line.names(kind, bloc, until=[*_LISTS, *map(str, range(100))])


def _numbers(keys: tuple[str, ...], words: Words, draft: RecordDraft) -> None:
    _begin_position(draft)
    draft.put("position", keys[0], value=words.number("a number"))
    for key in keys[1:]:
        draft.put("position", key, value=words.number("a number") if words else 1)


def _initiative(words: Words, draft: RecordDraft) -> None:
    _begin_position(draft)
    draft.put("position", "initiative", value=_bloc_list(words))


START_VERBS = (
    Verb("pack FILE", "pack mine.pack.json", _pack, SHIPPED, is_prose=True),
    Verb("blocs BLOCS", "blocs aa wp", lambda w, draft: _seat(draft, _bloc_list(w)), BLOCS),
    Verb("mode MODE [BLOCS]", "mode confrontation aa wp", _mode, [*get_args(Mode), *BLOCS]),
    Verb("has BLOC HOLDINGS", "wp has 2 oil missions M4 ?", _has, [*BLOCS, *_HOLDINGS]),
    Verb(
        "position PHASE [BLOC] [from setup]",
        "position ground wp",
        _position,
        [*get_args(Phase), *BLOCS],
    ),
    Verb("place PLACE CONTENTS ...", "place cuba wp armored", _place, CONTENT_WORDS),
    Verb("defcon LEVEL [SPACE]", "defcon 3", partial(_numbers, ("defcon", "defcon_space"))),
    Verb("space-race BOXES", "space-race 2", partial(_numbers, ("space_race",))),
    Verb("turn N", "turn 4", partial(_numbers, ("turn",))),
    Verb("initiative BLOCS", "initiative wp aa", _initiative, BLOCS),
)
