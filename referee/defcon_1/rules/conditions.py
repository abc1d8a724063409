"""Whether the conditions of missions and objectives hold."""

from operator import countOf

from referee.defcon_1.components import Bloc, name
from referee.defcon_1.packs.pack import Condition, Objective
from referee.defcon_1.rules.stock import in_play
from referee.defcon_1.state import Table
from referee.words import listed


def progress(table: Table, bloc: Bloc, condition: Condition) -> tuple[int, int]:
    """How many of the things asked for the bloc has, and how many it needs."""
    power, needed = table.powers[bloc], condition.count or 1
    match condition.kind:
        case "control" | "occupy":
            held = countOf(map(table.holder, condition.areas), bloc)
            return held, condition.count or len(condition.areas)
        case "resource":
            places = (p for p in condition.areas or table.kit.region_of if table.holder(p) == bloc)
            return sum(condition.resource in table.icons(place) for place in places), needed
        case "unit" if condition.areas:
            forces = filter(None, map(table.forces.get, condition.areas))
            return sum((f.bloc, f.unit) == (bloc, condition.unit) for f in forces), needed
        case "unit" if condition.unit:
            return in_play(table, bloc, condition.unit), needed
        case "technology":
            return int(condition.technology in power.developed), 1
        case "program":
            reached = table.kit.pack.space[: table.space]
            return int(any(program.name == condition.program for program in reached)), 1
    return int(any(describes(condition, deed) for deed in power.deeds)), 1


def holds(table: Table, bloc: Bloc, condition: Condition) -> bool:
    has, needs = progress(table, bloc, condition)
    return has >= needs


def is_fulfilled(table: Table, bloc: Bloc, card: str) -> bool:
    conditions = table.kit.boards[bloc].missions[card].conditions
    return all(holds(table, bloc, condition) for condition in conditions)


def describes(condition: Condition, deed: frozenset[str]) -> bool:
    details = (condition.unit, condition.bomb, condition.technology)
    return (
        condition.action in deed
        and all(detail in deed for detail in details if detail)
        and (not condition.areas or not deed.isdisjoint(condition.areas))
    )


def describe_progress(table: Table, bloc: Bloc, condition: Condition) -> str:
    """As in "areas with R&D: 5 of 6"."""
    details = (condition.unit, condition.bomb, condition.technology, listed(condition.areas, "or"))
    among = f"among {listed(condition.areas)}" if condition.areas else ""
    subjects = {
        "control": f"control in {listed(condition.areas)}",
        "occupy": f"ships in {listed(condition.areas)}",
        "resource": f"areas with {name(condition.resource or '')} {among}".rstrip(),
        "unit": f"{name(condition.unit or '')} {among or 'in play'}",
        "technology": f"{condition.technology} developed",
        "program": f"{condition.program} reached",
        "action": ", ".join([f'the action "{condition.action}"', *(name(d) for d in details if d)]),
    }
    has, needs = progress(table, bloc, condition)
    return f"{subjects[condition.kind]}: {has} of {needs}"


def objective_points(table: Table, bloc: Bloc, objective: Objective) -> tuple[int, int]:
    """The bloc's points towards an objective, and the points for all of it."""

    def held(areas: list[str]) -> int:
        return countOf(map(table.owner.get, areas), bloc)

    chosen = sum(min(choice.count, held(choice.among)) for choice in objective.choices)
    to_choose = sum(choice.count for choice in objective.choices)
    return 2 * held(objective.areas) + chosen, 2 * len(objective.areas) + to_choose


def holds_its_core(table: Table, bloc: Bloc) -> bool:
    """A pack of a few areas may have no core area to lose."""
    core = table.kit.cores.get(bloc)
    return core is None or table.owner.get(core) == bloc


def wins_by(table: Table, bloc: Bloc, key: str) -> bool:
    points, full = objective_points(table, bloc, table.kit.boards[bloc].objectives[key])
    return points == full and holds_its_core(table, bloc)
