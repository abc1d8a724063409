"""The policy's own opinion of a decision, and how options turn out when it plays on from them."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np

from referee.deterrence.play import DeterrenceAction
from solver.deterrence.engine.kernel.features import Decision, observe
from solver.deterrence.engine.kernel.game import OVER, Game, Option
from solver.deterrence.engine.kernel.rollouts import begin, go_on
from solver.deterrence.engine.kernel.table import RNG_MODULUS
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.engine.worlds import WORLDS
from solver.engine.layout import Floats, blanks
from solver.engine.policy import draw_by_shares
from solver.engine.race import Indexes

# Constructions that are played out before the network is asked.
HORIZON = 2
_WORLDS_IN_A_HEAT = 16


class Opinion:
    """What the policy makes of the side's decision, once its `actions` have been listed."""

    def __init__(self, root: SearchRoot) -> None:
        decisions: Any = blanks(Decision, 1)
        observe(root.games, np.zeros(1, np.int64), decisions)
        (self.shares,), _, (self.corrections,) = root.network.judge(decisions)


class Rollouts:
    """Games from the root, in its sampled worlds. Both sides play on by their own marks.

    They begin with one of the side's `actions`, or with None as the game stands.
    """

    def __init__(
        self, root: SearchRoot, actions: Sequence[DeterrenceAction | None], seed: int
    ) -> None:
        self._root, self._rng = root, np.random.default_rng(seed)
        options: Any = blanks(Option, len(actions))
        options[:] = [root.option(action) for action in actions]
        self._options = options
        self._starts = cycle(range(0, WORLDS, _WORLDS_IN_A_HEAT))
        self._trials: Any = blanks(Game, _WORLDS_IN_A_HEAT * len(actions))
        self._decisions: Any = blanks(Decision, len(self._trials))
        self._horizon = root.view.table.constructions + HORIZON

    def heat(self, running: Indexes) -> Floats:
        """The side's chance by world and option. The options meet the same worlds and luck."""
        root, trials = self._root, self._trials[: _WORLDS_IN_A_HEAT * len(running)]
        worlds = root.sample.worlds[next(self._starts) :][:_WORLDS_IN_A_HEAT]
        worlds["seed"] = self._rng.integers(1, RNG_MODULUS, len(worlds))
        begin(root.game, root.side, worlds, self._options[running], root.models, trials)
        results: Floats = (trials["winner"] == root.side).astype(np.float32)
        which = np.flatnonzero(trials["phase"] != OVER)
        while len(which):
            observe(trials, which, decisions := self._decisions[: len(which)])
            shares, forecasts, _ = root.network.judge(decisions)
            choices = draw_by_shares(shares, self._rng.random(len(worlds))[which // len(running)])
            which = go_on(
                trials, which, choices, forecasts, root.side, self._horizon, root.models, results
            )
        return results.reshape(len(worlds), len(running))
