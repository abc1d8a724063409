"""The rest of a game as a network of chance events: one for each region in each phase.

Regions are tied together only by the orders that lapse when silos or bases are lost, and by winter.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from referee.three_phase_war.components import (
    POINTS_FOR_A_KILL,
    POINTS_FOR_A_LOSS,
    WINTER,
    Holding,
    Phase,
    total,
)
from referee.three_phase_war.record import Attack, Bomb, Launch, Mission, Patrol
from referee.three_phase_war.rules.phases import leaders
from referee.three_phase_war.state import War
from solver.three_phase_war import chances
from solver.three_phase_war.network import ChanceNetwork, Node, Outcomes, StepBudget, certainly

# A gain holds the points of all sides, as signed digits in this base, so that gains add as scores.
_BASE = 2**14
# Who holds a region at the end, and what is in it.
Ending = tuple[str, Holding]


class WarModel:
    """The chance network of one war.

    `raids`, `strikes` and `fates` are each region after the three phases. The last two go on as if
    there were no winter, and mean nothing where `winter` is true.
    """

    def __init__(self, war: War, budget: StepBudget) -> None:
        self._war = war
        self._point: dict[str, int] = {side: _BASE**index for index, side in enumerate(war.sides)}
        self._invading = cache(chances.invading)
        self.network = ChanceNetwork(budget)
        self.raids = {region: self._raid(region) for region in war.holdings}
        missiles = self._forces("nuclear", self.raids)
        self.winter = self._winter(list(missiles.values()))
        self.strikes = {region: self._strike(region, missiles) for region in war.holdings}
        armies = self._forces("post-nuclear", self.strikes)
        self.fates = {region: self._fate(region, armies) for region in war.holdings}

    def points_in(self, gain: int) -> dict[str, int]:
        points = {}
        for side in self._war.sides:
            gain, digit = divmod(gain + _BASE // 2, _BASE)
            points[side] = digit - _BASE // 2
        return points

    def winners_with(self, gain: int) -> tuple[str, ...]:
        score = {side: self._war.score[side] + n for side, n in self.points_in(gain).items()}
        return leaders(score, self._war.playing)

    def _raid(self, region: str) -> Node:
        orders = [order for order in self._missions("pre-nuclear") if order.region == region]
        patrols = [order for order in orders if isinstance(order, Patrol)]
        bombers = [
            (order.target, sum(p.count for p in patrols if p.by != order.by), self._bounty(order))
            for order in orders
            if isinstance(order, Bomb)
            for _ in range(order.count)
        ]
        holding, budget = self._war.holdings[region], self.network.budget
        return self.network.add([], lambda: chances.bombing(holding, bombers, budget))

    def _forces(self, phase: Phase, regions: dict[str, Node]) -> dict[str, Node]:
        """How many of the missiles or armies that each side has ordered really go."""

        def going(ordered: int, *holdings: Holding) -> int:
            assets = total(holdings)
            return min(ordered, assets.silos if phase == "nuclear" else assets.bases)

        return {
            side: self.network.derive([regions[region] for region in own], partial(going, ordered))
            for side, own in self._war.regions_of.items()
            if (ordered := sum(order.count for order in self._missions(phase) if order.by == side))
        }

    def _winter(self, missiles: list[Node]) -> Node:
        network = self.network
        launched = network.derive([], lambda: 0)
        for node in missiles:
            launched = network.derive([launched, node], lambda sum_, more: min(WINTER, sum_ + more))
        return network.derive([launched], lambda number: number >= WINTER)

    def _strike(self, region: str, missiles: dict[str, Node]) -> Node:
        orders, counts = self._arrivals("nuclear", region, missiles)

        def outcomes(holding: Holding, *going: int) -> Outcomes:
            warheads = [
                (order.target, self._bounty(order))
                for order, count in zip(orders, going, strict=True)
                if isinstance(order, Launch)
                for _ in range(count)
            ]
            return chances.striking(holding, warheads, self._war.options, self.network.budget)

        return self.network.add([self.raids[region], *counts], outcomes)

    def _fate(self, region: str, armies: dict[str, Node]) -> Node:
        """Its value is who holds the region in the end, and what is in it."""
        orders, counts = self._arrivals("post-nuclear", region, armies)
        owner, scores_held = self._war.owner[region], self._war.options.score_regions == "held"

        def outcomes(holding: Holding, holder: str) -> Outcomes:
            points = holding.worth if scores_held or holder != owner else 0
            return certainly((holder, holding), points * self._point[holder])

        if not any(isinstance(order, Attack) for order in orders):
            orders, counts = [], []
        holder = self.network.add(counts, partial(self._holders, owner, orders))
        return self.network.add([self.strikes[region], holder], outcomes)

    def _holders(self, owner: str, orders: Sequence[Mission], *going: int) -> Outcomes:
        attacks: Counter[str] = Counter()
        for order, count in zip(orders, going, strict=True):
            if isinstance(order, Attack) and count:
                attacks[order.by] += count
        defenders = sum(going) - attacks.total()
        captures = self._invading(tuple(attacks.values()), defenders, self.network.budget)
        holders = [*zip(attacks, captures, strict=True), (owner, Fraction(1) - sum(captures))]
        return {(side, 0): chance for side, chance in holders if chance}

    def _arrivals(
        self, phase: Phase, region: str, forces: dict[str, Node]
    ) -> tuple[list[Mission], list[Node]]:
        """The orders for a region, and how many go on each: a side's earlier orders come first."""

        def going(earlier: int, count: int, available: int) -> int:
            return max(0, min(count, available - earlier))

        orders, counts, sent = [], [], Counter[str]()
        for order in self._missions(phase):
            if order.region == region:
                share = partial(going, sent[order.by], order.count)
                orders.append(order)
                counts.append(self.network.derive([forces[order.by]], share))
            sent[order.by] += order.count
        return orders, counts

    def _missions(self, phase: Phase) -> list[Mission]:
        war = self._war
        return [order for order, _ in war.missions[phase]] if phase in war.phases_left else []

    def _bounty(self, order: Mission) -> int:
        owner = self._war.owner[order.region]
        return POINTS_FOR_A_KILL * self._point[order.by] + POINTS_FOR_A_LOSS * self._point[owner]


