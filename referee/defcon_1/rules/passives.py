"""Strengths, prices, income and ranges, as a bloc's complete technologies change them."""

from collections.abc import Iterable, Iterator
from typing import Literal

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import FAST_UNITS, PRICES, Bloc, Priced, Resource, Unit, name
from referee.defcon_1.packs.pack import Passive
from referee.defcon_1.parts import Force
from referee.defcon_1.state import Table
from referee.words import listed


def strength(table: Table, force: Force, when: Literal["attack", "defence"]) -> int:
    change = _change(table, force.bloc, "strength", unit=force.unit, when=when)
    return max(1, force.strength + change + force.edge)


def price(
    table: Table, bloc: Bloc, action: Priced, unit: Unit | None = None, *, times: int = 1
) -> dict[Resource, int]:
    def change(resource: Resource) -> int:
        return _change(table, bloc, "cost", action=action, resource=resource, unit=unit)

    return {kind: max(0, times * amount + change(kind)) for kind, amount in PRICES[action].items()}


def income_of(table: Table, bloc: Bloc, resource: Resource, icons: int) -> int:
    return max(0, icons + _change(table, bloc, "income", resource=resource))


def steps(table: Table, force: Force) -> int:
    """How far the unit moves, and how many seas it can attack across."""
    usual = 2 if force.unit in FAST_UNITS else 1
    return max(1, usual + _change(table, force.bloc, "range", unit=force.unit, reach=None))


def reach(table: Table, bloc: Bloc, silo: str) -> list[str]:
    regions = [*table.consult(silo, "reach").reach]
    for key, effect in _in_force(table, bloc, "range"):
        if effect.reach and (silo in effect.areas or not effect.areas):
            _cite(table, bloc, key, effect)
            regions += effect.reach
    return list(dict.fromkeys(regions))


def remark_on_texts(table: Table, bloc: Bloc, technologies: Iterable[str]) -> None:
    for key in technologies:
        remark_on_text(table, bloc, key, table.kit.boards[bloc].technologies[key].text)


def remark_on_text(table: Table, bloc: Bloc, source: str, text: str) -> None:
    if text:
        table.remark(f'{bloc}\'s {source} also says "{text}", which only a ruling applies.')


def describe_passive(effect: Passive) -> str:
    """As in "+1 strength for each armored army in attack"."""
    if effect.reach:
        silos = f"a silo in {listed(effect.areas, 'or')}" if effect.areas else "every silo"
        return f"{silos} also reaches {listed(effect.reach)}"
    unit = f"each {name(effect.unit or 'unit')}"
    if effect.action:
        resource = name(effect.resource or next(iter(PRICES[effect.action])))
        cost = f'{effect.change:+} {resource} on the cost of "{effect.action}"'
        return f"{cost} for {unit}" if effect.unit else cost
    if effect.resource:
        return f"{effect.change:+} {name(effect.resource)} in each income"
    when = f" in {effect.when}" if effect.when else ""
    return f"{effect.change:+} {effect.kind} for {unit}{when}"


def _change(table: Table, bloc: Bloc | None, kind: str, **facts: str | None) -> int:
    """The sum of the effects that ask for nothing but those facts."""
    if bloc is None:
        return 0
    total = 0
    for key, effect in _in_force(table, bloc, kind):
        if all((getattr(effect, field) or fact) == fact for field, fact in facts.items()):
            _cite(table, bloc, key, effect)
            total += effect.change
    return total


def _in_force(table: Table, bloc: Bloc, kind: str) -> Iterator[tuple[str, Passive]]:
    for key, effect in table.kit.passives[bloc]:
        if effect.kind == kind and key in table.powers[bloc].developed:
            yield key, effect


def _cite(table: Table, bloc: Bloc, key: str, effect: Passive) -> None:
    table.rely(table.kit.boards[bloc].technologies[key], "passive", f"the effect of {key}")
    if table.trace:
        table.explain(rule.PASSIVE, f"{bloc} has {key}: {describe_passive(effect)}.")
