"""The least influence with which a coup wins, whoever contests it and whatever is bid.

A coup that is told in a few flags is tried on a table made up for it.
"""

from collections.abc import Iterator

from msgspec import Struct

from referee.defcon_1.components import Bloc
from referee.defcon_1.moves import Bid, Contest, Coup, Pass
from referee.defcon_1.rules.passives import price
from referee.defcon_1.rules.play import act
from referee.defcon_1.state import Table
from referee.errors import Illegal, Unreadable
from referee.reading.spelling import Vocabulary
from solver.defcon_1.questions.staging import (
    DefconInquiry,
    attempt,
    begin_phase,
    made_up_inquiry,
    remark_on_obstacles,
    require_counts,
    table_and_bloc,
)
from solver.defcon_1.replay import after
from solver.inquiry import Answer, confirm

_EXAMPLE = "as in: brink solve coup --influence 4 --rival-influence 2"


class Rival(Struct):
    """A bloc that can oppose the coup: its highest bid, and the least bid that beats that."""

    bloc: str
    bid: int
    answer: int


class CoupPlan(Struct):
    """The `influence` that wins a coup, with its `cost`; or the `obstacle` that rules it out."""

    area: str
    influence: int | None
    certain: bool
    rivals: list[Rival]
    obstacle: str | None
    cost: int


class CoupAnswer(Answer):
    """The answer of `coup`. `has` is the influence that the bloc holds."""

    side: str
    has: int
    coups: list[CoupPlan]


def coup(inquiry: DefconInquiry, area: str | None = None) -> CoupAnswer:
    table, bloc = table_and_bloc(inquiry)
    begin_phase(table, bloc, "coups")
    if area is None:
        plans = [_plan(table, bloc, key) for key in table.kit.areas if table.is_unstable(key)]
        coups = [plan for plan in plans if plan.obstacle is None]
        if not coups:
            remark_on_obstacles(table, (plan.obstacle for plan in plans))
    else:
        coups = [_plan(table, bloc, table.kit.names.read(area))]
    has = table.powers[bloc].resources["influence"]
    return CoupAnswer(bloc, has, coups, notes=table.notes)


def _plan(table: Table, bloc: Bloc, area: str) -> CoupPlan:
    cost, copy = price(table, bloc, "coup")["influence"], table.copy()
    copy.powers[bloc].resources["influence"] = cost
    if obstacle := attempt(table, copy, Coup(bloc, area)):
        return CoupPlan(area, None, False, [], obstacle, cost)
    rivals = [_rival(struggle, bloc, rival, area) for rival, struggle in _struggles(copy)]
    influence = cost + max((rival.answer for rival in rivals), default=0)
    certain = table.powers[bloc].resources["influence"] >= influence
    return CoupPlan(area, influence, certain, rivals, None, cost)


def _struggles(table: Table) -> Iterator[tuple[Bloc, Table]]:
    """Each bloc that could be the opponent, with the table when it is to bid."""
    while table.struggle:
        rival, contested = table.struggle.owed_by, table.copy()
        if table.struggle.rival:
            yield rival, contested
            return
        act(contested, Contest(rival))
        yield rival, contested
        act(table, Pass(rival))


def _rival(table: Table, bloc: Bloc, rival: Bloc, area: str) -> Rival:
    bid = table.powers[rival].resources["influence"]
    loses_ties = table.initiative.index(rival) < table.initiative.index(bloc)
    answer = max(1, bid + loses_ties)
    act(table, Bid(rival, bid))
    table.powers[bloc].resources["influence"] = answer
    is_least = _wins(table, bloc, area, answer) and not _wins(table, bloc, area, answer - 1)
    confirm(is_least, f"the bid for {area}")
    return Rival(rival, bid, answer)


def _wins(table: Table, bloc: Bloc, area: str, bid: int) -> bool:
    try:
        return after(table, Bid(bloc, bid)).owner.get(area) == bloc
    except Illegal:
        return False


class CoupCase(Struct):
    """A coup under one initiative. `answer` beats the rival's highest `bid`, if it has one."""

    initiative: str
    influence: int
    certain: bool | None
    bid: int | None
    answer: int


class CoupFromFlags(Answer):
    """The answer of `coup` without a file, with a case for each initiative."""

    has: int | None
    controlled: bool
    cases: list[CoupCase]


def coup_from_flags(
    rival_influence: int | None = None,
    influence: int | None = None,
    initiative: str | None = None,
    controlled: bool = False,
) -> CoupFromFlags:
    if rival_influence is None:
        raise Unreadable(f"name a file, or for DEFCON 1 give --rival-influence, {_EXAMPLE}")
    require_counts(influence=influence or 0, rival_influence=rival_influence)
    orders = {"mine": ["AA", "WP"], "rival": ["WP", "AA"]}
    others = {"me": "mine", "my": "mine", "you": "mine", "yours": "mine", "theirs": "rival"}
    asked = [Vocabulary(orders, others).read(initiative, "initiative")] if initiative else orders
    cases = []
    for first in asked:
        position = {
            "phase": "coups",
            "to_move": "AA",
            "initiative": orders[first],
            "blocs": {"AA": {"influence": influence or 0}, "WP": {"influence": rival_influence}},
            "areas": {"THERE": "WP instability-2" if controlled else "instability-2"},
        }
        pack = {"areas": {"THERE": {"influence": ["AA", "WP"]}}}
        [plan] = coup(made_up_inquiry(pack, position), "THERE").coups
        bid, answer = next(((each.bid, each.answer) for each in plan.rivals), (None, 0))
        certain = None if influence is None else plan.certain
        cases.append(CoupCase(first, plan.cost + answer, certain, bid, answer))
    return CoupFromFlags(influence, controlled, cases)
