"""The numbers of the game, and what a region holds."""

from collections.abc import Iterable
from typing import Final, Literal, NamedTuple

Phase = Literal["pre-nuclear", "nuclear", "post-nuclear"]
Asset = Literal["population", "abm", "silos", "bases"]
Aim = Literal["population", "facilities"]

PHASES: tuple[Phase, ...] = ("pre-nuclear", "nuclear", "post-nuclear")
ASSETS: tuple[Asset, ...] = ("population", "abm", "silos", "bases")
GAME_MASTER: Final = "game-master"

FEWEST_SIDES = 2
REGIONS_A_SIDE = 3
POPULATION_A_REGION = 3
BUDGET = 9
SQUADRONS = 3
WARHEAD_TOLL = 3
WINTER = 22
POINTS_FOR_A_KILL = 2
POINTS_FOR_A_LOSS = -1

# The lowest face of a die that succeeds.
PATROL_HITS_ON = 3
ABM_HITS_ON = 3
ARMY_HITS_ON = 4
FACES = 6


class Holding(NamedTuple):
    """The agglomerations and the facilities of one region."""

    population: int = 0
    abm: int = 0
    silos: int = 0
    bases: int = 0

    @property
    def facilities(self) -> int:
        return self.abm + self.silos + self.bases

    @property
    def worth(self) -> int:
        """The points for having the region at the end."""
        return sum(self)

    def plus(self, other: "Holding") -> "Holding":
        return Holding(*(mine + more for mine, more in zip(self, other, strict=True)))

    def minus(self, other: "Holding") -> "Holding":
        return Holding(*(mine - less for mine, less in zip(self, other, strict=True)))

    def without(self, asset: Asset, number: int = 1) -> "Holding":
        """Lose at most what is there. The facilities go with the last agglomeration."""
        left = self._replace(**{asset: max(0, getattr(self, asset) - number)})
        return left if left.population else Holding()

    def after_warhead(self, aim: Aim) -> "Holding":
        if aim == "population":
            return self.without("population", WARHEAD_TOLL)
        return Holding(self.population)


def total(holdings: Iterable[Holding]) -> Holding:
    return Holding(*map(sum, zip(*holdings, strict=True)))
