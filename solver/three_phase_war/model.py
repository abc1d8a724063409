"""The rest of a game as a network of chance events: one for each region in each phase.

Regions are tied together only by the orders that lapse when silos or bases are lost, and by winter.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial

from referee.three_phase_war.components import (
    POINTS_FOR_A_KILL,
    POINTS_FOR_A_LOSS,
    WINTER,
    Holding,
    Phase,
    total,
)
from referee.three_phase_war.record import Attack, Bomb, Launch, Mission, Patrol
from referee.three_phase_war.rules.land import leaders
from referee.three_phase_war.state import War
from solver.three_phase_war import chances
from solver.three_phase_war.effort import Effort
from solver.three_phase_war.network import Network, Node, Outcomes, certainly

# A gain holds the points of all sides, as signed digits in this base, so that gains add as scores.
_BASE = 2**14


class Model:
    """`raids`, `strikes` and `fates` are each region after the three phases.

    The last two go on as if there were no winter, and mean nothing where `winter` is true.
    """

    def __init__(self, war: War, effort: Effort) -> None:
        self._war = war
        self._point: dict[str, int] = {side: _BASE**index for index, side in enumerate(war.sides)}
        self._invading = cache(chances.invading)
        self.network = Network(effort)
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
        holding, effort = self._war.holdings[region], self.network.effort
        return self.network.add([], lambda: chances.bombing(holding, bombers, effort))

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
            return chances.striking(holding, warheads, self._war.options, self.network.effort)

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
        captures = self._invading(tuple(attacks.values()), defenders, self.network.effort)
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
