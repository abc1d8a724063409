"""Changing hands, the tension that it causes, and whom a bloc may act against."""

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import TOTAL_WAR, Bloc, name
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.rule import Rule
from referee.words import counted


def require_land(table: Table, *places: str) -> None:
    for place in places:
        if place not in table.kit.areas:
            raise Illegal(rule.MAP, f"{place} is a sea, and this takes a land area.")


def require_control(table: Table, bloc: Bloc, area: str, reason: Rule) -> None:
    require_land(table, area)
    table.rely_on_control(area)
    if (owner := table.owner.get(area)) != bloc:
        state = f"{owner} does" if owner else "it is neutral"
        raise Illegal(reason, f"{bloc} does not control {area}: {state}.")


def require_stable(table: Table, area: str, consequence: str) -> None:
    if table.is_unstable(area):
        raise Illegal(rule.UNSTABLE, f"{area} is at {name(table.markers[area])}, so {consequence}.")


def permits(table: Table, bloc: Bloc, level: int) -> bool:
    return table.level <= level or bloc == table.variant.divided


def require_level(table: Table, bloc: Bloc, level: int, action: str) -> None:
    table.rely_on_track(level)
    if not permits(table, bloc, level):
        message = f"{bloc} may {action} only from DEFCON {level}, and it is DEFCON {table.level}."
        table.foul(rule.DEFCON, message)


def is_homeland(table: Table, bloc: Bloc, area: str) -> bool:
    """Whether an opponent holds the area as a main area of its own."""
    owner = table.owner.get(area)
    return owner not in (None, bloc) and table.kit.areas[area].main == owner


def require_war_on(table: Table, bloc: Bloc, area: str, verb: str) -> None:
    """What an attack, a bombing or a mission's red area needs."""
    require_no_ally(table, bloc, area, verb)
    if table.owner.get(area) not in (None, bloc) and table.level > TOTAL_WAR:
        table.consult(area, "main")
    if is_homeland(table, bloc, area):
        require_level(table, bloc, TOTAL_WAR, f"{verb} {area}, a main area of {table.owner[area]},")


def protector(table: Table, bloc: Bloc, place: str) -> Bloc | None:
    """The ally who holds the place, or whose main area it is."""
    main = table.kit.areas[place].main if place in table.kit.areas else None
    allies = (ally for ally in table.team(bloc) if ally != bloc)
    return next((ally for ally in allies if ally in (table.holder(place), main)), None)


def require_no_ally(table: Table, bloc: Bloc, place: str, verb: str) -> None:
    if ally := protector(table, bloc, place):
        tie = "is held by" if table.holder(place) == ally else "is a main area of"
        if table.holder(place) != ally:
            table.consult(place, "main")
        table.foul(rule.ALLIES, f"{bloc} may not {verb} {place}, which {tie} its ally {ally}.")


def raises_tension(table: Table, bloc: Bloc, area: str, *, kills: bool = False) -> bool:
    """Whether taking the area by coup or attack is an adjustment. `kills` a unit there."""
    if owner := table.owner.get(area):
        return owner != bloc
    is_main = table.kit.areas[area].main is not None
    return is_main or (kills and table.options.neutral_units_adjust)


def take(table: Table, bloc: Bloc, area: str, reason: Rule, *, may_adjust: bool = True) -> None:
    """Put the bloc's marker, stable side up, in the area, and destroy another's unit there."""
    previous = table.owner.get(area)
    if previous is None and may_adjust:
        table.consult(area, "main")
    adjusts = may_adjust and raises_tension(table, bloc, area, kills=area in table.forces)
    outcome = f"{area} is stable again" if previous == bloc else f"{bloc} takes control of {area}"
    if previous != bloc and (force := table.forces.pop(area, None)):
        outcome += f", and {force} is destroyed"
    table.explain(reason, f"{outcome}.")
    table.markers.pop(area, None)
    table.owner[area] = bloc
    table.stated |= {area}
    if previous != bloc:
        table.powers[bloc].last_taken = area
        if lost := table.missiles.pop(area, 0):
            table.explain(reason, f"{previous} loses {counted(lost, 'missile')} in its silo.")
    if adjusts:
        adjust(table, bloc)


def adjust(table: Table, bloc: Bloc) -> None:
    power = table.powers[bloc]
    power.score += 1
    table.tension = min(table.tension + 1, len(table.kit.levels) - 1)
    table.explain(
        rule.ADJUSTMENT,
        f"DEFCON adjustment: the marker is on space {table.tension + 1}, at DEFCON {table.level}, "
        f"and the DEFCON score of {bloc} is {power.score}.",
    )
