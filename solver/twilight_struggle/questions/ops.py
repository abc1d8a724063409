"""The fewest Ops for a standing in a region, or the best swing in VP for so many Ops."""

from collections.abc import Sequence

from msgspec import Struct

from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from referee.record import Superpower
from referee.twilight_struggle.asks import Grant
from referee.twilight_struggle.countries import COUNTRIES, REGIONS, Area, Country, Region, as_region
from referee.twilight_struggle.record import SPELLINGS
from referee.twilight_struggle.rules import placement
from referee.twilight_struggle.rules.modifiers import bonus_areas, granted
from referee.twilight_struggle.rules.scoring import LEVELS, Level
from referee.twilight_struggle.state import Table
from solver import cpsat
from solver.deadline import Deadline
from solver.inquiry import Answer, confirm
from solver.twilight_struggle.questions.board_model import EUROPE_WIN, BoardModel, Term
from solver.twilight_struggle.questions.flags import TwilightInquiry, grant_of, table_and_side
from solver.twilight_struggle.questions.score import SCORED, region_score

ONE_ROUND = "Reach is that of one round: new influence opens no further countries."


class GoalPlacement(Struct):
    """The cheapest placement for one goal. `ops` and `place` are null if none reaches it."""

    region: Region
    goal: Level
    ops: int | None
    place: dict[Country, int] | None


class Swing(Struct):
    """The best placement for `ops`: it adds `vp` to the net score in `regions`."""

    regions: list[Area]
    ops: int
    place: dict[Country, int]
    vp: int
    wins_europe: bool
    saves_europe: bool


class OpsAnswer(Answer):
    """Where to place influence: `plans` or a `swing`, as was asked."""

    side: Superpower
    plans: list[GoalPlacement]
    swing: Swing | None


def ops(
    inquiry: TwilightInquiry,
    region: str | None = None,
    goal: str | None = None,
    ops: int | None = None,
    card: str | None = None,
    at: str | None = None,
) -> OpsAnswer:
    table, side = table_and_side(inquiry, at)
    named = region and Vocabulary(SCORED, SPELLINGS).read(region, "region")
    areas = [area for area in SCORED if area == named] or list(REGIONS)
    notes = [ONE_ROUND]
    if len(table.chernobyl) > 1 and table.suffers(side, "chernobyl"):
        notes.append("Chernobyl's region is not known, so all that it may be are left out.")
    if ops is not None or card is not None:
        if goal is not None:
            raise Unreadable("ask for a --goal, or for the best use of --ops, but not for both")
        swing = _best_swing(table, side, areas, grant_of(table, side, ops, card), inquiry.deadline)
        return OpsAnswer(side, [], swing, notes=notes)
    wanted = goal and Vocabulary(LEVELS[1:]).read(goal, "goal")
    regions = [each for area in areas if (each := as_region(area))]
    if not regions:
        raise Unreadable("Southeast Asia is scored by country; ask for its best swing with --ops")
    plans = [
        _fewest(table, side, each, level, inquiry.deadline)
        for each in regions
        for level in LEVELS[1:]
        if wanted in (None, level)
    ]
    return OpsAnswer(side, plans, None, notes=notes)


def _fewest(
    table: Table, side: Superpower, region: Region, goal: Level, deadline: Deadline
) -> GoalPlacement:
    board = BoardModel(table, side, [region], shuttle=True)
    board.model.add(board.standings(region)[side].reaches[goal] == 1)
    board.model.minimize(board.cost)
    solver = cpsat.solve(board.model, deadline)
    if solver is None:
        return GoalPlacement(region, goal, None, None)
    place, spent = board.placement(solver), round(solver.objective_value)
    after = table.copy()
    for country, points in place.items():
        confirm(placement.in_reach(table, side, country), "the reach of a placement")
        after.shift(side, country, points)
    level = getattr(region_score(after, region), side).level
    confirm(LEVELS.index(level) >= LEVELS.index(goal), f"a plan for {goal}")
    confirm(spent == _cost(table, side, place), "the cost of a plan")
    return GoalPlacement(region, goal, spent, place)


def _best_swing(
    table: Table, side: Superpower, areas: Sequence[Area], grant: Grant, deadline: Deadline
) -> Swing:
    # Shuttle Diplomacy is spent on one scoring card, so it has no place in a sum of regions.
    shuttle = len(areas) == 1
    board = BoardModel(table, side, areas, shuttle=shuttle)
    budget: Term = granted(table, side, grant)
    for area in bonus_areas(table, side, grant.card):
        stays_inside = board.model.new_bool_var(area)
        budget = budget + stays_inside
        for country, _, chosen in board.choices:
            if area not in COUNTRIES[country].areas:
                board.model.add_implication(chosen, ~stays_inside)
    board.model.add(board.cost <= budget)
    net = sum(board.net_points(area) for area in areas)
    board.model.maximize(10 * net - board.cost)
    solver = cpsat.solve(board.model, deadline)
    assert solver is not None, "placing nothing is always possible"

    place, after = board.placement(solver), table.copy()
    after.footholds = table.footholds
    placement.place(after, side, grant, place)
    was, now = (_net(each, side, areas, shuttle=shuttle) for each in (table, after))
    confirm(now.points + EUROPE_WIN * now.europe == solver.value(net), "the swing of a placement")
    spent = _cost(table, side, place)
    return Swing(
        list(areas),
        spent,
        place,
        vp=now.points - was.points,
        wins_europe=now.europe > 0,
        saves_europe=was.europe < 0 <= now.europe,
    )


class _Net(Struct, frozen=True):
    """A side's points less the enemy's. `europe` is 1 if it controls Europe, -1 if the enemy."""

    points: int
    europe: int


def _net(table: Table, side: Superpower, areas: Sequence[Area], *, shuttle: bool) -> _Net:
    rows = [region_score(table, area, with_shuttle=shuttle) for area in areas]
    europe = sum(
        (row.usa.level == "control") - (row.ussr.level == "control")
        for row in rows
        if row.region == "europe"
    )
    sign = 1 if side == "usa" else -1
    return _Net(sign * sum(row.net for row in rows), sign * europe)


def _cost(table: Table, side: Superpower, place: dict[Country, int]) -> int:
    return sum(placement.cost(table, side, country, points) for country, points in place.items())
