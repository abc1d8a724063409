"""Each learner fits a simple rule, and the engine's kernel then agrees with it."""

import numpy as np
import pytest

from scripts.train.deterrence.learner import DenseLearner
from scripts.train.deterrence_2x62.learner import LevelLearner
from solver.deterrence.engine.kernel import network
from solver.deterrence.engine.kernel.network import FEATURES
from solver.deterrence_2x62.engine.kernel import network as levels
from solver.deterrence_2x62.engine.search import new_planner
from solver.engine.layout import blank
from solver.engine.network import log_odds, logistic, with_weights


def fitted(learner, features):
    targets = (features[:, 0] > 0).astype(np.float32)
    errors = [learner.step(features, targets, rate=1e-3) for _ in range(40)]
    assert errors[-1] < errors[0] / 4
    return learner.chances(features)[0]


def test_real_features():
    rng = np.random.default_rng(0)
    learner, features = DenseLearner(rng), rng.normal(0, 0.3, (32, FEATURES)).astype(np.float32)
    chance = fitted(learner, features)
    weights = with_weights(network.Network, learner.weights)
    in_kernel = network.winning_chance(weights, blank(network.Accumulator), features[0])
    assert in_kernel == pytest.approx(chance, abs=1e-4)


def test_levels():
    rng = np.random.default_rng(0)
    learner, features = LevelLearner(rng), rng.integers(3, size=(32, levels.FEATURES))
    chance = fitted(learner, features)
    weights = new_planner(learner.rounded()).network
    sums = weights.sums + weights.input_weights[range(levels.FEATURES), features[0]].sum(axis=0)
    assert logistic(log_odds(weights, np.maximum(sums, 0), 0)) == pytest.approx(chance, abs=0.01)
