"""The taps that both Deterrence games share: cities, sides and the ways to end."""

from collections.abc import Sequence
from typing import TypeVar

from brink.games.taps import Tap, Wizard, quiet
from referee.record import SUPERPOWERS, AnyRecord, Superpower, superpower
from referee.words import side_name, title

City = TypeVar("City", bound=str)


def city_tap(city: str, label: str = "", then: str = "") -> Tap:
    return Tap(city, label or title(city), on=f"[data-city={city}]", then=then)


def ask_city(ask: Wizard, question: str, cities: Sequence[City]) -> City:
    return cities[cities.index(ask(question, map(city_tap, cities)))]


def ask_side(ask: Wizard, question: str, sides: Sequence[str] = SUPERPOWERS) -> Superpower:
    return superpower(ask.unless_forced(question, (Tap(s, side_name(s)) for s in sides)))


def ending(ask: Wizard, record: AnyRecord, *, is_over: bool) -> str:
    """The line for an end that is not made on the board, or for the result that is claimed."""
    early = [Tap("resign", "Resignation"), Tap("forfeit", "Out of time"), Tap("agree-draw", "Draw")]
    claim = quiet("result", "Only claim a result")
    kind = "result" if is_over else ask("How did it end?", [*early, claim])
    if kind == "result":
        winners = [Tap(side, f"{side_name(side)} won") for side in SUPERPOWERS]
        withdrawn = [quiet("none", "No claim")] * (record.result is not None)
        claimed = ask("What is the result?", [*winners, Tap("draw", "A draw"), *withdrawn])
        return f"result {claimed}"
    if kind == "agree-draw":
        return kind
    return f"{kind} {ask_side(ask, 'Who lost by it?')}" + " time" * (kind == "forfeit")
