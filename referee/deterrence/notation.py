"""The lines in which a game of Deterrence is written down."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Literal

from msgspec.structs import replace

from referee.deterrence.components import CITIES, FIRST_PIECES, LETTERS, PIECES, RING, City, Piece
from referee.deterrence.record import (
    Build,
    DeterrenceMove,
    Launch,
    Reveal,
    Treaty,
    expand_space,
    read_piece,
)
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.state import Table
from referee.errors import Unreadable
from referee.notation.phrase import Words
from referee.notation.verbs import Apply, Grammar, Json, RecordDraft, Verb
from referee.record import SUPERPOWERS, AnyRecord
from referee.words import listed, title

_BUILD_PARTS = ("redrew", "drew", "placed", "spied", "counter", "marks")
_LETTERS = re.compile(r"(?i)[MAR$C?]+").fullmatch


def take_city(words: Words) -> City:
    return words.expect("city", CITIES)


def take_piece(words: Words) -> Piece:
    return read_piece(words.take("a piece"))


def _piece_or_unseen(typed: str) -> Piece | None:
    return None if typed == "?" else read_piece(typed)


def _pieces(words: Words, number: int) -> list[Piece | None]:
    """Each as a word of its own, or as letters run together."""
    if len(words.peek()) == number and _LETTERS(words.peek()):
        return [*map(_piece_or_unseen, words.take("a piece"))]
    return [_piece_or_unseen(words.take("a piece")) for _ in range(number)]


def _setup(words: Words, draft: RecordDraft) -> None:
    if draft.record.setup is None:
        raise Unreadable("this file starts from a position, so it has no set-up")
    while True:
        city = take_city(words)
        draft.put("setup", city, value=_pieces(words, 2))
        if not words:
            return


def _begin_position(draft: RecordDraft) -> None:
    if setup := draft.record.setup:
        if draft.record.moves or any(map(any, setup.values())):
            raise Unreadable("this file starts from a set-up; a position needs a new file")
        draft.remove("setup")
        draft.put("position", "cities", value={city: [] for city in CITIES})


def _position(words: Words, draft: RecordDraft) -> None:
    _begin_position(draft)
    while True:
        city, spaces = take_city(words), [expand_space(words.take("a piece"))]
        while words and not words.is_at(CITIES):
            spaces.append(expand_space(words.take("a piece")))
        draft.put("position", "cities", city, value=spaces)
        if not words:
            return


def _treaties(words: Words, draft: RecordDraft) -> None:
    _begin_position(draft)
    draft.put("position", "treaties", words.side(), value=[*map(read_piece, words.rest())])


def _turn(words: Words, draft: RecordDraft) -> None:
    _begin_position(draft)
    draft.put("position", "to_move", value=words.side())


def require_whole_board(record: AnyRecord) -> None:
    """A city that a position has yet to give would be judged as empty."""
    if record.position and not record.moves and (missing := _unentered(record)):
        raise Unreadable(f"first give the position of {listed(missing)}")


def _on_a_whole_board(apply: Apply, words: Words, draft: RecordDraft) -> None:
    require_whole_board(draft.record)
    apply(words, draft)


def _build(words: Words, draft: RecordDraft) -> None:
    city = take_city(words)
    side, viewer = RING.owner[city], draft.record.viewer
    # A side knows what it placed itself, and what it spied of the opponent's.
    seen = viewer and ("placed" if side == viewer else "spied")
    parts: Json = {}
    named, bare = set[str](), list[Piece | None]()
    while words:
        if "/" in words.peek():
            _read_part("marks", words, parts)
        elif _LETTERS(words.peek()):
            bare += map(_piece_or_unseen, words.take("a piece"))
        else:
            named.add(part := words.expect("word", _BUILD_PARTS))
            _read_part(part, words, parts)
    for part, value in _meaning_of(bare, seen, has_draw="drew" in parts).items():
        if parts.setdefault(part, value) != value:
            raise Unreadable(f'"{part}" is there twice')
    if not parts.keys() & {"drew", "marks", "placed", "spied"}:
        raise Unreadable('"drew" is missing')
    if "drew" in named and all(parts["drew"]) and seen and not parts.keys() & {seen, "marks"}:
        raise Unreadable(f'"{seen}" is missing')
    unknown = {"drew": [None] * DRAWN, "placed": None, "spied": None}
    draft.play(side, "build", city=city, **unknown | parts)


def _read_part(part: str, words: Words, parts: Json) -> None:
    if part == "redrew":
        parts.setdefault(part, []).append(take_piece(words))
    elif part in parts:
        raise Unreadable(f'"{part}" is there twice')
    elif part == "counter":
        parts["counter_espionage"] = True
    elif part == "drew":
        parts[part] = _pieces(words, DRAWN)
    elif part == "marks":
        parts[part] = [*dict.fromkeys(map(read_piece, words.take("a mark").split("/")))]
    else:
        parts[part] = _piece_or_unseen(words.take("a piece"))


def _meaning_of(letters: list[Piece | None], seen: str | None, *, has_draw: bool) -> Json:
    """Letters without a word are the draw, then what was seen, or what was placed and spied."""
    if not letters:
        return {}
    parts: Json = {}
    if not has_draw:
        if len(letters) < DRAWN:
            raise Unreadable("a draw has three pieces; write ? for one that is forgotten")
        parts["drew"], letters = letters[:DRAWN], letters[DRAWN:]
    match letters:
        case [placed, spied]:
            return parts | {"placed": placed, "spied": spied}
        case [piece] if seen:
            return parts | {seen: piece}
        case [_]:
            raise Unreadable(
                'was that piece placed or spied? Give both, or first say whose log it is: "as ussr"'
            )
        case []:
            return parts
    raise Unreadable("after the draw come at most two pieces: the one placed and the one spied")


def _treaty(words: Words, draft: RecordDraft) -> None:
    city = take_city(words)
    space = words.number("the line's number")
    draft.play(RING.owner[city], "treaty", city=city, space=space, piece=take_piece(words))


def launch(do: str, words: Words, draft: RecordDraft) -> None:
    words.accept("from")
    city = take_city(words)
    parts: Json = {}
    while words:
        if words.accept("at") or words.is_at(CITIES):
            parts["target"] = take_city(words)
        else:
            words.accept("with")
            parts["missiles"] = words.number("the number of missiles")
            words.accept("missile")
    draft.play(RING.owner[city], do, source=city, **parts)


def _detente(words: Words, draft: RecordDraft) -> None:
    table: Table = draft.state
    draft.play(words.side(table.phase.declarers), "detente")


def _concede(words: Words, draft: RecordDraft) -> None:
    table: Table = draft.state
    hit = table.phase.retaliator
    draft.play(words.side([hit] if hit else SUPERPOWERS), "concede")


def _reveal(words: Words, draft: RecordDraft) -> None:
    city = take_city(words)
    parts: Json = {}
    while not (has_counts := words.accept("has")) and (words or not parts):
        typed = words.take("a piece")
        for shown in typed if _LETTERS(typed.replace("-", "?")) else [typed]:
            piece = "empty" if shown == "-" else _piece_or_unseen(shown)
            parts.setdefault("pieces", []).append(piece)
    while has_counts and (words or "counts" not in parts):
        number, piece = words.number("a number"), take_piece(words)
        if parts.setdefault("counts", {}).setdefault(piece, number) != number:
            raise Unreadable(f"there are two numbers for {piece}")
    draft.play(RING.owner[city], "reveal", city=city, **parts)


def _spell(pieces: Iterable[Literal[Piece, "empty"] | None]) -> str:
    """As in "$$M", with ? for a piece that was not seen and - for a gap."""
    return "".join("-" if p == "empty" else LETTERS[p] if p else "?" for p in pieces)


def _line_of(move: DeterrenceMove, viewer: str | None) -> str:
    match move:
        case Build():
            return _line_of_build(move, viewer)
        case Treaty():
            return f"treaty {move.city} {move.space} {LETTERS[move.piece]}"
        case Launch():
            missiles = "" if move.missiles is None else f" with {move.missiles}"
            return f"{move.do} {move.source}{missiles}" + f" at {move.target}" * bool(move.target)
        case Reveal():
            counts = "".join(f" {n} {LETTERS[piece]}" for piece, n in (move.counts or {}).items())
            shown = " ".join(["reveal", move.city, *_spell(move.pieces or ())])
            return shown + f" has{counts}" * bool(counts)
    return f"{move.do} {move.by}"


def _line_of_build(move: Build, viewer: str | None) -> str:
    chosen = [move.placed, move.spied]
    if viewer and chosen[move.by == viewer] is None:
        del chosen[move.by == viewer]
    words = ["build", move.city, *(f"redrew {LETTERS[kind]}" for kind in move.redrew)]
    words += [_spell(move.drew), *_spell(chosen), *["counter"] * move.counter_espionage]
    return " ".join([*words, "marks", "/".join(_spell(move.marks))] if move.marks else words)


def _unentered(record: AnyRecord) -> list[str]:
    if record.position:
        return [title(city) for city, spaces in record.position.cities.items() if not spaces]
    return [
        title(city)
        for city, (first, second) in (record.setup or {}).items()
        if not (first or city in FIRST_PIECES) or (RING.owner[city] == record.viewer and not second)
    ]


def _omission(move: DeterrenceMove, viewer: str | None) -> str | None:
    if not (viewer and isinstance(move, Build)) or (move.drew[0] and len({*move.drew}) == 1):
        return None
    if move.by == viewer:
        return None if move.placed else "which piece you placed, which every question needs"
    return None if move.spied or move.marks else "what your spy saw"


TREATY = Verb("treaty CITY LINE PIECE", "t oms 2 A", _treaty, (*CITIES, *PIECES), "t")
_MOVES = (
    Verb(
        "build CITY [redrew P] [drew] PPP [placed] P [spied] P [counter] [marks P/P]",
        "b mos $$M M",
        _build,
        (*CITIES, *_BUILD_PARTS, *PIECES),
        "b",
    ),
    TREATY,
    Verb("attack CITY [with N] [at CITY]", "a oms 3 oma", partial(launch, "attack"), CITIES, "a"),
    Verb("retaliate CITY [with N] [at CITY]", "ret oma", partial(launch, "retaliate"), CITIES),
    Verb("concede", "concede", _concede),
    Verb("detente [SIDE]", "detente usa", _detente, SUPERPOWERS),
    Verb("reveal CITY [PIECE...] [has N PIECE]", "rev oma M ? - $", _reveal, (*CITIES, *PIECES)),
)
_VERBS = (
    Verb("setup CITY PIECE PIECE ...", "s oms MA oma M?", _setup, (*CITIES, *PIECES), "s"),
    *(replace(verb, apply=partial(_on_a_whole_board, verb.apply)) for verb in _MOVES),
    Verb("position CITY SPACE... ...", "pos oma M M/A - ?", _position, (*CITIES, *PIECES)),
    Verb("treaties SIDE PIECE...", "treaties usa A M", _treaties, SUPERPOWERS),
    Verb("turn SIDE", "turn usa", _turn, SUPERPOWERS),
)
_BLANK = {"setup": {city: [None, None] for city in CITIES}, "moves": []}
GRAMMAR = Grammar(_BLANK, _VERBS, _line_of, _unentered, _omission)
