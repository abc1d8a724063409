"""The taps that answer each kind of Deterrence puzzle."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from markupsafe import Markup, escape

from brink.games.app import Attempt, PuzzleControls, not_open
from brink.games.deterrence.picture import piece_icon
from brink.games.deterrence.playing import taps_for
from brink.games.drawing.picture import Arrow, Overlay
from brink.games.ring.app import city_tap
from brink.games.taps import Way
from referee.deterrence.components import PIECES, RING
from referee.deterrence.play import Place
from referee.deterrence.record import read_piece
from referee.record import OPPONENT, Superpower
from referee.words import title
from solver.deterrence.puzzles.kinds import FewestBatteries, OneBuild, OneStrike
from solver.deterrence.questions.strike import first_strikes

_DRAW = re.compile(r"(?m)^ *[MAR$C] [MAR$C] [MAR$C](?= )")


def drawn(text: str) -> Markup:
    """With the pieces of each draw that begins a line."""

    def icons(draw: re.Match[str]) -> str:
        return "".join(piece_icon(read_piece(letter)) for letter in draw[0].split())

    return Markup(_DRAW.sub(icons, escape(text)))


def strike(posed: OneStrike, parts: Sequence[str]) -> Attempt:
    view, cities = posed.view, RING.of[posed.view.side]
    if parts and parts[0] not in cities:
        raise not_open(parts[0])
    ways = [([city_tap(city)], city) for city in cities if not parts]
    arrows = [Arrow(it.source, it.target) for it in first_strikes(view) if it.source in parts]
    advice, overlay = "Tap the city that fires", Overlay(arrows=arrows)
    lacks = "" if parts else "No city is chosen yet."
    return Attempt(advice, view.table, ways, " ".join(parts), overlay, lacks, _theirs(view.side))


def build(posed: OneBuild, parts: Sequence[str]) -> Attempt:
    table = posed.view.table.copy()
    cities, pieces = table.roomy_cities(posed.view.side), filter(posed.drew.__contains__, PIECES)
    places = {f"{piece} {city}": Place(piece, city) for piece in pieces for city in cities}
    for part in parts[:1]:
        if not (place := places.get(part)):
            raise not_open(part)
        table.put(place.city, place.placed)
    ways = [(taps_for(place), part) for part, place in places.items() if not parts]
    lacks = "" if parts else "No piece is placed yet."
    return Attempt("Tap the piece to keep", table, ways, " ".join(parts), lacks=lacks)


def batteries(posed: FewestBatteries, parts: Sequence[str]) -> Attempt:
    table, side = posed.view.table.copy(), posed.view.side
    for part in parts:
        if part not in table.roomy_cities(side):
            raise not_open(part)
        table.put(part, "antimissile")
    ways = [([city_tap(city)], city) for city in table.roomy_cities(side)]
    text = ", ".join(f"{city} {number}" for city, number in Counter(parts).items())
    advice = f"{len(parts)} added" if parts else "Tap a city for each one"
    overlay = Overlay(arrows=[Arrow(posed.source, posed.target)])
    lacks = "" if parts else "No antimissile is added yet."
    return Attempt(advice, table, ways, text, overlay, lacks, _theirs(side))


def _theirs(side: Superpower) -> list[Way]:
    cities = RING.of[OPPONENT[side]]
    return [([city_tap(city)], f"{title(city)} is not a city of yours.") for city in cities]


PUZZLES: Mapping[str, PuzzleControls] = {
    "strike": strike,
    "bag": strike,
    "build": build,
    "batteries": batteries,
}
