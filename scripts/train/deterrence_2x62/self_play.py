"""Games of the quick player against itself, and what each board in them turned out to be worth."""

from collections.abc import Sequence
from random import Random

import numpy as np

from referee.deterrence_2x62.components import BOX, HAND, LINE_LENGTH, LINES, MARKET, UNSEEN
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.record import Record2X62, Setup
from scripts.train.deterrence_2x62.decks import random_options, random_printed
from solver.deterrence_2x62.engine.conversion import as_board
from solver.deterrence_2x62.engine.kernel.board import NOBODY, Board, packed
from solver.deterrence_2x62.engine.kernel.network import FEATURES, encode
from solver.deterrence_2x62.engine.kernel.planning import Planner, find_plans, follow, is_hopeless
from solver.deterrence_2x62.engine.kernel.rules import can_win, is_legal, moves_of_the_phase, play
from solver.deterrence_2x62.engine.search import BEAM
from solver.engine.compiling import compiled, inner
from solver.engine.layout import Flags, Ints, blanks
from solver.engine.network import logistic

# How much of a board's value is taken from beyond the side's next decision: TD's lambda.
TD_LAMBDA = 0.8
STRAYING = 0.02
# Some games begin with careless play, since people's do. Nothing is learnt from those turns.
CARELESS_STRAYING, LATEST_CARELESS_TURN = 0.5, 18
MOST_MOVES = 115
DEALS_OF_A_DECK = 32

SAMPLE = np.dtype(
    [
        ("features", np.int8, FEATURES),
        ("side", np.int8),
        # Whether the move that led here was the first of a plan, and whether it was a random one.
        ("decided", np.bool_),
        ("strayed", np.bool_),
        ("expected", np.float32),
        ("target", np.float32),
    ],
    align=True,
)


def new_boards(rng: Random, games: int) -> np.ndarray:
    boards = blanks(Board, games)
    for first in range(0, games, DEALS_OF_A_DECK):
        boards[first : first + DEALS_OF_A_DECK] = _undealt(rng)
    return boards


def _undealt(rng: Random) -> Board:
    """A new game with all the cards still in its deck."""
    options = random_options(rng)
    market = [[None] * LINE_LENGTH] * LINES if options.mode == "general" else [None] * MARKET
    setup = Setup({"ussr": None, "usa": None}, market, printed=random_printed(rng))
    deck = [card for card, copies in options.deck.items() for _ in range(copies)]
    table = GAME.start(Record2X62(options=options, setup=setup))
    board = as_board(table, (UNSEEN,) * HAND, deck)
    board["deck"] = [packed(card) for card in deck]
    return board


@compiled
def play_games(
    planners: Sequence[Planner],
    players: Ints,
    is_careless: Flags,
    explores: bool,
    boards: Sequence[Board],
    rng: np.random.Generator,
    samples: np.ndarray,
) -> int:
    """`players` has a planner's number by game and side. The first planner's moves are `samples`.

    The result is their number.
    """
    written = 0
    for at in range(len(boards)):
        board, game = boards[at], samples[written:]
        _deal(board, rng)
        if is_careless[at]:
            _open_carelessly(planners[0], board, rng)
        moves = _play_out(planners, players[at], STRAYING * explores, board, rng, game)
        _set_targets(game[:moves], board.winner)
        written += moves
    return written


@inner
def _deal(board: Board, rng: np.random.Generator) -> None:
    for place in range(BOX):
        other = int(rng.random() * (place + 1))
        board.deck[place], board.deck[other] = board.deck[other], board.deck[place]
    top = board.deck_size
    for slot in range(2 * HAND):
        board.hands[slot // HAND, slot % HAND] = board.deck[top + slot]
    top += 2 * HAND
    for line in range(MARKET):
        for place in range(board.lengths[line]):
            board.lines[line, place] = board.deck[top]
            top += 1


@inner
def _random_move(board: Board, rng: np.random.Generator) -> int:
    moves = moves_of_the_phase(board)
    while True:
        move = moves.start + int(rng.random() * len(moves))
        if is_legal(board, move):
            return move


@inner
def _open_carelessly(planner: Planner, board: Board, rng: np.random.Generator) -> None:
    until = rng.random() * LATEST_CARELESS_TURN
    while board.turn < until and not can_win(board):
        if rng.random() < CARELESS_STRAYING:
            play(board, _random_move(board, rng))
        else:
            find_plans(planner, board, BEAM)
            follow(board, planner.plans[0])


@inner
def _play_out(
    planners: Sequence[Planner],
    players: Ints,
    straying: float,
    board: Board,
    rng: np.random.Generator,
    game: np.ndarray,
) -> int:
    moves = 0
    while board.winner == NOBODY:
        side, planner = board.mover, planners[players[board.mover]]
        if can_win(board):
            board.winner = side
            break
        find_plans(planner, board, BEAM)
        plan = planner.plans[0]
        if is_hopeless(plan.value):
            board.winner = 1 - side
            break
        is_learnt = players[side] == 0
        strays = is_learnt and rng.random() < straying
        if strays:
            plan.moves[0], plan.length = _random_move(board, rng), 1
        follow(board, plan)
        for step in range(plan.length if is_learnt else 0):
            play(planner.seen, plan.moves[step])
            encode(planner.seen, side, planner.network.encoder)
            sample = game[moves]
            for feature in range(FEATURES):
                sample.features[feature] = planner.network.encoder.features[feature]
            sample.side, sample.decided, sample.strayed = side, step == 0, strays
            sample.expected = logistic(plan.value)
            moves += 1
    return moves


@inner
def _set_targets(game: np.ndarray, winner: int) -> None:
    for side in range(2):
        value = 1.0 if side == winner else 0.0
        for at in range(len(game) - 1, -1, -1):
            sample = game[at]
            if sample.side == side:
                sample.target = value
                if sample.decided:
                    trust = 0.0 if sample.strayed else TD_LAMBDA
                    value = trust * value + (1 - trust) * sample.expected
