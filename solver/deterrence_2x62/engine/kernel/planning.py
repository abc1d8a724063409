"""A quick player that sees only its own side's view: the network's choice, with exact tactics."""

from typing import Any

import numpy as np

from solver.deterrence_2x62.engine.kernel.board import BOARD, NOBODY, Board, hide_from
from solver.deterrence_2x62.engine.kernel.moves import (
    KIND,
    SHIFT,
    end_turn,
    is_legal,
    moves_of_the_phase,
    play,
)
from solver.deterrence_2x62.engine.kernel.network import NETWORK, log_odds
from solver.deterrence_2x62.engine.kernel.winning import can_win
from solver.engine.compiling import inner

Mind = Any

# What a certain win adds to a plan's worth, and a certain loss takes off. Log-odds are far smaller.
CERTAIN = 1000.0
# A movement and two actions.
LONGEST_PLAN = 3
# Seven movements by twenty first actions.
_MOST_PLANS = 140

PLAN = np.dtype(
    [("worth", np.float64), ("moves", np.int64, LONGEST_PLAN), ("length", np.int8)], align=True
)
# The network and the room to work in. `plans` are the best so far, in order.
MIND = np.dtype(
    [
        ("network", NETWORK),
        *((name, BOARD) for name in ("game", "seen", "parent", "child", "reply")),
        *((name, PLAN, _MOST_PLANS) for name in ("plans", "parents")),
        ("found", np.int64),
        # The moves that every plan must begin with.
        ("opening", PLAN),
    ],
    align=True,
)


@inner
def find_plans(mind: Mind, board: Board, width: int) -> None:
    """Set `mind.plans` to the mover's best ways to finish its actions, or else to buy one card.

    It goes on from the best `width` after each move, but tries everything rather than lose.
    """
    mind.seen = board
    hide_from(mind.seen, board.mover)
    for is_cornered in (False, True, False):
        mind.found = 1
        mind.plans[0].length = 0
        while _extend_plans(mind, width, is_cornered):
            pass
        if mind.found and not is_hopeless(mind.plans[0].worth):
            return


@inner
def is_hopeless(worth: float) -> bool:
    return bool(worth < -CERTAIN / 2)


@inner
def finish_turn(mind: Mind, board: Board, width: int) -> float:
    """Play the rest of the mover's turn. The result is its worth, as the mover sees it."""
    side, worth = board.mover, CERTAIN
    if can_win(board):
        board.winner = side
    while board.mover == side and board.winner == NOBODY:
        find_plans(mind, board, width)
        follow(board, mind.plans[0])
        worth = mind.plans[0].worth
        if is_hopeless(worth):
            board.winner = 1 - side
    return worth


@inner
def follow(board: Board, plan: Any) -> None:
    for step in range(plan.length):
        play(board, plan.moves[step])


@inner
def _extend_plans(mind: Mind, width: int, is_cornered: bool) -> bool:
    """Add one move to each plan, and keep the best. The result is whether more must follow.

    A side that `is_cornered` keeps every plan until its end, and then only those that do not lose.
    """
    side, parents, made = mind.seen.mover, mind.found, mind.plans[0].length
    for at in range(parents):
        mind.parents[at] = mind.plans[at]
    mind.found = 0
    goes_on = False
    for at in range(parents):
        parent = mind.parents[at]
        mind.parent = mind.seen
        follow(mind.parent, parent)
        for move in moves_of_the_phase(mind.parent):
            if not (is_legal(mind.parent, move) and _is_wanted(mind, parent, move, is_cornered)):
                continue
            mind.child = mind.parent
            play(mind.child, move)
            goes_on = _has_actions(mind.child, side) or made + 1 < mind.opening.length
            if is_cornered and goes_on:
                _insert(mind, parent, move, 0.0, mind.found, _MOST_PLANS)
            elif not (is_cornered and _is_lost(mind, mind.child, side)):
                _consider(mind, parent, move, width)
    return goes_on


@inner
def _is_wanted(mind: Mind, parent: Any, move: int, is_cornered: bool) -> bool:
    if parent.length < mind.opening.length:
        return bool(move == mind.opening.moves[parent.length])
    if not is_cornered:
        return True
    # No shift stops a win, and the order of two actions makes no difference.
    is_in_order = parent.length == mind.opening.length or move > parent.moves[parent.length - 1]
    return bool(KIND[move] != SHIFT and is_in_order)


@inner
def _consider(mind: Mind, parent: Any, move: int, width: int) -> None:
    """Keep the plan that leads to `mind.child`, if it is among the best."""
    side, child = mind.seen.mover, mind.child
    worth = CERTAIN if child.winner == side else log_odds(mind.network, child, side)
    if _place_of(mind, worth) < width and _is_lost(mind, child, side):
        worth -= CERTAIN
    place = _place_of(mind, worth)
    if place < width:
        _insert(mind, parent, move, worth, place, width)


@inner
def _insert(mind: Mind, parent: Any, move: int, worth: float, place: int, width: int) -> None:
    mind.found = min(mind.found + 1, width)
    for later in range(mind.found - 1, place, -1):
        mind.plans[later] = mind.plans[later - 1]
    mind.plans[place] = parent
    plan = mind.plans[place]
    plan.worth = worth
    plan.moves[plan.length] = move
    plan.length += 1


@inner
def _has_actions(board: Board, side: int) -> bool:
    return bool(board.mover == side and board.actions_left)


@inner
def _place_of(mind: Mind, worth: float) -> int:
    place: int = mind.found
    while place and mind.plans[place - 1].worth < worth:
        place -= 1
    # Two actions can come in either order, and are then worth the very same.
    is_repeat = place and mind.plans[place - 1].worth == worth and mind.parent.actions_left == 1
    return _MOST_PLANS if is_repeat else place


@inner
def _is_lost(mind: Mind, board: Board, side: int) -> bool:
    """Whether the side has taken its actions, and left the opponent a win with known cards."""
    if board.winner != NOBODY or _has_actions(board, side):
        return bool(board.winner == 1 - side)
    mind.reply = board
    if board.mover == side:
        end_turn(mind.reply)
    return can_win(mind.reply)
