"""Phase 5: redeployment by sea and by land, attacks with their supporting units, and bombing."""

from typing import NamedTuple

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import (
    BOMBINGS,
    GROUND_SUPPORT,
    NAVAL_SUPPORT,
    NAVAL_WAR,
    NAVY,
    UNSTABLE_STRENGTH,
    Bloc,
    Special,
    a,
    name,
)
from referee.defcon_1.moves import Advance, Attack, Bombard, Engage, Redeploy, Swap
from referee.defcon_1.parts import Conquest, Fight, Force
from referee.defcon_1.rules import control
from referee.defcon_1.rules.cards import note_deed
from referee.defcon_1.rules.passives import price, steps, strength
from referee.defcon_1.rules.production import require_ground_for
from referee.defcon_1.rules.research import spend_satellite
from referee.defcon_1.rules.routes import destinations, fronts, rely_on_no_route, rely_on_route
from referee.defcon_1.rules.stock import in_play, pay
from referee.defcon_1.rules.turn import refuse, require_turn
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.rule import Rule
from referee.words import counted, listed, sentence


def acting_unit(table: Table, bloc: Bloc, place: str, action: str) -> Force:
    """The bloc's unit there, in the half of its Operations phase in which that unit acts."""
    require_turn(table, bloc, action, "naval" if place in table.kit.seas else "ground")
    return mobile_unit(table, bloc, place)


def mobile_unit(table: Table, bloc: Bloc, place: str) -> Force:
    force = table.forces.get(place)
    if force is None or force.bloc != bloc:
        raise Illegal(unit_rule(table, place), f"{bloc} has no unit in {place}.")
    if force.unit == "bunker":
        table.foul(rule.TROOPS, f"The bunker in {place} neither moves nor attacks.")
    return force


def unit_rule(table: Table, place: str) -> Rule:
    return rule.SHIP if place in table.kit.seas else rule.TROOPS


def redeploy(table: Table, move: Redeploy) -> None:
    bloc, origin, to = move.by, move.origin, move.to
    force = acting_unit(table, bloc, origin, "redeploy")
    if not move.satellite:
        _require_fresh(table, force, origin)
    else:
        _require_fresh(table, replace(force, moved=False), origin)
        if force.boosted:
            table.foul(rule.RECON, sentence(f"{force} has had its additional redeployment"))
        spend_satellite(table, bloc, "recon")
    if blocker := table.forces.get(to):
        raise Illegal(rule.MAP, f"{to} holds {blocker}, and an area has room for one unit.")
    _require_route(table, bloc, force, origin, to)
    del table.forces[origin]
    table.forces[to] = (
        replace(force, boosted=True) if move.satellite else replace(force, moved=True)
    )


def swap(table: Table, move: Swap) -> None:
    bloc, here, there = move.by, move.origin, move.to
    one, other = acting_unit(table, bloc, here, "redeploy"), mobile_unit(table, bloc, there)
    for force, origin, to in (one, here, there), (other, there, here):
        _require_fresh(table, replace(force, moved=force.moved or force.boosted), origin)
        _require_route(table, bloc, force, origin, to)
    table.forces[here], table.forces[there] = replace(other, moved=True), replace(one, moved=True)


def _require_fresh(table: Table, force: Force, place: str) -> None:
    if force.attacked or force.moved:
        done = "attacked" if force.attacked else "been redeployed"
        table.foul(unit_rule(table, place), sentence(f"{force} in {place} has already {done}"))


def _require_route(table: Table, bloc: Bloc, force: Force, origin: str, to: str) -> None:
    is_ship, most = force.unit in NAVY, steps(table, force)
    reason = rule.SAIL if is_ship else rule.MARCH
    require_ground_for(table, bloc, force.unit, to, reason)
    routes = destinations(table, bloc, origin, most)
    if to in routes:
        rely_on_route(table, origin, *routes[to], to)
        way = f"by way of {listed(routes[to])}" if routes[to] else "directly"
        table.explain(reason, sentence(f"{force} gets from {origin} to {to} {way}"))
        return
    if is_ship:
        usual = {1: "one sea", 2: "two seas, the first of them empty"}
        limit = usual.get(most, f"{most} seas, all of them empty")
    else:
        usual = {1: "one step", 2: "two steps through its bloc's stable areas"}
        limit = usual.get(most, f"{most} steps through its bloc's stable areas")
        limit += ", and crosses only occupied seas"
    rely_on_no_route(table, origin)
    table.foul(reason, f"There is no way from {origin} to {to}: {a(force.unit)} moves {limit}.")


def support_kinds(table: Table, place: str) -> tuple[Special, ...]:
    return NAVAL_SUPPORT if place in table.kit.seas else GROUND_SUPPORT


