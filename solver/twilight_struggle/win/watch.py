"""Noting which countries the rules look at while they play a move."""

from collections.abc import Iterator, MutableMapping
from functools import partial
from typing import Any, cast

from referee.record import Superpower
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.state import Table


class _Watched(MutableMapping[Country, int]):
    """A side's influence, which notes each country that is looked up."""

    def __init__(self, points: dict[Country, int], noted: set[Country]) -> None:
        self.points = points
        self._noted = noted

    def __getitem__(self, country: Country) -> int:
        self._noted.add(country)
        return self.points[country]

    def __setitem__(self, country: Country, points: int) -> None:
        self._noted.add(country)
        self.points[country] = points

    def __delitem__(self, country: Country) -> None:
        raise TypeError("a country cannot leave the map")

    def __iter__(self) -> Iterator[Country]:
        return iter(self.points)

    def __len__(self) -> int:
        return len(self.points)

    def copy(self) -> "_Watched":
        return _Watched(self.points.copy(), self._noted)


def unwatched(points: dict[Country, int]) -> dict[Country, int]:
    return points.points if isinstance(points, _Watched) else points


def _watched(board: dict[Superpower, dict[Country, int]], noted: set[Country]) -> Any:
    return {side: _Watched(unwatched(points), noted) for side, points in board.items()}


class Watch:
    """The countries that were `read`, and those only `listed` to see where a choice may go.

    Unless it `notes_additions`, adding influence to a country does not count as reading it.
    """

    def __init__(self, *, notes_additions: bool = True) -> None:
        self.read: set[Country] = set()
        self.listed: set[Country] = set()
        self._notes_additions = notes_additions

    def start(self, table: Table) -> None:
        table.influence = _watched(table.influence, self.read)
        table.footholds = _watched(table.footholds, self.read)
        cast(Any, table).listing = partial(self._listing, table)
        if not self._notes_additions:
            cast(Any, table).shift = partial(self._shift, table)

    def _listing(self, table: Table) -> Table:
        view = object.__new__(Table)
        view.influence = _watched(table.influence, self.listed)
        return view

    def _shift(self, table: Table, side: Superpower, country: Country, change: int) -> None:
        is_blind = change > 0 and country not in self.read
        Table.shift(table, side, country, change)
        if is_blind:
            self.read.discard(country)


def stop_watching(table: Table) -> None:
    if vars(table).pop("listing", None):
        vars(table).pop("shift", None)
        table.influence = {side: unwatched(points) for side, points in table.influence.items()}
        table.footholds = {side: unwatched(points) for side, points in table.footholds.items()}
