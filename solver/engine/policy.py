"""A policy network at play: many decisions at once, in numpy. `scripts/train` teaches it.

The layers read a decision's features. Their outputs are, in this order: a correction to each of
its guesses, a weight for each trait that an option may have, and a score for each tag.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from solver.engine.compiling import compiled
from solver.engine.layout import Floats, Ints, Shorts

Weights = Mapping[str, NDArray[Any]]

# The offset of a place that no option takes.
NOT_OFFERED = -1e4
# The first forecast is the winning chance of the side that decides.
WINNING = 0


class Decisions(Protocol):
    """Arrays with a row for each decision. The next three have a place for each option in it."""

    features: Floats
    traits: Floats
    tags: Shorts
    # What is added to an option's score: how often it is chosen if nothing speaks for or against.
    offsets: Floats
    # The log-odds of each forecast, as far as the game's own reckoning tells them.
    guesses: Floats


class Judgement(NamedTuple):
    """For each decision, the share of each option and the chance of each forecast.

    The `corrections` are what the forecasts add to the guesses, in log-odds.
    """

    shares: Floats
    forecasts: Floats
    corrections: Floats


class PolicyNetwork:
    """Layers of rectified units. `weights` name them "0.weight", "0.bias" and so on."""

    def __init__(self, weights: Weights) -> None:
        depth = sum(name.endswith(".bias") for name in weights)
        self._layers = [
            (weights[f"{at}.weight"].astype(np.float32), weights[f"{at}.bias"].astype(np.float32))
            for at in range(depth)
        ]

    def judge(self, decisions: Decisions) -> Judgement:
        *hidden, (last_weight, last_bias) = self._layers
        activations = decisions.features
        for weight, bias in hidden:
            activations = activations @ weight
            _rectify(activations, bias)
        outputs = activations @ last_weight + last_bias
        corrections, scores = np.hsplit(outputs, [decisions.guesses.shape[1]])
        shares = _shares(scores, decisions.traits, decisions.tags, decisions.offsets)
        forecasts = (1 + np.tanh((decisions.guesses + corrections) / 2)) / 2
        return Judgement(shares, forecasts, corrections)


@compiled
def draw_by_shares(shares: Floats, luck: NDArray[np.float64]) -> Ints:
    """An option for each decision. `luck` has a number from 0 to 1 for each."""
    choices = np.zeros(len(shares), np.int64)
    for row in range(len(shares)):
        left = luck[row]
        for option in range(shares.shape[1]):
            if left >= 0 and shares[row, option] > 0:
                choices[row] = option
                left -= shares[row, option]
    return choices


@compiled
def _rectify(sums: Floats, bias: Floats) -> None:
    for row in range(len(sums)):
        for unit in range(len(bias)):
            sums[row, unit] = max(sums[row, unit] + bias[unit], np.float32(0))


@compiled
def _shares(outputs: Floats, traits: Floats, tags: Shorts, offsets: Floats) -> Floats:
    rows, places, first_tag = traits.shape
    shares = np.zeros((rows, places), np.float32)
    for row in range(rows):
        options, highest, total = 0, -np.inf, 0.0
        while options < places and offsets[row, options] > NOT_OFFERED:
            score = offsets[row, options]
            for trait in range(first_tag):
                score += outputs[row, trait] * traits[row, options, trait]
            for tag in range(tags.shape[2]):
                score += outputs[row, first_tag + tags[row, options, tag]]
            shares[row, options], highest = score, max(highest, score)
            options += 1
        for option in range(options):
            shares[row, option] = np.exp(shares[row, option] - highest)
            total += shares[row, option]
        for option in range(options):
            shares[row, option] /= total
    return shares
