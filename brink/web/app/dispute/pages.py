"""The ruling and the review: in the app's frame, and as pages to keep."""

from collections.abc import Callable
from functools import partial

import msgspec
from starlette.responses import Response
from starlette.routing import Route

from brink.services.reviewing import Reviewable, reviewable
from brink.web.app.catalogue import app_of
from brink.web.app.context import Handler, attachment, get
from brink.web.app.dispute.case import Case
from brink.web.app.jobs import BackgroundJob, BackgroundJobs, OnProgress
from brink.web.pages.review import review_contents, review_page
from brink.web.pages.writer import Contents, game_contents, game_page
from brink.wording.headlines import headline
from brink.wording.reviews import ReportOptions
from referee import registry
from referee.errors import Unreadable
from solver import IllegalRecord
from solver.deadline import Deadline
from solver.review.model import UnfinishedReview
from solver.review.reviewing import review as review_game
from solver.review.reviewing import reviews_a_part

CaseHandler = Callable[[Case], Response]

# Far more than a command gets, since it stops by itself once the reader has left.
_SECONDS_A_REVIEW = 600
_reviews: BackgroundJobs[Contents] = BackgroundJobs(most=16)


def ruling(case: Case) -> Response:
    return _framed(case, "ruling", game_contents(case.record, case.ruling, case.context.deadline))


def ruling_to_keep(case: Case) -> Response:
    return attachment(game_page(case.record, case.ruling, case.context.deadline), "text/html")


def review(case: Case) -> Response:
    """Until it is ready, the ruling's opening stands in its place."""
    context, job = case.context, _review_of(case)
    if not job.ends_soon():
        return context.page(
            "dispute/reviewing.html",
            case=case,
            job=job,
            game=registry.load(case.game).title,
            headline=headline(case.record, case.ruling),
        )
    if context.text("awaited"):
        return context.go_to(case.address("review"))
    return _framed(case, "review", job.result())


def review_to_keep(case: Case) -> Response:
    return attachment(review_page(_review_of(case).result()), "text/html")


def routes_under(path: str, opened: Callable[[CaseHandler], Handler]) -> list[Route]:
    handlers = {
        "ruling": ruling,
        "ruling.html": ruling_to_keep,
        "review": review,
        "review.html": review_to_keep,
    }
    return [get(f"{path}/{name}", opened(handler)) for name, handler in handlers.items()]


def _framed(case: Case, page: str, contents: Contents) -> Response:
    more = {"frame": "app/dispute/frame.html", "odds": app_of(case.game).odds}
    return case.context.page("dispute/page.html", case=case, page=page, **contents, **more)


def _review_of(case: Case) -> BackgroundJob[Contents]:
    if case.is_under_way:
        raise Unreadable("this game is still being played, so its review must wait for the end")
    if not case.accounts[1:] and reviews_a_part(case.game):
        part = reviewable(case.accounts[0], case.context.deadline)
    elif case.ruling.violations:
        raise IllegalRecord(case.ruling)
    else:
        part = Reviewable(case.record)
    return _reviews.get(msgspec.json.encode(part), partial(_reviewed, part))


def _reviewed(part: Reviewable, report: OnProgress) -> Contents:
    record, options = part.record, ReportOptions(fault=part.fault)
    try:
        answer = review_game(record, Deadline(_SECONDS_A_REVIEW), progress=report)
    except UnfinishedReview as late:
        return review_contents(record, late, options)
    return review_contents(record, answer, options)
