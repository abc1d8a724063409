"""Realignment rolls."""

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.countries import (
    COUNTRIES,
    NEXT_TO_SUPERPOWER,
    Country,
    country_name,
)
from referee.twilight_struggle.outcomes import RealignmentRoll
from referee.twilight_struggle.state import Table
from referee.words import listed, side_name


def support(table: Table, side: Superpower, country: Country) -> list[str]:
    """The side's controlled neighbours of a country, by name. Its superpower counts as one."""
    names = [*map(country_name, table.controlled(side, COUNTRIES[country].neighbours))]
    return [*names, side_name(side)] if country in NEXT_TO_SUPERPOWER[side] else names


def advantages(table: Table, side: Superpower, country: Country) -> list[str]:
    """Each is worth +1."""
    has_more = table.influence[side][country] > table.influence[OPPONENT[side]][country]
    return support(table, side, country) + ["more influence"] * has_more


def iran_contra_modifier(table: Table, side: Superpower) -> int:
    return -1 if side == "usa" and "iran-contra-scandal" in table.effects else 0


def resolve(table: Table, country: Country, dice: dict[Superpower, int]) -> None:
    totals = {}
    for side in SUPERPOWERS:
        reasons = advantages(table, side, country)
        total = dice[side] + len(reasons)
        table.report(RealignmentRoll(side, len(reasons), total))
        totals[side] = total + iran_contra_modifier(table, side)
        if table.trace:
            table.explain(
                rule.REALIGNMENT,
                f"The {side_name(side)} rolls {dice[side]}"
                + (f", +{len(reasons)} for {listed(reasons)}" if reasons else "")
                + (", -1 for Iran-Contra" if iran_contra_modifier(table, side) else "")
                + f": {totals[side]}.",
            )
    difference = totals["usa"] - totals["ussr"]
    table.shift("ussr" if difference > 0 else "usa", country, -abs(difference))
