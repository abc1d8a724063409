"""The network in floating point, and its descent on the cross-entropy by Adam."""

import numba
import numpy as np

from solver.deterrence_2x62.engine.kernel.network import GRAIN, NARROW, WIDE
from solver.deterrence_2x62.engine.kernel.readings import LEVELS, READINGS

Weights = dict[str, np.ndarray]

MOMENTUM, MEMORY = 0.9, 0.995
# Large enough that the rises of a level which is seldom met stay small.
DAMPING = 1e-6
DECAY = 0.03


class Learner:
    def __init__(self, rng: np.random.Generator) -> None:
        first = {
            "rises": np.zeros((READINGS, LEVELS - 1, WIDE)),
            "bias": rng.normal(0.1, 0.1, WIDE),
            "middle": rng.normal(0, WIDE**-0.5, (NARROW, WIDE)),
            "middle_bias": np.full(NARROW, 0.1),
            "last": rng.normal(0, NARROW**-0.5, NARROW),
        }
        first["rises"][:, 0] = rng.normal(0, 0.02, (READINGS, WIDE))
        self.weights = {name: values.astype(np.float32) for name, values in first.items()}
        self._means = {name: np.zeros_like(values) for name, values in self.weights.items()}
        self._squares = {name: np.zeros_like(values) for name, values in self.weights.items()}

    def rounded(self) -> Weights:
        """The weights as the engine takes them."""
        whole = ("rises", "bias")
        return self.weights | {n: np.rint(self.weights[n] / GRAIN).astype(np.int16) for n in whole}

    def learn(self, readings: np.ndarray, targets: np.ndarray, rate: float) -> float:
        """Take one step. The result is the mean squared error before it."""
        weights = self.weights
        wide = np.maximum(_sum_rises(weights["rises"], readings) + weights["bias"], 0)
        narrow = np.maximum(wide @ weights["middle"].T + weights["middle_bias"], 0)
        errors = (1 + np.tanh(narrow @ weights["last"] / 2)) / 2 - targets

        by_narrow = np.outer(errors / len(targets), weights["last"]) * (narrow > 0)
        by_wide = by_narrow @ weights["middle"] * (wide > 0)
        # Each rise is taken about its mean, or every step would move all the biases as well.
        by_rises, reached = _spread_to_rises(by_wide - by_wide.mean(axis=0), readings)
        slopes = {
            "rises": by_rises,
            "bias": by_wide.sum(axis=0),
            "middle": by_narrow.T @ wide,
            "middle_bias": by_narrow.sum(axis=0),
            "last": errors @ narrow / len(targets),
        }
        mean_before = np.tensordot(reached, weights["rises"])
        for name, slope in slopes.items():
            arrays = weights[name], slope, self._means[name], self._squares[name]
            _adam(*(array.ravel() for array in arrays), np.float32(rate))
        weights["bias"] += mean_before - np.tensordot(reached, weights["rises"])
        return float(np.mean(errors**2))


@numba.njit(fastmath=True)
def _sum_rises(rises: np.ndarray, readings: np.ndarray) -> np.ndarray:
    sums = np.zeros((len(readings), WIDE), np.float32)
    rows = np.zeros((LEVELS, WIDE), np.float32)
    for reading in range(READINGS):
        for rise in range(LEVELS - 1):
            for unit in range(WIDE):
                rows[rise + 1, unit] = rows[rise, unit] + rises[reading, rise, unit]
        for lesson in range(len(readings)):
            level = readings[lesson, reading]
            if level:
                for unit in range(WIDE):
                    sums[lesson, unit] += rows[level, unit]
    return sums


@numba.njit(fastmath=True)
def _spread_to_rises(by_wide: np.ndarray, readings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The slope by each rise, and the share of the lessons that reach it."""
    slopes = np.zeros((READINGS, LEVELS - 1, WIDE), np.float32)
    reached = np.zeros((READINGS, LEVELS - 1), np.float32)
    for reading in range(READINGS):
        for lesson in range(len(readings)):
            level = readings[lesson, reading]
            if level:
                reached[reading, level - 1] += 1 / len(readings)
                for unit in range(WIDE):
                    slopes[reading, level - 1, unit] += by_wide[lesson, unit]
        for rise in range(LEVELS - 2, 0, -1):
            reached[reading, rise - 1] += reached[reading, rise]
            for unit in range(WIDE):
                slopes[reading, rise - 1, unit] += slopes[reading, rise, unit]
    return slopes, reached


@numba.njit("void(f4[::1], f4[::1], f4[::1], f4[::1], f4)", fastmath=True, error_model="numpy")
def _adam(
    weights: np.ndarray, slopes: np.ndarray, means: np.ndarray, squares: np.ndarray, rate: float
) -> None:
    for at, slope in enumerate(slopes):
        # The specks keep both from fading into numbers so small that they are slow.
        means[at] = MOMENTUM * means[at] + (1 - MOMENTUM) * slope + 1e-30
        squares[at] = MEMORY * squares[at] + (1 - MEMORY) * slope**2 + 1e-30
        step = means[at] / (np.sqrt(squares[at]) + np.float32(DAMPING))
        weights[at] -= rate * (step + np.float32(DECAY) * weights[at])
