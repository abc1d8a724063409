"""Any weights as a player in a match of either Deterrence, without search."""

import numpy as np

from referee.deterrence.play import Retaliate
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.view import seen_by
from referee.record import OPPONENT
from solver.deadline import Deadline
from solver.deterrence.engine.afterstate import SampledAfterstate
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.engine.search import Opinion
from solver.deterrence.engine.weights import Policy
from solver.deterrence.model.view import View
from solver.deterrence_2x62.engine.advice import declarations
from solver.deterrence_2x62.engine.conversion import as_board, numbered_moves
from solver.deterrence_2x62.engine.kernel.planning import TurnPlan, plan_after
from solver.deterrence_2x62.engine.search import BEAM, Belief, new_planner
from solver.engine.layout import blank


def deterrence(weights):
    policy = Policy.of(weights)

    def move(seat, rng):
        drew, redrew = (seat.partial_move.get(it, ()) for it in ("drew", "redrew"))
        view = View(seat.view, seat.side, Deadline())
        root = SearchRoot(view, drew, redrew, policy, rng.getrandbits(31))
        actions = root.actions()
        if root.hit:
            answers = (action for action in actions if isinstance(action, Retaliate))
            return max(answers, key=lambda it: SampledAfterstate(root).chance_to_hit(it.source))
        return rng.choices([*actions], Opinion(root).shares[[*actions.values()]] + 1e-9)[0]

    return move


def deterrence_2x62(weights):
    planner = new_planner(weights)

    def move(seat, _rng):
        table = GAME.replay(seat.view)
        table.supply = table.supply.face_down()
        if win := next(declarations(table), None):
            return win[0]
        shown = GAME.replay(seen_by(seat.view, OPPONENT[seat.side])).hands[seat.side]
        plan_after(
            planner, as_board(table, shown, Belief.of(seat.view).deck), blank(TurnPlan), BEAM
        )
        plan, meant = planner.plans[0], numbered_moves(table)
        return next(meant[it] for it in np.array(plan.moves[: plan.length]) if it in meant)

    return move
