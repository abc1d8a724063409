"""A bloc's resources and its pools of units and missiles."""

from collections.abc import Mapping

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import SPECIALS, Bloc, Piece, Resource, is_unit, name
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.reading.spelling import fold
from referee.rule import Rule
from referee.words import listed, sentence


def describe_amounts(resources: Mapping[Resource, int]) -> str:
    return listed(f"{n} {name(kind)}" for kind, n in resources.items() if n) or "nothing"


def pay(table: Table, bloc: Bloc, cost: Mapping[Resource, int], reason: Rule, what: str) -> None:
    held = table.powers[bloc].resources
    price = f"{what} costs {describe_amounts(cost)}"
    if short := [f"{held[kind]} {name(kind)}" for kind in cost if held[kind] < cost[kind]]:
        table.foul(reason, sentence(f"{price}, but {bloc} has {listed(short)}"))
    for kind, amount in cost.items():
        held[kind] = max(0, held[kind] - amount)
    if table.trace and any(cost.values()):
        left = listed(f"{held[kind]} {name(kind)}" for kind in cost)
        table.explain(reason, sentence(f"{price}, which leaves {bloc} {left}"))


def uranium_needs(table: Table, bloc: Bloc) -> str | None:
    """The technology that the bloc must yet develop before it gains uranium, if there is one."""
    technologies = table.kit.boards[bloc].technologies
    keys = [key for key, technology in technologies.items() if "uranium" in technology.grants]
    if bloc == "NAM" and not keys:
        keys = [key for key in technologies if fold(key) == "uranium"]
    is_lacking = keys and set(keys).isdisjoint(table.powers[bloc].developed)
    return listed(keys, "or") if is_lacking else None


def obtainable(table: Table, bloc: Bloc, income: Mapping[Resource, int]) -> Mapping[Resource, int]:
    if income.get("uranium") and (needs := uranium_needs(table, bloc)):
        text = f"{bloc} gains no uranium until it has developed {needs}."
        table.explain(rule.URANIUM, text)
        table.remark(text)
        return {**income, "uranium": 0}
    return income


def gain(table: Table, bloc: Bloc, income: Mapping[Resource, int], reason: Rule) -> None:
    income = obtainable(table, bloc, income)
    held, board = table.powers[bloc].resources, table.kit.boards[bloc]
    if table.trace and any(income.values()):
        table.explain(reason, f"{bloc} gains {describe_amounts(income)}.")
    for kind, amount in income.items():
        total = held[kind] + amount
        held[kind] = min(total, board.limits.get(kind, total))
        if held[kind] < total:
            table.rely_on_board(bloc, "limits")
            lost = f"{total - held[kind]} {name(kind)}"
            table.explain(rule.LIMITS, f"{bloc} may hold {held[kind]}, and loses {lost}.")


def in_play(table: Table, bloc: Bloc, piece: Piece) -> int:
    if piece in SPECIALS:
        power = table.powers[bloc]
        placed = len(table.legions) if (bloc, piece) == ("FR", "legion-etrangere") else 0
        return max(placed, power.ready[piece] + power.spent[piece])
    return sum(force.unit == piece and force.bloc == bloc for force in table.forces.values())


def pool(table: Table, bloc: Bloc, piece: Piece) -> int | None:
    """How many more the bloc can bring into play, if the pack says."""
    board, power = table.kit.boards[bloc], table.powers[bloc]
    if board.units is None or piece == "satellite":
        return None
    unlocked = sum(board.technologies[key].unlocks.get(piece, 0) for key in power.developed)
    unlocked += sum(board.missions[key].unlocks.get(piece, 0) for key in power.completed)
    removed = power.removed[piece] if is_unit(piece) else 0
    return board.units.get(piece, 0) + unlocked - removed - in_play(table, bloc, piece)


def unlocking_hint(table: Table, bloc: Bloc, piece: Piece) -> str:
    """For the end of a refusal: what would add to the pool."""
    board, power = table.kit.boards[bloc], table.powers[bloc]
    keys = [
        key
        for key, card in (board.technologies | board.missions).items()
        if card.unlocks.get(piece) and key not in (*power.developed, *power.completed)
    ]
    return f" Completing {listed(keys, 'or')} would add to it." if keys else ""


def require_in_pool(table: Table, bloc: Bloc, piece: Piece) -> None:
    left = pool(table, bloc, piece)
    if left is None:
        table.remark(f"The pack gives no pool of units for {bloc}, so that is not checked.")
        return
    table.rely_on_board(bloc, "units")
    if left < 1:
        out = in_play(table, bloc, piece)
        text = f"{bloc} has no {name(piece)} left in its pool, and {out} in play."
        raise Illegal(rule.POOL, text + unlocking_hint(table, bloc, piece))


def missiles_of(table: Table, bloc: Bloc) -> int:
    in_silos = sum(n for area, n in table.missiles.items() if table.owner.get(area) == bloc)
    return in_silos + table.powers[bloc].aboard
