"""Fitting the network of `solver.engine.network`: backpropagation, and descent by Adam."""

from abc import ABC, abstractmethod

import numba
import numpy as np

MOMENTUM, MEMORY = 0.9, 0.995
# Large enough that the weights of a feature which is seldom met stay small.
DAMPING = 1e-6


class Learner(ABC):
    """A network in floating point, and Adam's moments. A subclass brings the first layer."""

    def __init__(self, rng, first_layer, width, hidden, decay=0.0):
        weights = first_layer | {
            "hidden_weights": rng.normal(0, width**-0.5, (hidden, width)),
            "hidden_bias": np.full(hidden, 0.1),
            "output_weights": rng.normal(0, hidden**-0.5, hidden),
        }
        self.weights = {name: values.astype(np.float32) for name, values in weights.items()}
        self._means = {name: np.zeros_like(values) for name, values in self.weights.items()}
        self._squares = {name: np.zeros_like(values) for name, values in self.weights.items()}
        self._decay = np.float32(decay)

    @abstractmethod
    def first_layer(self, features):
        """Its sums for each row of features, and what is added to the output."""

    @abstractmethod
    def first_gradients(self, features, by_sums, by_output):
        """Those of its own weights, from the gradients by the two results of `first_layer`."""

    def chances(self, features):
        *_, chances = self._forward(features)
        return chances

    def step(self, features, targets, rate):
        """Descend on the cross-entropy. The result is the mean squared error before the step."""
        weights = self.weights
        first, hidden, chances = self._forward(features)
        by_output = (chances - targets) / len(targets)
        by_hidden = np.outer(by_output, weights["output_weights"]) * (hidden > 0)
        by_sums = by_hidden @ weights["hidden_weights"] * (first > 0)
        gradients = self.first_gradients(features, by_sums, by_output) | {
            "hidden_weights": by_hidden.T @ first,
            "hidden_bias": by_hidden.sum(axis=0),
            "output_weights": by_output @ hidden,
        }
        for name, gradient in gradients.items():
            arrays = weights[name], gradient, self._means[name], self._squares[name]
            _adam(*(array.ravel() for array in arrays), np.float32(rate), self._decay)
        return float(np.mean((chances - targets) ** 2))

    def _forward(self, features):
        weights = self.weights
        sums, bias = self.first_layer(features)
        first = np.maximum(sums, 0)
        hidden = np.maximum(first @ weights["hidden_weights"].T + weights["hidden_bias"], 0)
        return first, hidden, (1 + np.tanh((hidden @ weights["output_weights"] + bias) / 2)) / 2


@numba.njit(fastmath=True, error_model="numpy")
def _adam(weights, gradients, means, squares, rate, decay):
    for at, gradient in enumerate(gradients):
        # The tiny terms keep an idle unit's numbers from becoming denormal, and slow.
        means[at] = MOMENTUM * means[at] + (1 - MOMENTUM) * gradient + 1e-30
        squares[at] = MEMORY * squares[at] + (1 - MEMORY) * gradient**2 + 1e-30
        step = means[at] / (np.sqrt(squares[at]) + np.float32(DAMPING))
        weights[at] -= rate * (step + decay * weights[at])