def reserves(table: Table, bloc: Bloc | None, place: str) -> int:
    """How many units the bloc could still engage in a fight for the place."""
    if bloc is None or bloc in table.gone:
        return 0
    return sum(table.powers[bloc].ready[kind] for kind in support_kinds(table, place))


class Defence(NamedTuple):
    """A place's defence: who can support it, which takes a unit, and its strength without that."""

    supporter: Bloc | None
    strength: int


def defence_of(table: Table, place: str) -> Defence:
    if force := table.forces.get(place):
        return Defence(force.bloc, strength(table, force, "defence"))
    return Defence(None, UNSTABLE_STRENGTH if table.is_unstable(place) else 0)


def attack(table: Table, move: Attack) -> None:
    force = acting_unit(table, move.by, move.origin, "attack")
    if force.attacked:
        message = sentence(f"{force} in {move.origin} has already attacked")
        table.foul(unit_rule(table, move.origin), message)
    fight = declare(table, move.by, move.origin, move.to)
    cost = price(table, move.by, "attack", force.unit)
    pay(table, move.by, cost, _attack_rule(table, move.origin), "an attack")
    table.forces[move.origin] = replace(force, attacked=True)
    continue_fight(table, fight)


def declare(table: Table, bloc: Bloc, origin: str, target: str) -> Fight:
    """The fight that an attack would open, whatever pays for it."""
    force, reason = mobile_unit(table, bloc, origin), _attack_rule(table, origin)
    if origin in table.kit.seas:
        _require_enemy_ship(table, bloc, target)
        routes = dict.fromkeys(table.kit.seas_by[origin], tuple[str, ...]())
    else:
        _require_enemy_land(table, bloc, target)
        routes = fronts(table, bloc, origin, steps(table, force))
    if target in routes:
        rely_on_route(table, origin, *routes[target], target)
    else:
        rely_on_no_route(table, origin)
        table.foul(reason, f"{target} is not adjacent to {origin} for {force}.")
    defender, defence = defence_of(table, target)
    power, support = strength(table, force, "attack"), reserves(table, bloc, target)
    if power + support <= defence:
        table.foul(
            reason,
            f"{force} has strength {power} and {counted(support, 'unit')} to support it, "
            f"which does not exceed the {defence} of {_defender(table, target)}.",
        )
    return Fight(bloc, origin, target, defender, power, defence)


def _require_enemy_ship(table: Table, bloc: Bloc, sea: str) -> None:
    if sea not in table.kit.seas or table.holder(sea) in (None, bloc):
        raise Illegal(rule.NAVAL_ATTACK, f"There is no opposing ship in {sea}.")
    control.require_no_ally(table, bloc, sea, "attack")
    control.require_level(table, bloc, NAVAL_WAR, "attack a ship")


def _require_enemy_land(table: Table, bloc: Bloc, area: str) -> None:
    control.require_land(table, area)
    table.rely_on_control(area)
    if table.owner.get(area) != bloc:
        control.require_war_on(table, bloc, area, "attack")
    elif not table.is_unstable(area):
        raise Illegal(rule.RESTABILIZE, f"{bloc} controls {area}, and it is stable.")


def engage(table: Table, move: Engage) -> None:
    bloc, kind, fight, power = move.by, move.unit, table.fight, table.powers[move.by]
    reason = rule.NAVAL_FIGHT if kind in NAVAL_SUPPORT else rule.GROUND_FIGHT
    if not power.ready[kind]:
        raise Illegal(reason, f"{bloc} has no {name(kind)} available.")
    if fight is None or bloc != fight.owed_by:
        raise refuse(table, bloc, f"engage {a(kind)}", reason)
    if kind not in support_kinds(table, fight.target):
        raise Illegal(reason, sentence(f"{a(kind)} gives no support in {fight.target}"))
    if move.missiles > (power.aboard if kind == "ssbn" else 0):
        raise Illegal(rule.SSBN, f"That {name(kind)} cannot have {move.missiles} missiles aboard.")
    power.ready[kind] -= 1
    if not fight.defender_to_act:
        power.spent[kind] += 1
        fight = replace(fight, attack_support=fight.attack_support + 1)
    else:
        fight = replace(fight, defence_support=fight.defence_support + 1)
        lost = move.missiles if in_play(table, bloc, "ssbn") else power.aboard
        if lost:
            power.aboard -= lost
            table.explain(rule.SSBN, f"{bloc} loses {counted(lost, 'missile')} with its SSBN.")
    continue_fight(table, replace(fight, passes=0, defender_to_act=not fight.defender_to_act))


