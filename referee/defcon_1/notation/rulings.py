"""A ruling's line: what was agreed, a colon, and its effects with commas between."""

import re

from referee.defcon_1.components import BLOCS, RESOURCES, Bloc
from referee.defcon_1.describe import ruling_clauses
from referee.defcon_1.moves import Ruling
from referee.defcon_1.notation.words import CONTENT_WORDS, STOCKS, PackWords
from referee.errors import Unreadable
from referee.notation.parser import plain_words
from referee.notation.phrase import Words
from referee.notation.verbs import Json, RecordDraft, Verb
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
