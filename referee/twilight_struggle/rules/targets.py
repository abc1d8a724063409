"""Where a coup or a realignment may be tried."""

from referee.record import OPPONENT, Superpower
from referee.rule import Rule
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Grant, Objection
from referee.twilight_struggle.cards import card_name
from referee.twilight_struggle.countries import (
    COUNTRIES,
    REGION_OF,
    Country,
    area_name,
    country_name,
)
from referee.twilight_struggle.events.registry import EVENT_RULES
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import CLOSED_AT
from referee.words import side_name

_PACT = "us-japan-mutual-defense-pact"
_OUTSIDE_NATO = {"france": "de-gaulle-leads-france", "west-germany": "willy-brandt"}


def nato_shields(table: Table, country: Country) -> bool:
    return (
        "nato" in table.effects
        and REGION_OF[country] == "europe"
        and table.controls("usa", country)
        and _OUTSIDE_NATO.get(country) not in table.effects
    )


def forbidding_rule(
    table: Table, side: Superpower, grant: Grant, country: Country, *, is_coup: bool
) -> Rule | None:
    region = REGION_OF[country]
    if grant.within is not None and country not in grant.within:
        return EVENT_RULES[grant.card]
    if not table.influence[OPPONENT[side]][country]:
        return rule.TARGET
    if table.defcon <= CLOSED_AT.get(region, 0) and not grant.is_free:
        return rule.CLOSED_REGIONS
    if side == "usa":
        return None
    if region == "europe" and nato_shields(table, country):
        return EVENT_RULES["nato"]
    if country == "japan" and _PACT in table.effects:
        return EVENT_RULES[_PACT]
    if is_coup and region == "europe" and "reformer" in table.effects:
        return EVENT_RULES["reformer"]
    return None


def objection(
    table: Table, side: Superpower, grant: Grant, country: Country, *, is_coup: bool
) -> Objection | None:
    cited = forbidding_rule(table, side, grant, country, is_coup=is_coup)
    if cited is None:
        return None

    def sentence() -> str:
        reason = {
            rule.TARGET: f"the {side_name(OPPONENT[side])} has no influence there",
            rule.CLOSED_REGIONS: (
                f"{area_name(REGION_OF[country])} is closed at DEFCON {table.defcon}"
            ),
            EVENT_RULES["nato"]: "the USA controls it, and NATO is in play",
            EVENT_RULES[_PACT]: "the US/Japan pact is in play",
            EVENT_RULES["reformer"]: "The Reformer has ended its coups in Europe",
        }.get(cited, f"{card_name(grant.card)} does not allow that target")
        act = "attempt a coup in" if is_coup else "realign"
        return f"The {side_name(side)} may not {act} {country_name(country)}: {reason}."

    return Objection(cited, sentence)


def targets(table: Table, side: Superpower, grant: Grant, *, is_coup: bool) -> list[Country]:
    return [
        country
        for country, points in table.influence[OPPONENT[side]].items()
        if points and not forbidding_rule(table, side, grant, country, is_coup=is_coup)
    ]


def has_target(table: Table, side: Superpower, grant: Grant, *, is_coup: bool) -> bool:
    # The map ends with the regions that DEFCON never closes, so this looks from the end.
    for country, points in reversed(table.influence[OPPONENT[side]].items()):
        if points and not forbidding_rule(table, side, grant, country, is_coup=is_coup):
            return True
    return False


def degrades_defcon(table: Table, side: Superpower, country: Country) -> bool:
    """Whether a coup there would."""
    has_subs = side == "usa" and "nuclear-subs" in table.effects
    return COUNTRIES[country].is_battleground and not has_subs
