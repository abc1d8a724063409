"""The network that tells a side's winning chance from its features, which are real numbers."""

from typing import Annotated

import numpy as np

from solver.deterrence.engine.kernel.features import FEATURES
from solver.engine.compiling import inner
from solver.engine.layout import Floats, Ints
from solver.engine.network import list_changes, log_odds, logistic

WIDTH, HIDDEN = 128, 32


class Network:
    """The weights."""

    input_weights: Annotated[Floats, FEATURES, WIDTH]
    input_bias: Annotated[Floats, WIDTH]
    hidden_weights: Annotated[Floats, HIDDEN, WIDTH]
    hidden_bias: Annotated[Floats, HIDDEN]
    output_weights: Annotated[Floats, HIDDEN]
    output_bias: Annotated[Floats, 1]


class Accumulator:
    """The first layer's sums for the features last seen."""

    features: Annotated[Floats, FEATURES]
    sums: Annotated[Floats, WIDTH]
    activations: Annotated[Floats, WIDTH]
    changed: Annotated[Ints, FEATURES]


@inner
def winning_chance(network: Network, kept: Accumulator, features: Floats) -> float:
    """The last feature is a first guess, as log-odds, which the network only has to correct."""
    _update_sums(network, kept, features)
    for unit in range(WIDTH):
        kept.activations[unit] = max(kept.sums[unit] + network.input_bias[unit], np.float32(0))
    first_guess = network.output_bias[0] + features[FEATURES - 1]
    return logistic(log_odds(network, kept.activations, first_guess))


@inner
def _update_sums(network: Network, kept: Accumulator, features: Floats) -> None:
    for at in range(list_changes(kept.features, features, kept.changed)):
        feature = kept.changed[at]
        change = features[feature] - kept.features[feature]
        kept.features[feature] = features[feature]
        for unit in range(WIDTH):
            kept.sums[unit] += change * network.input_weights[feature, unit]
