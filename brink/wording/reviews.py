"""A review in words, graphs and tables, for the terminal, the page and the app alike."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Generic, NamedTuple, Protocol, TypeVar

from markupsafe import Markup
from msgspec import Struct

from brink.document.model import Block, BoardLink, Document, Graph, Inline, Mark, Point, Series
from referee.record import SUPERPOWERS, AnyRecord
from referee.verdict import Verdict
from referee.words import about, counted, listed, places, side_name
from solver.engine.best_move import Candidate
from solver.inquiry import Answer
from solver.review.model import JUDGEMENTS, Finding, Grade, Review, Ungraded

_LEVELS = {0.0: "0%", 0.5: "50%", 1.0: "100%"}
_PLURALS = {"inaccuracy": "inaccuracies"}
_MOST_OWN = 3
_by_move = attrgetter("move")
ReviewT = TypeVar("ReviewT", bound=Review)


class Remark(NamedTuple):
    """A sentence or two about a move."""

    text: str
    move: int

    def linked(self) -> Inline:
        return self.text, BoardLink(self.move)


class ReportOptions(Struct, frozen=True):
    """What is shown beyond the usual. `cards_after` counts moves.

    `fault` is the verdict on a record of which only the start is reviewed. `reader` is the side
    whose player reads it, if that is known.
    """

    everything: bool = False
    cards_after: int | None = None
    fault: Verdict | None = None
    reader: str | None = None


class Report(Generic[ReviewT]):
    """What is shown of a review. A game whose review tells more extends it."""

    no_findings = "No missed win, and no gamble."
    no_grade = "Not graded"
    main_graphs = 1

    def __init__(self, review: ReviewT, options: ReportOptions) -> None:
        self.review, self.options = review, options

    def document(self) -> Document:
        """All but the board and the lesser graphs, for which only a page has room."""
        body = [
            *self.opening(),
            *self.graphs()[: self.main_graphs],
            *self.sections(),
            *self.tables(),
        ]
        return Document(self.headline(), warnings=self.warnings(), body=body)

    def headline(self) -> str:
        return ""

    def warnings(self) -> list[str]:
        return [_cut_short(self.options.fault)] if self.options.fault else []

    def opening(self) -> list[Block]:
        """What is to be read first, before any graph."""
        return []

    def turning_points(self) -> Document:
        """What a page opens with: the reader's own, or else those of the game."""
        review, side = self.review, self.options.reader
        grades = [grade for grade in review.grades if grade.by == side]
        if not (grades or side in review.sides):
            return next(iter(self._highlighted()), Document())
        findings = [self.remark(f"Move {it.move}", it) for it in review.findings if it.by == side]
        faults = sorted((it for it in grades if it.judgement), key=lambda it: -it.loss)
        remarks = [*findings[-_MOST_OWN:], *map(grade_in_words, faults[:_MOST_OWN])]
        return Document(
            f"Your turning points, as the {side_name(str(side))}",
            reasons=[remark.linked() for remark in sorted(remarks, key=_by_move)],
            body=[] if remarks else ["The review finds no decision of yours that cost much."],
        )

    def graphs(self) -> list[Graph]:
        """The main ones come first."""
        series = [_series(self.review, side) for side in SUPERPOWERS]
        drawn = [each for each in series if each.points]
        title = "Each side's estimated winning chance, on what it knew, by move"
        return [Graph(title, _LEVELS, drawn)] if drawn else []

    def highlights(self) -> dict[str, list[Remark]]:
        """The moments that stand out, under their headings."""
        points = enumerate(self.review.turning_points, 1)
        return {"Turning points": [_turning_point(*point) for point in points]}

    def sections(self) -> list[Document]:
        sides = (Document(side_name(side), reasons=self._of_side(side)) for side in SUPERPOWERS)
        return [*self._highlighted(), *(section for section in sides if section.reasons)]

    def tables(self) -> list[Document]:
        return []

    def commentary(self) -> list[Remark]:
        """What a page says beside the board at each move."""
        review = self.review
        return [
            *(self.remark(side_name(each.by), each) for each in review.findings),
            *map(grade_in_words, review.grades),
            *(remark for each in review.ungraded for remark in _not_graded([each], self.no_grade)),
        ]

    def aside(self) -> Markup:
        """What else stands beside the board on a page."""
        return Markup()

    def figures(self, record: AnyRecord) -> list[tuple[str, Markup]]:
        """Drawings for a page, each with its caption."""
        return []

    def remark(self, label: str, finding: Finding) -> Remark:
        """The `label` is its move or its side, whichever the place does not show."""
        return Remark(f"{label}, {finding.kind.replace('-', ' ')}: {finding.text}", finding.move)

    def _highlighted(self) -> list[Document]:
        return [
            Document(heading, reasons=[remark.linked() for remark in remarks])
            for heading, remarks in self.highlights().items()
            if remarks
        ]

    def _of_side(self, side: str) -> list[Inline]:
        review = self.review
        findings = [self.remark(f"Move {it.move}", it) for it in review.findings if it.by == side]
        grades = [grade for grade in review.grades if grade.by == side]
        summary = [_tally(grades)] if grades else []
        if side in review.sides and not findings:
            summary.append(self.no_findings)
        shown = map(grade_in_words, grades) if self.options.everything else _costly(grades)
        remarks = sorted([*findings, *shown], key=_by_move)
        remarks += _not_graded([it for it in review.ungraded if it.by == side], self.no_grade)
        return [*summary, *(remark.linked() for remark in remarks)]


