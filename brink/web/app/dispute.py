"""Settling a dispute: bringing records in, the ruling and the review."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import islice
from pathlib import PurePosixPath

import msgspec
from starlette.responses import Response
from starlette.routing import Route

from brink.games.app import OwnBoard
from brink.services.adjudicating import RuledGame, are_of_one_game, rule_on_accounts
from brink.services.hosting import is_under_way
from brink.services.reviewing import Reviewable, reviewable
from brink.services.titles import title_above, title_of
from brink.web.app.board import draft_address
from brink.web.app.catalogue import EDITORS, app_of
from brink.web.app.context import Handler, RequestContext, attachment, get, link, post
from brink.web.app.folder import LIMITS, Folder, Upload, require_a_record, upload_store, uploads
from brink.web.app.jobs import BackgroundJob, BackgroundJobs, OnProgress
from brink.web.pages.replay import Contents, game_page, players_and_occasion, ruling_contents
from brink.web.pages.review import review_contents, review_page
from brink.wording.reviews import ReportOptions
from brink.wording.rulings import headline
from brink.wording.timeline import stop_of
from referee import registry
from referee.errors import Unreadable
from referee.reading.files import choice_of, sources
from referee.reading.source import Source
from referee.record import SUPERPOWERS
from referee.registry import GAMES, titles
from referee.rule import ACCOUNTS
from referee.words import address, counted
from solver import IllegalRecord
from solver.asking import cut, require_legal
from solver.deadline import Deadline
from solver.review.model import UnfinishedReview
from solver.review.reviewing import before_fault, has_review, require_review, reviews_a_part
from solver.review.reviewing import review as review_game
from solver.rulings.accounts import whole_copy

# The parameters of an address that name each record: its file, and its line in a file of many.
NAMING = (("file", "line"), ("other", "other_line"))
BELIEVED = ("first", "second")

Place = tuple[str, str | None]
CaseHandler = Callable[["Case"], Response]
# Far more than a command gets, since it stops by itself once the reader has left.
_SECONDS_A_REVIEW = 600
_reviews: BackgroundJobs[Contents] = BackgroundJobs(most=16)
_MOST_FILES_OFFERED = 200
_PASTED = {"text": "The pasted text", "other_text": "The other pasted text"}
_MOST_LISTED = 200


def naming(places: Sequence[Place]) -> dict[str, object]:
    pairs = zip(NAMING, places, strict=False)
    return {name: it for names, place in pairs for name, it in zip(names, place, strict=True) if it}


def has_several(folder: Folder, name: str) -> bool:
    return any(islice(sources([folder.file(name)]), 1, 2))


class Case:
    """The records that a ruling is about. With a `seat`, its pages lie under that link.

    With `to_damage`, a single log is read as far as it can be. `reader` is the seat's side.
    """

    def __init__(
        self,
        context: RequestContext,
        places: Sequence[Place],
        seat: str | None = None,
        *,
        to_damage: bool = False,
        reader: str | None = None,
    ) -> None:
        self.reader = reader
        self.context, self.places, self.seat = context, places, seat
        self.accounts = accounts = context.folder.read_accounts(places, to_damage=to_damage)
        self.naming, self.stand = naming(places), sorted(set(context.numbers("stand")))
        self.game = accounts[0].record.game
        self.is_under_way = any(map(is_under_way, accounts))
        told = [(it.source.data, it.record, it.notes) for it in accounts]
        if not (memory := _memory(msgspec.json.encode([places, told, self.stand]))):
            memory.append(rule_on_accounts(accounts, self.stand, context.deadline))
        self.ruled = ruled = memory[0]
        # Where two accounts conflict, the pages follow one of them to its end.
        self.believed = ruled.first_legal
        if context.text("by"):
            self.believed = BELIEVED.index(context.choice("by", BELIEVED))
        self.version = ruled.versions[self.believed] if ruled.versions else None
        self.ruling, self.record = ruled.ruling, (self.version or ruled).record
        self.verdict = self.version.verdict if self.version else self.ruling

    @property
    def last_played(self) -> int:
        """A move that is refused is shown on the board before it."""
        stop, moves = stop_of(self.verdict), len(self.record.moves)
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
        if not self.verdict.violations:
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

    @property
    def own_board(self) -> OwnBoard | None:
        board = app_of(self.game).board
        return board if board and self.context.has_key and board.takes(self.record) else None

    @property
    def title(self) -> str:
        file, line = self.places[0]
        return title_of(self.context.folder.path(file), line, self.accounts[0].source)

    @property
    def tells_what_decided(self) -> bool:
        """Whether the ruling opens with its review's first lines, as that of a whole log does."""
        is_played = self.record.setup and self.record.moves and not self.verdict.violations
        return bool(is_played and self.own_board and self.has_review)

    def address(self, page: str, **more: object) -> str:
        if self.seat:
            return link(f"{self.seat}/{page}", **more)
        return link(f"/dispute/{page}", **self.parameters | more)

    @property
    def parameters(self) -> dict[str, object]:
        return self.naming | ({"by": BELIEVED[self.believed]} if self.version else {})

    def version_links(self, page: str) -> dict[str, str]:
        """The address of this page by each account's name, if they conflict."""
        if not self.version or self.ruled.has_secrets:
            return {}
        pairs = zip(self.ruled.names, BELIEVED, strict=True)
        return {name: self.address(page, by=by, stand=self.stand) for name, by in pairs}

    def download_name(self, kind: str) -> str:
        return f"{PurePosixPath(self.places[0][0]).stem}-{kind}.html"


