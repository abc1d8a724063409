"""An estimate for each move: that of the best plan for the turn that begins with it."""

from collections.abc import Hashable, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from referee.deterrence_2x62.components import LAST_TURN
from referee.deterrence_2x62.play import Pass
from referee.deterrence_2x62.record import Options, TableMove, Turn
from referee.deterrence_2x62.state import Table
from solver.deterrence_2x62.engine.beliefs import Belief
from solver.deterrence_2x62.engine.boards import as_board, as_numbers, numbered_moves
from solver.deterrence_2x62.engine.kernel.board import Board
from solver.deterrence_2x62.engine.kernel.planning import PLAN, Mind, is_hopeless
from solver.deterrence_2x62.engine.kernel.rollouts import plan_after, roll_out, wins_now
from solver.deterrence_2x62.engine.race import race
from solver.deterrence_2x62.engine.weights import SHIPPED, new_mind
from solver.engine.best_move import Meter
from solver.engine.calibration import Calibration
from solver.engine.race import Numbers

Choice = TableMove | Pass

PLANS_FOR_A_MOVE = 4
# The side's own turns that are played out before the network is asked, and how widely both look.
HORIZON, WIDTH = 1, 1
# From this turn on, a game is played out to its end.
ENDGAME = LAST_TURN - 5
_WORLDS_IN_A_HEAT = 8
# The search is too sure, and favours whichever side asks. Fitted to self-play from deal 5000 on.
CALIBRATION = Calibration(sureness=0.8, optimism=1.8)


class Outlook(NamedTuple):
    """`is_lost` if every way to go on lets the opponent win next, with the cards that are known."""

    plan: Turn
    chance: float
    margin: float
    is_lost: bool


@cache
def trained_mind() -> Mind:
    """The shipped network, with the kernel ready to run."""
    with np.load(SHIPPED) as weights:
        mind = new_mind(weights)
    board, plans = as_board(Table(Options(), None), (), ()), np.zeros(1, PLAN)
    wins_now(board)
    plan_after(mind, board, plans[0], WIDTH)
    roll_out(mind, board, plans, np.zeros((0, 0), np.int64), HORIZON, WIDTH, np.zeros((0, 0)))
    return mind


class Search:
    def __init__(self, table: Table, board: Board, choices: Iterable[Choice]) -> None:
        self._mind, self._board = trained_mind().copy(), board
        self._meant = numbered_moves(table)
        numbers: dict[Choice, int] = {move: number for number, move in self._meant.items()}
        self._turns = LAST_TURN if (table.turn or 0) >= ENDGAME else HORIZON
        # Two actions in either order are one plan, which then serves two choices.
        distinct: dict[Hashable, np.void] = {}
        self._keys: dict[Choice, list[Hashable]] = {}
        for choice in choices:
            plans = self._plans_after(as_numbers(table, numbers.get(choice)))
            self._keys[choice] = [frozenset(self._as_turn(plan)) for plan in plans]
            distinct |= zip(self._keys[choice], plans, strict=True)
        self._places = {key: place for place, key in enumerate(distinct)}
        self._plans = np.array(list(distinct.values()), PLAN)

    def outlooks(self, belief: Belief, meter: Meter, seed: int) -> dict[Choice, Outlook]:
        """The best comes first."""
        worths = self._plans["worth"].astype(float)
        is_lost = np.array([is_hopeless(worth) for worth in worths])
        chances, margins = np.zeros((2, len(worths)))
        if not is_lost.all():
            viable = self._plans[~is_lost]
            chances[~is_lost], margins[~is_lost] = self._race(viable, belief, meter, seed)

        def merit(place: int) -> tuple[bool, float, float]:
            return not is_lost[place], chances[place], worths[place]

        best = {
            choice: max((self._places[key] for key in keys), key=merit)
            for choice, keys in self._keys.items()
        }
        return {
            choice: Outlook(
                self._as_turn(self._plans[at]),
                *CALIBRATION.corrected(float(chances[at]), float(margins[at])),
                bool(is_lost[at]),
            )
            for choice, at in sorted(best.items(), key=lambda pair: merit(pair[1]), reverse=True)
        }

    def _race(
        self, plans: np.ndarray, belief: Belief, meter: Meter, seed: int
    ) -> tuple[Numbers, Numbers]:
        rng = np.random.default_rng(seed)

        def heat(running: np.ndarray) -> np.ndarray:
            worlds = belief.worlds(rng, _WORLDS_IN_A_HEAT)
            results = np.zeros((len(worlds), len(running)))
            roll_out(self._mind, self._board, plans[running], worlds, self._turns, WIDTH, results)
            return results

        return race((1 + np.tanh(plans["worth"].astype(float) / 2)) / 2, heat, meter)

    def _plans_after(self, numbers: list[int]) -> np.ndarray:
        opening = np.zeros(1, PLAN)[0]
        opening["moves"][: len(numbers)], opening["length"] = numbers, len(numbers)
        plan_after(self._mind, self._board, opening, PLANS_FOR_A_MOVE)
        plans: np.ndarray = self._mind["plans"][: min(self._mind["found"], PLANS_FOR_A_MOVE)]
        return plans.copy()

    def _as_turn(self, plan: np.void) -> Turn:
        numbers = plan["moves"][: plan["length"]].tolist()
        return tuple(self._meant[number] for number in numbers if number in self._meant)
