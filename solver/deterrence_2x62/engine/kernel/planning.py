"""A quick player that sees only its own side's view, and how its plans turn out in sampled worlds.

It takes the network's choice, with exact tactics.
"""

from collections.abc import Sequence
from typing import Annotated

from solver.deterrence_2x62.engine.kernel.board import NOBODY, Board, deal, hide_from
from solver.deterrence_2x62.engine.kernel.network import Network, value_of
from solver.deterrence_2x62.engine.kernel.rules import (
    KIND,
    SHIFT,
    can_win,
    end_turn,
    is_legal,
    moves_of_the_phase,
    play,
)
from solver.engine.compiling import compiled, inner
from solver.engine.layout import Ints
from solver.engine.network import logistic
from solver.engine.race import Numbers

# What a certain win adds to a plan's value, and a certain loss takes off. Log-odds are far smaller.
CERTAIN = 1000.0
# A movement and two actions.
LONGEST_PLAN = 3
# Seven movements by twenty first actions.
_MOST_PLANS = 140


class TurnPlan:
    """Some moves of one turn, and the log-odds of winning after them."""

    value: float
    moves: Annotated[Ints, LONGEST_PLAN]
    length: int


class Planner:
    """The network, and room to work. The first `found` of `plans` are the best so far, in order."""

    network: Network
    game: Board
    seen: Board
    parent: Board
    child: Board
    reply: Board
    plans: Annotated[list[TurnPlan], _MOST_PLANS]
    parents: Annotated[list[TurnPlan], _MOST_PLANS]
    found: int
    # The moves that every plan must begin with.
    opening: TurnPlan


@inner
def find_plans(planner: Planner, board: Board, width: int) -> None:
    """Set `planner.plans` to the mover's best ways to finish its actions, or else to buy one card.

    It goes on from the best `width` after each move, but tries everything rather than lose.
    """
    planner.seen = board
    hide_from(planner.seen, board.mover)
    for is_cornered in (False, True, False):
        planner.found = 1
        planner.plans[0].length = 0
        while _extend_plans(planner, width, is_cornered):
            pass
        if planner.found and not is_hopeless(planner.plans[0].value):
            return


@inner
def is_hopeless(value: float) -> bool:
    return bool(value < -CERTAIN / 2)


@inner
def finish_turn(planner: Planner, board: Board, width: int) -> float:
    """Play the rest of the mover's turn. The result is its value, as the mover sees it."""
    side, value = board.mover, CERTAIN
    if can_win(board):
        board.winner = side
    while board.mover == side and board.winner == NOBODY:
        find_plans(planner, board, width)
        follow(board, planner.plans[0])
        value = planner.plans[0].value
        if is_hopeless(value):
            board.winner = 1 - side
    return value


@inner
def follow(board: Board, plan: TurnPlan) -> None:
    for step in range(plan.length):
        play(board, plan.moves[step])


@inner
def _extend_plans(planner: Planner, width: int, is_cornered: bool) -> bool:
    """Add one move to each plan, and keep the best. The result is whether more must follow.

    A side that `is_cornered` keeps every plan until its end, and then only those that do not lose.
    """
    side, parents, made = planner.seen.mover, planner.found, planner.plans[0].length
    for at in range(parents):
        planner.parents[at] = planner.plans[at]
    planner.found = 0
    goes_on = False
    for at in range(parents):
        parent = planner.parents[at]
        planner.parent = planner.seen
        follow(planner.parent, parent)
        for move in moves_of_the_phase(planner.parent):
            if not (
                is_legal(planner.parent, move) and _is_wanted(planner, parent, move, is_cornered)
            ):
                continue
            planner.child = planner.parent
            play(planner.child, move)
            goes_on = _has_actions(planner.child, side) or made + 1 < planner.opening.length
            if is_cornered and goes_on:
                _insert(planner, parent, move, 0.0, planner.found, _MOST_PLANS)
            elif not (is_cornered and _is_lost(planner, planner.child, side)):
                _consider(planner, parent, move, width)
    return goes_on


@inner
def _is_wanted(planner: Planner, parent: TurnPlan, move: int, is_cornered: bool) -> bool:
    if parent.length < planner.opening.length:
        return bool(move == planner.opening.moves[parent.length])
    if not is_cornered:
        return True
    # No shift stops a win, and the order of two actions makes no difference.
    is_in_order = parent.length == planner.opening.length or move > parent.moves[parent.length - 1]
    return bool(KIND[move] != SHIFT and is_in_order)


@inner
def _consider(planner: Planner, parent: TurnPlan, move: int, width: int) -> None:
    """Keep the plan that leads to `planner.child`, if it is among the best."""
    side, child = planner.seen.mover, planner.child
    value = CERTAIN if child.winner == side else value_of(planner.network, child, side)
    if _place_of(planner, value) < width and _is_lost(planner, child, side):
        value -= CERTAIN
    place = _place_of(planner, value)
    if place < width:
        _insert(planner, parent, move, value, place, width)


@inner
def _insert(
    planner: Planner, parent: TurnPlan, move: int, value: float, place: int, width: int
) -> None:
    planner.found = min(planner.found + 1, width)
    for later in range(planner.found - 1, place, -1):
        planner.plans[later] = planner.plans[later - 1]
    planner.plans[place] = parent
    plan = planner.plans[place]
    plan.value = value
    plan.moves[plan.length] = move
    plan.length += 1


@inner
def _has_actions(board: Board, side: int) -> bool:
    return bool(board.mover == side and board.actions_left)


@inner
def _place_of(planner: Planner, value: float) -> int:
    place: int = planner.found
    while place and planner.plans[place - 1].value < value:
        place -= 1
    # Two actions can come in either order, and then have the very same value.
    is_repeat = (
        place and planner.plans[place - 1].value == value and planner.parent.actions_left == 1
    )
    return _MOST_PLANS if is_repeat else place


@inner
def _is_lost(planner: Planner, board: Board, side: int) -> bool:
    """Whether the side has taken its actions, and left the opponent a win with known cards."""
    if board.winner != NOBODY or _has_actions(board, side):
        return bool(board.winner == 1 - side)
    planner.reply = board
    if board.mover == side:
        end_turn(planner.reply)
    return can_win(planner.reply)


@compiled
def wins_now(board: Board) -> bool:
    return can_win(board)


@compiled
def plan_after(planner: Planner, board: Board, opening: TurnPlan, width: int) -> None:
    """Set `planner.plans` to the best that begin with these moves."""
    planner.opening = opening
    find_plans(planner, board, width)
    planner.opening.length = 0


@compiled
def roll_out(
    planner: Planner,
    board: Board,
    side: int,
    plans: Sequence[TurnPlan],
    worlds: Ints,
    turns: int,
    width: int,
    results: Numbers,
) -> None:
    """Set `results` to a side's chance by world and plan, after so many more of its turns.

    A world is the cards to put in place of the unseen ones. Each side plays on its own view of it.
    """
    game = planner.game
    for world in range(len(worlds)):
        for plan in range(len(plans)):
            planner.game = board
            deal(game, worlds[world])
            follow(game, plans[plan])
            value = 0.0
            for _ in range(2 * turns + (game.mover == side)):
                if game.winner == NOBODY:
                    value = finish_turn(planner, game, width)
            is_open = game.winner == NOBODY
            results[world, plan] = logistic(value) if is_open else game.winner == side
