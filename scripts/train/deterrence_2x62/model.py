"""The 2X62 engine's network as the learner holds it. It learns values, and plans by them."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from scripts.train.deterrence_2x62.self_play import MOST_MOVES, SAMPLE, new_boards, play_games
from scripts.train.layer import Layer
from scripts.train.league import Course
from scripts.train.learner import Kind, Model, Opponent, Round, seats, shares_won
from solver.deterrence_2x62.engine.kernel.network import FEATURES, HIDDEN, LEVELS, WIDTH
from solver.deterrence_2x62.engine.kernel.planning import Planner
from solver.deterrence_2x62.engine.search import WEIGHTS, new_planner
from solver.engine.layout import blanks
from solver.engine.policy import Weights

BATCH = 1024
# The engine's first layer counts in whole multiples of this.
QUANTUM = 1 / 512
# By a feature's level: whether it has reached each level above 0.
_STEPS = np.tri(LEVELS, LEVELS - 1, -1, np.float32)


class Model2X62(Model):
    """Each level of a feature adds to the one below."""

    games_a_round = 512

    def __init__(self) -> None:
        super().__init__()
        self.first = Layer(FEATURES * (LEVELS - 1), WIDTH)
        self.hidden, self.output = nn.Linear(WIDTH, HIDDEN), nn.Linear(HIDDEN, 1, bias=False)

    @torch.no_grad()
    def weights(self) -> Weights:
        increments = self.first.weight.T.reshape(FEATURES, LEVELS - 1, WIDTH).numpy()
        return {
            "network.input_weights": _whole(np.pad(increments, ((0, 0), (1, 0), (0, 0)))),
            "network.sums": _whole(self.first.plain_bias().numpy()),
            "network.hidden_weights": self.hidden.weight.numpy() * QUANTUM,
            "network.hidden_bias": self.hidden.bias.numpy().copy(),
            "network.output_weights": self.output.weight[0].numpy().copy(),
        }

    @torch.no_grad()
    def adopt(self, weights: Weights) -> None:
        given = {name.split(".")[1]: torch.tensor(it).float() for name, it in weights.items()}
        self.first.centre.zero_()
        self.first.weight.copy_(given["input_weights"][:, 1:].reshape(-1, WIDTH).T * QUANTUM)
        self.first.bias.copy_(given["sums"] * QUANTUM)
        self.hidden.weight.copy_(given["hidden_weights"] / QUANTUM)
        self.hidden.bias.copy_(given["hidden_bias"])
        self.output.weight.copy_(given["output_weights"])

    def play(self, opponents: Sequence[Opponent], rng: np.random.Generator) -> Round:
        met, sides = seats(opponents, self.games_a_round)
        own, planners = self.weights(), blanks(Planner, 1 + len(opponents))
        for at, weights in enumerate([own, *(it.weights or own for it in opponents)]):
            planners[at] = new_planner(weights)
        players = np.zeros((len(met), 2), np.int64)
        is_other = np.array([bool(opponent.weights) for opponent in opponents])
        players[np.arange(len(met)), 1 - sides] = (met + 1) * is_other[met]
        is_careless = np.array([opponent.kind == Kind.QUIRKY for opponent in opponents])[met]

        boards = new_boards(Random(int(rng.integers(2**31))), len(met))
        room = np.zeros(len(met) * MOST_MOVES, SAMPLE)
        played = play_games(planners, players, is_careless, self.training, boards, rng, room)
        self.first.centre_on(_as_steps(room["features"][:played:32]).mean(0))
        wins = shares_won(met, boards["winner"] == sides)
        return Round(_batches(room[:played], rng), wins, played)

    def forward(self, steps: Tensor) -> Tensor:
        return self.output(self.hidden(self.first(steps).relu()).relu())[:, 0]

    def loss(self, batch: dict[str, Tensor], temperature: float) -> Tensor:
        return binary_cross_entropy_with_logits(self(batch["steps"]), batch["target"])


def _whole(numbers: np.ndarray) -> np.ndarray:
    return np.rint(numbers / QUANTUM).astype(np.int16)


def _as_steps(features: np.ndarray) -> Tensor:
    return torch.from_numpy(_STEPS.take(features, axis=0).reshape(len(features), -1))


def _batches(samples: np.ndarray, rng: np.random.Generator) -> Iterator[dict[str, Tensor]]:
    for batch in np.array_split(rng.permutation(len(samples)), len(samples) // BATCH + 1):
        steps, targets = _as_steps(samples["features"][batch]), samples["target"][batch]
        yield {"steps": steps, "target": torch.from_numpy(targets)}


COURSE = Course(Model2X62, WEIGHTS, rounds=2000, rate=6e-4)
