"""What each region would score now."""

from msgspec import Struct

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle.countries import COUNTRIES_IN, REGIONS, Area, Country, as_region
from referee.twilight_struggle.rules import scoring
from referee.twilight_struggle.rules.scoring import Standing
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import WINNING_LEAD
from solver.inquiry import Answer
from solver.twilight_struggle.questions.flags import TwilightInquiry, table_at

SCORED: tuple[Area, ...] = (*REGIONS, "southeast-asia")


class RegionScore(Struct):
    """One region's scoring.

    `net` is the USA's points less the USSR's. `ignored` is lost to Shuttle Diplomacy.
    """

    region: Area
    usa: Standing
    ussr: Standing
    net: int
    ignored: Country | None
    winner: Superpower | None


class ScoreAnswer(Answer):
    """What each region would score now.

    `lead` is the USA's now, and `final` what final scoring would make it, Europe aside.
    """

    lead: int
    regions: list[RegionScore]
    final: int


def score(inquiry: TwilightInquiry, at: str | None = None) -> ScoreAnswer:
    table = table_at(inquiry.record, inquiry.side, at)
    final = table.usa_lead
    if table.final_result is None:
        final += sum(scoring.usa_net(scoring.standings(table, region)) for region in REGIONS)
        final += 1 if table.china_holder == "usa" else -1
    return ScoreAnswer(table.usa_lead, [region_score(table, area) for area in SCORED], final)


def region_score(table: Table, area: Area, *, with_shuttle: bool = True) -> RegionScore:
    region = as_region(area)
    ignored = next(iter(scoring.shuttle_choices(table, area)), None) if with_shuttle else None
    if region:
        found = scoring.standings(table, region, ignored=ignored)
    else:
        found = {side: _in_southeast_asia(table, side) for side in SUPERPOWERS}
    net = scoring.usa_net(found)
    lead = table.usa_lead + net
    winners = [s for s in SUPERPOWERS if area == "europe" and found[s].level == "control"]
    if abs(lead) >= WINNING_LEAD:
        winners.append("usa" if lead > 0 else "ussr")
    return RegionScore(area, found["usa"], found["ussr"], net, ignored, next(iter(winners), None))


def _in_southeast_asia(table: Table, side: Superpower) -> Standing:
    held = table.controlled(side, COUNTRIES_IN["southeast-asia"])
    points = scoring.southeast_asia(table, side)
    return Standing("presence" if held else "none", len(held), held.count("thailand"), 0, points)