@lru_cache(maxsize=16)
def _memory(key: bytes) -> list[RuledGame]:
    """Room for the ruling on records with these contents."""
    return []


def ruling(case: Case) -> Response:
    return _framed(case, "ruling", _ruling_of(case))


def ruling_to_keep(case: Case) -> Response:
    return attachment(game_page(_ruling_of(case)), "text/html")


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


def what_decided(case: Case) -> Response:
    """It needs no engine, so it does not wait for the grades."""
    job = _review_of(case, effort=0)
    opening = job.result()["opening"] if job.ends_soon() else None
    return case.context.page("dispute/decided.html", case=case, opening=opening)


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
    frame = "app/templates/dispute/frame.html"
    return case.context.page("dispute/page.html", case=case, page=page, frame=frame, **contents)


def _ruling_of(case: Case) -> Contents:
    return ruling_contents(case.ruled, case.context.deadline, case.believed)


def _review_of(case: Case, effort: int | None = None) -> BackgroundJob[Contents]:
    part = _to_review(case)
    return _reviews.get(
        msgspec.json.encode([part, case.reader, effort]),
        partial(_reviewed, part, case.reader, effort),
    )


def _to_review(case: Case) -> Reviewable:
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


def form(context: RequestContext) -> Response:
    records = (path for path in context.folder.newest_first() if choice_of(path) == "read")
    offered = list(map(context.folder.name, islice(records, _MOST_FILES_OFFERED)))
    return context.page("dispute/bring.html", offered=offered, limits=LIMITS, titles=titles(GAMES))


def bring(context: RequestContext) -> Response:
    """What is brought is saved, so that its ruling has a link. What is refused is not."""
    folder, received = context.folder, [*uploads(context.form), *_pasted(context)]
    records = [(called, each) for called, each in received if not each.is_companion]
    picked = [name for name in map(context.text, ("file", "other")) if name]
    if not (given := [*(called for called, _ in records), *picked]):
        raise Unreadable("choose a file, or paste a record or a log")
    if len(given) > 2:
        raise Unreadable(
            f"a ruling takes one record or two accounts of one game, not {len(given)}. "
            "To add many games, drop them in Games"
        )
    page = "review" if context.text("page") == "review" else "ruling"
    to_damage = page == "review" and len(given) == 1
    with upload_store(folder) as store, store.all_or_nothing():
        for _, each in received:
            if each.is_companion:
                store.keep(each)
        if not _has_whole_copy(folder, [each for _, each in records], picked):
            for called, each in records:
                require_a_record(folder, each, called, to_damage=to_damage)
        names = [*(store.keep(each).name for _, each in records), *picked]
        places = _both_accounts(folder, *names) or [(name, None) for name in names]
        if len(places) > len(names) or not any(has_several(folder, name) for name in names):
            # The ruling is remembered, and a refusal comes while the form is still there.
            case = Case(context, places, to_damage=to_damage)
            if context.text("text") and len(given) == 1:
                _require_enough_facts(case)
            if page == "review":
                _to_review(case)
    return context.go_to(link(f"/dispute/{page}", **naming(places)))


def _require_enough_facts(case: Case) -> None:
    """A typed position that lacks a fact stays in its box, where the fact can be added."""
    if case.record.position and case.verdict.status == "undecided" and case.verdict.message:
        raise Unreadable(case.verdict.message)


def _both_accounts(folder: Folder, name: str, other: str = "") -> list[Place] | None:
    """The two records of a file that was given alone, if they tell of one game."""
    path = folder.file(name)
    found = [] if other else list(islice(sources([path]), 3))
    if len(found) == 2 and are_of_one_game(path, *found):
        return _places_of(folder, found)
    return None


