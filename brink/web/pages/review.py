"""The page of a review."""

from markupsafe import Markup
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
from solver.review.model import Review, UnfinishedReview


def review_page(contents: Contents) -> str:
    return fill("brink.web.pages", "review.html", **contents)


def review_contents(
    record: AnyRecord, review: Review | UnfinishedReview, options: ReportOptions
) -> Contents:
    answer = review if isinstance(review, Review) else review.answer
    presenter = presenter_of(record.game)
    options = replace(options, reader=options.reader or record.viewer or person_in(record))
    report, in_full = presenter.report(answer, options), presenter.narrator().in_full
    opening = report.opening() or [report.turning_points()]
    verdict = check(cut(record, None))
    return {
        "game": registry.load(record.game).title,
        "headline": report.headline() or headline(record, verdict),
        "details": record_details(record),
        "warnings": report.warnings() + ([] if review is answer else [f"Unfinished. {review}"]),
        "opening": [Markup(in_full(as_html(it))) for it in opening],
        "graphs": report.graphs(),
        "replay": replay(record, verdict, report.commentary(), report.aside()),
        "sections": [Markup(in_full(as_html(it))) for it in report.sections() if it not in opening],
        "tables": [*map(as_html, report.tables())],
        "notes": answer.notes,
    }
