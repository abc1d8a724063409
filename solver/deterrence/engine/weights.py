"""What self-play has taught. `scripts/train_deterrence` makes the file."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from solver.deterrence.engine.kernel.layout import Floats, blank
from solver.deterrence.engine.kernel.policy import Player

SHIPPED = Path(__file__).with_name("weights.npz")


@cache
def load(path: Path = SHIPPED) -> Player:
    (player,) = blank(Player, 1)
    with np.load(path) as learnt:
        teach(player, learnt)
    return player


def teach(player: Player, learnt: Mapping[str, Floats]) -> None:
    """Each array is named after its field, as in "positions.wide" or "analyst.habits"."""
    for name, numbers in learnt.items():
        part, field = name.split(".")
        setattr(getattr(player, part), field, numbers)


def save(learnt: Mapping[str, Floats], path: Path) -> None:
    halves = {name: numbers.astype(np.float16) for name, numbers in learnt.items()}
    np.savez_compressed(path, allow_pickle=False, **halves)
