"""The exact chances of what can happen in one region in one phase."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

from referee.three_phase_war.components import (
    ABM_HITS_ON,
    ARMY_HITS_ON,
    FACES,
    PATROL_HITS_ON,
    Aim,
    Asset,
    Holding,
)
from referee.three_phase_war.record import Options
from referee.three_phase_war.rules.phases import tries
from solver.three_phase_war.network import StepBudget

# What is left of a region, and the sum of what its dead agglomerations were worth.
Aftermath = dict[tuple[Holding, int], Fraction]
# A step with fractions takes about as long as this many with integer weights.
_STEP = 10
_BITS_A_STEP = 4000
# An army's odds, in their lowest terms.
_HITS, _MISSES = Fraction(FACES + 1 - ARMY_HITS_ON, ARMY_HITS_ON - 1).as_integer_ratio()
_after_warhead = lru_cache(maxsize=4096)(Holding.after_warhead)


def _miss(hits_on: int) -> Fraction:
    return Fraction(hits_on - 1, FACES)


def bombing(
    holding: Holding, bombers: Iterable[tuple[Asset, int, int]], budget: StepBudget
) -> Aftermath:
    """Each bomber has its target, the patrols that it faces, and the gain for an agglomeration."""
    chances: Aftermath = {(holding, 0): Fraction(1)}
    for target, patrols, bounty in bombers:
        budget.spend(_STEP * len(chances))
        through = _miss(PATROL_HITS_ON) ** patrols
        following: Aftermath = defaultdict(Fraction)
        for (before, gain), chance in chances.items():
            after = before.without(target)
            dead = before.population - after.population
            following[after, gain + dead * bounty] += chance * through
            if patrols:
                following[before, gain] += chance * (1 - through)
        chances = following
    return chances


class Barrage(NamedTuple):
    """A region after some warheads: the parts of `whole` in which each outcome is `reached`.

    An outcome is the ready systems, the holding and the gain. Interceptions come before any damage,
    so the ready systems are counted apart from the holding.
    """

    # In how many ways a warhead's dice let it by each number of systems. By none, all ways do.
    through: list[int]
    reached: dict[tuple[int, Holding, int], int]
    whole: int

    @classmethod
    def before_any(cls, holding: Holding, options: Options) -> "Barrage":
        miss = _miss(ABM_HITS_ON)
        ways = miss.denominator ** tries(options, holding.abm)
        through = [int(ways * miss ** tries(options, ready)) for ready in range(holding.abm + 1)]
        return cls(through, {(holding.abm, holding, 0): 1}, 1)

    def plus(self, aim: Aim, bounty: int, budget: StepBudget) -> "Barrage":
        budget.spend(2 * len(self.reached))
        through, ways = self.through, self.through[0]
        following: dict[tuple[int, Holding, int], int] = defaultdict(int)
        for (ready, before, gain), parts in self.reached.items():
            after = _after_warhead(before, aim)
            dead = before.population - after.population
            following[ready, after, gain + dead * bounty] += parts * through[ready]
            if ready:
                following[ready - 1, before, gain] += parts * (ways - through[ready])
        return Barrage(through, following, self.whole * ways)


def striking(
    holding: Holding, warheads: Iterable[tuple[Aim, int]], options: Options, budget: StepBudget
) -> Aftermath:
    """Each warhead has its aim and the gain for an agglomeration."""
    barrage = Barrage.before_any(holding, options)
    for aim, bounty in warheads:
        barrage = barrage.plus(aim, bounty, budget)
    aftermath: dict[tuple[Holding, int], int] = defaultdict(int)
    for (_, after, gain), parts in barrage.reached.items():
        aftermath[after, gain] += parts
    budget.spend(_STEP * len(aftermath))
    return {outcome: Fraction(parts, barrage.whole) for outcome, parts in aftermath.items()}


def expected_dead(
    holding: Holding, aims: Iterable[Aim], options: Options, budget: StepBudget
) -> Fraction:
    aftermath = striking(holding, ((aim, 1) for aim in aims), options, budget)
    return sum((dead * chance for (_, dead), chance in aftermath.items()), Fraction())


def invading(attacks: Sequence[int], defenders: int, budget: StepBudget) -> list[Fraction]:
    """For attacks of so many armies, in their order, the chance of each to capture the region."""
    captures = []
    # The chance that so many defenders still hold the region, in parts of `whole`.
    garrisons, whole = {defenders: 1}, 1
    for armies in attacks:
        # Every round that counts leaves fewer armies, so no battle divides by one of these twice.
        most = armies + max(garrisons, default=0)
        budget.spend(most**2 // _STEP)
        scale = prod(map(_rounds_with_a_hit, range(2, most + 1)))
        before = {left: parts * scale for left, parts in garrisons.items()}
        garrisons, whole = _repelling(armies, before, budget), whole * scale
        captures.append(Fraction(sum(before.values()) - sum(garrisons.values()), whole))
    return captures


def _repelling(armies: int, garrisons: dict[int, int], budget: StepBudget) -> dict[int, int]:
    """The parts in which the attack dies out, by the number of defenders who are then left."""
    reached: dict[tuple[int, int], int] = defaultdict(int)
    reached |= {(armies, defenders): parts for defenders, parts in garrisons.items()}
    for attackers in range(armies, 0, -1):
        for defenders in range(max(garrisons, default=0), 0, -1):
            if not (parts := reached.pop((attackers, defenders), 0)):
                continue
            own, theirs = _losses(attackers, defenders), _losses(defenders, attackers)
            budget.spend(len(own) * len(theirs) * (1 + parts.bit_length() // _BITS_A_STEP) // 2)
            parts //= _rounds_with_a_hit(attackers + defenders)
            for (lost, ways), (killed, their_ways) in product(enumerate(own), enumerate(theirs)):
                if lost or killed:
                    reached[attackers - lost, defenders - killed] += parts * (ways * their_ways)
    return {left: parts for (attackers, left), parts in reached.items() if not attackers}


def _rounds_with_a_hit(dice: int) -> int:
    """The ways for a round to have a hit. One in which all miss is just fought again."""
    ways: int = (_HITS + _MISSES) ** dice - _MISSES**dice
    return ways


@cache
def _losses(armies: int, enemies: int) -> list[int]:
    """In how many ways the enemies' dice destroy none of the armies, one of them, and so on."""
    ways = [comb(enemies, n) * _HITS**n * _MISSES ** (enemies - n) for n in range(enemies + 1)]
    return [*ways[:armies], sum(ways[armies:])] if enemies > armies else ways
