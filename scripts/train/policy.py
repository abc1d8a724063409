"""Teaching a policy by a clipped policy gradient, with a pull towards its offsets.

The pull keeps the policy stochastic, which a game of secrets needs, and lets self-play settle.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from scripts.train.layer import Layer
from scripts.train.learner import Kind, Model, Opponent, Round, seats, shares_won
from scripts.train.self_play import Experience, Games, Lambdas, Network, play_out, points
from solver.engine.policy import WINNING, PolicyNetwork, Weights

GAMES_A_ROUND, BATCH = 768, 2048
# How far one round may move the share of a choice.
CLIP = 0.2
# Beside the winning chance, which counts 1.
FORECAST_WEIGHT = 0.3
# A choice as near to certain as this teaches little, so only some are learnt from, for more each.
FOREGONE, FOREGONE_KEPT = 0.97, 0.25


class PolicyGradient(Model):
    """A network of any shape, with the sizes that suit its game."""

    games_a_round, batch = GAMES_A_ROUND, BATCH
    # How often a round's decisions are gone through.
    passes = 1
    lambdas = Lambdas(target=0.85, advantage=0.65)
    # Beside the winning chance, which counts 1.
    policy_weight = 4.0

    def __init__(self) -> None:
        super().__init__()
        # What each kind of opponent adds to the log-odds of winning, over a whole game. So the
        # network's own chance stays that against an equal.
        self.handicaps = nn.Parameter(torch.zeros(len(Kind)))

    @abstractmethod
    def network(self, weights: Weights) -> Network: ...

    @abstractmethod
    def inputs(self, decisions: Any) -> dict[str, np.ndarray]:
        """What `forward` reads, and the "offsets"."""

    @abstractmethod
    def forward(self, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Each option's score without its offset, and the log-odds of each forecast."""

    @abstractmethod
    def centre_on(self, decisions: Any) -> None:
        """Take the features about their mean in these, and leave the outputs as they are."""

    @abstractmethod
    def deal(
        self, met: np.ndarray, sides: np.ndarray, opponents: Sequence[Opponent], seed: int
    ) -> Games:
        """New games, in which the model has the `sides`, against the opponents that are `met`."""

    def reflect(self, games: Games) -> None:
        """Learn from finished games whatever takes no gradient."""

    def play(self, opponents: Sequence[Opponent], rng: np.random.Generator) -> Round:
        met, sides = seats(opponents, self.games_a_round)
        games = self.deal(met, sides, opponents, int(rng.integers(2**31)))
        kinds = np.array([opponent.kind for opponent in opponents])[met]
        networks = [self.network(self.weights())]
        networks += [it.weights and self.network(it.weights) for it in opponents]
        experience = play_out(games, networks, rng)
        experience.look_back(games.winners, self._handicaps().detach().numpy()[kinds], self.lambdas)
        self.reflect(games)
        self.centre_on(experience.decisions[: experience.size : 16])
        wins = shares_won(met, points(games.winners, sides))
        passes = (self._batches(experience, kinds, rng) for _ in range(self.passes))
        return Round(chain.from_iterable(passes), wins, experience.size)

    def loss(self, batch: dict[str, Tensor], temperature: float) -> Tensor:
        scores, forecasts = self(batch)
        logs = (scores + batch["offsets"]).log_softmax(1).clamp(min=-40)
        ratios = logs.gather(1, batch["choice"][:, None])[:, 0].exp() / batch["share"]
        advantages = batch["advantage"]
        gains = torch.minimum(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
        divergences = (logs.exp() * (logs - batch["offsets"])).sum(1)

        handicaps = self._handicaps()[batch["kind"]] * batch["remaining"]
        errors = binary_cross_entropy_with_logits(
            forecasts[:, WINNING] + handicaps, batch["target"], reduction="none"
        )
        truths = batch["truths"]
        misses = binary_cross_entropy_with_logits(
            forecasts, truths.nan_to_num(), truths.isfinite(), reduction="none"
        ).sum(1)
        losses = self.policy_weight * (temperature * divergences - gains) + errors
        return (batch["weight"] * (losses + FORECAST_WEIGHT * misses)).mean()

    def _handicaps(self) -> Tensor:
        return self.handicaps * (torch.arange(len(Kind)) != Kind.ITSELF)

    def _batches(
        self, experience: Experience, kinds: np.ndarray, rng: np.random.Generator
    ) -> Iterator[dict[str, Tensor]]:
        steps = experience.steps[: experience.size]
        kept = np.where(steps["favourite"] > FOREGONE, FOREGONE_KEPT, 1).astype(np.float32)
        rows = rng.permutation(np.flatnonzero(steps["is_own"] & (rng.random(len(steps)) < kept)))
        for batch in np.array_split(rows, max(round(len(rows) / self.batch), 1)):
            arrays, these = self.inputs(experience.decisions_at(batch)), steps[batch]
            arrays |= {name: these[name].copy() for name in these.dtype.names}
            arrays |= {"kind": kinds[these["game"]], "weight": 1 / kept[batch]}
            arrays["truths"] = experience.truths[batch]
            yield {name: torch.from_numpy(array) for name, array in arrays.items()}


class PolicyModel(PolicyGradient):
    """A `PolicyNetwork`, whose `widths` run from the features to the outputs."""

    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        *hidden, last = pairwise(widths)
        self.layers = nn.ModuleList([*(Layer(*sizes) for sizes in hidden), Layer(*last, gain=0.01)])

    def network(self, weights: Weights) -> Network:
        return PolicyNetwork(weights)

    def inputs(self, decisions: Any) -> dict[str, np.ndarray]:
        return {name: decisions[name] for name in decisions.dtype.names}

    def weights(self) -> Weights:
        weights = {}
        for name, layer in self.layers.named_children():
            weights |= layer.weights(name)
        return weights

    def adopt(self, weights: Weights) -> None:
        for name, layer in self.layers.named_children():
            layer.adopt(weights, name)

    def forward(self, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        first, *others = self.layers
        outputs = first(batch["features"])
        for layer in others:
            outputs = layer(outputs.relu_())
        traits, tags, guesses = batch["traits"], batch["tags"].long(), batch["guesses"]
        sizes = [guesses.shape[1], traits.shape[2]]
        corrections, by_trait, by_tag = outputs.split([*sizes, outputs.shape[1] - sum(sizes)], 1)
        scores = (by_trait[:, None] @ traits.mT)[:, 0]
        for tag in tags.unbind(2):
            scores = scores + by_tag.gather(1, tag)
        return scores, guesses + corrections

    def centre_on(self, decisions: Any) -> None:
        self.layers[0].centre_on(torch.from_numpy(decisions.features.mean(axis=0)))
