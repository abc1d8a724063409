"""Phase 1: technologies and factories."""

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import Bloc
from referee.defcon_1.moves import Activate, Develop, Use
from referee.defcon_1.packs.pack import Action, Technology
from referee.defcon_1.rules.cards import note_deed
from referee.defcon_1.rules.control import require_control
from referee.defcon_1.rules.offers import offer
from referee.defcon_1.rules.passives import price, remark_on_texts
from referee.defcon_1.rules.stock import gain, pay
from referee.defcon_1.rules.turn import require_turn
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.words import listed


def develop(table: Table, move: Develop) -> None:
    bloc, key, power = move.by, move.technology, table.powers[move.by]
    require_turn(table, bloc, "develop a technology", "research")
    require_within_reach(table, bloc, key)
    steps = _consult(table, bloc, key, "steps", "the cost of").steps
    is_first = key not in power.started
    if is_first:
        amount, what = steps[0], key if len(steps) == 1 else f"the first step of {key}"
    elif power.started[key] == table.turn:
        amount, what = 2 * steps[-1], f"the second step of {key}, doubled in the turn of the first,"
    else:
        amount, what = steps[-1], f"the second step of {key}"
    pay(table, bloc, price(table, bloc, "develop", times=amount), rule.STEPS, what)
    if is_first and len(steps) > 1:
        power.started[key] = table.turn
        return
    complete(table, bloc, key)


def require_within_reach(table: Table, bloc: Bloc, key: str) -> None:
    developed = table.powers[bloc].developed
    if key in developed:
        raise Illegal(rule.STEPS, f"{bloc} has already completed {key}.")
    for box, program in enumerate(table.kit.pack.space, 1):
        if (program.owner, program.technology) == (bloc, key):
            table.rely(program, "technology", f"the place of {key} in the space race")
            if table.space < box:
                where = f"box {box}, {program.name}, and the marker is on {table.space}"
                table.foul(rule.SPACE_TECHNOLOGY, f"{key} comes with the space race's {where}.")
    required = _consult(table, bloc, key, "requires", "what leads to").requires
    if missing := [other for other in required if other not in developed]:
        table.foul(rule.LINKED, f"{key} needs {listed(missing)}, which {bloc} has not completed.")


def complete(table: Table, bloc: Bloc, key: str) -> None:
    power, technology = table.powers[bloc], table.kit.boards[bloc].technologies[key]
    power.started.pop(key, None)
    power.developed += (key,)
    table.explain(rule.STEPS, f"{bloc} completes {key}.")
    remark_on_texts(table, bloc, [key])
    for field in ("gains", "rewards", "grants"):
        if getattr(technology, field):
            _consult(table, bloc, key, field, "the effect of")
    gain(table, bloc, technology.gains, rule.ACTION)
    offer(table, bloc, key, technology.rewards)


def use(table: Table, move: Use) -> None:
    bloc, key, power = move.by, move.technology, table.powers[move.by]
    require_turn(table, bloc, f"use {key}")
    technology = _consult(table, bloc, key, "action", "the effect of")
    action = technology.action or (Action() if technology.text else None)
    if action is None:
        raise Illegal(rule.ACTION, f"{key} has no action to trigger.")
    if key not in power.developed:
        table.foul(rule.ACTION, f"{bloc} has not completed {key}.")
    if key in power.used:
        table.foul(rule.ACTION, f"{key} is spent until the next turn.")
    if action.phases and table.phase_number not in action.phases:
        phases = listed(action.phases, "or")
        table.foul(rule.ACTION, f"{key} is for phase {phases}, not {table.phase_number}.")
    pay(table, bloc, action.cost, rule.ACTION, f"using {key}")
    power.used |= {key}
    note_deed(table, bloc, "use", key)
    offer(table, bloc, key, action.rewards)


def activate(table: Table, move: Activate) -> None:
    area = move.area
    require_turn(table, move.by, "make a factory operational", "research")
    require_control(table, move.by, area, rule.FACTORY)
    if table.consult(area, "factory").factory is None or area in table.nuked:
        raise Illegal(rule.FACTORY, f"{area} has no factory.")
    if table.has_factory(area):
        raise Illegal(rule.FACTORY, f"The factory in {area} is already operational.")
    pay(table, move.by, price(table, move.by, "activate"), rule.FACTORY, f"the factory in {area}")
    table.activated |= {area}


def _consult(table: Table, bloc: Bloc, key: str, field: str, fact: str) -> Technology:
    technology = table.kit.boards[bloc].technologies[key]
    table.rely(technology, field, f"{fact} {key}")
    return technology