def _places_of(folder: Folder, records: Sequence[Source]) -> list[Place]:
    """A record that has its file to itself needs no line."""
    shared = Counter(each.file for each in records)
    return [
        (
            folder.name(each.file or ""),
            address(each.line, each.item) if each.line and shared[each.file] > 1 else None,
        )
        for each in records
    ]


def _has_whole_copy(folder: Folder, received: list[Upload], picked: list[str]) -> bool:
    """Beside its whole copy, even a log that cannot be read is taken."""
    files = [
        *(it.sources(folder) for it in received),
        *(sources([folder.file(it)]) for it in picked),
    ]
    found = [source for file in files for source in islice(file, 2)]
    return len(files) == len(found) == 2 and whole_copy(*found) is not None


def _pasted(context: RequestContext) -> list[tuple[str, Upload]]:
    found = []
    for field, called in _PASTED.items():
        # A form sends every line break as CRLF.
        if (text := context.text(field).replace("\r\n", "\n")).strip():
            found.append((called, _named_by_its_title(context.folder, text)))
    return found


def _named_by_its_title(folder: Folder, text: str) -> Upload:
    is_json = text.lstrip().startswith(("{", "["))
    untitled = Upload.named("pasted.json" if is_json else "pasted.txt", text.encode())
    first = next(untitled.sources(folder), None)
    words = re.findall(r"[\w,+()'&-]+", (first and title_above(text, first)) or "")
    return Upload.named(f"{' '.join(words)}.txt", untitled.data) if words else untitled


def board(case: Case) -> Response:
    """Two accounts are in no one file, so their table goes into the link."""
    context = case.context
    side, after = context.choice("as", SUPERPOWERS), context.number("after")
    if not case.spies:
        raise Unreadable("the espionage board is not open for this game")
    played = cut(case.record, after)
    require_legal(played, context.deadline)
    if case.places[1:]:
        return context.go_to(draft_address(played, side))
    return context.go_to(link("/board", **case.naming, after=after, **{"as": side}))


def own_board(case: Case) -> Response:
    """As `board`, for a game that has a screen of its own for that."""
    if not (screen := case.own_board):
        raise Unreadable("this game cannot be played on from here")
    context = case.context
    after, at = context.number("after"), context.text("at")
    if case.places[1:]:
        return context.go_to(link(screen.path, **screen.position(cut(case.record, after)), at=at))
    return context.go_to(link(screen.path, **case.naming, after=after, at=at))


def _from_the_folder(handler: CaseHandler) -> Handler:
    """Of a file with several records, it first asks which is meant."""

    def open_case(context: RequestContext) -> Response:
        file, folder = context.text("file"), context.folder
        if not context.text("line") and (
            both := _both_accounts(folder, file, context.text("other"))
        ):
            return context.go_to(link(context.request.url.path, **naming(both)))
        places = []
        for names in NAMING if context.text("other") else NAMING[:1]:
            file, line = map(context.text, names)
            if not line and has_several(folder, file):
                return _which(context, *names)
            places.append((file, line or None))
        return handler(
            Case(context, places, to_damage=handler in (review, review_to_keep, own_board))
        )

    return open_case


def _which(context: RequestContext, file_name: str, line_name: str) -> Response:
    """Each record of a file, with what tells it from the others."""
    file, here, found = context.text(file_name), context.request.url.path, []
    records = list(islice(sources([context.folder.file(file)]), _MOST_LISTED + 1))
    places = _places_of(context.folder, records)
    for source, (name, line) in zip(records, places, strict=True):
        chosen = {**context.request.query_params, file_name: name, line_name: line}
        about = [*_about(source), f"{name}, line {line}" if line else name]
        found.append((link(here, **chosen), about))
    may_be_accounts = len(places) == 2 and not context.text("other")
    both = link(here, **naming(places)) if may_be_accounts else None
    return context.page("dispute/which.html", file=file, found=found, both=both, most=_MOST_LISTED)


def _about(source: Source) -> list[str]:
    try:
        record = source.read().record
    except Unreadable as error:
        return ["Unreadable", str(error)]
    size = f"{registry.load(record.game).title}, {counted(len(record.moves), 'move')}"
    return [*players_and_occasion(record), size]


ROUTES = (
    get("/dispute", form),
    post("/dispute", bring),
    *routes_under("/dispute", _from_the_folder),
    get("/dispute/board", _from_the_folder(board)),
    get("/dispute/own-board", _from_the_folder(own_board)),
    get("/dispute/decided", _from_the_folder(what_decided)),
)
