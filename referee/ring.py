"""What both Deterrence games share: the ring of eight cities and the shape of a strike."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from referee.record import Superpower
from referee.words import counted, title

CityT = TypeVar("CityT", bound=str)


class Ring(Generic[CityT]):
    """Four cities a side round the pole. Each fires towards the nearer end of its own row."""

    def __init__(self, usa: Sequence[CityT], ussr: Sequence[CityT]) -> None:
        self.cities = (*usa, *ussr)
        self.of: dict[Superpower, tuple[CityT, ...]] = {"usa": tuple(usa), "ussr": tuple(ussr)}
        self.owner = {city: side for side, cities in self.of.items() for city in cities}
        self.neighbours = {
            city: tuple(other for at, other in enumerate(row) if abs(at - place) == 1)
            for row in self.of.values()
            for place, city in enumerate(row)
        }
        # +1 fires onwards in the order of `cities`, -1 backwards.
        self.direction = {
            city: -1 if place < 2 else 1
            for row in self.of.values()
            for place, city in enumerate(row)
        }
        self._lap = {
            city: [self.cities[(place + steps * self.direction[city]) % 8] for steps in range(8)]
            for place, city in enumerate(self.cities)
        }

    def aim(self, city: CityT, ranges: int) -> CityT:
        """Where a count of so many ranges ends, on either side."""
        return self._lap[city][ranges % 8]

    def target(self, city: CityT, ranges: int) -> CityT | None:
        """The enemy city aimed at, or None if the count ends on the city's own side."""
        aim = self.aim(city, ranges)
        return None if self.owner[aim] == self.owner[city] else aim

    def retaliators(self, hit: CityT) -> tuple[CityT, ...]:
        """The cities near enough to answer a hit. All but the first also need a command."""
        return (hit, *self.neighbours[hit])

    def describe_aim(self, city: CityT, ranges: int) -> str:
        """As in "Omsk has 3 ranges, so it aims at Omaha"."""
        has = f"{title(city)} has {counted(ranges, 'range')}"
        if ranges == 0:
            return f"{has}, so it aims at nothing"
        if target := self.target(city, ranges):
            return f"{has}, so it aims at {title(target)}"
        return f"{has}, so its count ends on its own side, at {title(self.aim(city, ranges))}"


class Salvo(Struct, Generic[CityT], frozen=True):
    """Missiles in flight, as an attack or a retaliation. Both numbers include any bonus."""

    source: CityT
    target: CityT
    strength: int
    defence: int

    @property
    def hits(self) -> bool:
        return self.strength > self.defence

    def __str__(self) -> str:
        fires = f"{title(self.source)} fires {counted(self.strength, 'missile')}"
        return f"{fires} at {title(self.target)}, which stops {self.defence or 'none'}"
