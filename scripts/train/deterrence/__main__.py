"""Teach the Deterrence engine by self-play, and write the weights that it ships with.

Each round plays some games, and moves the networks' estimates towards what followed them. The
habits are counted from the same games. A seed repeats exactly on one computer, and a longer run
passes through the weights of a shorter one.
"""

import argparse
from pathlib import Path

import numpy as np

from scripts.train.deterrence.learner import DenseLearner
from scripts.train.deterrence.self_play import (
    GAMES_A_ROUND,
    ExplorationNoise,
    Samples,
    deal,
    draw_noise,
    play_round,
    trace_back,
)
from solver.deterrence.engine.advice import WEIGHTS
from solver.deterrence.engine.kernel.beliefs import SET_UP
from solver.deterrence.engine.kernel.game import Game
from solver.deterrence.engine.kernel.policy import Policy
from solver.deterrence.engine.kernel.table import SIDES
from solver.engine.layout import blank, blanks
from solver.engine.network import with_weights

ROUNDS, ROUNDS_A_SAVE = 4000, 100
LEARNING_RATE, ROUNDS_TO_HALVE_IT = 1e-3, 800
HABIT_MEMORY = 0.995
# Nobody is taken to be so like the engine that any choice is rarer than this.
LEAST_HABIT = 0.01
# A situation counts as having been met so often, and as going like the others of its kind.
FAMILIARITY = 30


def habits_from(samples):
    made, offered = samples.made, samples.offered
    usual = (made.sum(-1, keepdims=True) + 1) / (offered.sum(-1, keepdims=True) + 8)
    habits = (made + FAMILIARITY * usual) / (offered + FAMILIARITY) + LEAST_HABIT
    habits[:, SET_UP] = 1
    return habits


def learnt(positions, declarations, samples):
    return {
        **{f"positions.{name}": layer for name, layer in positions.averaged.items()},
        **{f"declarations.{name}": layer for name, layer in declarations.averaged.items()},
        "model.habits": habits_from(samples),
    }


def train(rounds, seed, out):
    rng = np.random.default_rng(seed)
    samples = blank(Samples)
    positions, declarations = DenseLearner(rng), DenseLearner(rng)
    noises = blanks(ExplorationNoise, SIDES * GAMES_A_ROUND)
    for number in range(1, rounds + 1):
        policy = with_weights(Policy, learnt(positions, declarations, samples))
        samples.made *= HABIT_MEMORY
        samples.offered *= HABIT_MEMORY
        draw_noise(rng, noises)
        games, deals = blanks(Game, GAMES_A_ROUND), deal(rng, GAMES_A_ROUND)
        play_round(games, deals, noises, policy, samples, rng.integers(2**31))
        rate = LEARNING_RATE / (1 + number / ROUNDS_TO_HALVE_IT)
        decisions = samples.decisions[: samples.decided]
        # By the newest weights. Those that chose a move would flatter it.
        trace_back(decisions, positions.chances(decisions["features"]))
        positions.learn(decisions, rate)
        declarations.learn(samples.declarations[: samples.declared], rate)
        if number % ROUNDS_A_SAVE == 0 or number == rounds:
            weights = learnt(positions, declarations, samples)
            np.savez_compressed(
                out, **{name: it.astype(np.float16) for name, it in weights.items()}
            )
            print(f"{number * GAMES_A_ROUND:,} games", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m scripts.train.deterrence", description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"of {GAMES_A_ROUND} games")
    parser.add_argument("--seed", type=int, default=1962)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    train(**vars(parser.parse_args()))
