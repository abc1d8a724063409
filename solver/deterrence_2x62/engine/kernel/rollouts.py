"""What the search calls: plans for an opening, and how they turn out in one world after another."""

from typing import Any

from solver.deterrence_2x62.engine.kernel.board import NOBODY, Board, deal
from solver.deterrence_2x62.engine.kernel.network import chance_of
from solver.deterrence_2x62.engine.kernel.planning import Mind, find_plans, finish_turn, follow
from solver.deterrence_2x62.engine.kernel.winning import can_win
from solver.engine.compiling import compiled


@compiled
def wins_now(board: Board) -> bool:
    return can_win(board)


@compiled
def plan_after(mind: Mind, board: Board, opening: Any, width: int) -> None:
    """Set `mind.plans` to the best that begin with these moves."""
    mind.opening = opening
    find_plans(mind, board, width)
    mind.opening.length = 0


@compiled
def roll_out(
    mind: Mind, board: Board, plans: Any, worlds: Any, turns: int, width: int, results: Any
) -> None:
    """Set `results` to the mover's chance by world and plan, after so many more of its turns.

    A world is the cards to put in place of the unseen ones. Each side plays on its own view of it.
    """
    side, game = board.mover, mind.game
    for world in range(len(worlds)):
        for plan in range(len(plans)):
            mind.game = board
            deal(game, worlds[world])
            follow(game, plans[plan])
            worth = 0.0
            for _ in range(2 * turns + (game.mover == side)):
                if game.winner == NOBODY:
                    worth = finish_turn(mind, game, width)
            is_open = game.winner == NOBODY
            results[world, plan] = chance_of(worth) if is_open else game.winner == side
