"""The learner for a network whose features are real numbers."""

import numpy as np

from scripts.train.learner import Learner
from solver.deterrence.engine.kernel.network import FEATURES, HIDDEN, WIDTH

BATCH = 512
# The weights that play are a running average, of which each round makes up so much.
AVERAGING = 0.05


class DenseLearner(Learner):
    def __init__(self, rng):
        first_layer = {
            "input_weights": rng.normal(0, FEATURES**-0.5, (FEATURES, WIDTH)),
            "input_bias": np.zeros(WIDTH),
            "output_bias": np.zeros(1),
        }
        super().__init__(rng, first_layer, WIDTH, HIDDEN)
        self._rng = rng
        self.averaged = {name: values.copy() for name, values in self.weights.items()}

    def learn(self, samples, rate):
        order = self._rng.permutation(len(samples))
        features, targets = samples["features"], samples["target"].astype(np.float32)
        for batch in np.array_split(order, len(order) // BATCH + 1):
            self.step(features[batch], targets[batch], rate)
        for name, values in self.weights.items():
            self.averaged[name] += AVERAGING * (values - self.averaged[name])

    def first_layer(self, features):
        sums = features @ self.weights["input_weights"] + self.weights["input_bias"]
        return sums, self.weights["output_bias"] + features[:, -1]

    def first_gradients(self, features, by_sums, by_output):
        return {
            "input_weights": features.T @ by_sums,
            "input_bias": by_sums.sum(axis=0),
            "output_bias": by_output.sum(keepdims=True),
        }
