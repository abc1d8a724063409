"""Placing influence with Ops."""

from collections.abc import Iterable
from itertools import compress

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
from referee.twilight_struggle.rules.modifiers import bonus, bonus_areas, granted
from referee.twilight_struggle.state import Table
from referee.words import counted, listed, side_name

DEAREST_POINT = 2
# Influence in one of these brings the country within reach, and the other way round.
_NEAR = {country: (country, *land.neighbours) for country, land in COUNTRIES.items()}


def in_reach(table: Table, side: Superpower, country: Country) -> bool:
    footholds = table.footholds[side]
    return any(map(footholds.__getitem__, _NEAR[country])) or country in NEXT_TO_SUPERPOWER[side]


def open_to_placement(table: Table, side: Superpower) -> list[Country]:
    """Where the side is sure to be allowed to place with Ops."""
    footholds = table.footholds[side]
    near = compress(_NEAR.values(), footholds.values())
    reached = set(NEXT_TO_SUPERPOWER[side]).union(*near)
    if table.suffers(side, "chernobyl"):
        reached = {country for country in reached if REGION_OF[country] not in table.chernobyl}
    return [*filter(reached.__contains__, COUNTRIES)]


def can_place(table: Table, side: Superpower, grant: Grant) -> bool:
    """Whether the Ops pay for a point anywhere."""
    if not table.suffers(side, "chernobyl") and granted(table, side, grant) >= DEAREST_POINT:
        return True  # A superpower's neighbours are always within reach.
    return any(_paid_for(table, side, grant, {}, open_to_placement(table, side)))


def affordable(
    table: Table, side: Superpower, grant: Grant, placed: dict[Country, int], among: list[Country]
) -> list[Country]:
    """Those of the countries in which the Ops pay for one point more than is placed."""
    return [*_paid_for(table, side, grant, placed, among)]


def _paid_for(
    table: Table, side: Superpower, grant: Grant, placed: dict[Country, int], among: list[Country]
) -> Iterable[Country]:
    left = unspent(table, side, grant, placed)
    if left <= 0:
        return ()
    areas = bonus_areas(table, side, grant.card)
    if left - len(areas) >= DEAREST_POINT:
        return among
    # With no bonus to lose, a point costs 1 Op wherever the opponent has no influence.
    enemy = table.influence[OPPONENT[side]]
    return (
        each
        for each in among
        if not (areas or enemy[each]) or unspent(table, side, grant, _with_point(placed, each)) >= 0
    )


def _with_point(placed: dict[Country, int], country: Country) -> dict[Country, int]:
    return placed | {country: placed.get(country, 0) + 1}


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
            table.foul(rule.REACH, _reach_in_words(side, country))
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
        table.foul(EVENT_RULES["chernobyl"], _chernobyl_in_words(country))


def why_not(
    table: Table, side: Superpower, grant: Grant, placed: dict[Country, int], country: Country
) -> str:
    """Why one more point, which is not on offer, may not go there."""
    if not in_reach(table, side, country):
        return _reach_in_words(side, country)
    if country not in open_to_placement(table, side):
        return _chernobyl_in_words(country)
    more = _with_point(placed, country)
    return _cost_in_words(table, side, more, unspent(table, side, grant, more))


def _reach_in_words(side: Superpower, country: Country) -> str:
    return (
        f"The {side_name(side)} cannot reach {country_name(country)}: it had no influence "
        "there or in a neighbour when the round began."
    )


def _chernobyl_in_words(country: Country) -> str:
    return (
        f"Chernobyl has closed {area_name(REGION_OF[country])} to the USSR's Ops this turn, "
        f"so it may not place in {country_name(country)}."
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
