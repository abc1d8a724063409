"""A small neural network that judges a position: two layers of rectified units, and log-odds.

Positions that are judged one after another differ in few features. So an engine keeps the sums of
the first layer, and corrects them for those that changed. How a feature enters them is its own.
"""

from collections.abc import Mapping
from functools import reduce
from math import exp
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from solver.engine.compiling import inlined
from solver.engine.layout import Floats, Ints, RecordT, blank

Weights = Mapping[str, NDArray[Any]]


class UpperLayers(Protocol):
    """The part of a network's record that follows the first layer."""

    hidden_weights: Floats
    hidden_bias: Floats
    output_weights: Floats


def with_weights(record: type[RecordT], weights: Weights) -> RecordT:
    """A new record. Each array is named after its field, as in "network.hidden_bias"."""
    made = blank(record)
    for name, numbers in weights.items():
        *path, field = name.split(".")
        setattr(reduce(getattr, path, made), field, numbers)
    return made


@inlined
def list_changes(before: NDArray[Any], now: NDArray[Any], changed: Ints) -> int:
    """Put the indexes of the features that differ in `changed`, and say how many they are."""
    changes = 0
    for feature in range(len(now)):
        # Listed without a branch, which the processor would guess wrong.
        changed[np.uint64(changes)] = feature
        changes += before[feature] != now[feature]
    return changes


@inlined
def log_odds(layers: UpperLayers, activations: Floats, bias: float) -> float:
    """The network's output, from the `activations` of its first layer."""
    output = bias
    for unit in range(len(layers.hidden_bias)):
        total = layers.hidden_bias[unit]
        for below in range(len(activations)):
            total += layers.hidden_weights[unit, below] * activations[below]
        output += layers.output_weights[unit] * max(total, np.float32(0))
    return output


@inlined
def logistic(value: float) -> float:
    """The chance that has these log-odds."""
    return 1 / (1 + exp(-value))
