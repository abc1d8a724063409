"""The lines that `brink record` and `brink play` understand in Deterrence."""

from functools import partial

from brink.recording.notation import Draft, Json, Notation, Playing, Verb, bare
from referee.deterrence.actions import Place
from referee.deterrence.components import CITIES, PIECES, RING, City, Piece
from referee.deterrence.record import read_piece
from referee.deterrence.state import Table
from referee.errors import Unreadable
from referee.reading.phrase import Words
from referee.record import SUPERPOWERS, Action

_BUILD_PARTS = ("redrew", "drew", "placed", "spied", "counter")


def _city(words: Words) -> City:
    return words.expect("city", CITIES)


def _piece(words: Words) -> Piece:
    return read_piece(words.take("a piece"))


def _piece_or_unseen(typed: str) -> Piece | None:
    return None if typed == "?" else read_piece(typed)


def _setup(words: Words, draft: Draft) -> None:
    if draft.record.setup is None:
        raise Unreadable("this file starts from a position, so it has no set-up")
    while True:
        city = _city(words)
        pieces = [_piece_or_unseen(words.take(f"the {nth} piece")) for nth in ("first", "second")]
        draft.put("setup", city, value=pieces)
        if not words:
            return


def _build(words: Words, draft: Draft) -> None:
    city = _city(words)
    parts: Json = {}
    while words:
        part = words.expect("word", _BUILD_PARTS)
        if part == "redrew":
            parts.setdefault(part, []).append(_piece(words))
        elif part in parts:
            raise Unreadable(f'"{part}" is there twice')
        elif part == "counter":
            parts["counter_espionage"] = True
        elif part == "drew":
            parts[part] = [_piece(words) for _ in range(3)]
        else:
            parts[part] = _piece_or_unseen(words.take("a piece"))
    side, viewer = RING.owner[city], draft.record.viewer
    # A side knows what it placed itself, and what it spied of the opponent's.
    seen = "placed" if side == viewer else "spied"
    for needed in ("drew", seen) if viewer else ("drew",):
        if needed not in parts:
            raise Unreadable(f'"{needed}" is missing')
    draft.play(side, "build", city=city, **{"drew": None, "placed": None, "spied": None} | parts)


def _treaty(words: Words, draft: Draft) -> None:
    city = _city(words)
    space = words.number("the line's number")
    draft.play(RING.owner[city], "treaty", city=city, space=space, piece=_piece(words))


def _launch(do: str, words: Words, draft: Draft) -> None:
    city = _city(words)
    parts: Json = {}
    while words:
        if words.accept("at"):
            parts["target"] = _city(words)
        else:
            words.accept("with")
            parts["missiles"] = words.number("the number of missiles")
            words.accept("missile")
    draft.play(RING.owner[city], do, source=city, **parts)


def _detente(words: Words, draft: Draft) -> None:
    table: Table = draft.state
    draft.play(words.side(table.phase.declarers), "detente")


def _concede(words: Words, draft: Draft) -> None:
    table: Table = draft.state
    hit = table.phase.retaliator
    draft.play(words.side([hit] if hit else SUPERPOWERS), "concede")


def _reveal(words: Words, draft: Draft) -> None:
    city = _city(words)
    if words.accept("has"):
        counts: Json = {}
        while words or not counts:
            number, piece = words.number("a number"), _piece(words)
            if counts.setdefault(piece, number) != number:
                raise Unreadable(f"there are two numbers for {piece}")
        draft.play(RING.owner[city], "reveal", city=city, counts=counts)
    else:
        typed = [words.take("a piece"), *words.rest()]
        pieces = ["empty" if word == "-" else _piece_or_unseen(word) for word in typed]
        draft.play(RING.owner[city], "reveal", city=city, pieces=pieces)


def _place(words: Words, draft: Draft) -> None:
    piece, city = _piece(words), _city(words)
    shown = {"counter_espionage": True, "spied": _piece(words)} if words.accept("show") else {}
    draft.play(RING.owner[city], "build", placed=piece, city=city, **shown)


def _tip_for(action: Action) -> str | None:
    if isinstance(action, Place) and action.counter_espionage:
        return "To spend a counter-espionage token, type: place PIECE CITY show PIECE"
    return None


_TREATY = Verb("treaty CITY LINE PIECE", "treaty omsk 2 A", _treaty, (*CITIES, *PIECES))
_VERBS = (
    Verb("setup CITY PIECE PIECE ...", "setup omsk M A omaha M ?", _setup, (*CITIES, *PIECES)),
    Verb(
        "build CITY [redrew P] drew P P P [placed P] [spied P] [counter]",
        "build omsk drew M A R placed M spied A",
        _build,
        (*CITIES, *_BUILD_PARTS, *PIECES),
    ),
    _TREATY,
    Verb(
        "attack CITY [with N] [at CITY]",
        "attack omsk with 3 at omaha",
        partial(_launch, "attack"),
        CITIES,
    ),
    Verb(
        "retaliate CITY [with N] [at CITY]",
        "retaliate omaha",
        partial(_launch, "retaliate"),
        CITIES,
    ),
    Verb("concede", "concede", _concede),
    Verb("detente [SIDE]", "detente usa", _detente, SUPERPOWERS),
    Verb(
        "reveal CITY PIECE... | CITY has N PIECE",
        "reveal omaha M ? - $",
        _reveal,
        (*CITIES, *PIECES),
    ),
)

_PLAYING = Playing(
    goal=(
        "Win by an attack that gets through and draws no retaliation that does, or by having more "
        "money at a Détente. An attack takes four pieces in each of your cities, and as many "
        "treaties as the opponent has. The city that fires needs missiles, ranges to aim them, and "
        "a command unless it is a Command Centre. Declaring Détente takes six pieces in each city."
    ),
    verbs=(
        bare("draw"),
        Verb(
            "place PIECE CITY [show PIECE]",
            "place M omsk show A",
            _place,
            (*PIECES, *CITIES, "show"),
        ),
        bare("redraw"),
        _TREATY,
        Verb("attack CITY", "attack omsk", partial(_launch, "attack"), CITIES),
        bare("detente"),
        bare("pass"),
        Verb("retaliate CITY", "retaliate omsk", partial(_launch, "retaliate"), CITIES),
        bare("concede"),
    ),
    tip_for=_tip_for,
)

NOTATION = Notation(
    blank={"setup": {city: [None, None] for city in CITIES}, "moves": []},
    greeting=(
        'First give each city its two pieces, as in "setup omsk M A", with ? for one not seen.'
    ),
    verbs=_VERBS,
    questions=("strike", "batteries", "defend", "deduce", "detente", "retaliate"),
    playing=_PLAYING,
)
