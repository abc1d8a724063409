"""Scoring regions."""

from typing import Literal

from msgspec import Struct

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Ask, Script
from referee.twilight_struggle.countries import (
    COUNTRIES,
    COUNTRIES_IN,
    NEXT_TO_SUPERPOWER,
    REGIONS,
    Area,
    Country,
    Region,
    area_name,
    as_region,
    country_name,
)
from referee.twilight_struggle.events.registry import EVENT_RULES
from referee.twilight_struggle.record import Choose
from referee.twilight_struggle.rules.choices import require_choice
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import REGION_POINTS
from referee.words import counted, sentence, side_name

Level = Literal["none", "presence", "domination", "control"]
LEVELS: tuple[Level, ...] = ("none", "presence", "domination", "control")
SHUTTLE = "shuttle-diplomacy"
SHUTTLE_REGIONS = ("asia", "middle-east")
BATTLEGROUNDS = {
    region: tuple(each for each in COUNTRIES_IN[region] if COUNTRIES[each].is_battleground)
    for region in REGIONS
}
SOUTHEAST_ASIA_POINTS = dict.fromkeys(COUNTRIES_IN["southeast-asia"], 1) | {"thailand": 2}


class Standing(Struct, frozen=True):
    """One side in one region. `adjacent` counts its countries next to the enemy superpower."""

    level: Level
    countries: int
    battlegrounds: int
    adjacent: int
    points: int


Standings = dict[Superpower, Standing]


def standings(
    table: Table, region: Region, *, ignored: Country | None = None, formosa: bool = True
) -> Standings:
    """`ignored` is the battleground that Shuttle Diplomacy takes from the USSR."""
    battlegrounds = BATTLEGROUNDS[region]
    if formosa and region == "asia" and taiwan_counts(table):
        battlegrounds += ("taiwan",)
    held = {side: set(table.controlled(side, COUNTRIES_IN[region])) for side in SUPERPOWERS}
    bordering = {side: held[side] & {*NEXT_TO_SUPERPOWER[OPPONENT[side]]} for side in SUPERPOWERS}
    held["ussr"] -= {ignored}
    if not table.options.shuttle_keeps_adjacency:
        bordering["ussr"] -= {ignored}
    fought = {side: len(held[side].intersection(battlegrounds)) for side in SUPERPOWERS}
    found = {}
    for side in SUPERPOWERS:
        enemy, countries = OPPONENT[side], len(held[side])
        has_more = countries > len(held[enemy])
        if has_more and fought[side] == len(battlegrounds):
            rank = 3
        elif has_more and countries > fought[side] > fought[enemy]:
            rank = 2
        else:
            rank = min(countries, 1)
        adjacent = len(bordering[side])
        points = (0, *REGION_POINTS[region])[rank] + fought[side] + adjacent
        found[side] = Standing(LEVELS[rank], countries, fought[side], adjacent, points)
    return found


def taiwan_counts(table: Table) -> bool:
    return "formosan-resolution" in table.effects and table.controls("usa", "taiwan")


def usa_net(found: Standings) -> int:
    return found["usa"].points - found["ussr"].points


def southeast_asia(table: Table, side: Superpower) -> int:
    return sum(
        map(SOUTHEAST_ASIA_POINTS.__getitem__, table.controlled(side, SOUTHEAST_ASIA_POINTS))
    )


def shuttle_choices(table: Table, area: Area) -> list[Country]:
    """The battlegrounds that the USA could have ignored, the best for it first."""
    if SHUTTLE not in table.effects or area not in SHUTTLE_REGIONS:
        return []
    held = table.controlled("ussr", BATTLEGROUNDS["asia" if area == "asia" else "middle-east"])
    return sorted(held, key=lambda country: country not in NEXT_TO_SUPERPOWER["usa"])


def score(table: Table, area: Area) -> Script:
    """Carry out a scoring card."""
    region = as_region(area)
    if region is None:
        points = {side: southeast_asia(table, side) for side in SUPERPOWERS}
        text = f"Southeast Asia gives the USSR {points['ussr']} and the USA {points['usa']}."
        table.explain(rule.SCORING, text)
        table.award("usa", points["usa"] - points["ussr"])
        return
    choices = shuttle_choices(table, area)
    ignored = choices[0] if choices else None
    # Only Japan is worth more than the other battlegrounds, so only then is there a choice.
    if ignored == "japan" and len(choices) > 1:
        task = "choose the battleground that Shuttle Diplomacy ignores"
        ask = Ask("usa", "option", task, (Choose,), SHUTTLE, choices=choices)
        ignored = yield from require_choice(table, ask)
    if ignored:
        table.explain(EVENT_RULES[SHUTTLE], f"{country_name(ignored)} does not count for the USSR.")
    if ignored == "japan" and table.options.shuttle_keeps_adjacency:
        table.note(
            f"Turn {table.turn}: under Shuttle Diplomacy the USSR keeps 1 VP for Japan being next "
            "to the USA. The Playdek app counts so, though by the rules that point goes too. "
            "The game goes on from the app's score."
        )
    if SHUTTLE in table.effects and area in SHUTTLE_REGIONS:
        table.end_effect(SHUTTLE)
        table.deck.discards.add(SHUTTLE)
    table.award("usa", _tally(table, region, ignored))


def final_scoring(table: Table) -> None:
    net = sum(_tally(table, region, None) for region in REGIONS)
    table.explain(rule.CHINA_CARD, f"The {side_name(table.china_holder)} has the China Card: 1 VP.")
    table.award("usa", net + (1 if table.china_holder == "usa" else -1), can_win=False)
    table.end_on_points("final-scoring")


def _tally(table: Table, region: Region, ignored: Country | None) -> int:
    found = standings(table, region, ignored=ignored)
    for side, standing in found.items():
        if region == "europe" and standing.level == "control":
            table.explain(rule.VICTORY, f"The {side_name(side)} controls Europe, and wins.")
            table.end(side, "europe-control")
    if table.trace:
        sides = "; ".join(describe_standing(side, each) for side, each in found.items())
        table.explain(rule.SCORING, sentence(f"in {area_name(region)} {sides}"))
    return usa_net(found)


def describe_standing(side: Superpower, standing: Standing) -> str:
    if not standing.points:
        return f"the {side_name(side)} has nothing"
    return (
        f"the {side_name(side)} has {standing.level} with "
        f"{counted(standing.countries, 'country', 'countries')} "
        f"({counted(standing.battlegrounds, 'battleground')}"
        + (f", {standing.adjacent} next to the enemy" if standing.adjacent else "")
        + f"), for {standing.points}"
    )
