"""What the engine thinks of a game. None of it is proved, so it stands apart from the rest."""

from collections.abc import Iterator
from string import ascii_uppercase

from markupsafe import Markup

from brink.document.model import Block, Document, Graph, Mark, Point, Table
from brink.games.drawing.picture import Badge
from brink.games.twilight_struggle.map.picture import Map
from brink.games.twilight_struggle.review import curves
from brink.games.twilight_struggle.review.tables import round_name
from brink.wording.reviews import Remark, grade_in_words
from referee.record import SUPERPOWERS
from referee.twilight_struggle.countries import REGION_OF
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import TwilightRecord
from referee.words import about, counted, side_name, title
from solver.review.model import Grade
from solver.twilight_struggle.lines import PlannedMove
from solver.twilight_struggle.review.history import TimelineRow
from solver.twilight_struggle.review.reviewer import TwilightReview

_SIGNS = {"place": "+", "remove": "-"}


class Opinion:
    """The `reader`'s decisions come first, or else the loser's."""

    def __init__(self, review: TwilightReview, reader: str | None) -> None:
        self._review = review
        self._sides = sorted(
            SUPERPOWERS, key=lambda it: (it != reader, it in review.result.winners)
        )
        ranked = sorted(review.turning_points, key=lambda it: (it.by != self._sides[0], -it.loss))
        # The swings in VP have the numbers.
        self._costliest = dict(zip(ascii_uppercase, ranked, strict=False))

    def graph(self) -> Graph | None:
        marks = [
            Mark(Point(row.move, row.winning_chance), letter, self._told(it).text, it.move)
            for letter, it in self._costliest.items()
            if (row := self._row(it)).winning_chance is not None
        ]
        return curves.winning_chance(self._review.timeline, marks)

    def section(self, *, everything: bool) -> Document | None:
        body = [*self._swings(), *filter(None, (self._of(it, everything) for it in self._sides))]
        return Document("The engine's opinion", body=body) if body else None

    def commentary(self) -> list[Remark]:
        remarks = (self._told(it) for it in self._review.grades if it.judgement)
        return [Remark(f"In the engine's opinion: {it.text}", it.move) for it in remarks]

    def figures(self, record: TwilightRecord) -> Iterator[tuple[str, Markup]]:
        """The better plays on the map as it stood. Each region has its own, so as to be legible."""
        for letter, grade in self._costliest.items():
            assert isinstance(grade.advised, PlannedMove)
            if not (badges := [*_badges(grade.advised)]):
                continue
            table = GAME.replay(record, grade.move - 1)
            better = f"{self._when(grade)}, better for the {side_name(grade.by)}"
            for region in dict.fromkeys(REGION_OF[it.city] for it in badges):
                there = [it for it in badges if REGION_OF[it.city] == region]
                yield f"({letter}) {better}: {title(region)}", Map(table).detail(table, there)

    def _of(self, side: str, everything: bool) -> Document | None:
        if not (grades := [it for it in self._review.grades if it.by == side]):
            return None
        shown = [(f"({letter}) ", it) for letter, it in self._costliest.items() if it.by == side]
        if everything:
            shown += [("", it) for it in grades if it not in self._costliest.values()]
        remarks = [Remark(label + self._told(it).text, it.move) for label, it in shown]
        marked = sum(bool(it.judgement) for it in grades)
        tally = f"Of {counted(len(grades), 'decision')}, {marked or 'none'} cost 5 points or more."
        heading = f"The {side_name(side)}'s costliest decisions"
        return Document(heading, reasons=[it.linked() for it in remarks], body=[tally])

    def _swings(self) -> Iterator[Block]:
        if not (swings := self._review.chance_swings):
            return
        first = next(it for it in swings if it.side == self._sides[0])
        start, end = (
            f"{chance:.0%}" if chance in (0, 1) else about(chance)
            for chance in (first.start, first.end)
        )
        yield f"The {side_name(first.side)}'s winning chance went from {start} to {end}."
        parts = {
            "Its own dice": [it.own_dice for it in swings],
            "The opponent's dice": [it.dice - it.own_dice for it in swings],
            "Its own cards": [it.own_cards for it in swings],
            "The opponent's cards": [it.cards - it.own_cards for it in swings],
            "Both sides' decisions": [it.decisions for it in swings],
        }
        sides = [side_name(it.side) for it in swings]
        rows = [[name, *map(_in_points, row)] for name, row in parts.items()]
        legend = "Rough points of winning chance. Decisions get what dice and cards do not explain."
        yield Table(["The swing came from", *sides], rows, sides, legend)

    def _told(self, grade: Grade) -> Remark:
        return grade_in_words(grade, self._when(grade))

    def _when(self, grade: Grade) -> str:
        row = self._row(grade)
        return round_name(row.turn, row.round)

    def _row(self, grade: Grade) -> TimelineRow:
        timeline = self._review.timeline
        return next((row for row in timeline if row.move >= grade.move), timeline[-1])


def _in_points(change: float) -> str:
    return f"{points:+}" if (points := round(100 * change)) else "0"


def _badges(advised: PlannedMove) -> Iterator[Badge]:
    for move in advised.plan:
        if sign := _SIGNS.get(move["do"]):
            yield from (Badge(it, f"{sign}{n}", "best") for it, n in move["influence"].items())
        elif "country" in move:
            yield Badge(move["country"], move["do"], "best")
