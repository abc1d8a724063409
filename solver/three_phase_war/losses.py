"""The points that warheads cost the owner of one region."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import ceil
from typing import NamedTuple

from referee.three_phase_war.components import POINTS_FOR_A_LOSS, WARHEAD_TOLL, Aim, Holding
from referee.three_phase_war.record import Options
from solver.three_phase_war.chances import Barrage
from solver.three_phase_war.effort import Effort


class Volley(NamedTuple):
    """The warheads at a region, in their order, and what they cost its owner on average."""

    aims: tuple[Aim, ...]
    loss: Fraction


class Losses:
    """A dead agglomeration always costs a point.

    Where held regions score, so does each agglomeration and facility that is not there at the end.
    """

    def __init__(self, options: Options, effort: Effort) -> None:
        self._options = options
        self._effort = effort
        self._scores_held = options.score_regions == "held"
        self.volley = cache(self._volley)
        self.worst_volleys = cache(self._worst_volleys)

    def _volley(self, holding: Holding, aims: tuple[Aim, ...]) -> Volley:
        barrage = Barrage.awaited_by(holding, self._options)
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
        for volley in volleys((), Barrage.awaited_by(holding, self._options)):
            if volley.loss > worst.setdefault(len(volley.aims), volley).loss:
                worst[len(volley.aims)] = volley
        return [worst[min(number, longest)] for number in range(most + 1)]

    def _plus(self, barrage: Barrage, aim: Aim) -> Barrage:
        return barrage.plus(aim, -POINTS_FOR_A_LOSS, self._effort)

    def _loss(self, before: Holding, barrage: Barrage) -> Fraction:
        worth, scores_held = before.worth, self._scores_held
        lost = sum(
            parts * (for_the_dead + (worth - after.worth if scores_held else 0))
            for (_, after, for_the_dead), parts in barrage.reached.items()
        )
        return Fraction(lost, barrage.whole)
