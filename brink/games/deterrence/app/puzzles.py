"""The taps that answer each kind of puzzle. Their parts add up to what one would type."""

from collections import Counter
from collections.abc import Sequence

from brink.games.app import Attempt, not_open
from brink.games.deterrence.app.play import taps_for
from brink.games.drawing.overlay import Arrow, Overlay
from brink.games.ring.taps import city_tap
from referee.deterrence.actions import Place
from referee.deterrence.components import PIECES, RING
from solver.deterrence.puzzles.batteries import FewestBatteries
from solver.deterrence.puzzles.build import OneBuild
from solver.deterrence.puzzles.strike import OneStrike
from solver.deterrence.questions.strike import first_strikes


def strike(posed: OneStrike, parts: Sequence[str]) -> Attempt:
    view = posed.view
    ways = [([city_tap(city)], city) for city in RING.of[view.side] if not parts]
    arrows = [Arrow(it.source, it.target) for it in first_strikes(view) if it.source in parts]
    text = " ".join(parts)
    return Attempt("Tap the city that fires.", view.table, ways, text, Overlay(arrows=arrows))


def build(posed: OneBuild, parts: Sequence[str]) -> Attempt:
    table = posed.view.table.copy()
    cities, pieces = table.roomy_cities(posed.view.side), filter(posed.drew.__contains__, PIECES)
    places = {f"{piece} {city}": Place(piece, city) for piece in pieces for city in cities}
    for part in parts[:1]:
        if not (place := places.get(part)):
            raise not_open(part)
        table.put(place.city, place.placed)
    ways = [(taps_for(place), part) for part, place in places.items() if not parts]
    return Attempt("", table, ways, " ".join(parts))


def batteries(posed: FewestBatteries, parts: Sequence[str]) -> Attempt:
    table, side = posed.view.table.copy(), posed.view.side
    for part in parts:
        if part not in table.roomy_cities(side):
            raise not_open(part)
        table.put(part, "antimissile")
    ways = [([city_tap(city)], city) for city in table.roomy_cities(side)]
    text = ", ".join(f"{city} {number}" for city, number in Counter(parts).items())
    overlay = Overlay(arrows=[Arrow(posed.source, posed.target)])
    return Attempt("Tap a city for each antimissile.", table, ways, text, overlay)
