"""A whole training run: against itself, quirky players, past selves and fresh exploiters.

It is saved as it goes, and goes on from there when it is started again. With the same seed and
rounds it repeats exactly on one computer, stopped or not.
"""

import gc
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import NamedTuple

import numpy as np
import torch

from scripts.train.learner import Kind, Learner, Model, Opponent
from solver.engine.policy import Weights

ROUNDS_TO_EXPLOIT = 80
PAST_SELVES, EXPLOITERS = 12, 4
SHARES = {Kind.ITSELF: 0.5, Kind.QUIRKY: 0.26, Kind.PAST_SELF: 0.08, Kind.EXPLOITER: 0.16}
WARMING_ROUNDS = 10


class Course(NamedTuple):
    """How one game's engine is taught. The rate falls to nothing, and the temperature falls too."""

    new_model: Callable[[], Model]
    shipped: Path
    rounds: int
    rate: float
    first_temperature: float = 0
    last_temperature: float = 0
    shares: Mapping[Kind, float] = SHARES
    # A season ends with a new past self, and with a new exploiter of it if those have a share.
    rounds_a_season: int = 500
    rounds_a_save: int = 100

    def temperature(self, progress: float) -> float:
        excess = self.first_temperature - self.last_temperature
        return self.last_temperature + excess * (1 - progress) ** 4


def use_one_core() -> None:
    """More gain little on networks this small. Tiny numbers would slow the one that is used."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def exploiter_of(
    course: Course,
    start: Weights,
    victim: Opponent,
    progress: Iterable[float],
    rng: np.random.Generator,
    report: Callable[[float], object] = float,
) -> Weights:
    """It learns only to beat the victim, for a round at each step of `progress` from 0 to 1.

    `report` is told the share of each round's games that it won.
    """
    model = course.new_model()
    model.adopt(start)
    learner = Learner(model)
    for number, done in enumerate(progress, 1):
        rate = course.rate / 2 * min(number / WARMING_ROUNDS, 1 - done)
        # It first looks about more than the victim does, and ends by mixing far less.
        temperature = 1.5 * course.last_temperature * (1 - done) ** 2
        report(learner.learn([victim], rate, temperature, rng).wins[0])
    return model.weights()


class League:
    """A learner, and the pools that its opponents come from."""

    def __init__(self, course: Course, seed: int, start: Weights | None = None) -> None:
        torch.manual_seed(seed)
        model = course.new_model()
        if start:
            model.adopt(start)
        self.course, self.seed, self.learner = course, seed, Learner(model)
        self.round = self.decisions = 0
        self.pools: dict[int, list[Weights]] = {Kind.PAST_SELF: [], Kind.EXPLOITER: []}
        self.wins: dict[Kind, list[float]] = defaultdict(list)

    def play_round(self, rounds: int) -> None:
        rng, progress = np.random.default_rng([self.seed, self.round]), self.round / rounds
        self.round += 1
        rate = self.course.rate * min(self.round / WARMING_ROUNDS, 1 - progress)
        opponents = list(self._opponents(rng))
        played = self.learner.learn(opponents, rate, self.course.temperature(progress), rng)
        self.decisions += played.decisions
        for opponent, won in zip(opponents, played.wins, strict=True):
            self.wins[opponent.kind].append(won)
        if self.round % self.course.rounds_a_season == 0 and self.round < rounds:
            self._end_season(rng)

    def report(self) -> str:
        kinds = (kind for kind in self.wins if kind != Kind.ITSELF)
        wins = ", ".join(f"{fmean(self.wins[it]):.1%} against {it.name.lower()}" for it in kinds)
        self.wins.clear()
        so_far = f"Round {self.round}, {self.decisions / 1e6:.0f} million decisions"
        return f"{so_far}: it wins {wins}" if wins else so_far

    def save(self, path: Path) -> None:
        state = self.round, self.decisions, self.pools, self.learner.state_dict()
        torch.save(state, partial := path.with_suffix(".partial"))
        partial.replace(path)

    def load(self, path: Path) -> None:
        self.round, self.decisions, self.pools, learner = torch.load(path, weights_only=False)
        self.learner.load_state_dict(learner)

    def _opponents(self, rng: np.random.Generator) -> Iterable[Opponent]:
        for kind, share in self.course.shares.items():
            if kind not in self.pools:
                yield Opponent(kind, share)
            elif pool := self.pools[kind]:
                yield Opponent(kind, share, pool[rng.integers(len(pool))])

    def _end_season(self, rng: np.random.Generator) -> None:
        weights, wins = self.learner.weights(), []
        self.pools[Kind.PAST_SELF] = [*self.pools[Kind.PAST_SELF], weights][-PAST_SELVES:]
        if Kind.EXPLOITER not in self.course.shares:
            return
        victim = Opponent(Kind.FROZEN, 1, weights)
        progress = np.arange(ROUNDS_TO_EXPLOIT) / ROUNDS_TO_EXPLOIT
        exploiter = exploiter_of(self.course, weights, victim, progress, rng, wins.append)
        print(f"Round {self.round}: a fresh exploiter wins {fmean(wins[-20:]):.1%}", flush=True)
        self.pools[Kind.EXPLOITER] = [*self.pools[Kind.EXPLOITER], exploiter][-EXPLOITERS:]


def save_weights(weights: Weights, path: Path) -> None:
    """Real numbers are kept to 16 bits."""
    small = {
        name: array.astype(np.float16) if array.dtype.kind == "f" else array
        for name, array in weights.items()
    }
    np.savez_compressed(path, allow_pickle=False, **small)


def main(course: Course, program: str) -> None:
    parser = ArgumentParser(f"python -m {program}", description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="the file that the run is saved in")
    parser.add_argument("--rounds", type=int, default=course.rounds)
    parser.add_argument("--seed", type=int, default=1962)
    parser.add_argument("--out", type=Path, default=course.shipped, help="the weights' file")
    parser.add_argument("--start", type=Path, help="weights to go on from, in place of new ones")
    asked = parser.parse_args()

    use_one_core()
    gc.set_threshold(200_000)  # Games in play are many objects, and none of them is garbage.
    league = League(course, asked.seed, asked.start and dict(np.load(asked.start)))
    if asked.checkpoint.exists():
        league.load(asked.checkpoint)
    while league.round < asked.rounds:
        league.play_round(asked.rounds)
        if league.round % course.rounds_a_save == 0 or league.round == asked.rounds:
            print(f"{league.report()} ({process_time():.0f} s)", flush=True)
            league.save(asked.checkpoint)
            save_weights(league.learner.weights(), asked.out)
