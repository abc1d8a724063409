"""An opponent for benchmarks: each move is played out to the end many times by a hand-set policy.

It sees only its own view, and so does each side inside a rollout. The policy takes any win that a
turn offers, and tries again if its turn would hand the opponent one with cards that it knows of.
It borrows the engine's fast rules and its sampling of worlds, and nothing that self-play taught.
"""

from functools import cache
from math import ceil, log2
from time import process_time

import numba
import numpy as np

from referee.deterrence_2x62.components import CARDS_TO_ATTACK, LAST_TURN
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import legal_moves
from referee.deterrence_2x62.record import Attack, Options, Peace
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.view import seen_by
from referee.record import OPPONENT
from solver.deterrence_2x62.engine.advice import declarations
from solver.deterrence_2x62.engine.conversion import as_board, as_numbers, numbered_moves
from solver.deterrence_2x62.engine.kernel import board as icon
from solver.deterrence_2x62.engine.kernel import rules
from solver.deterrence_2x62.engine.kernel.board import (
    NOBODY,
    NOWHERE,
    ROW,
    Board,
    cities_of,
    count,
    deal,
    hide_from,
    movable_card,
)
from solver.deterrence_2x62.engine.kernel.rules import can_win, score, target_of
from solver.deterrence_2x62.engine.search import Belief
from solver.engine.compiling import inner
from solver.engine.layout import blanks

# What the policy likes, in points of the score.
CARD_TOWARDS_AN_ATTACK, GETTING_THROUGH = 0.5, 1.0
COMMAND, AIM, MISSILE, BATTERY = 0.6, 0.7, 0.3, 0.15
TREATY, TREATY_TOWARDS_PEACE, OTHER_ICON, BLIND_DRAW, RESTLESSNESS = 0.2, 2.0, 0.3, 1.2, -0.3
# Each move's appeal is blurred by up to so much, and by more at each new try for a safe turn.
BLUR, TRIES = 1.0, 8
WORLDS_AT_A_TIME = 8
BOARD = blanks(Board, 0).dtype


def move(view, side, *, seed=0, think=0.1):
    """The action of a side in a `Match`, from `match.view(side)`. Each round halves the moves."""
    _compile()
    started, table, belief = process_time(), GAME.replay(view), Belief.of(view)
    table.supply = table.supply.face_down()
    if win := next(declarations(table), None):
        return win[0]
    board = as_board(table, GAME.replay(seen_by(view, OPPONENT[side])).hands[side], ())
    numbers = {meant: number for number, meant in numbered_moves(table).items()}
    wins = {each: 0 for each in legal_moves(table) if not isinstance(each, Attack | Peace)}
    rng, rounds = np.random.default_rng(seed), ceil(log2(len(wins)))
    for number in range(1, rounds + 1):
        openings = {each: np.array(as_numbers(table, numbers[each])) for each in wins}
        while True:
            worlds = belief.worlds(rng, WORLDS_AT_A_TIME)
            luck = rng.integers(1 << 31)
            for each, opening in openings.items():
                wins[each] += _wins(board, opening, worlds, luck)
            if process_time() >= started + think * number / rounds:
                break
        wins = {each: wins[each] for each in sorted(wins, key=wins.get)[len(wins) // 2 :]}
    return max(wins, key=wins.get)


@cache
def _compile():
    _wins(as_board(Table(Options(), None), (), ()), np.zeros(0, int), np.zeros((0, 0), int), 0)


@numba.njit
def _wins(board, opening, worlds, luck):
    np.random.seed(luck)
    boards, wins = np.empty(3, BOARD), 0
    for world in worlds:
        boards[0] = board
        game = boards[0]
        deal(game, world)
        for number in opening:
            rules.play(game, number)
        for _ in range(LAST_TURN):
            if game.winner == NOBODY:
                _finish_turn(boards)
        wins += game.winner == board.mover
    return wins


@inner
def _finish_turn(boards):
    game, trial, reply = boards[0], boards[1], boards[2]
    side = game.mover
    if can_win(game):
        game.winner = side
        return
    for attempt in range(1, TRIES + 1):
        boards[1] = game
        while trial.mover == side and trial.actions_left:
            rules.play(trial, _pick(trial, BLUR * attempt))
        boards[2] = trial
        hide_from(reply, side)
        if reply.mover == side:
            rules.end_turn(reply)
        if reply.winner == side or (reply.winner == NOBODY and not can_win(reply)):
            break
    boards[0] = trial
    while game.mover == side:
        rules.play(game, _pick(game, BLUR))


@inner
def _pick(board, blur):
    best, most = 0, -np.inf
    for number in rules.moves_of_the_phase(board):
        if rules.is_legal(board, number):
            appeal = _appeal(board, number) + blur * np.random.random()
            if appeal > most:
                best, most = number, appeal
    return best


@inner
def _appeal(board, number):
    kind, source, side = rules.KIND[number], rules.SOURCE[number], board.mover
    to = ROW * side + rules.TO[number]
    if kind == rules.BUILD:
        return _gain(board, to, board.hands[side, source], 1)
    if kind == rules.RELOCATE:
        city = ROW * side + source
        card = movable_card(board, city)
        return RESTLESSNESS + _gain(board, to, card, 1) + _gain(board, city, card, -1)
    if kind == rules.MAKE_TREATY:
        is_ahead = score(board, side) > score(board, 1 - side)
        is_near_peace = board.treaties[1 - side] >= 2 or (is_ahead and board.treaties[side] > 0)
        return TREATY_TOWARDS_PEACE if is_near_peace else TREATY
    if kind == rules.BUY:
        card = board.lines[source, board.lengths[source] - 1]
        arms = count(card, icon.COMMAND) + count(card, icon.MISSILE) + count(card, icon.RANGE)
        others = arms + count(card, icon.BATTERY) + count(card, icon.TREATY)
        return count(card, icon.INVESTMENT) + OTHER_ICON * others
    if kind == rules.DRAW:
        return BLIND_DRAW
    return RESTLESSNESS if kind == rules.SHIFT else 0.0


@inner
def _gain(board, city, card, copies):
    icons, height, aimed = board.icons[city], board.heights[city], 0
    for enemy in cities_of(1 - city // ROW):
        if target_of(enemy, board.icons[enemy]) == city:
            aimed = max(aimed, count(board.icons[enemy], icon.MISSILE))
    after = _worth(board, city, icons + copies * card, height + copies, aimed)
    return after - _worth(board, city, icons, height, aimed)


@inner
def _worth(board, city, icons, height, aimed):
    invested, batteries = count(icons, icon.INVESTMENT), count(icons, icon.BATTERY)
    worth = invested + invested // 3 + CARD_TOWARDS_AN_ATTACK * min(height, CARDS_TO_ATTACK)
    worth += BATTERY * batteries + MISSILE * min(batteries, aimed)
    worth -= GETTING_THROUGH * (aimed > batteries)
    missiles, has_command = count(icons, icon.MISSILE), count(icons, icon.COMMAND) > 0
    worth += COMMAND * has_command + MISSILE * missiles / 2
    target = target_of(city, icons)
    if target != NOWHERE:
        worth += AIM + MISSILE * missiles / 2
        if missiles > count(board.icons[target], icon.BATTERY):
            worth += GETTING_THROUGH if has_command else GETTING_THROUGH / 2
    return worth
