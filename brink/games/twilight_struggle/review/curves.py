"""Winning chances, VP, DEFCON and the regions over a game."""

from collections.abc import Callable, Sequence

from brink.document.model import Graph, Mark, Point, Series
from brink.wording.reviews import Remark
from referee.twilight_struggle.countries import REGIONS, Region, area_name
from referee.twilight_struggle.tracks import PEACE, WINNING_LEAD
from solver.twilight_struggle.review.history import TimelineRow


def winning_chance(timeline: list[TimelineRow], marks: Sequence[Mark]) -> Graph | None:
    if not (told := [row for row in timeline if row.winning_chance is not None]):
        return None
    name = "Who is winning, in the engine's opinion, by turn"
    levels = {1.0: "USA 100%", 0.5: "even", 0.0: "USSR 100%"}
    return _curve(name, levels, told, lambda row: row.winning_chance or 0, marks)


def victory_points(
    timeline: list[TimelineRow], swings: Sequence[tuple[TimelineRow, Remark]]
) -> Graph:
    """Like the track on the board, it ends at a winning lead."""

    def lead(row: TimelineRow) -> int:
        return max(-WINNING_LEAD, min(row.lead, WINNING_LEAD))

    marks = [
        Mark(Point(row.move, lead(row)), str(number), remark.text, row.move)
        for number, (row, remark) in enumerate(swings, 1)
    ]
    return _curve("The lead in VP, by turn", _leads(WINNING_LEAD), timeline, lead, marks)


def defcon(timeline: list[TimelineRow]) -> Graph:
    levels = {float(level): str(level) for level in range(1, PEACE + 1)}
    return _curve("DEFCON", levels, timeline, lambda row: row.defcon)


def regions(timeline: list[TimelineRow]) -> list[Graph]:
    """They share one scale. Control of Europe is drawn at its edge."""
    most = max(5, *(abs(row.regions[region]) for row in timeline for region in REGIONS))

    def of(region: Region) -> Graph:
        def net(row: TimelineRow) -> int:
            if region == "europe" and row.europe:
                return most if row.europe == "usa" else -most
            return row.regions[region]

        return _curve(f"What {area_name(region)} would score", _leads(most), timeline, net)

    return list(map(of, REGIONS))


def _leads(most: int) -> dict[float, str]:
    return {most: f"USA {most}", 0: "0", -most: f"USSR {most}"}


def _curve(
    name: str,
    levels: dict[float, str],
    timeline: list[TimelineRow],
    value: Callable[[TimelineRow], float],
    marks: Sequence[Mark] = (),
) -> Graph:
    points = [Point(row.move, value(row)) for row in timeline]
    turns = {row.turn: row.move for row in reversed(timeline)}
    axis = {move: str(turn) for turn, move in sorted(turns.items())}
    return Graph(name, levels, [Series("", "plain", points, marks)], axis)
