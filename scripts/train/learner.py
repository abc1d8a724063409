"""One learner for every game: a model plays a round of games, and descends on their samples."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from solver.engine.policy import Weights


class Kind(IntEnum):
    """A quirky opponent is the model itself, pushed off its course."""

    ITSELF, QUIRKY, PAST_SELF, EXPLOITER, FROZEN = range(5)


class Opponent(NamedTuple):
    """It plays this `share` of a round's games. The model itself needs no `weights`."""

    kind: Kind
    share: float
    weights: Weights | None = None


class Round(NamedTuple):
    """Batches of samples, and the share of its games that the model won against each opponent."""

    batches: Iterable[dict[str, Tensor]]
    wins: Sequence[float]
    decisions: int


class Model(nn.Module, ABC):
    """What a game brings to the learner."""

    # The weights that are shipped are a running average, of which each round makes up so much.
    averaging = 0.02

    @abstractmethod
    def weights(self) -> Weights:
        """As the engine takes them."""

    @abstractmethod
    def adopt(self, weights: Weights) -> None: ...

    @abstractmethod
    def play(self, opponents: Sequence[Opponent], rng: np.random.Generator) -> Round: ...

    @abstractmethod
    def loss(self, batch: dict[str, Tensor], temperature: float) -> Tensor:
        """`temperature` is the winning chance that a policy gives up for a nat of entropy."""


def seats(opponents: Sequence[Opponent], games: int) -> tuple[np.ndarray, np.ndarray]:
    """For each game of a round, its opponent and the model's side."""
    bounds = np.cumsum([opponent.share for opponent in opponents])
    numbers = np.arange(games)
    return np.searchsorted(bounds, (numbers + 0.5) / games * bounds[-1]), numbers % 2


def shares_won(met: np.ndarray, won: np.ndarray) -> list[float]:
    return (np.bincount(met, won) / np.bincount(met)).tolist()


class Learner:
    """A model, its optimiser and its running average."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.average = AveragedModel(
            model, multi_avg_fn=get_ema_multi_avg_fn(1 - model.averaging), use_buffers=True
        )
        self._optimiser = torch.optim.Adam(model.parameters(), betas=(0.9, 0.99), fused=True)

    def weights(self) -> Weights:
        return self.average.module.weights()

    def learn(
        self,
        opponents: Sequence[Opponent],
        rate: float,
        temperature: float,
        rng: np.random.Generator,
    ) -> Round:
        played = self.model.play(opponents, rng)
        self._optimiser.param_groups[0]["lr"] = rate
        for batch in played.batches:
            self.model.zero_grad()
            self.model.loss(batch, temperature).backward()
            self._optimiser.step()
        self.average.update_parameters(self.model)
        return played

    def state_dict(self) -> list[dict]:
        return [part.state_dict() for part in (self.model, self.average, self._optimiser)]

    def load_state_dict(self, states: list[dict]) -> None:
        for part, state in zip((self.model, self.average, self._optimiser), states, strict=True):
            part.load_state_dict(state)
