"""A line that is put together tap by tap.

A game's `compose` asks its questions in plain order. It is run again at every tap, with the taps
made so far for answers, and stops at the first question that they leave open.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from markupsafe import Markup
from msgspec import Struct

from brink.web.app.taps import Option, Row, Tap, city_tap
from referee.record import SUPERPOWERS, AnyRecord, Superpower, superpower
from referee.words import side_name

City = TypeVar("City", bound=str)


class Step(Struct, frozen=True):
    """The open question. `keys` led to it, and `shown` is what they have put together."""

    question: str
    rows: list[Row[str]]
    keys: list[str]
    shown: Markup


class _UnansweredError(Exception):
    def __init__(self, question: str, taps: Sequence[Tap]) -> None:
        self.question, self.taps = question, taps


class Interview:
    def __init__(self, keys: Sequence[str]) -> None:
        self._ahead = iter(keys)
        self.used: list[str] = []
        self.shown = Markup()

    def __call__(self, question: str, taps: Iterable[Tap]) -> str:
        """The key of the tap that was made."""
        offered, key = list(taps), next(self._ahead, None)
        if key is None or key not in (tap.key for tap in offered):
            raise _UnansweredError(question, offered)
        self.used.append(key)
        return key

    def unless_forced(self, question: str, taps: Iterable[Tap]) -> str:
        offered = list(taps)
        return offered[0].key if len(offered) == 1 else self(question, offered)

    def city(self, question: str, cities: Sequence[City]) -> City:
        return cities[cities.index(self(question, map(city_tap, cities)))]

    def side(self, question: str, sides: Sequence[str] = SUPERPOWERS) -> Superpower:
        return superpower(self.unless_forced(question, (Tap(s, side_name(s)) for s in sides)))


Compose = Callable[[Interview], str]


def next_step(compose: Compose, keys: Sequence[str]) -> Step:
    """A tap that would finish the line has that line for its meaning."""
    ask = Interview(keys)
    try:
        compose(ask)
    except _UnansweredError as stop:
        ways = ((tap, [*ask.used, tap.key]) for tap in stop.taps)
        options = [Option(tap, way, False, _line_of(compose, way)) for tap, way in ways]
        pictures = [option for option in options if option.tap.look == "picture"]
        words = [option for option in options if option.tap.look != "picture"]
        rows = [Row("", row) for row in (pictures, words) if row]
        return Step(stop.question, rows, ask.used, ask.shown)
    return next_step(compose, ask.used[:-1])


def _line_of(compose: Compose, keys: Sequence[str]) -> str | None:
    try:
        return compose(Interview(keys))
    except _UnansweredError:
        return None


def word(key: str, label: str = "") -> Tap:
    """A button for what is seldom needed."""
    return Tap(key, label or key.capitalize(), look="quiet")


def ending(ask: Interview, record: AnyRecord, *, is_over: bool) -> str:
    """An end that is not made on the board, or the result that the writer claims."""
    early = [Tap("resign", "Resignation"), Tap("forfeit", "Out of time"), Tap("agree-draw", "Draw")]
    claim = word("result", "Only claim a result")
    kind = "result" if is_over else ask("How did it end?", [*early, claim])
    if kind == "result":
        winners = [Tap(side, f"{side_name(side)} won") for side in SUPERPOWERS]
        withdrawn = [word("none", "No claim")] * (record.result is not None)
        claimed = ask("What is the result?", [*winners, Tap("draw", "A draw"), *withdrawn])
        return f"result {claimed}"
    if kind == "agree-draw":
        return kind
    return f"{kind} {ask.side('Who lost by it?')}" + " time" * (kind == "forfeit")
