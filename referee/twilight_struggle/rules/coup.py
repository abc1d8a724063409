"""Coups, and the Cuban Missile Crisis that forbids them."""

from referee.errors import Illegal
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Grant
from referee.twilight_struggle.countries import LATIN_AMERICA, STABILITY, Country, country_name
from referee.twilight_struggle.events.registry import EVENT_RULES
from referee.twilight_struggle.outcomes import CoupResult, DefconLevel
from referee.twilight_struggle.rules.modifiers import bonus, granted
from referee.twilight_struggle.rules.targets import degrades_defcon
from referee.twilight_struggle.state import Table
from referee.words import counted, listed, side_name

CRISIS = "cuban-missile-crisis"
CRISIS_PRICE = 2
CRISIS_COUNTRIES: dict[Superpower, tuple[Country, ...]] = {
    "ussr": ("cuba",),
    "usa": ("west-germany", "turkey"),
}


def die_modifier(table: Table, side: Superpower, country: Country) -> int:
    change = -1 if "salt-negotiations" in table.effects else 0
    for owner in table.effects.get("latin-american-death-squads", ()):
        if country in LATIN_AMERICA:
            change += 1 if owner == side else -1
    return change


def margin(table: Table, side: Superpower, grant: Grant, country: Country, die: int) -> int:
    """By how much a coup succeeds, if this is more than 0."""
    ops = granted(table, side, grant) + bonus(table, side, grant.card, (country,))
    return die + ops + die_modifier(table, side, country) - 2 * STABILITY[country]


def resolve(table: Table, side: Superpower, grant: Grant, country: Country, die: int) -> None:
    enemy, stability = OPPONENT[side], STABILITY[country]
    ops = granted(table, side, grant) + bonus(table, side, grant.card, (country,))
    modifier = die_modifier(table, side, country)
    excess = margin(table, side, grant, country, die)
    if table.trace:
        table.explain(
            rule.COUP,
            f"A roll of {die}{f' {modifier:+}' if modifier else ''} and {counted(ops, 'Op')} make "
            f"{die + modifier + ops}, against {2 * stability} for {country_name(country)}: "
            + (f"the coup succeeds by {excess}." if excess > 0 else "the coup fails."),
        )
    table.report(CoupResult(excess > 0, ops, modifier, stability, excess))
    if excess > 0:
        removed = min(excess, table.influence[enemy][country])
        table.shift(enemy, country, -removed)
        table.shift(side, country, excess - removed)
    if not grant.is_free:
        table.earn_military_ops(side, ops)
    if degrades_defcon(table, side, country):
        if table.suffers(side, CRISIS):
            table.mention(DefconLevel(table.defcon - 1, False))
        else:
            table.set_defcon(table.defcon - 1)
    lose_if_in_crisis(table, side)
    if side == "usa" and "yuri-and-samantha" in table.effects:
        table.explain(EVENT_RULES["yuri-and-samantha"], "Yuri and Samantha is in play.")
        table.award("ussr", 1)


def lose_if_in_crisis(table: Table, side: Superpower) -> None:
    if table.suffers(side, CRISIS):
        text = f"The {side_name(side)} attempts a coup during the Cuban Missile Crisis, and loses."
        table.explain(EVENT_RULES[CRISIS], text)
        table.end(OPPONENT[side], CRISIS)


def ways_to_lift(table: Table, side: Superpower) -> list[Country]:
    own = table.influence[side]
    return [country for country in CRISIS_COUNTRIES[side] if own[country] >= CRISIS_PRICE]


def lift_crisis(table: Table, side: Superpower, country: Country) -> None:
    cited = EVENT_RULES[CRISIS]
    if not table.suffers(side, CRISIS):
        raise Illegal(cited, f"No Cuban Missile Crisis is in play against the {side_name(side)}.")
    if country not in ways_to_lift(table, side):
        allowed = listed(map(country_name, CRISIS_COUNTRIES[side]), "or")
        table.foul(
            cited,
            f"The {side_name(side)} lifts the crisis with {CRISIS_PRICE} influence from {allowed}. "
            f"It offers {country_name(country)}, where it has {table.influence[side][country]}.",
        )
    table.explain(cited, f"The {side_name(side)} pays to lift the crisis.")
    table.shift(side, country, -CRISIS_PRICE)
    owners = table.effects[CRISIS]
    table.end_effect(CRISIS)
    if side in owners:
        table.effects[CRISIS] = (side,)
