"""Reviews in the app, each made once and in the background."""

from functools import partial

import msgspec

from brink.services.reviewing import Reviewable, reviewable
from brink.web.app.dispute.case import Case
from brink.web.app.jobs import BackgroundJob, BackgroundJobs, OnProgress
from brink.web.pages.replay import Contents
from brink.web.pages.review import review_contents
from brink.wording.reviews import ReportOptions
from referee.errors import Unreadable
from solver import IllegalRecord
from solver.deadline import Deadline
from solver.review.model import UnfinishedReview
from solver.review.reviewing import require_review, reviews_a_part
from solver.review.reviewing import review as review_game

# Far more than a command gets, since it stops by itself once the reader has left.
_SECONDS_A_REVIEW = 600
_reviews: BackgroundJobs[Contents] = BackgroundJobs(most=16)


def review_of(case: Case, effort: int | None = None) -> BackgroundJob[Contents]:
    part = to_review(case)
    return _reviews.get(
        msgspec.json.encode([part, case.reader, effort]),
        partial(_reviewed, part, case.reader, effort),
    )


def to_review(case: Case) -> Reviewable:
    if case.is_under_way:
        raise Unreadable("this game is still being played, so its review must wait for the end")
    # A game without a review is refused for that. Its fault might quote a secret order.
    require_review(case.game)
    if not case.accounts[1:] and reviews_a_part(case.game):
        return reviewable(case.accounts[0], case.context.deadline)
    if case.verdict.violations:
        raise IllegalRecord(case.verdict)
    return Reviewable(case.record)


def _reviewed(
    part: Reviewable, reader: str | None, effort: int | None, report: OnProgress
) -> Contents:
    record, options = part.record, ReportOptions(fault=part.fault, reader=reader)
    try:
        answer = review_game(record, Deadline(_SECONDS_A_REVIEW), effort, progress=report)
    except UnfinishedReview as late:
        return review_contents(record, late, options)
    return review_contents(record, answer, options)
