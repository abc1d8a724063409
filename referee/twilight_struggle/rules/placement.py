"""Placing influence with Ops."""

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Grant
from referee.twilight_struggle.countries import (
    COUNTRIES,
    NEXT_TO_SUPERPOWER,
    REGION_OF,
    STABILITY,
    Country,
    area_name,
    country_name,
)
from referee.twilight_struggle.events.registry import EVENT_RULES
from referee.twilight_struggle.rules.modifiers import bonus, granted
from referee.twilight_struggle.state import Table
from referee.words import counted, listed, side_name


def in_reach(table: Table, side: Superpower, country: Country) -> bool:
    footholds = table.footholds[side]
    return bool(
        footholds[country]
        or any(map(footholds.__getitem__, COUNTRIES[country].neighbours))
        or country in NEXT_TO_SUPERPOWER[side]
    )


def open_to_placement(table: Table, side: Superpower) -> list[Country]:
    """Where the side is sure to be allowed to place with Ops."""
    closed = table.chernobyl if table.suffers(side, "chernobyl") else ()
    return [
        country
        for country in COUNTRIES
        if in_reach(table, side, country) and REGION_OF[country] not in closed
    ]


def cost(table: Table, side: Superpower, country: Country, points: int) -> int:
    excess = table.influence[OPPONENT[side]][country] - table.influence[side][country]
    to_break_control = excess - STABILITY[country] + 1
    return points + min(points, to_break_control) if to_break_control > 0 else points


def unspent(table: Table, side: Superpower, grant: Grant, influence: dict[Country, int]) -> int:
    ops = granted(table, side, grant) + bonus(table, side, grant.card, influence)
    for country, points in influence.items():
        ops -= cost(table, side, country, points)
    return ops


def place(table: Table, side: Superpower, grant: Grant, influence: dict[Country, int]) -> int:
    """Returns the Ops left over."""
    if 0 in influence.values():
        influence = {country: points for country, points in influence.items() if points}
    for country in influence:
        if not in_reach(table, side, country):
            table.foul(
                rule.REACH,
                f"The {side_name(side)} cannot reach {country_name(country)}: it had no influence "
                "there or in a neighbour when the round began.",
            )
        if "chernobyl" in table.effects and side == "ussr":
            _check_chernobyl(table, country)
    left = unspent(table, side, grant, influence)
    if left < 0:
        table.foul(rule.COST, _cost_in_words(table, side, influence, left))
    elif table.trace and influence:
        table.explain(rule.COST, _cost_in_words(table, side, influence, left))
    for country, points in influence.items():
        table.shift(side, country, points)
    return left


def _check_chernobyl(table: Table, country: Country) -> None:
    region = REGION_OF[country]
    if others := tuple(other for other in table.chernobyl if other != region):
        table.chernobyl = others
    else:
        table.foul(
            EVENT_RULES["chernobyl"],
            f"Chernobyl has closed {area_name(region)} to the USSR's Ops this turn, "
            f"so it may not place in {country_name(country)}.",
        )


def _cost_in_words(table: Table, side: Superpower, influence: dict[Country, int], left: int) -> str:
    costs = {country: cost(table, side, country, n) for country, n in influence.items()}
    items = (
        f"{n} in {country_name(country)}"
        + (f" (for {costs[country]}, as the enemy controls it)" if costs[country] > n else "")
        for country, n in influence.items()
    )
    total = sum(costs.values())
    return (
        f"Placing {listed(items)} costs {counted(total, 'Op')}, "
        f"{'but' if left < 0 else 'and'} the {side_name(side)} has {total + left}."
    )
