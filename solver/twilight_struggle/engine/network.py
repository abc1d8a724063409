"""The network at play: many decisions at once, in numpy. `scripts/train` teaches it.

The board, the cards and the tracks each have an input layer, and a trunk joins the three. One small
scorer, shared by all countries and cards, reads each option's traits. The trunk's outputs are, in
this order: a correction to the guessed winning chance, a bias and a weight for each of the scorer's
units, and a score for each subject. `priors` adds a score for each subject on each occasion.
"""

from typing import Any

import numpy as np

from solver.engine.compiling import compiled
from solver.engine.layout import Floats
from solver.engine.policy import Judgement, Weights
from solver.twilight_struggle.engine.features import Inputs, inputs_for

INPUT_LAYERS = ("board", "cards", "tracks")
TRUNK = ("first", "second")


class TwilightNetwork:
    """`weights` name each layer's parts as "board.weight" and "board.bias"."""

    def __init__(self, weights: Weights) -> None:
        self._weights = {name: np.array(it, np.float32, order="C") for name, it in weights.items()}

    def judge(self, observations: Any) -> Judgement:
        inputs = inputs_for(observations)
        parts = [self._layer(name, getattr(inputs, name)) for name in INPUT_LAYERS]
        sums = np.concatenate(parts, axis=1)
        for name in (*TRUNK, "outputs"):
            sums = self._layer(name, np.maximum(sums, 0, out=sums))
        units = inputs.traits @ self._weights["scorer.weight"]
        shares, corrections = _shares(inputs, sums, units, self._weights["priors"]), sums[:, :1]
        return Judgement(shares, (1 + np.tanh((inputs.guesses + corrections) / 2)) / 2, corrections)

    def _layer(self, name: str, activations: Floats) -> Floats:
        sums = activations @ self._weights[f"{name}.weight"]
        sums += self._weights[f"{name}.bias"]
        return sums


@compiled
def _shares(inputs: Inputs, outputs: Floats, units: Floats, priors: Floats) -> Floats:
    width, shares = units.shape[1], np.zeros_like(inputs.offsets)
    offered = np.zeros(len(shares), np.int64)
    for at in range(len(units)):
        row, place, subject = inputs.rows[at], inputs.places[at], inputs.subjects[at]
        score = outputs[row, 1 + 2 * width + subject] + priors[inputs.occasions[row], subject]
        for unit in range(width):
            activation = max(units[at, unit] + outputs[row, 1 + unit], np.float32(0))
            score += activation * outputs[row, 1 + width + unit]
        shares[row, place], offered[row] = score + inputs.offsets[row, place], place + 1
    for row in range(len(shares)):
        highest, total = -np.inf, 0.0
        for place in range(offered[row]):
            highest = max(highest, shares[row, place])
        for place in range(offered[row]):
            shares[row, place] = np.exp(shares[row, place] - highest)
            total += shares[row, place]
        for place in range(offered[row]):
            shares[row, place] /= total
    return shares
