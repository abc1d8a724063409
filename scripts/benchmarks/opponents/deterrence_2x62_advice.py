"""An opponent for benchmarks: a forced win if `solve win` would find one, else a random move.

It never declares at random, since a declaration that is no forced win loses.
"""

from math import inf
from random import Random

from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.play import Pass
from referee.deterrence_2x62.record import Attack, Peace
from referee.deterrence_2x62.rules.turn import after_passing
from referee.record import Action
from solver.deadline import Deadline
from solver.deterrence_2x62.search.forcing import ForcedWins
from solver.engine.players import Seat

# The default of `solve win`.
TURNS = 2


def move(seat: Seat, rng: Random) -> Action:
    table = GAME.replay(seat.view)
    if table.mover != seat.side:
        table = after_passing(table)  # A record does not write a pass down.
    if found := ForcedWins(table, seat.side, Deadline(inf)).shortest(table, TURNS):
        _, played = found
        return played.moves[0] if played.moves else Pass()
    return rng.choice([action for action in seat.legal if not isinstance(action, Attack | Peace)])
