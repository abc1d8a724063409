"""A review in words and as a graph, for the terminal and the page alike."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import attrgetter

from markupsafe import Markup
from msgspec import Struct
from rich.console import Group, RenderableType

from brink.document import screen
from brink.document.graph import Graph, Mark, Point, Series
from referee.record import SUPERPOWERS
from referee.words import about, counted, listed, side_name
from solver.engine.best_move import Candidate
from solver.review.model import JUDGEMENTS, Finding, Grade, Review, Ungraded

_LEVELS = {0.0: "0%", 0.5: "50%", 1.0: "100%"}
_PLURALS = {"inaccuracy": "inaccuracies"}
_by_move = attrgetter("move")


class Remark(Struct, frozen=True):
    """A sentence or two, and the move that they are about, if any."""

    text: str
    move: int | None = None


class Figures(Struct, frozen=True):
    """A table whose first column names its rows."""

    heading: str
    columns: list[str]
    rows: list[list[str]]
    legend: str = ""

    def __rich__(self) -> RenderableType:
        grid = screen.table(*self.columns, numbers=self.columns[1:])
        for row in self.rows:
            grid.add_row(*row)
        return Group(screen.heading(self.heading), grid, *filter(None, [self.legend]))


class Wanted(Struct, frozen=True):
    """What a reader asks to see beyond the usual. `cards_after` counts moves."""

    everything: bool = False
    cards_after: int | None = None


class Report(Struct, frozen=True, kw_only=True):
    """What is shown of any game's review. The page puts `commentary` beside each move's board."""

    opening: str = ""
    graph: Graph | None
    sections: dict[str, list[Remark]]
    commentary: list[Remark] = []
    figures: list[Figures] = []
    # Only the page has room for these. The `aside` stands beside the board.
    small_graphs: list[Graph] = []
    aside: Callable[[], Markup] = Markup


def report(review: Review, *, every_grade: bool = False) -> Report:
    turns = enumerate(review.turning_points, 1)
    sections = {"Turning points": [_turning_point(*turn) for turn in turns]}
    sections |= {side_name(side): _of_side(review, side, every_grade) for side in SUPERPOWERS}
    return Report(
        graph=_graph(review),
        sections={heading: remarks for heading, remarks in sections.items() if remarks},
        commentary=[
            *map(_finding, review.findings),
            *map(_grade, review.grades),
            *(remark for each in review.ungraded for remark in _not_graded([each])),
        ],
    )


def _graph(review: Review) -> Graph | None:
    series = [_series(review, side) for side in SUPERPOWERS]
    drawn = [each for each in series if each.points]
    title = "Each side's estimated winning chance, on what it knew, by move"
    return Graph(title, _LEVELS, drawn) if drawn else None


def _series(review: Review, side: str) -> Series:
    """The decisions of a move share its stretch of the axis. A turning point falls within it."""
    points, marks = [], []
    grades = [grade for grade in review.grades if grade.by == side]
    for move, group in groupby(grades, _by_move):
        of_move = list(group)
        for at, grade in enumerate(of_move):
            start, end = (move - 1 + done / len(of_move) for done in (at, at + 1))
            after = Point(end, grade.winning_chance - grade.loss)
            points.append(Point(start, grade.winning_chance))
            if grade in review.turning_points or grade is grades[-1]:
                points.append(after)
            if grade in review.turning_points:
                number = review.turning_points.index(grade) + 1
                marks.append(Mark(after, str(number), _turning_point(number, grade).text, move))
    return Series(side_name(side), side, points, marks)


def _of_side(review: Review, side: str, every_grade: bool) -> list[Remark]:
    findings = [_finding(finding) for finding in review.findings if finding.by == side]
    grades = [grade for grade in review.grades if grade.by == side]
    summary = [_tally(grades)] if grades else []
    if side in review.sides and not findings:
        summary.append(Remark("No missed win, and no gamble."))
    shown = [*(map(_grade, grades) if every_grade else _costly(grades))]
    left_out = _not_graded([each for each in review.ungraded if each.by == side])
    return [*summary, *sorted(findings + shown, key=_by_move), *left_out]


def _costly(grades: list[Grade]) -> Iterator[Remark]:
    """A choice that was repeated, such as putting off a treaty, is told where it cost the most."""
    alike = defaultdict(list)
    for grade in grades:
        if grade.judgement:
            alike[grade.played.text, grade.best["do"]].append(grade)
    for repeats in alike.values():
        worst = max(repeats, key=attrgetter("loss"))
        text = _grade(worst).text
        if others := [str(grade.move) for grade in repeats if grade is not worst]:
            text += f" Likewise at {'moves' if others[1:] else 'move'} {listed(others)}."
        yield Remark(text, worst.move)


def _tally(grades: list[Grade]) -> Remark:
    found = Counter(grade.judgement for grade in grades)
    words = listed(counted(found[word], word, _PLURALS.get(word)) for word in JUDGEMENTS)
    return Remark(f"{counted(len(grades), 'decision')} graded: {words}.")


def _finding(finding: Finding) -> Remark:
    kind = finding.kind.replace("-", " ")
    return Remark(f"Move {finding.move}, {kind}: {finding.text}", finding.move)


def _grade(grade: Grade) -> Remark:
    played, advised = grade.played, grade.advised
    text = f"{played.text} ({_chance(played)})."
    if grade.loss:
        # The difference of the two percentages as they are shown.
        gap = round(100 * advised.winning_chance) - round(100 * played.winning_chance)
        points = counted(gap, "point")
        cost = f"{points} lost" if played.proved and advised.proved else f"about {points} lost"
        verdict = f"{grade.judgement}, {cost}" if grade.judgement else cost
        text += f" Better: {advised.text} ({_chance(advised)})."
    else:
        verdict = "the engine's choice" if played.move == grade.best else "no measurable loss"
    return Remark(f"Move {grade.move}, {verdict}: {text}", grade.move)


def _turning_point(number: int, grade: Grade) -> Remark:
    fall = f"from {_chance(grade.advised)} to {_chance(grade.played)}"
    text = f"({number}) At move {grade.move} the {side_name(grade.by)} went {fall}"
    return Remark(f"{text}: {grade.played.text}.", grade.move)


def _chance(candidate: Candidate) -> str:
    if candidate.proved:
        return "a proved win" if candidate.winning_chance else "a proved loss"
    return about(candidate.winning_chance)


def _not_graded(ungraded: list[Ungraded]) -> Iterator[Remark]:
    for reason, group in groupby(ungraded, attrgetter("reason")):
        first, *rest = dict.fromkeys(map(_by_move, group))
        moves = f"{len(rest) + 1} moves from {first} to {rest[-1]}" if rest else f"move {first}"
        yield Remark(f"Not graded at {moves}: {reason}.", first)
