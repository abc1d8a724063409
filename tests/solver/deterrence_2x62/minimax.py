"""Plain minimax over the referee's own turns, to hold the solver to."""

from referee.deterrence_2x62.components import LAST_TURN
from referee.deterrence_2x62.legal import legal_turns
from referee.deterrence_2x62.record import Buy


def forces_win(table, side, turns, known=None):
    """Whether `side` wins within so many of its own turns, against every defence."""
    if table.result:
        return table.result.winner == side
    if turns == 0 and (table.mover == side or table.turn != LAST_TURN):
        return False
    known = {} if known is None else known
    if (key := (table.key(), turns)) not in known:
        if table.mover == side:
            options = legal_turns(table, _worth_trying(turns))
            known[key] = any(forces_win(t, side, turns - 1, known) for _, t in options)
        else:
            known[key] = all(forces_win(t, side, turns, known) for _, t in legal_turns(table))
    return known[key]


def _worth_trying(turns):
    # No purchase comes before a declaration, or in time to be played in the last turns.
    return lambda table, move: turns > 1 or (table.turn or 0) > 21 or not isinstance(move, Buy)


def fewest_turns(table, most):
    known = {}
    return next((n for n in range(1, most + 1) if forces_win(table, table.mover, n, known)), None)
