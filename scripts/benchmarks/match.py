"""Random play through `referee.Match`, beside random play in python-chess."""

import sys
from collections.abc import Callable
from functools import partial
from itertools import product
from random import Random
from statistics import median
from time import process_time

import chess

import referee
from scripts.benchmarks.archive import ratio
from scripts.benchmarks.timing import print_machine

ROUNDS = 15
STEPS = 5000
# How many times the speed of python-chess each game must reach.
TARGETS = {"deterrence": 3, "deterrence-2x62": 1, "twilight-struggle": 1}


def chess_game(rng: Random) -> int:
    """It never asks whether the game is drawn, which would slow it."""
    board, moves = chess.Board(), 0
    while moves < 200 and (legal := list(board.legal_moves)):
        board.push(rng.choice(legal))
        moves += 1
    return moves


def match_game(game: str, rng: Random) -> int:
    match, steps = referee.Match.new(game), 0
    while match.to_act:
        match.push(match.random_action(rng))
        steps += 1
    return steps


def match_game_by_chances(game: str, rng: Random) -> int:
    """As a program would that weighs the fractions itself."""
    match, steps = referee.Match.new(game), 0
    while match.to_act:
        if chances := match.chances():
            actions, weights = zip(*chances, strict=True)
            match.push(rng.choices(actions, list(map(float, weights)))[0])
        else:
            match.push(rng.choice(match.legal()))
        steps += 1
    return steps


def speed(play: Callable[[Random], int], rng: Random) -> float:
    """Steps in a second of processor time, over whole games."""
    start, steps = process_time(), 0
    while steps < STEPS:
        steps += play(rng)
    return steps / (process_time() - start)


def main() -> int:
    print_machine()
    rng, met = Random(0), []
    ways = {"random_action": match_game, "legal and chances": match_game_by_chances}
    for game, (way, play) in product(sys.argv[1:] or TARGETS, ways.items()):
        # Each ratio is taken within one round, so that a busy moment slows both of its sides.
        rounds = [(speed(partial(play, game), rng), speed(chess_game, rng)) for _ in range(ROUNDS)]
        steps, moves = map(median, zip(*rounds, strict=True))
        print(f"{game}, by {way}: {steps:,.0f} steps a second; python-chess: {moves:,.0f}")
        over_chess = median(ours / theirs for ours, theirs in rounds)
        met.append(ratio("  Over python-chess", over_chess, least=TARGETS[game]))
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
