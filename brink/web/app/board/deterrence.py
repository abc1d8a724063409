"""Tapping in a position of Deterrence."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import Any, cast

from brink.games.deterrence.picture import piece_icon
from brink.games.ring.overlay import Overlay
from brink.web.app.board.sketch import Key, Place, Sketch, Sketcher, Words, put, removal
from brink.web.app.taps import Tap
from referee.deterrence.components import (
    CITIES,
    FIRST_PIECES,
    PIECES,
    RING,
    SPACES,
    WEAPONS,
    Piece,
    letters,
    one_of,
)
from referee.deterrence.phase import ANY_PHASE
from referee.deterrence.record import read_piece
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.state import Space, Table, marks_of
from referee.record import SUPERPOWERS, AnyRecord, Superpower
from referee.words import listed, side_name, title

DREW = "drew"
_PIECES = [[piece] for piece in PIECES]
_MARKS: list[Collection[Piece]] = [*_PIECES, *combinations(PIECES, 2), PIECES]
_MOST_TREATIES = 4
_FIRST_LINES = 2


class DeterrenceSketcher(Sketcher[Table]):
    game = "deterrence"
    options = ("max_treaties",)
    stages = (("strike", "batteries", "defend", "detente"), ("move",))
    blank = {city: (letters([piece]),) for city, piece in FIRST_PIECES.items()}

    def places(self, sketch: Sketch) -> Sequence[Place]:
        space = "[data-space='{}']"
        cities = (Place(c, title(c), SPACES, "line", f"[data-city={c}]", space) for c in CITIES)
        treaties = (
            Place(
                f"{s}-treaties", f"{side_name(s)} treaties", _MOST_TREATIES, on=f"[data-side={s}]"
            )
            for s in SUPERPOWERS
        )
        return [*cities, *treaties, Place(DREW, "My draw", DRAWN, "piece")]

    def keys(self, sketch: Sketch, place: Place, number: int) -> Sequence[Key]:
        words, is_city = sketch[place.name], place.name in CITIES
        offered: Sequence[Collection[Piece]] = _PIECES
        if is_city and place.name not in RING.of[sketch.side]:
            offered = _MARKS
        elif not is_city and place.name != DREW:
            offered = [[piece] for piece in PIECES if piece in WEAPONS]
        taps = [Tap(letters(it), one_of(it), piece_icon(it), look="picture") for it in offered]
        if is_city:
            taps.append(Tap("-", "Gap", look="quiet"))
        keys = [Key(tap, put(words, number, tap.key), number + 1) for tap in taps]
        return [*keys, *removal(words, number)]

    def position(self, sketch: Sketch) -> dict[str, Any]:
        return {
            "cities": {city: " ".join(sketch[city]) for city in CITIES},
            "treaties": {s: list(map(read_piece, sketch[f"{s}-treaties"])) for s in SUPERPOWERS},
        }

    def words_of(self, state: Table, side: Superpower) -> Mapping[str, Words]:
        words = {f"{s}-treaties": _spelt(pieces) for s, pieces in state.treaties.items()}
        return words | {city: _spelt(spaces) for city, spaces in state.cities.items()}

    def laid_out(self, record: AnyRecord) -> Table:
        table, position = Table({}, record.options, None), record.position
        for city, spaces in position.cities.items():
            marked = (it if isinstance(it, str) else table.unseen(frozenset(it)) for it in spaces)
            table.cities[city] = cast(list[Space], list(marked)[:SPACES])
        table.treaties |= position.treaties
        table.phase, table.has_history = ANY_PHASE, False
        return table

    def doubts(self, sketch: Sketch) -> list[str]:
        if short := [title(city) for city in CITIES if len(sketch[city]) < _FIRST_LINES]:
            return [f"Every city starts with two pieces, but some are missing in {listed(short)}."]
        doubts, placed = [], {}
        for side in SUPERPOWERS:
            words = [word for city in RING.of[side] for word in sketch[city]]
            gaps, treaties = words.count("-"), len(sketch[f"{side}-treaties"])
            placed[side] = len(words) - gaps + treaties
            if gaps > treaties:
                doubts.append(f"The {side_name(side)} has more gaps than treaties.")
        if placed["ussr"] - placed["usa"] not in (0, 1):
            doubts.append(
                f"The USSR has placed {placed['ussr']} pieces and the USA {placed['usa']}, "
                "but they build in turn, the USSR first."
            )
        return doubts

    def surplus(self, state: Table) -> Overlay:
        too_many = [piece for piece, left in state.unplaced().items() if left < 0]
        return Overlay(
            spaces=[
                (city, number)
                for city, spaces in state.cities.items()
                for number, space in enumerate(spaces, 1)
                if space in too_many
            ]
        )


def _spelt(spaces: Sequence[Space]) -> Words:
    return tuple(letters(marks_of(space)) or "-" for space in spaces)
