"""The Twilight Struggle engine's network, as the learner holds it."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from scripts.train.layer import Layer
from scripts.train.league import Course
from scripts.train.learner import Kind, Opponent
from scripts.train.policy import PolicyGradient
from scripts.train.self_play import Lambdas
from scripts.train.twilight_struggle.games import TwilightGames, varied_start
from solver.engine.policy import Weights
from solver.twilight_struggle.engine import features
from solver.twilight_struggle.engine.network import INPUT_LAYERS, TRUNK, TwilightNetwork
from solver.twilight_struggle.engine.observation import SUBJECTS
from solver.twilight_struggle.engine.playouts import WEIGHTS

SCORER = 32
SHAPES = {
    "board": (features.BOARD, 80),
    "cards": (features.CARDS, 64),
    "tracks": (features.TRACKS, 112),
    "first": (256, 160),
    "second": (160, 128),
    "outputs": (128, 1 + 2 * SCORER + SUBJECTS),
}
# A prior is one weight where other scores are sums of many, so it takes longer strides.
PRIOR_SCALE = 4


class TwilightModel(PolicyGradient):
    """A side makes some 250 decisions in a game, so each gains little, and is felt for long."""

    games_a_round, batch, averaging = 96, 1024, 0.2
    # Playing a decision costs several times as much as learning from it.
    passes = 2
    lambdas = Lambdas(target=0.96, advantage=0.85)
    policy_weight = 12.0

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleDict(
            {it: Layer(*SHAPES[it], 0.01 if it == "outputs" else 2**0.5) for it in SHAPES}
        )
        self.scorer = nn.Parameter(torch.randn(features.TRAITS, SCORER) / 4)
        self.priors = nn.Parameter(torch.zeros(features.OCCASIONS, SUBJECTS))

    def network(self, weights: Weights) -> TwilightNetwork:
        return TwilightNetwork(weights)

    def inputs(self, decisions: Any) -> dict[str, np.ndarray]:
        return features.inputs_for(decisions)._asdict()

    @torch.no_grad()
    def weights(self) -> Weights:
        tensors = {"scorer.weight": self.scorer, "priors": PRIOR_SCALE * self.priors}
        weights = {name: tensor.detach().numpy().copy() for name, tensor in tensors.items()}
        for name, layer in self.layers.items():
            weights |= layer.weights(name)
        return weights

    @torch.no_grad()
    def adopt(self, weights: Weights) -> None:
        self.scorer.copy_(torch.tensor(weights["scorer.weight"]))
        self.priors.copy_(torch.tensor(weights["priors"]) / PRIOR_SCALE)
        for name, layer in self.layers.items():
            layer.adopt(weights, name)

    def centre_on(self, decisions: Any) -> None:
        inputs = self.inputs(decisions.copy())
        for name in INPUT_LAYERS:
            self.layers[name].centre_on(torch.from_numpy(inputs[name].mean(axis=0)))

    def deal(
        self, met: np.ndarray, sides: np.ndarray, opponents: Sequence[Opponent], seed: int
    ) -> TwilightGames:
        rng, players = Random(seed), np.zeros((len(met), 2), np.int64)
        is_other = np.array([opponent.weights is not None for opponent in opponents])
        players[np.arange(len(met)), 1 - sides] = (met + 1) * is_other[met]
        return TwilightGames([varied_start(rng) for _ in met], players, rng)

    def forward(self, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        sums = torch.cat([self.layers[name](batch[name]) for name in INPUT_LAYERS], 1)
        for name in (*TRUNK, "outputs"):
            sums = self.layers[name](sums.relu_())
        corrections, biases, weights, by_subject = sums.split([1, SCORER, SCORER, SUBJECTS], 1)
        rows, subjects = batch["rows"], batch["subjects"]
        units = torch.addmm(biases.index_select(0, rows), batch["traits"], self.scorer).relu_()
        scores = (units * weights.index_select(0, rows)).sum(1)
        scores = scores + _entries(by_subject, rows, subjects)
        scores = scores + PRIOR_SCALE * _entries(self.priors, batch["occasions"][rows], subjects)
        offsets = batch["offsets"]
        places = rows * offsets.shape[1] + batch["places"]
        scores = torch.zeros(offsets.numel()).scatter_(0, places, scores).view_as(offsets)
        return scores, batch["guesses"] + corrections


def _entries(table: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    """`table[rows, columns]`, with a quicker gradient."""
    return table.flatten().gather(0, rows * table.shape[1] + columns)


COURSE = Course(
    TwilightModel,
    WEIGHTS,
    rounds=3000,
    rate=1e-3,
    first_temperature=0.002,
    last_temperature=0.0006,
    shares={Kind.ITSELF: 0.75, Kind.PAST_SELF: 0.25},
    rounds_a_season=40,
    rounds_a_save=20,
)
