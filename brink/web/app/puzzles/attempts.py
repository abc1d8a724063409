"""An answer that is put together by taps. Its parts add up to what one would type."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from brink.games.ring.overlay import NOTHING, Arrow, Overlay
from brink.web.app.play import deterrence, deterrence_2x62
from brink.web.app.taps import SURE, Tap, city_tap
from referee.deterrence.actions import Place
from referee.deterrence.components import PIECES, RING
from referee.deterrence_2x62.legal import legal_moves
from referee.deterrence_2x62.rules.moves import carry_out
from referee.errors import Unreadable
from referee.reading.spelling import quoted
from solver.deterrence.puzzles.batteries import FewestBatteries
from solver.deterrence.puzzles.build import OneBuild
from solver.deterrence.puzzles.strike import OneStrike
from solver.deterrence.questions.strike import first_strikes
from solver.deterrence_2x62.puzzles.kinds import TurnRiddle
from solver.puzzles.kind import Riddle

Option = TypeVar("Option")


class Attempt(Struct, frozen=True):
    """`ways` lead to a further part. With none left, the answer is complete."""

    advice: str
    state: Any
    ways: Sequence[tuple[Sequence[Tap], str]]
    text: str
    overlay: Overlay = NOTHING


def attempt_at(riddle: Riddle[Any], parts: Sequence[str]) -> Attempt:
    match riddle:
        case OneStrike():
            return _strike(riddle, parts)
        case OneBuild():
            return _build(riddle, parts)
        case FewestBatteries():
            return _batteries(riddle, parts)
    assert isinstance(riddle, TurnRiddle)
    return _turn(riddle, parts)


def _strike(riddle: OneStrike, parts: Sequence[str]) -> Attempt:
    view = riddle.view
    ways = [([city_tap(city)], city) for city in RING.of[view.side] if not parts]
    arrows = [Arrow(it.source, it.target) for it in first_strikes(view) if it.source in parts]
    text = " ".join(parts)
    return Attempt("Tap the city that fires.", view.table, ways, text, Overlay(arrows=arrows))


def _build(riddle: OneBuild, parts: Sequence[str]) -> Attempt:
    table = riddle.view.table.copy()
    cities, pieces = table.roomy_cities(riddle.view.side), filter(riddle.drew.__contains__, PIECES)
    places = {f"{piece} {city}": Place(piece, city) for piece in pieces for city in cities}
    for part in parts[:1]:
        place = _open(places, part)
        table.put(place.city, place.placed)
    ways = [(deterrence.taps_for(place), part) for part, place in places.items() if not parts]
    return Attempt("", table, ways, " ".join(parts))


def _batteries(riddle: FewestBatteries, parts: Sequence[str]) -> Attempt:
    table, side = riddle.view.table.copy(), riddle.view.side
    for part in parts:
        table.put(_open({city: city for city in table.roomy_cities(side)}, part), "antimissile")
    ways = [([city_tap(city)], city) for city in table.roomy_cities(side)]
    text = ", ".join(f"{city} {number}" for city, number in Counter(parts).items())
    overlay = Overlay(arrows=[Arrow(riddle.source, riddle.target)])
    return Attempt("Tap a city for each antimissile.", table, ways, text, overlay)


def _turn(riddle: TurnRiddle, parts: Sequence[str]) -> Attempt:
    table = riddle.table.copy()

    def open_moves() -> dict[str, Any]:
        return {str(move): move for move in legal_moves(table) if move.by == riddle.side}

    for part in parts:
        carry_out(table, _open(open_moves(), part))
    ways = [
        ([tap for tap in deterrence_2x62.taps_for(move) if tap.key != SURE], part)
        for part, move in open_moves().items()
    ]
    return Attempt("Play the whole turn.", table, ways, ", then ".join(parts))


def _open(options: Mapping[str, Option], part: str) -> Option:
    if part not in options:
        raise Unreadable(f"{quoted(part)} is not open in this puzzle")
    return options[part]
