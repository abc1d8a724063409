"""Teach the Deterrence engine by self-play, and write the weights that it ships with.

Each round plays some games, and moves the networks' estimates towards what followed them. The
habits are counted from the same games. A seed repeats exactly on one computer, and a longer run
passes through the weights of a shorter one.
"""

import argparse
from pathlib import Path

import numpy as np

from scripts.train_deterrence.learner import Learner
from scripts.train_deterrence.self_play import (
    GAMES_A_ROUND,
    Lessons,
    Temper,
    deal,
    draw_tempers,
    play_round,
    trace_back,
)
from solver.deterrence.engine import weights
from solver.deterrence.engine.kernel.espionage import SET_UP
from solver.deterrence.engine.kernel.game import Game
from solver.deterrence.engine.kernel.layout import blank
from solver.deterrence.engine.kernel.policy import Player
from solver.deterrence.engine.kernel.table import SIDES

ROUNDS, ROUNDS_A_SAVE = 4000, 100
LEARNING_RATE, ROUNDS_TO_HALVE_IT = 1e-3, 800
HABIT_MEMORY = 0.995
# Nobody is taken to be so like the engine that any choice is rarer than this.
LEAST_HABIT = 0.01
# A situation counts as having been met so often, and as going like the others of its kind.
FAMILIARITY = 30


def habits_from(lessons):
    made, offered = lessons.made, lessons.offered
    usual = (made.sum(-1, keepdims=True) + 1) / (offered.sum(-1, keepdims=True) + 8)
    habits = (made + FAMILIARITY * usual) / (offered + FAMILIARITY) + LEAST_HABIT
    habits[:, SET_UP] = 1
    return habits


def learnt(positions, declarations, lessons):
    return {
        **{f"positions.{name}": layer for name, layer in positions.averaged.items()},
        **{f"declarations.{name}": layer for name, layer in declarations.averaged.items()},
        "analyst.habits": habits_from(lessons),
    }


def train(rounds, seed, out):
    rng = np.random.default_rng(seed)
    (player,), (lessons,) = blank(Player, 1), blank(Lessons, 1)
    positions, declarations = Learner(rng), Learner(rng)
    tempers = blank(Temper, SIDES * GAMES_A_ROUND)
    for number in range(1, rounds + 1):
        weights.teach(player, learnt(positions, declarations, lessons))
        lessons.made *= HABIT_MEMORY
        lessons.offered *= HABIT_MEMORY
        draw_tempers(rng, tempers)
        games, deals = blank(Game, GAMES_A_ROUND), deal(rng, GAMES_A_ROUND)
        play_round(games, deals, tempers, player, lessons, rng.integers(2**31))
        rate = LEARNING_RATE / (1 + number / ROUNDS_TO_HALVE_IT)
        decisions = lessons.decisions[: lessons.decided]
        trace_back(decisions, positions.estimates(decisions))
        positions.learn(decisions, rate)
        declarations.learn(lessons.declarations[: lessons.declared], rate)
        if number % ROUNDS_A_SAVE == 0 or number == rounds:
            weights.save(learnt(positions, declarations, lessons), out)
            print(f"{number * GAMES_A_ROUND:,} games", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m scripts.train_deterrence", description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"of {GAMES_A_ROUND} games")
    parser.add_argument("--seed", type=int, default=1962)
    parser.add_argument("--out", type=Path, default=weights.SHIPPED)
    train(**vars(parser.parse_args()))
