"""Fitting the engine's networks to lessons, by gradient descent."""

import numpy as np

from solver.deterrence.engine.kernel.network import NARROW, WIDE
from solver.deterrence.engine.kernel.outlook import FEATURES

BATCH = 512
# The weights that play are a running average, of which each round makes up so much.
AVERAGING = 0.05


class Learner:
    """One network, and the moments that Adam keeps of its gradients."""

    def __init__(self, rng):
        layers = {
            "wide": rng.normal(0, FEATURES**-0.5, (FEATURES, WIDE)),
            "wide_bias": np.zeros(WIDE),
            "narrow": rng.normal(0, WIDE**-0.5, (NARROW, WIDE)),
            "narrow_bias": np.full(NARROW, 0.1),
            "output": rng.normal(0, 0.05, NARROW),
            "output_bias": np.zeros(1),
        }
        self._rng = rng
        self.layers = {name: layer.astype(np.float32) for name, layer in layers.items()}
        self.averaged = {name: layer.copy() for name, layer in self.layers.items()}
        self._means = {name: np.zeros_like(layer) for name, layer in self.layers.items()}
        self._squares = {name: np.full_like(layer, 1e-6) for name, layer in self.layers.items()}

    def learn(self, lessons, rate):
        order = self._rng.permutation(len(lessons))
        features, targets = lessons["features"], lessons["target"].astype(np.float32)
        for batch in np.array_split(order, len(order) // BATCH + 1):
            self._step(self._gradients(features[batch], targets[batch]), rate)
        for name, layer in self.layers.items():
            self.averaged[name] += AVERAGING * (layer - self.averaged[name])

    def estimates(self, lessons):
        """By the newest weights. Those that chose a move would flatter it."""
        *_, chances = self._activities(lessons["features"])
        return chances

    def _activities(self, features):
        layers = self.layers
        wide = np.maximum(features @ layers["wide"] + layers["wide_bias"], 0)
        narrow = np.maximum(wide @ layers["narrow"].T + layers["narrow_bias"], 0)
        odds = narrow @ layers["output"] + layers["output_bias"] + features[:, -1]
        return wide, narrow, 1 / (1 + np.exp(-odds))

    def _gradients(self, features, targets):
        """Of the cross-entropy between the network's estimates and the targets."""
        layers = self.layers
        wide, narrow, chances = self._activities(features)
        error = (chances - targets) / len(targets)
        narrow_error = np.outer(error, layers["output"]) * (narrow > 0)
        wide_error = (narrow_error @ layers["narrow"]) * (wide > 0)
        return {
            "wide": features.T @ wide_error,
            "wide_bias": wide_error.sum(0),
            "narrow": narrow_error.T @ wide,
            "narrow_bias": narrow_error.sum(0),
            "output": error @ narrow,
            "output_bias": error.sum(keepdims=True),
        }

    def _step(self, gradients, rate):
        for name, gradient in gradients.items():
            mean, square = self._means[name], self._squares[name]
            # The small terms keep an idle unit's numbers from becoming denormal, and slow.
            mean += 0.1 * (gradient + 1e-20 - mean)
            square += 0.002 * (gradient * gradient + 1e-14 - square)
            self.layers[name] -= rate * mean / np.sqrt(square)
