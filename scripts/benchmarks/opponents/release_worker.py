"""Release 2ca7922's engine, in a process of its own. All that it imports is from that checkout.

It reads pickled calls of the functions below, and writes their pickled results.
"""

import pickle
import sys
from functools import cache
from time import process_time

import numba
import numpy as np

import referee
from solver.best_move import Budget, Meter
from solver.deterrence.engine.kernel.game import BUILD, OVER, Game, Option, play
from solver.deterrence.engine.kernel.layout import blank
from solver.deterrence.engine.kernel.policy import choose, list_options
from solver.deterrence.engine.weights import load
from solver.players import Seat, advise

from scripts.train_deterrence.self_play import set_up  # isort: skip

FIELDS = ["action", "city", "piece", "space", "shown"]


def move(view, side, partial_move, think, seed):
    drawn = partial_move.get("drew", ()), partial_move.get("redrew", ())
    return advise(Seat(side, referee.parse(view), [], *drawn), Budget(think, seed=seed)).move


@cache
def _games(number):
    return blank(Game, number)


def start(pieces, max_treaties, seeds):
    """Games for its networks alone. With the same seeds and options, ours get the same draws."""
    games = _games(len(pieces))
    games[:] = np.zeros(1, games.dtype)
    _set_up_all(games, pieces, max_treaties, seeds, load())


def options(number, which, must_build):
    chosen = blank(Option, len(which))
    _choose_all(_games(number), which, must_build, chosen, load())
    return np.stack([chosen[field] for field in FIELDS], axis=1)


def act(number, which, taken):
    """The result is the pieces that were drawn last, and the winners."""
    games, chosen = _games(number), blank(Option, len(which))
    for field, column in zip(FIELDS, taken.T, strict=True):
        chosen[field] = column
    _play_all(games, which, chosen, load())
    return np.array(games["table"]["drew"][which]), np.array(games["winner"][which])


@numba.njit(error_model="numpy")
def _set_up_all(games, pieces, max_treaties, seeds, player):
    for at in range(len(games)):
        set_up(games[at], pieces[at], max_treaties[at], player.analyst)
        games[at].table.luck = games[at].table.fate = seeds[at]


@numba.njit(error_model="numpy")
def _choose_all(games, which, must_build, chosen, player):
    for at in range(len(which)):
        chosen[at] = choose(games[which[at]], player)
        if must_build[at]:
            list_options(games[which[at]], player.menu)
            for row in range(player.menu.length):
                if chosen[at].action != BUILD:
                    chosen[at] = player.menu.options[row]


@numba.njit(error_model="numpy")
def _play_all(games, which, chosen, player):
    for at in range(len(which)):
        game, option = games[which[at]], chosen[at]
        while True:
            play(game, option, player.analyst)
            if game.phase == OVER:
                break
            list_options(game, player.menu)
            if player.menu.length > 1:
                break
            option = player.menu.options[0]


if __name__ == "__main__":
    Meter.clock = staticmethod(process_time)
    while sys.stdin.buffer.peek():
        name, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(globals()[name](*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()
