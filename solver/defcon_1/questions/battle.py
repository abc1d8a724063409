"""Whether an attack succeeds whatever the defender engages, and with how little support."""

from msgspec import Struct

from referee.defcon_1.candidates import attacks
from referee.defcon_1.moves import Attack
from referee.defcon_1.rules.operations import defence_of, reserves, support_kinds
from referee.defcon_1.rules.passives import strength
from referee.defcon_1.state import Table
from solver.deadline import Deadline
from solver.defcon_1.questions.staging import (
    DefconInquiry,
    attempt,
    begin_phase,
    remark_on_obstacles,
    table_and_bloc,
)
from solver.defcon_1.replay import has_fallen, sure_outcomes
from solver.inquiry import Answer, confirm
from solver.strikes import FROM


class Battle(Struct, rename=FROM):
    """One attack. It `needs` so much support to be certain, and `least` to stand a chance."""

    source: str
    to: str
    verdict: str
    obstacle: str | None
    attack: int
    support: int
    defence: int
    defender_support: int
    least: int
    needs: int


class BattleAnswer(Answer):
    side: str
    battles: list[Battle]


def battle(inquiry: DefconInquiry, from_: str | None = None, to: str | None = None) -> BattleAnswer:
    table, bloc = table_and_bloc(inquiry)
    begin_phase(table, bloc, "naval")
    origin, target = (name and table.kit.names.read(name) for name in (from_, to))
    if origin and target:
        battles = [_weigh(table, Attack(bloc, origin, target), inquiry.deadline)]
    else:
        asked = (
            move
            for move in attacks(table, bloc)
            if origin in (None, move.origin) and target in (None, move.to)
        )
        weighed = [_weigh(table, move, inquiry.deadline) for move in asked]
        battles = [each for each in weighed if each.obstacle is None]
        if not battles:
            remark_on_obstacles(table, (each.obstacle for each in weighed))
    return BattleAnswer(bloc, battles, notes=table.notes)


def _weigh(table: Table, move: Attack, deadline: Deadline) -> Battle:
    force = table.forces.get(move.origin)
    attack = strength(table, force, "attack") if force and force.bloc == move.by else 0
    defender, defence = defence_of(table, move.to)
    support, against = reserves(table, move.by, move.to), reserves(table, defender, move.to)
    least, needs = max(0, defence + 1 - attack), max(0, defence + against + 1 - attack)
    obstacle = attempt(table, table.copy(), move)
    verdict = "illegal" if obstacle else "certain" if support >= needs else "stoppable"
    if obstacle is None:
        is_least = needs == 0 or not _is_certain(table, move, needs - 1, deadline)
        confirm(is_least and _is_certain(table, move, needs, deadline), f"the fight for {move.to}")
    return Battle(
        move.origin, move.to, verdict, obstacle, attack, support, defence, against, least, needs
    )


def _is_certain(table: Table, move: Attack, support: int, deadline: Deadline) -> bool:
    copy, bloc = table.copy(), move.by
    for at, kind in enumerate(support_kinds(table, move.to)):
        copy.powers[bloc].ready[kind] = 0 if at else support
    ends = sure_outcomes(copy, bloc, [move], lambda end: has_fallen(end, bloc, move.to), deadline)
    return bool(ends)
