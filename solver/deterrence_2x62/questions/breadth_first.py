"""The second method for a plan of cards: every legal turn, breadth first, by the referee."""

from msgspec.structs import replace

from referee.deterrence_2x62.components import UNSEEN, Cards, City
from referee.deterrence_2x62.legal import legal_turns, winning_declarations
from referee.deterrence_2x62.record import Attack, Build, Buy, Peace, TableMove, Treaty, Turn
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from solver.deadline import Deadline


def by_trial(
    table: Table, source: City, within: int, use_market: bool, deadline: Deadline
) -> list[Turn] | None:
    attack = Attack(table.mover, source)
    frontier: list[tuple[list[Turn], Table]] = [([], table if use_market else _no_market(table))]
    for turns in range(1, within + 1):
        plans = []
        for line, now in frontier:
            deadline.remaining()
            wins = (played.moves for played in winning_declarations(now))
            plans += [[*line, moves] for moves in wins if moves[-1] == attack]
        if plans:
            best = min(plans, key=_cost)
            return [tuple(m for m in turn if use_market or not isinstance(m, Buy)) for turn in best]
        following = {}
        for line, now in frontier if turns < within else ():
            deadline.remaining()
            for moves, after in legal_turns(now, _prepares):
                following[after.key()] = [*line, moves], after_passing(after)
        frontier = list(following.values())
    return None


def _prepares(_table: Table, move: TableMove) -> bool:
    if isinstance(move, Build):
        return move.card != UNSEEN
    return not isinstance(move, Attack | Peace)


def _cost(plan: list[Turn]) -> tuple[int, int]:
    moves = [move for turn in plan for move in turn]
    return sum(isinstance(move, Build | Treaty) for move in moves), len(moves)


def _no_market(table: Table) -> Table:
    """Purchases are still compulsory, but bring nothing that a plan may play."""

    def hide(cards: Cards) -> Cards:
        return (UNSEEN,) * len(cards)

    supply, table = table.supply, table.copy()
    table.supply = replace(supply, market=hide(supply.market), lines=tuple(map(hide, supply.lines)))
    return table
