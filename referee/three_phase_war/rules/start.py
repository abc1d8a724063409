"""The start of a game, or a position at the start of a later phase."""

from referee.errors import Illegal
from referee.state import Trace
from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.components import (
    BUDGET,
    FEWEST_SIDES,
    POINTS_FOR_A_KILL,
    POINTS_FOR_A_LOSS,
    POPULATION_A_REGION,
    REGIONS_A_SIDE,
    SQUADRONS,
    WARHEAD_TOLL,
    Holding,
)
from referee.three_phase_war.record import Position, WarRecord
from referee.three_phase_war.state import War
from referee.words import counted, side_name

_POPULATION = REGIONS_A_SIDE * POPULATION_A_REGION


def start(record: WarRecord, trace: Trace | None) -> War:
    regions_of = record.regions_of
    if len(regions_of) < FEWEST_SIDES:
        has = counted(len(regions_of), "side")
        raise Illegal(rule.SETUP, f"The game has {has}, but takes at least {FEWEST_SIDES}.")
    for side, regions in regions_of.items():
        if len(regions) != REGIONS_A_SIDE:
            has = counted(len(regions), "region")
            raise Illegal(rule.SETUP, f"{side_name(side)} has {has}, not {REGIONS_A_SIDE}.")
    holdings = {
        region: Holding(POPULATION_A_REGION) for own in regions_of.values() for region in own
    }
    war = War(regions_of, holdings, record.options, trace)
    war.viewer = record.viewer
    if record.position:
        _lay_out(war, record.position)
    return war


def _lay_out(war: War, position: Position) -> None:
    war.phase = position.phase
    war.score |= position.score
    for side, regions in position.sides.items():
        for name, region in regions.items():
            holding = Holding(region.population, region.abm, region.silos, region.bases)
            war.holdings[name] = holding
            if holding.facilities and not holding.population:
                has = counted(holding.facilities, "facility", "facilities")
                war.foul(rule.EMPTIED, f"{name} has no agglomeration, so cannot have {has}.")
        _check_totals(war, side)
        _check_largest_region(war, side)
        _check_score(war, side)


def _check_totals(war: War, side: str) -> None:
    assets, most = war.assets(side), _POPULATION
    has = f"{side_name(side)} has"
    if assets.population > most:
        war.foul(rule.SETUP, f"{has} {assets.population} agglomerations, but began with {most}.")
    if assets.facilities > BUDGET:
        war.foul(rule.BUDGET, f"{has} {assets.facilities} facilities, but could pay for {BUDGET}.")


def _check_largest_region(war: War, side: str) -> None:
    most = _POPULATION - (REGIONS_A_SIDE - 1)
    for region in war.regions_of[side]:
        if (population := war.holdings[region].population) > most:
            war.foul(
                rule.RELOCATE,
                f"{region} has {population} agglomerations, but can have been given {most} at "
                "most, since one stays in each other region.",
            )


def _check_score(war: War, side: str) -> None:
    """Before the armies march, points come only from agglomerations destroyed."""
    toll = SQUADRONS if war.phase == "nuclear" else SQUADRONS + BUDGET * WARHEAD_TOLL
    enemies = len(war.sides) - 1
    lowest = POINTS_FOR_A_LOSS * min(_POPULATION, toll * enemies)
    highest = POINTS_FOR_A_KILL * min(_POPULATION * enemies, toll)
    if not lowest <= war.score[side] <= highest:
        war.foul(
            rule.SCORE,
            f"{side_name(side)} has a score of {war.score[side]}, but before the {war.phase} "
            f"phase a score is from {lowest} to {highest}.",
        )
