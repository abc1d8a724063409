"""A small neural network from what a side knows to its winning chance."""

from math import exp
from typing import Annotated

import numpy as np

from solver.deterrence.engine.kernel.layout import Floats, Ints
from solver.deterrence.engine.kernel.outlook import FEATURES
from solver.engine.compiling import inner

WIDE, NARROW = 128, 32


class Network:
    """Two layers of rectified units, and a logistic output."""

    wide: Annotated[Floats, FEATURES, WIDE]
    wide_bias: Annotated[Floats, WIDE]
    narrow: Annotated[Floats, NARROW, WIDE]
    narrow_bias: Annotated[Floats, NARROW]
    output: Annotated[Floats, NARROW]
    output_bias: Annotated[Floats, 1]


class Activity:
    """The first layer's sums for the features last seen. Rival options differ in few of them."""

    features: Annotated[Floats, FEATURES]
    sums: Annotated[Floats, WIDE]
    units: Annotated[Floats, WIDE]
    changed: Annotated[Ints, FEATURES]


@inner
def winning_chance(network: Network, activity: Activity, features: Floats) -> float:
    """The last feature is a first guess, as log odds, which the network only has to correct."""
    _update_sums(network, activity, features)
    for unit in range(WIDE):
        activity.units[unit] = max(activity.sums[unit] + network.wide_bias[unit], np.float32(0))
    odds = network.output_bias[0] + features[FEATURES - 1]
    for unit in range(NARROW):
        total = network.narrow_bias[unit]
        for below in range(WIDE):
            total += network.narrow[unit, below] * activity.units[below]
        odds += network.output[unit] * max(total, np.float32(0))
    return 1 / (1 + exp(-odds))


@inner
def _update_sums(network: Network, activity: Activity, features: Floats) -> None:
    changes = 0
    for feature in range(FEATURES):
        # Listed without a branch, which the processor would guess wrong.
        activity.changed[changes] = feature
        changes += features[feature] != activity.features[feature]
    for at in range(changes):
        feature = activity.changed[at]
        change = features[feature] - activity.features[feature]
        activity.features[feature] = features[feature]
        for unit in range(WIDE):
            activity.sums[unit] += change * network.wide[feature, unit]
