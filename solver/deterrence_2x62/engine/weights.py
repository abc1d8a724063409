"""The network's weights, as they are shipped. `scripts/train_deterrence_2x62` makes them."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from solver.deterrence_2x62.engine.kernel.network import GRAIN
from solver.deterrence_2x62.engine.kernel.planning import MIND, Mind

SHIPPED = Path(__file__).with_name("weights.npz")


def new_mind(weights: Mapping[str, np.ndarray]) -> Mind:
    """`rises` are what each level of a reading adds to the one below. They pack well."""
    mind = np.zeros(1, MIND)[0]
    network = mind["network"]
    network["rows"][:, 1:] = weights["rises"].cumsum(axis=1)
    network["sums"] = weights["bias"]
    network["middle"] = GRAIN * weights["middle"]
    network["middle_bias"] = weights["middle_bias"]
    network["last"] = weights["last"]
    return mind
