"""Racing the options: all meet the same worlds and draws, and those that fall behind drop out."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from referee.deterrence.actions import DeterrenceAction
from solver.best_move import Meter
from solver.deterrence.engine.kernel.game import Option
from solver.deterrence.engine.kernel.layout import blank
from solver.deterrence.engine.kernel.policy import LAST_FOR_WAR
from solver.deterrence.engine.kernel.rollouts import roll_out
from solver.deterrence.engine.kernel.table import LUCK_MODULUS
from solver.deterrence.engine.turn import Turn
from solver.deterrence.engine.worlds import WORLDS

# Constructions played out before the network is asked.
HORIZON = 2
# By how much the network's first impression tends to miss the gap between two options.
IMPRESSION_ERROR = 0.02
_HEAT = 32
# An option drops out when it trails by so many standard errors.
_HOPELESS = 2.5
# With the choice made, so many worlds are enough to tell the winning chance.
_WORLDS_FOR_A_CHANCE = 1024
# The rest of the time is for the reasons.
_SHARE_TO_SEARCH = 0.93
# However alike two options have been so far, the next world may part them by about so much.
_SURPRISE = 0.3


class Estimate(NamedTuple):
    chance: float
    margin: float


class Race:
    """Each option is measured by its gap to the favourite, the one that looks best at first."""

    def __init__(self, turn: Turn, impressions: Mapping[DeterrenceAction, float]) -> None:
        self._turn, self._actions = turn, list(impressions)
        self._options: Any = blank(Option, len(impressions))
        for at, action in enumerate(impressions):
            self._options[at] = turn.option(action)
        first = np.array(list(impressions.values()))
        self._favourite, self._impressions = int(first.argmax()), first - first.max()
        self._is_running = np.ones(len(impressions), bool)
        self._runs, self._gaps, self._squared_gaps = np.zeros((3, len(impressions)))
        self._favourites_results: list[float] = []

    def run(
        self, meter: Meter, seed: int, *, kept: DeterrenceAction | None, is_brief: bool
    ) -> None:
        """`kept` never drops out. If the race `is_brief`, it has a single heat."""
        rng, sample = np.random.default_rng(seed), self._turn.sample.worlds
        is_kept = np.array([action == kept for action in self._actions])
        while True:
            start = len(self._favourites_results) % WORLDS
            worlds = sample[start : start + _HEAT]
            worlds.fate = rng.integers(1, LUCK_MODULUS, _HEAT)
            meter.spend(self._heat(worlds))
            gaps, errors = self._measured_gaps()
            leader = gaps.argmax()
            self._is_running = gaps[leader] - gaps <= _HOPELESS * np.hypot(errors, errors[leader])
            self._is_running |= is_kept
            is_settled = self._is_running.sum() == 1 and self._runs.max() >= _WORLDS_FOR_A_CHANCE
            if is_brief or is_settled or meter.share_spent() >= _SHARE_TO_SEARCH:
                return

    def estimates(self) -> dict[DeterrenceAction, Estimate]:
        results = np.array(self._favourites_results)
        gaps, errors = self._measured_gaps()
        level_error = results.std() / np.sqrt(min(len(results), self._turn.sample.worth))
        chances, margins = results.mean() + gaps, 2 * np.hypot(errors, level_error)
        return dict(
            zip(self._actions, map(Estimate, chances.tolist(), margins.tolist()), strict=True)
        )

    def _heat(self, worlds: Any) -> int:
        self._is_running[self._favourite] = True
        running = np.flatnonzero(self._is_running)
        results = np.zeros((len(worlds), len(running)), np.float32)
        turn = self._turn
        roll_out(turn.games, worlds, self._options[running], turn.player, HORIZON, results)
        favourites = results[:, running == self._favourite]
        self._favourites_results += favourites.ravel().tolist()
        self._runs[running] += len(worlds)
        self._gaps[running] += (results - favourites).sum(axis=0)
        self._squared_gaps[running] += np.square(results - favourites).sum(axis=0)
        return int(results.size)

    def _measured_gaps(self) -> tuple[Any, Any]:
        """With their standard errors. The first impression counts until the worlds outweigh it."""
        means = self._gaps / self._runs
        variances = (self._squared_gaps - self._gaps * means + _SURPRISE**2) / self._runs**2
        variances[self._favourite] = 0
        is_played_out = self._turn.view.table.constructions >= LAST_FOR_WAR
        trust = 0 if is_played_out else variances / (variances + IMPRESSION_ERROR**2)
        return means + trust * (self._impressions - means), np.sqrt((1 - trust) * variances)
