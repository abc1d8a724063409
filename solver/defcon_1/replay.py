"""The referee's test of a plan, against every way in which the defenders can engage support."""

from collections.abc import Callable, Iterator, Sequence

from referee.defcon_1.components import Bloc
from referee.defcon_1.moves import Attack, DefconMove, Engage, Pass
from referee.defcon_1.parts import Fight
from referee.defcon_1.rules.operations import support_kinds
from referee.defcon_1.rules.play import act
from referee.defcon_1.state import Table
from referee.errors import Illegal
from solver.deadline import Deadline


def outcomes(
    table: Table, bloc: Bloc, plan: Sequence[DefconMove], deadline: Deadline
) -> Iterator[Table]:
    """Each table at which the plan can end. Raises `Illegal` if it can break down.

    An attack on a place that has already fallen is left out. The bloc engages support only in its
    last attack on a place, and only while it is not ahead.
    """
    last_attack = {move.to: at for at, move in enumerate(plan) if isinstance(move, Attack)}
    waiting, seen = [(table, 0)], set()
    while waiting:
        deadline.remaining()
        table, done = waiting.pop()
        if (key := (done, _state_key(table))) in seen:
            continue
        seen.add(key)
        if fight := table.fight:
            responses = _responses(table, fight, may_engage=last_attack[fight.target] < done)
            waiting += [(after(table, move), done) for move in responses]
        elif done == len(plan):
            yield table
        elif isinstance(move := plan[done], Attack) and has_fallen(table, bloc, move.to):
            waiting.append((table, done + 1))
        else:
            waiting.append((after(table, move), done + 1))


def endings_of(table: Table, move: DefconMove, deadline: Deadline) -> dict[int, Table]:
    """The table after one move, by how many supporting units the defender engages."""
    others = table.powers.keys() - {move.by}
    return {
        sum(table.powers[b].ready.total() - end.powers[b].ready.total() for b in others): end
        for end in outcomes(table, move.by, [move], deadline)
    }


def sure_outcomes(
    table: Table,
    bloc: Bloc,
    plan: Sequence[DefconMove],
    is_met: Callable[[Table], bool],
    deadline: Deadline,
) -> list[Table]:
    """All the plan's outcomes if each meets the goal, and otherwise none."""
    try:
        ends = list(outcomes(table, bloc, plan, deadline))
    except Illegal:
        return []
    return ends if all(map(is_met, ends)) else []


def has_fallen(table: Table, bloc: Bloc, place: str) -> bool:
    if place in table.kit.seas:
        return table.holder(place) in (None, bloc)
    return table.owner.get(place) == bloc and not table.is_unstable(place)


def _responses(table: Table, fight: Fight, *, may_engage: bool) -> list[DefconMove]:
    bloc = fight.owed_by or fight.by
    kind = next(k for k in support_kinds(table, fight.target) if table.powers[bloc].ready[k])
    if fight.defender_to_act:
        return [Engage(bloc, kind), Pass(bloc)]
    return [Engage(bloc, kind) if may_engage and fight.lead <= 0 else Pass(bloc)]


def after(table: Table, *moves: DefconMove) -> Table:
    table = table.copy()
    for move in moves:
        act(table, move)
    return table


def _state_key(table: Table) -> object:
    """All that the defenders' choices can have changed."""
    stocks = tuple((power.ready.total(), power.resources["oil"]) for power in table.powers.values())
    return table.fight, table.conquest, stocks, frozenset(table.forces.items()), table.tension
