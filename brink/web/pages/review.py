"""The page of a review."""

from collections.abc import Callable

from msgspec.structs import replace

from brink.document.html import as_html
from brink.document.templates import fill
from brink.games.registry import presenter_of
from brink.services.hosting import person_in
from brink.web.pages.replay import Contents, record_details, replay
from brink.wording.reviews import ReportOptions
from brink.wording.rulings import headline
from referee import registry
from referee.record import AnyRecord
from solver import check
from solver.asking import cut
from solver.review.model import Grade, Review, UnfinishedReview


def review_page(contents: Contents) -> str:
    return fill("brink.web.pages", "review.html", **contents)


def review_contents(
    record: AnyRecord, review: Review | UnfinishedReview, options: ReportOptions
) -> Contents:
    answer = review if isinstance(review, Review) else review.answer
    presenter = presenter_of(record.game)
    options = replace(options, reader=options.reader or record.viewer or person_in(record))
    report = presenter.report(_reworded(answer, presenter.narrator().in_full), options)
    opening = report.opening() or [report.turning_points()]
    verdict = check(cut(record, None))
    return {
        "game": registry.load(record.game).title,
        "headline": report.headline() or headline(record, verdict),
        "details": record_details(record),
        "warnings": report.warnings() + ([] if review is answer else [f"Unfinished. {review}"]),
        "opening": [*map(as_html, opening)],
        "graphs": report.graphs(),
        "main_graphs": report.main_graphs,
        "figures": report.figures(record),
        "replay": replay(record, verdict, report.commentary(), report.aside()),
        "sections": [as_html(it) for it in report.sections() if it not in opening],
        "tables": [*map(as_html, report.tables())],
        "notes": answer.notes,
    }


def _reworded(review: Review, word: Callable[[str], str]) -> Review:
    def of_grade(grade: Grade) -> Grade:
        played, advised = (replace(it, text=word(it.text)) for it in (grade.played, grade.advised))
        return replace(grade, played=played, advised=advised)

    return replace(
        review,
        findings=[replace(it, text=word(it.text)) for it in review.findings],
        grades=[*map(of_grade, review.grades)],
        turning_points=[*map(of_grade, review.turning_points)],
    )
