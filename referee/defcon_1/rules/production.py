"""Phase 3: new units and upgrades."""

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import (
    NAVY,
    SPECIALS,
    STRENGTH,
    Bloc,
    Piece,
    Unit,
    a,
    classes_of,
    is_unit,
    name,
)
from referee.defcon_1.moves import Produce, Upgrade
from referee.defcon_1.parts import Force
from referee.defcon_1.rules.cards import note_deed
from referee.defcon_1.rules.control import require_control, require_stable
from referee.defcon_1.rules.passives import price
from referee.defcon_1.rules.routes import neighbours, rely_on_no_route, rely_on_route
from referee.defcon_1.rules.stock import pay, require_in_pool
from referee.defcon_1.rules.turn import require_turn
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.rule import Rule
from referee.words import listed, sentence


def produce(table: Table, move: Produce) -> None:
    bloc, unit, factory = move.by, move.unit, move.factory
    require_turn(table, bloc, "produce", "production")
    if unit in ("bunker", "satellite"):
        raise Illegal(rule.PRODUCE, f"No factory makes {a(unit)}.")
    require_control(table, bloc, factory, rule.PRODUCE)
    table.consult(factory, "factory")
    if not table.has_factory(factory):
        table.foul(rule.PRODUCE, f"{factory} has no operational factory.")
    require_stable(table, factory, "its factory produces nothing")
    if factory in table.worked:
        table.foul(rule.PRODUCE, f"The factory in {factory} has already produced this turn.")
    table.worked |= {factory}
    if is_unit(unit) and move.to:
        deliver(table, bloc, unit, factory, move.to)
    elif unit in SPECIALS:
        _require_available(table, bloc, unit, rule.PRODUCE)
        table.powers[bloc].ready[unit] += 1
        note_deed(table, bloc, "produce", unit)


def deliver(table: Table, bloc: Bloc, unit: Unit, factory: str, place: str) -> None:
    """Put a new unit where its factory can send it."""
    _require_available(table, bloc, unit, rule.PRODUCE)
    require_ground_for(table, bloc, unit, place, rule.PLACEMENT)
    coast = dict.fromkeys(table.kit.seas_by[factory], ())
    routes = coast if unit in NAVY else {factory: (), **neighbours(table, bloc, factory)}
    if place in routes:
        rely_on_route(table, factory, *routes[place], place)
    else:
        rely_on_no_route(table, factory)
        table.foul(rule.PLACEMENT, f"{place} is not adjacent to the factory in {factory}.")
    old = table.forces.get(place)
    if old and (old.bloc != bloc or old.strength >= STRENGTH[unit]):
        only = f"{a(unit)} replaces only a weaker unit of {bloc}"
        raise Illegal(rule.PLACEMENT, f"{place} holds {old}, and {only}.")
    table.forces[place] = Force(bloc, unit)
    note_deed(table, bloc, "produce", unit, place)


def require_ground_for(table: Table, bloc: Bloc, unit: Unit, place: str, reason: Rule) -> None:
    """A ship needs a sea, and any other unit a stable area of its bloc."""
    if unit not in NAVY:
        require_control(table, bloc, place, reason)
        require_stable(table, place, "no unit enters it")
    elif place not in table.kit.seas:
        raise Illegal(reason, sentence(f"{a(unit)} goes to a sea, and {place} is land"))


def upgrade(table: Table, move: Upgrade) -> None:
    require_turn(table, move.by, "upgrade", "production")
    promote(table, move.by, move.area)
    cost = price(table, move.by, "upgrade", table.forces[move.area].unit)
    pay(table, move.by, cost, rule.UPGRADE, "an upgrade")


def promote(table: Table, bloc: Bloc, place: str) -> None:
    old = table.forces.get(place)
    table.rely_on_control(place)
    if table.holder(place) != bloc:
        raise Illegal(rule.UPGRADE, f"{bloc} has no unit or control marker in {place}.")
    require_stable(table, place, "no unit is placed in it")
    better: tuple[Unit, ...] = classes_of(old.unit)[old.strength :] if old else ("motorized",)
    if not better:
        raise Illegal(rule.UPGRADE, sentence(f"{old} in {place} has no higher class"))
    _require_available(table, bloc, better[0], rule.UPGRADE)
    table.forces[place] = replace(old, unit=better[0]) if old else Force(bloc, better[0])
    table.explain(rule.UPGRADE, f"{place} now holds {a(better[0])}.")
    note_deed(table, bloc, "upgrade", better[0], place)


def _require_available(table: Table, bloc: Bloc, piece: Piece, reason: Rule) -> None:
    technologies = table.kit.boards[bloc].technologies
    keys = [key for key, technology in technologies.items() if piece in technology.allows]
    for key in keys:
        table.rely(technologies[key], "allows", f"that {key} allows the {name(piece)}")
    if keys and set(keys).isdisjoint(table.powers[bloc].developed):
        table.foul(reason, f"{bloc} needs {listed(keys, 'or')} to make {a(piece)}.")
    require_in_pool(table, bloc, piece)