def decline_support(table: Table, fight: Fight) -> None:
    """The side whose turn it is engages nothing."""
    is_as_declared = not (fight.defence_support or fight.is_ruled_on)
    if not fight.defender_to_act and fight.lead <= 0 and is_as_declared:
        strengths = f"{fight.attack + fight.attack_support} against {fight.defence}"
        message = f"{fight.by} must engage support to make this attack: it has {strengths}."
        table.foul(_attack_rule(table, fight.origin), message)
    continue_fight(table, _passed(fight))


def continue_fight(table: Table, fight: Fight) -> None:
    """Wait for the next side that has a choice, or resolve the fight after two passes."""
    while fight.passes < 2 and not reserves(table, fight.owed_by, fight.target):
        if idle := fight.owed_by:
            table.excused |= {idle}
        fight = _passed(fight)
    table.fight = fight
    if fight.passes >= 2:
        _resolve(table, fight)


def _passed(fight: Fight) -> Fight:
    return replace(fight, passes=fight.passes + 1, defender_to_act=not fight.defender_to_act)


def _resolve(table: Table, fight: Fight) -> None:
    table.fight = None
    bloc, target, at_sea = fight.by, fight.target, fight.target in table.kit.seas
    reason = rule.NAVAL_FIGHT if at_sea else rule.GROUND_FIGHT
    table.explain(
        reason,
        f"{table.forces[fight.origin]} has {fight.attack} + {fight.attack_support} support, "
        f"against {fight.defence} + {fight.defence_support} for {_defender(table, target)}: "
        f"the attack {'succeeds' if fight.lead > 0 else 'fails'}.",
    )
    if fight.lead <= 0:
        return
    note_deed(table, bloc, "attack", table.forces[fight.origin].unit, target)
    table.conquest = Conquest(bloc, target, fight.origin)
    if not at_sea:
        control.take(table, bloc, target, reason)
        return
    table.explain(reason, sentence(f"{table.forces.pop(target)} is destroyed"))
    if table.level <= NAVAL_WAR:
        control.adjust(table, bloc)


def advance(table: Table, move: Advance) -> None:
    conquest = table.conquest
    if conquest is None or conquest.origin is None or conquest.bloc != move.by:
        reason = rule.NAVAL_FIGHT if table.phase == "naval" else rule.GROUND_FIGHT
        raise Illegal(reason, f"{move.by} has not just won an attack, so it cannot advance.")
    table.forces[conquest.area] = table.forces.pop(conquest.origin)
    table.conquest = None


def bombard(table: Table, move: Bombard) -> None:
    bloc, sea = move.by, move.origin
    require_turn(table, bloc, "bomb", "naval")
    ship = mobile_unit(table, bloc, sea)
    if ship.unit not in BOMBINGS:
        raise Illegal(rule.BOMBING, f"Only a cruiser squadron or a CVBG bombs, not {a(ship.unit)}.")
    if ship.bombed or (table.has_bombed and table.options.bombing == "per-turn"):
        who = f"{ship} in {sea}" if ship.bombed else bloc
        table.foul(rule.BOMBING, f"{who} has already bombed this turn.")
    hit = [_bombed_unit(table, bloc, sea, area) for area in move.areas]
    powers = BOMBINGS[ship.unit]
    if any(force.unit != hit[0].unit for force in hit) or len(hit) > powers.get(hit[0].unit, 0):
        can = listed((f"{most} {name(unit)}" for unit, most in powers.items()), "or")
        table.foul(
            rule.BOMBING, sentence(f"{a(ship.unit)} destroys at most {can}, not {listed(hit)}")
        )
    pay(table, bloc, price(table, bloc, "bomb", ship.unit), rule.BOMBING, "a bombing")
    table.forces[sea] = replace(ship, bombed=True)
    table.has_bombed = True
    note_deed(table, bloc, "bomb", ship.unit, *move.areas)


def _bombed_unit(table: Table, bloc: Bloc, sea: str, area: str) -> Force:
    control.require_land(table, area)
    if area not in table.forces or table.holder(area) == bloc:
        raise Illegal(rule.BOMBING, f"There is no opposing unit in {area}.")
    if area in table.kit.lands_by[sea]:
        rely_on_route(table, sea, area)
    else:
        rely_on_no_route(table, sea)
        table.foul(rule.BOMBING, f"{area} is not on the coast of {sea}.")
    control.require_war_on(table, bloc, area, "bomb")
    return table.forces.pop(area)


def _attack_rule(table: Table, origin: str) -> Rule:
    return rule.NAVAL_ATTACK if origin in table.kit.seas else rule.GROUND_ATTACK


def _defender(table: Table, place: str) -> str:
    if force := table.forces.get(place):
        return f"{force} in {place}"
    return f"the instability in {place}" if table.is_unstable(place) else f"the empty {place}"
