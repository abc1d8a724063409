"""The learner for a network whose features are levels. Each level adds to the one below."""

import numba
import numpy as np

from scripts.train.learner import Learner
from solver.deterrence_2x62.engine.kernel.network import FEATURES, HIDDEN, LEVELS, WIDTH

DECAY = 0.03
# The engine's first layer counts in whole multiples of this.
QUANTUM = 1 / 512


class LevelLearner(Learner):
    def __init__(self, rng):
        increments = np.zeros((FEATURES, LEVELS - 1, WIDTH))
        increments[:, 0] = rng.normal(0, 0.02, (FEATURES, WIDTH))
        first_layer = {"increments": increments, "bias": rng.normal(0.1, 0.1, WIDTH)}
        super().__init__(rng, first_layer, WIDTH, HIDDEN, DECAY)

    def rounded(self):
        """The weights as the engine takes them."""
        weights = self.weights
        increments = np.pad(weights["increments"], ((0, 0), (1, 0), (0, 0)))
        return {
            "network.input_weights": np.rint(increments / QUANTUM).astype(np.int16),
            "network.sums": np.rint(weights["bias"] / QUANTUM).astype(np.int16),
            "network.hidden_weights": weights["hidden_weights"] * QUANTUM,
            "network.hidden_bias": weights["hidden_bias"],
            "network.output_weights": weights["output_weights"],
        }

    def step(self, features, targets, rate):
        """Each increment is taken about its mean, or every step would move all the biases too."""
        before = self.weights["increments"].copy()
        error = super().step(features, targets, rate)
        self.weights["bias"] += np.tensordot(self._reached, before - self.weights["increments"])
        return error

    def first_layer(self, features):
        return _sum_increments(self.weights["increments"], features) + self.weights["bias"], 0

    def first_gradients(self, features, by_sums, by_output):
        gradients, self._reached = _spread_to_increments(by_sums - by_sums.mean(axis=0), features)
        return {"increments": gradients, "bias": by_sums.sum(axis=0)}


@numba.njit(fastmath=True)
def _sum_increments(increments, features):
    sums = np.zeros((len(features), WIDTH), np.float32)
    rows = np.zeros((LEVELS, WIDTH), np.float32)
    for feature in range(FEATURES):
        for below in range(LEVELS - 1):
            for unit in range(WIDTH):
                rows[below + 1, unit] = rows[below, unit] + increments[feature, below, unit]
        for sample in range(len(features)):
            level = features[sample, feature]
            if level:
                for unit in range(WIDTH):
                    sums[sample, unit] += rows[level, unit]
    return sums


@numba.njit(fastmath=True)
def _spread_to_increments(by_sums, features):
    """The gradient by each increment, and the share of the samples that reach it."""
    gradients = np.zeros((FEATURES, LEVELS - 1, WIDTH), np.float32)
    reached = np.zeros((FEATURES, LEVELS - 1), np.float32)
    for feature in range(FEATURES):
        for sample in range(len(features)):
            level = features[sample, feature]
            if level:
                reached[feature, level - 1] += 1 / len(features)
                for unit in range(WIDTH):
                    gradients[feature, level - 1, unit] += by_sums[sample, unit]
        for below in range(LEVELS - 2, 0, -1):
            reached[feature, below - 1] += reached[feature, below]
            for unit in range(WIDTH):
                gradients[feature, below - 1, unit] += gradients[feature, below, unit]
    return gradients, reached