class Summary(Protocol):
    """Running totals over an archive of one game, for `review --summary`."""

    @property
    def totals(self) -> Struct: ...

    @staticmethod
    def of_record(record: AnyRecord, seconds: float) -> Answer:
        """All that is kept of one game. It runs in a worker, and reaches `add` as JSON."""

    def add(self, answer: str) -> None: ...

    def document(self) -> Document: ...


def _cut_short(fault: Verdict) -> str:
    if not fault.violations:
        return f"The log cannot be read from line {fault.line}: {fault.message}."
    first = fault.violations[0]
    where = f", on line {first.line}" if first.line else ""
    who = f", by the {side_name(first.by)}" if first.by else ""
    return f"It turns illegal at move {first.move}{where}{who}. {first.message}"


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


def _costly(grades: list[Grade]) -> Iterator[Remark]:
    """A choice that was repeated, such as putting off a treaty, is told where it cost the most."""
    alike = defaultdict(list)
    for grade in grades:
        if grade.judgement:
            alike[grade.played.text, grade.best["do"]].append(grade)
    for repeats in alike.values():
        worst = max(repeats, key=attrgetter("loss"))
        text = grade_in_words(worst).text
        if others := [grade.move for grade in repeats if grade is not worst]:
            text += f" Likewise at {places(others)}."
        yield Remark(text, worst.move)


def _tally(grades: list[Grade]) -> str:
    found = Counter(grade.judgement for grade in grades)
    words = listed(counted(found[word], word, _PLURALS.get(word)) for word in JUDGEMENTS)
    return f"{counted(len(grades), 'decision')} graded: {words}."


def grade_in_words(grade: Grade, when: str = "") -> Remark:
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
    return Remark(f"{when or f'Move {grade.move}'}, {verdict}: {text}", grade.move)


def _turning_point(number: int, grade: Grade) -> Remark:
    fall = f"from {_chance(grade.advised)} to {_chance(grade.played)}"
    text = f"({number}) At move {grade.move} the {side_name(grade.by)} went {fall}"
    return Remark(f"{text}: {grade.played.text}.", grade.move)


def _chance(candidate: Candidate) -> str:
    if candidate.proved:
        return "a proved win" if candidate.winning_chance else "a proved loss"
    return about(candidate.winning_chance)


def _not_graded(ungraded: list[Ungraded], label: str) -> Iterator[Remark]:
    for reason, group in groupby(ungraded, attrgetter("reason")):
        first, *rest = dict.fromkeys(map(_by_move, group))
        moves = f"{len(rest) + 1} moves from {first} to {rest[-1]}" if rest else f"move {first}"
        yield Remark(f"{label} at {moves}: {reason}.", first)
