"""The final scoring, as a sum over regions that is quick to work out again after a change.

Scoring treats alike the countries of a region that are of one kind: battleground or not, and next
to a superpower or not. So a region's *tally*, the number of each kind that each side controls,
settles its score. A tally is packed into an integer, and a change of control adds to it.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle.countries import (
    COUNTRIES,
    COUNTRIES_IN,
    NEXT_TO_SUPERPOWER,
    REGIONS,
    STABILITY,
    Country,
    Region,
)
from referee.twilight_struggle.record import Options
from referee.twilight_struggle.rules.scoring import standings, usa_net
from referee.twilight_struggle.state import Table

# Control of Europe, as more VP than all else can add up to.
EUROPE = 1000
FORMOSA = "formosan-resolution"
_DIGIT = 32


def _kinds(region: Region) -> list[list[Country]]:
    kinds: dict[tuple[bool, ...], list[Country]] = {}
    for country in COUNTRIES_IN[region]:
        borders = (country in NEXT_TO_SUPERPOWER[side] for side in SUPERPOWERS)
        kind = (COUNTRIES[country].is_battleground, country == "taiwan", *borders)
        kinds.setdefault(kind, []).append(country)
    return [*kinds.values()]


_KINDS = {region: _kinds(region) for region in REGIONS}
_WEIGHTS: dict[Superpower, dict[Country, int]] = {
    side: {
        country: _DIGIT ** (2 * number + offset)
        for kinds in _KINDS.values()
        for number, kind in enumerate(kinds)
        for country in kind
    }
    for offset, side in enumerate(SUPERPOWERS)
}


def weight(country: Country, side: Superpower, surplus: int) -> int:
    """What a country adds to its tally, if the side has so much more influence than the other."""
    usa_surplus = surplus if side == "usa" else -surplus
    if abs(usa_surplus) < STABILITY[country]:
        return 0
    return _WEIGHTS["usa" if usa_surplus > 0 else "ussr"][country]


@cache
def net(region: Region, tally: int, side: Superpower, formosa: bool) -> int:
    """The side's net VP, as the referee scores a map with that tally."""
    table = Table(Options(), None)
    if formosa:
        table.begin_effect(FORMOSA, "usa")
    for kind in _KINDS[region]:
        countries = iter(kind)
        for holder in SUPERPOWERS:
            tally, count = divmod(tally, _DIGIT)
            for _, country in zip(range(count), countries, strict=False):
                table.influence[holder][country] = STABILITY[country]
    found = standings(table, region)
    for holder, standing in found.items():
        if region == "europe" and standing.level == "control":
            return EUROPE if holder == side else -EUROPE
    return usa_net(found) if side == "usa" else -usa_net(found)


class Scoreboard:
    """A map's tallies, and the `total` that the six regions give a side, net."""

    def __init__(self, table: Table, side: Superpower) -> None:
        self.formosa = FORMOSA in table.effects
        self.tallies = {
            region: sum(
                _WEIGHTS[holder][country]
                for holder in SUPERPOWERS
                for country in table.controlled(holder, COUNTRIES_IN[region])
            )
            for region in REGIONS
        }
        self._side = side
        self.total = sum(net(*each, side, self.formosa) for each in self.tallies.items())

    def gain(self, region: Region, change: int) -> int:
        """What the side gains if a region's tally changes so."""
        tally, rest = self.tallies[region], (self._side, self.formosa)
        return net(region, tally + change, *rest) - net(region, tally, *rest)


# One country's alternatives: each has a cost, and a change to the tally.
Alternatives = tuple[tuple[int, int], ...]
# By cost: a gain in VP, and its picks, each as the numbers of a country and of an alternative.
Gains = dict[int, tuple[int, tuple[tuple[int, int], ...]]]

# A cost may be drawn from several budgets. Each has a byte, whose top bit shows an overdraft.
BUDGET_BITS = 8
_TOP_BITS = int.from_bytes(b"\x80" * 16)


def fits(cost: int, budget: int) -> bool:
    return ((budget | _TOP_BITS) - cost) & _TOP_BITS == _TOP_BITS


@lru_cache(maxsize=1 << 16)
def best_gains(
    region: Region,
    tally: int,
    side: Superpower,
    formosa: bool,
    countries: Sequence[Alternatives],
    budget: int,
) -> Gains:
    """The most that each cost can gain in a region, with at most one alternative a country."""
    reached: dict[tuple[int, int], tuple[tuple[int, int], ...]] = {(0, tally): ()}
    for number, alternatives in enumerate(countries):
        for (spent, before), picks in [*reached.items()]:
            for index, (cost, change) in enumerate(alternatives):
                after = spent + cost, before + change
                if after not in reached and fits(spent + cost, budget):
                    reached[after] = (*picks, (number, index))
    start = net(region, tally, side, formosa)
    gains: Gains = {0: (0, ())}
    for (spent, after_tally), picks in reached.items():
        gain = net(region, after_tally, side, formosa) - start
        if gain > gains.get(spent, gains[0])[0]:
            gains[spent] = gain, picks
    return gains
