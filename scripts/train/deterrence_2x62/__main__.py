"""Teach the Deterrence 2X62 engine by self-play, and write the weights that it ships with."""

from argparse import ArgumentParser
from collections import deque
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from referee.deterrence_2x62.components import LAST_TURN
from scripts.train.deterrence_2x62.learner import LevelLearner
from scripts.train.deterrence_2x62.self_play import MOST_MOVES, SAMPLE, new_boards, play_games
from solver.deterrence_2x62.engine.kernel.board import USSR
from solver.deterrence_2x62.engine.search import WEIGHTS, new_planner

GAMES_IN_A_ROUND = 1000
# Playing costs more than learning, so each round learns from the last few rounds' games.
ROUNDS_KEPT = 5
BATCHES, BATCH = 160, 768
# The share of the rounds that are played by the quickest player, before it looks wider.
HASTY_SHARE = 0.7
HIGHEST_RATE = 1e-3
WARMING_ROUNDS = 3


def train(rounds: int, seed: int, out: Path) -> None:
    decks, rng = Random(seed), np.random.default_rng(seed)
    learner = LevelLearner(rng)
    samples = np.zeros(GAMES_IN_A_ROUND * MOST_MOVES, SAMPLE)
    kept: deque[np.ndarray] = deque(maxlen=ROUNDS_KEPT)
    for number in range(1, rounds + 1):
        boards = new_boards(decks, GAMES_IN_A_ROUND)
        width = 1 if number <= HASTY_SHARE * rounds else 2
        written = play_games(new_planner(learner.rounded()), boards, width, rng, samples)
        kept.append(samples[:written].copy())
        all_features = np.concatenate([played["features"] for played in kept])
        targets = np.concatenate([played["target"] for played in kept])
        rate = HIGHEST_RATE * min(number / WARMING_ROUNDS, 1.01 - number / rounds)
        errors = []
        for picked in rng.integers(len(targets), size=(BATCHES, BATCH)):
            features = np.asfortranarray(all_features[picked])
            errors.append(learner.step(features, targets[picked], rate))
        if number % 10 == 0 or number == rounds:
            np.savez_compressed(out, **learner.rounded())
            print(
                f"round {number}: error {np.mean(errors):.4f}, "
                f"the USSR wins {np.mean(boards['winner'] == USSR):.0%}, "
                f"{np.mean(boards['turn'] >= LAST_TURN - 1):.0%} reach the last turns, "
                f"{process_time():.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    parser = ArgumentParser("python -m scripts.train.deterrence_2x62", description=__doc__)
    parser.add_argument("--rounds", type=int, default=300, help=f"of {GAMES_IN_A_ROUND} games")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    train(**vars(parser.parse_args()))