class Expectations(NamedTuple):
    """The exact odds. A region's `fates` add up to the chance that there is no winter."""

    winter: Fraction
    fates: dict[str, dict[Ending, Fraction]]
    scores: dict[str, Fraction]


def expectations(war: War, model: WarModel) -> Expectations:
    network = model.network
    winter = network.joint([model.winter], []).get(((True,), 0), Fraction())
    gains: dict[int, Fraction] = defaultdict(Fraction)
    fates: dict[str, dict[Ending, Fraction]] = {}
    for region, fate in model.fates.items():
        for (_, gain), chance in network.joint([], [model.raids[region]]).items():
            gains[gain] += chance
        fates[region] = defaultdict(Fraction)
        later = network.joint([model.winter, fate], [model.strikes[region], fate])
        for ((is_winter, ending), gain), chance in later.items():
            if not is_winter:
                fates[region][ending] += chance
                gains[gain] += chance
    scores = {side: Fraction(points) for side, points in war.score.items()}
    for gain, chance in gains.items():
        for side, points in model.points_in(gain).items():
            if points:
                scores[side] += points * chance
    return Expectations(winter, fates, scores)


def chances_to_win(war: War, model: WarModel) -> dict[str, Fraction]:
    """Each side's chance to win, alone or shared."""
    chances = dict.fromkeys(war.sides, Fraction())
    if all(model.network.values(model.winter)):
        return chances
    everything = {*model.raids.values(), *model.strikes.values(), *model.fates.values()}
    endings = model.network.joint([model.winter], everything)
    model.network.budget.spend(len(endings) * len(war.sides))
    for ((is_winter,), gain), chance in endings.items():
        if not is_winter:
            for side in model.winners_with(gain):
                chances[side] += chance
    return chances
