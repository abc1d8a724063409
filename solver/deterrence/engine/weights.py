"""What training taught: a network and players' habits. `scripts/train/deterrence` makes them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.deterrence.engine.kernel.beliefs import OpponentModel
from solver.engine.layout import blanks
from solver.engine.policy import PolicyNetwork, Weights

SHIPPED = Path(__file__).with_name("weights.npz")
# The winning chance that the policy gives up to stay unreadable: an option that is so much worse
# than another is chosen e times less often.
TEMPERATURE = 0.002


class Policy(NamedTuple):
    """A way to play without searching."""

    weights: Weights
    network: PolicyNetwork

    @classmethod
    def of(cls, weights: Weights) -> "Policy":
        return cls(weights, PolicyNetwork(weights))


@cache
def load(path: Path = SHIPPED) -> Policy:
    with np.load(path) as weights:
        return Policy.of(dict(weights))


def opponent_models(players: Sequence[Weights]) -> list[OpponentModel]:
    """They have room to work in, which searches in different threads must not share."""
    models = blanks(OpponentModel, len(players))
    for model, weights in zip(models, players, strict=True):
        model.habits.placing, model.habits.showing = weights["placing"], weights["showing"]
    return models
