"""The taps that make each step of Deterrence, in a game or in a puzzle."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from brink.games.app import Attempt, not_open
from brink.games.deterrence.picture import piece_icon
from brink.games.drawing.picture import Arrow, Overlay
from brink.games.ring.app import city_tap
from brink.games.taps import Tap, confirmed
from referee.deterrence.components import PIECES, RING, Piece
from referee.deterrence.play import (
    Attack,
    Concede,
    Detente,
    Draw,
    Pass,
    Place,
    Redraw,
    Retaliate,
    Treaty,
)
from referee.deterrence.record import read_piece
from referee.deterrence.state import AFTER_BUILD, Table
from referee.play import PartialMove
from referee.record import Action, Superpower
from referee.words import side_name, title
from solver.deterrence.puzzles.kinds import FewestBatteries, OneBuild, OneStrike
from solver.deterrence.questions.strike import first_strikes


def task(table: Table, side: Superpower, begun: PartialMove) -> str:
    if begun:
        return "Keep one of " + _drawn(begun)
    if table.phase.retaliator:
        return f"{side_name(side)}: you are hit. Tap a lit city to retaliate"
    has_built = side == "usa" and table.phase is AFTER_BUILD["usa"]
    return f"{side_name(side)}: {'declare, or end the turn' if has_built else 'your turn'}"


def seen(begun: PartialMove) -> str:
    return "drew " + _drawn(begun)


def _drawn(begun: PartialMove) -> Markup:
    return Markup().join(piece_icon(read_piece(piece)) for piece in begun["drew"])


def taps_for(action: Action) -> list[Tap]:
    match action:
        case Place(spied=None):
            return [_piece(action.placed, "Tap the city that gets it."), city_tap(action.city)]
        case Place(spied=shown) if shown:
            return [
                Tap("counter", "Counter-spy", then="Which do you keep?", look="quiet"),
                _piece(action.placed, "Which is the spy shown?"),
                _piece(shown, f"Tap the city that gets the {action.placed}."),
                city_tap(action.city),
            ]
        case Treaty(city, space, piece):
            on = f"[data-city={city}] [data-space='{space}']"
            return [
                Tap("treaty", "Make a treaty", then="Which piece do you give up?"),
                Tap(f"{city}-{space}", f"{title(city)} {space}", piece_icon(piece), on),
            ]
        case Attack(source):
            attack = Tap("attack", "Attack", then="Tap the city that fires.", look="grave")
            return confirmed(action, attack, city_tap(source))
        case Retaliate(source):
            return [city_tap(source, f"Retaliate from {title(source)}")]
        case Detente():
            return confirmed(action, Tap("detente", "Détente", look="grave"))
        case Concede():
            return confirmed(action, Tap("concede", "Concede", look="quiet"))
    labels = {Draw(): "Draw three pieces", Redraw(): "Draw again", Pass(): "End the turn"}
    return [Tap(action.do, labels[action], look="plain" if action == Redraw() else "main")]


def _piece(piece: Piece, then: str) -> Tap:
    return Tap(piece, title(piece), piece_icon(piece), then=then)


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
