"""The Deterrence engine's network and its idea of players' habits, as the learner holds them."""

from collections.abc import Sequence

import numpy as np
import torch

from scripts.train.deterrence.games import DeterrenceGames
from scripts.train.league import Course
from scripts.train.learner import Kind, Opponent
from scripts.train.policy import PolicyModel
from solver.deterrence.engine.kernel.beliefs import PLACING_SHAPE, SHOWING_SHAPE, USUAL_HABIT
from solver.deterrence.engine.kernel.features import FEATURES, FORECASTS, TAGS, TRAITS
from solver.deterrence.engine.weights import SHIPPED, TEMPERATURE
from solver.engine.policy import Weights

WIDTHS = (FEATURES, 224, 128, 128, FORECASTS + TRAITS + TAGS)
HABITS = {"placing": PLACING_SHAPE, "showing": SHOWING_SHAPE}
# What is known of a habit counts as so many of a round's chances to show it.
FAMILIARITY = 1500


class DeterrenceModel(PolicyModel):
    games = DeterrenceGames

    def __init__(self) -> None:
        super().__init__(WIDTHS)
        for name, shape in HABITS.items():
            self.register_buffer(name, torch.full(shape, USUAL_HABIT))

    def weights(self) -> Weights:
        return super().weights() | {name: self.get_buffer(name).numpy().copy() for name in HABITS}

    def adopt(self, weights: Weights) -> None:
        super().adopt(weights)
        for name in HABITS:
            self.get_buffer(name).copy_(torch.tensor(weights[name]))

    def deal(
        self, met: np.ndarray, sides: np.ndarray, opponents: Sequence[Opponent], seed: int
    ) -> DeterrenceGames:
        own = self.weights()
        games = self.games([own, *(it.weights or own for it in opponents)], len(met), seed)
        for number, opponent in enumerate(opponents):
            which = np.flatnonzero(met == number)
            if opponent.weights:
                games.seat(number + 1, which, 1 - sides[which])
            elif opponent.kind == Kind.QUIRKY:
                games.give_quirks(which, 1 - sides[which])
            else:
                games.open_some_carelessly(which)
        games.start()
        return games

    def reflect(self, games: DeterrenceGames) -> None:
        for name in HABITS:
            habit = self.get_buffer(name).numpy()
            made, offered = games.tally.made[name], games.tally.offered[name]
            habit[:] = (FAMILIARITY * habit + made) / (FAMILIARITY + offered)


COURSE = Course(
    DeterrenceModel,
    SHIPPED,
    rounds=3200,
    rate=1e-3,
    first_temperature=0.012,
    last_temperature=TEMPERATURE,
)
