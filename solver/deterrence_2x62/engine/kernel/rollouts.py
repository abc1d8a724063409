"""What the search calls: plans for an opening, and how they turn out in one world after another."""

from collections.abc import Sequence

from solver.deterrence_2x62.engine.kernel.board import NOBODY, Board, deal
from solver.deterrence_2x62.engine.kernel.planning import (
    Plan,
    Planner,
    find_plans,
    finish_turn,
    follow,
)
from solver.deterrence_2x62.engine.kernel.winning import can_win
from solver.engine.compiling import compiled
from solver.engine.layout import Ints
from solver.engine.network import logistic
from solver.engine.race import Numbers


@compiled
def wins_now(board: Board) -> bool:
    return can_win(board)


@compiled
def plan_after(planner: Planner, board: Board, opening: Plan, width: int) -> None:
    """Set `planner.plans` to the best that begin with these moves."""
    planner.opening = opening
    find_plans(planner, board, width)
    planner.opening.length = 0


@compiled
def roll_out(
    planner: Planner,
    board: Board,
    plans: Sequence[Plan],
    worlds: Ints,
    turns: int,
    width: int,
    results: Numbers,
) -> None:
    """Set `results` to the mover's chance by world and plan, after so many more of its turns.

    A world is the cards to put in place of the unseen ones. Each side plays on its own view of it.
    """
    side, game = board.mover, planner.game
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
