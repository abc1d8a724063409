"""One record or two accounts of one game, and the pages of their ruling and their review."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice
from pathlib import PurePosixPath

import msgspec
from starlette.responses import Response
from starlette.routing import Route

from brink.services.adjudicating import rule_on_accounts
from brink.services.hosting import is_under_way
from brink.services.reviewing import Reviewable, reviewable
from brink.web.app.catalogue import EDITORS, app_of
from brink.web.app.context import Handler, RequestContext, attachment, get, link
from brink.web.app.folder import Folder
from brink.web.app.jobs import BackgroundJob, BackgroundJobs, OnProgress
from brink.web.pages.review import review_contents, review_page
from brink.web.pages.writer import Contents, game_contents, game_page
from brink.wording.headlines import headline
from brink.wording.reviews import ReportOptions
from brink.wording.timeline import stop_of
from referee import registry
from referee.errors import Unreadable
from referee.reading.files import sources
from referee.reading.source import ParsedRecord
from referee.record import SUPERPOWERS, AnyRecord
from referee.rule import ACCOUNTS
from solver import IllegalRecord
from solver.deadline import Deadline
from solver.review.model import UnfinishedReview
from solver.review.reviewing import before_fault, has_review, reviews_a_part
from solver.review.reviewing import review as review_game
from solver.rulings.adjudication import Ruling

# The parameters of an address that name each record: its file, and its line in a file of many.
NAMING = (("file", "line"), ("other", "other_line"))

Place = tuple[str, str | None]
CaseHandler = Callable[["Case"], Response]
# Far more than a command gets, since it stops by itself once the reader has left.
_SECONDS_A_REVIEW = 600
_reviews: BackgroundJobs[Contents] = BackgroundJobs(most=16)


def naming(places: Sequence[Place]) -> dict[str, object]:
    pairs = zip(NAMING, places, strict=False)
    return {name: it for names, place in pairs for name, it in zip(names, place, strict=True) if it}


def has_several(folder: Folder, name: str) -> bool:
    return any(islice(sources([folder.file(name)]), 1, 2))


class Case:
    """The records that a ruling is about. With a `seat`, its pages lie under that link."""

    def __init__(
        self,
        context: RequestContext,
        accounts: list[ParsedRecord],
        lines: Sequence[str | None] = (None,),
        seat: str | None = None,
    ) -> None:
        self.context, self.accounts, self.seat = context, accounts, seat
        self.files = [parsed.source.file or "" for parsed in accounts]
        self.naming = naming(list(zip(self.files, lines, strict=True)))
        self.stand = sorted(set(context.numbers("stand")))
        self.game = accounts[0].record.game
        self.is_under_way = any(map(is_under_way, accounts))

    @property
    def ruling(self) -> Ruling:
        return self.rule()[0]

    @property
    def record(self) -> AnyRecord:
        """Two accounts are merged, up to their first conflict."""
        return self.rule()[1] if self.accounts[1:] else self.accounts[0].record

    @property
    def last_played(self) -> int:
        """A move that is refused is shown on the board before it."""
        stop, moves = stop_of(self.ruling), len(self.record.moves)
        return min(max(stop.move - 1, 0), moves) if stop else moves

    @property
    def refused_move(self) -> int | None:
        """The move that the players might let stand."""
        stop = stop_of(self.ruling)
        return stop.move if stop and stop.rule != ACCOUNTS.id else None

    @property
    def has_review(self) -> bool:
        if self.is_under_way or not has_review(self.game):
            return False
        if not self.ruling.violations:
            return True
        return not self.accounts[1:] and bool(
            before_fault(self.record, self.ruling.violations[0].move)
        )

    @property
    def spies(self) -> Sequence[str]:
        """The sides for which the espionage board can be opened."""
        if self.game not in EDITORS or self.is_under_way or not self.context.has_key:
            return ()
        return [self.record.viewer] if self.record.viewer else SUPERPOWERS

    def address(self, page: str, **more: object) -> str:
        if self.seat:
            return link(f"{self.seat}/{page}", **more)
        return link(f"/dispute/{page}", **self.naming, **more)

    def download_name(self, kind: str) -> str:
        return f"{PurePosixPath(self.files[0]).stem}-{kind}.html"

    def rule(self) -> tuple[Ruling, AnyRecord]:
        """It is remembered by the records' contents."""
        if not self._memory:
            self._memory.append(rule_on_accounts(self.accounts, self.stand, self.context.deadline))
        return self._memory[0]

    @cached_property
    def _memory(self) -> list[tuple[Ruling, AnyRecord]]:
        """The search stays outside: in Python 3.11 all cases share this property's lock."""
        told = [(it.source.file, it.source.line, it.source.data, it.record) for it in self.accounts]
        return _memory(msgspec.json.encode([told, self.stand]))


@lru_cache(maxsize=16)
def _memory(key: bytes) -> list[tuple[Ruling, AnyRecord]]:
    return []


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
