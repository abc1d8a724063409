"""Planning strikes: what warheads cost a region, how to share them out, and a plan's check."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import ceil, lcm
from typing import NamedTuple

from referee.errors import Illegal
from referee.state import Trace
from referee.three_phase_war.components import POINTS_FOR_A_LOSS, WARHEAD_TOLL, Aim, Holding
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import Launch, Options, Position, Region, WarRecord
from referee.three_phase_war.state import War
from solver.deadline import Deadline
from solver.three_phase_war.chances import Barrage
from solver.three_phase_war.model import WarModel, expectations
from solver.three_phase_war.network import StepBudget


class Volley(NamedTuple):
    """The warheads at a region, in their order, and what they cost its owner on average."""

    aims: tuple[Aim, ...]
    loss: Fraction


class LossModel:
    """The points that volleys cost a region's owner.

    A dead agglomeration always costs one. Where held regions score, so does each agglomeration and
    facility that is not there at the end.
    """

    def __init__(self, options: Options, budget: StepBudget) -> None:
        self._options = options
        self._budget = budget
        self._scores_held = options.score_regions == "held"
        self.volley = cache(self._volley)
        self.worst_volleys = cache(self._worst_volleys)

    def _volley(self, holding: Holding, aims: tuple[Aim, ...]) -> Volley:
        barrage = Barrage.before_any(holding, self._options)
        for aim in aims:
            barrage = self._plus(barrage, aim)
        return Volley(aims, self._loss(holding, barrage))

    def _worst_volleys(self, holding: Holding, most: int) -> list[Volley]:
        """For 0 to `most` warheads, the costliest volley of no more; in a tie, at population."""
        hits_to_empty = ceil(holding.population / WARHEAD_TOLL)
        # So many warheads at population leave nothing, whatever the dice.
        longest = min(most, holding.abm + hits_to_empty)
        # Aiming at facilities gains nothing if they do not score, or if any hit takes them too.
        is_mixed = self._scores_held and hits_to_empty > 1 and holding.facilities > 0
        aims: tuple[Aim, ...] = ("population", "facilities") if is_mixed else ("population",)

        def volleys(so_far: tuple[Aim, ...], barrage: Barrage) -> Iterator[Volley]:
            yield Volley(so_far, self._loss(holding, barrage))
            for aim in aims if len(so_far) < longest else ():
                yield from volleys((*so_far, aim), self._plus(barrage, aim))

        worst: dict[int, Volley] = {}
        for volley in volleys((), Barrage.before_any(holding, self._options)):
            if volley.loss > worst.setdefault(len(volley.aims), volley).loss:
                worst[len(volley.aims)] = volley
        return [worst[min(number, longest)] for number in range(most + 1)]

    def _plus(self, barrage: Barrage, aim: Aim) -> Barrage:
        return barrage.plus(aim, -POINTS_FOR_A_LOSS, self._budget)

    def _loss(self, before: Holding, barrage: Barrage) -> Fraction:
        worth, scores_held = before.worth, self._scores_held
        lost = sum(
            parts * (for_the_dead + (worth - after.worth if scores_held else 0))
            for (_, after, for_the_dead), parts in barrage.reached.items()
        )
        return Fraction(lost, barrage.whole)


class Allocation(NamedTuple):
    """A number of missiles for each region, and what they are worth together."""

    value: Fraction
    shares: tuple[int, ...]

    @property
    def rank(self) -> tuple[Fraction, int]:
        """The greater value is better, and then the fewer missiles."""
        return self.value, -sum(self.shares)


def best_allocation(
    tables: Sequence[Sequence[Fraction]], missiles: int, budget: StepBudget
) -> Allocation:
    """The best shares of at most so many missiles, where n of them give `table[n]` in a region."""
    scale = lcm(*(value.denominator for table in tables for value in table))
    # For each number of missiles at most: the best sum so far, minus the missiles used, the shares.
    best: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, ())] * (missiles + 1)
    for table in tables:
        budget.spend(len(table) ** 2)
        worth = [value.numerator * (scale // value.denominator) for value in table]
        best = [
            max(
                (value + worth[share], thrift - share, (*shares, share))
                for share, (value, thrift, shares) in enumerate(best[most::-1])
            )
            for most in range(missiles + 1)
        ]
    value, _, shares = best[missiles]
    return Allocation(Fraction(value, scale), shares)


def score_changes(
    launches: Sequence[Launch],
    sides: Mapping[str, Mapping[str, Holding]],
    options: Options,
    deadline: Deadline,
) -> dict[str, Fraction] | None:
    """What these launches alone change in each side's expected score; None if they are refused."""
    regions = {
        side: {region: Region(*holding) for region, holding in own.items()}
        for side, own in sides.items()
    }
    record = WarRecord(options=options, position=Position("nuclear", regions), moves=list(launches))
    # The position is let stand, since a plan may place more systems than the budget leaves.
    war = GAME.start(record, Trace(let_stand=frozenset({0})))
    unharmed = _scores(war, deadline)
    try:
        GAME.play(war, record.moves)
    except Illegal:
        return None
    return {side: score - unharmed[side] for side, score in _scores(war, deadline).items()}


def _scores(war: War, deadline: Deadline) -> dict[str, Fraction]:
    return expectations(war, WarModel(war, StepBudget(deadline))).scores
