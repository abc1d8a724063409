"""The network that tells a side's log-odds of winning from its features, which are levels.

Its first layer is a row of whole numbers for each level of each feature. So the sums are exact,
and no board's value depends on which came before it.
"""

from typing import Annotated

import numpy as np

from solver.deterrence_2x62.engine.kernel.board import Board
from solver.deterrence_2x62.engine.kernel.features import FEATURES, LEVELS, Encoder, encode
from solver.engine.compiling import inner
from solver.engine.layout import Bytes, Floats, Ints, Shorts
from solver.engine.network import list_changes, log_odds

WIDTH, HIDDEN = 128, 16


class Network:
    """The weights, and the first layer's `sums` for the `features` last seen, with its bias."""

    input_weights: Annotated[Shorts, FEATURES, LEVELS, WIDTH]
    sums: Annotated[Shorts, WIDTH]
    activations: Annotated[Floats, WIDTH]
    hidden_weights: Annotated[Floats, HIDDEN, WIDTH]
    hidden_bias: Annotated[Floats, HIDDEN]
    output_weights: Annotated[Floats, HIDDEN]
    features: Annotated[Bytes, FEATURES]
    changed: Annotated[Ints, FEATURES]
    encoder: Encoder


@inner
def value_of(network: Network, board: Board, side: int) -> float:
    """The log-odds of a side that has just made a move, on a board that shows what it knows."""
    encode(board, side, network.encoder)
    for at in range(list_changes(network.features, network.encoder.features, network.changed)):
        feature = network.changed[at]
        old, new = network.features[feature], network.encoder.features[feature]
        network.features[feature] = new
        rows = network.input_weights
        _exchange(network.sums, rows[feature, old], rows[feature, new])
    for unit in range(WIDTH):
        network.activations[unit] = max(network.sums[unit], np.int16(0))
    return log_odds(network, network.activations, 0.0)


@inner
def _exchange(sums: Shorts, old: Shorts, new: Shorts) -> None:
    # In a function of its own, this loop is vectorised.
    for unit in range(len(sums)):
        sums[unit] += new[unit] - old[unit]
