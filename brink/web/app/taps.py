"""A choice that is made in a few taps, such as a piece and then a city."""

from collections.abc import Iterable, Sequence
from typing import Generic, Literal, TypeVar

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from referee.words import title

SURE = "yes"
Meant = TypeVar("Meant")
# A "picture" shows only its icon.
Look = Literal["plain", "main", "grave", "quiet", "picture"]
_ORDER: tuple[Look, ...] = ("main", "picture", "plain", "grave", "quiet")


class Tap(Struct, frozen=True):
    """One button. `on` selects what on the board does the same, and `then` asks for the next."""

    key: str
    label: str
    icon: Markup = Markup()
    on: str = ""
    then: str = ""
    look: Look = "plain"


class Option(Struct, Generic[Meant], frozen=True):
    """A button with the `keys` that lead to it. Only the last of a way has a `meaning`."""

    tap: Tap
    keys: list[str]
    is_pressed: bool
    meaning: Meant | None


class Row(Struct, Generic[Meant], frozen=True):
    question: str
    options: list[Option[Meant]]


def city_tap(city: str, label: str = "", then: str = "") -> Tap:
    return Tap(city, label or title(city), on=f"[data-city={city}]", then=then)


def confirmed(deed: object, *taps: Tap) -> list[Tap]:
    """The taps and one more, for what cannot be taken back."""
    last = replace(taps[-1], then="This cannot be taken back.")
    return [*taps[:-1], last, Tap(SURE, f"Yes, {deed}", look="main")]


def rows(ways: Iterable[tuple[Sequence[Tap], Meant]], pressed: Sequence[str]) -> list[Row[Meant]]:
    """The first taps of all the ways, and a further row after each tap that has been made."""
    found: list[Row[Meant]] = []
    open_ways, question = list(ways), ""
    for depth, key in enumerate([*pressed, None]):
        options = {
            taps[depth].key: Option(
                taps[depth],
                [tap.key for tap in taps[: depth + 1]],
                taps[depth].key == key,
                meaning if len(taps) == depth + 1 else None,
            )
            for taps, meaning in open_ways
        }
        by_look = sorted(options.values(), key=lambda option: _ORDER.index(option.tap.look))
        found.append(Row(question, by_look))
        open_ways = [w for w in open_ways if len(w[0]) > depth + 1 and w[0][depth].key == key]
        if key is None or not open_ways:
            break
        question = options[key].tap.then
    return found
