"""The evaluator: a small network that turns readings into the log-odds of winning.

Its first layer is a row of weights for each level of each reading. Boards that are judged one
after another differ in few readings, so their sum is kept and only corrected. It is a sum of
whole numbers, so no board's worth depends on which came before it.
"""

from typing import Any

import numpy as np

from solver.deterrence_2x62.engine.kernel.board import Board
from solver.deterrence_2x62.engine.kernel.readings import LEVELS, READINGS, SHEET, read
from solver.engine.compiling import inner

Network = Any

WIDE, NARROW = 128, 16
# The first layer's weights are whole multiples of this.
GRAIN = 1 / 512

NETWORK = np.dtype(
    [
        ("rows", np.int16, (READINGS, LEVELS, WIDE)),
        # The sum of the rows of `summed`, with the first layer's bias.
        ("sums", np.int16, WIDE),
        ("active", np.float32, WIDE),
        ("middle", np.float32, (NARROW, WIDE)),
        ("middle_bias", np.float32, NARROW),
        ("last", np.float32, NARROW),
        ("summed", np.uint8, READINGS),
        ("changed", np.int64, READINGS),
        ("sheet", SHEET),
    ],
    align=True,
)


@inner
def log_odds(network: Network, board: Board, side: int) -> float:
    """The outlook of a side that has just made a move, on a board that shows only what it knows."""
    read(board, side, network.sheet)
    changes = 0
    for reading in range(READINGS):
        # Listed without a branch, which the processor would guess wrong.
        network.changed[np.uint64(changes)] = reading
        changes += network.summed[reading] != network.sheet.readings[reading]
    for change in range(changes):
        reading = network.changed[change]
        old, new = network.summed[reading], network.sheet.readings[reading]
        network.summed[reading] = new
        _exchange(network.sums, network.rows[reading, old], network.rows[reading, new])
    for unit in range(WIDE):
        network.active[unit] = max(network.sums[unit], np.int16(0))
    worth = 0.0
    for narrow in range(NARROW):
        total = network.middle_bias[narrow]
        for unit in range(WIDE):
            total += network.middle[narrow, unit] * network.active[unit]
        worth += network.last[narrow] * max(total, 0.0)
    return worth


@inner
def _exchange(sums: np.ndarray, old: np.ndarray, new: np.ndarray) -> None:
    # In a function of its own, this loop is vectorised.
    for unit in range(len(sums)):
        sums[unit] += new[unit] - old[unit]


@inner
def chance_of(worth: float) -> float:
    return float(1 / (1 + np.exp(-worth)))
