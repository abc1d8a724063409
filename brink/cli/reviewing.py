"""The jobs behind `brink review`: a review of each record, or totals over them all."""

from collections.abc import Sequence
from functools import partial

import msgspec
from msgspec.structs import replace
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress

from brink.cli.answering import Answering
from brink.cli.batch import Batch
from brink.document import terminal
from brink.document.model import Document
from brink.document.text import show
from brink.games.registry import presenter_of
from brink.services.batch.job import Entry
from brink.services.exits import Stop
from brink.services.reviewing import reviewable
from brink.services.saving import PAGE, save
from brink.web.pages.review import review_contents, review_page
from brink.wording.reviews import ReportOptions
from brink.wording.verdicts import location
from referee import registry, to_json
from referee.errors import Unreadable
from referee.reading.source import ParsedRecord, Source
from referee.record import AnyRecord
from solver.asking import cut, require_legal
from solver.deadline import Deadline, OutOfTime
from solver.review.model import Review, UnfinishedReview
from solver.review.reviewing import join_accounts, review, reviews_a_part


class Reviewing(Answering):
    """The job that reviews each record. `cards_at` is a turn and round, as in "5.4"."""

    # For a single game: the other player's record of it, and where to save its page.
    account: AnyRecord | None = None
    page: str | None = None
    has_saved_page = False

    def __init__(
        self,
        seconds: float,
        effort: int | None,
        seed: int,
        *,
        everything: bool,
        json: bool,
        cards_at: str | None,
    ) -> None:
        super().__init__("review", self._review, self._document, json=json)
        self._seconds = seconds
        self._search = partial(review, effort=effort, seed=seed)
        self._options = ReportOptions(everything)
        self._cards_at = cards_at

    def read(self, source: Source) -> ParsedRecord:
        return source.read_to_damage()

    def entry(self, parsed: ParsedRecord) -> Entry:
        """A record that is reviewed only up to a fault keeps the status and the JSON of that."""
        self._options = replace(self._options, fault=None)
        if self.account or not reviews_a_part(parsed.record.game):
            return self.verdict_entry(parsed.damage) if parsed.damage else super().entry(parsed)
        try:
            part = reviewable(parsed, Deadline(self._seconds))
        except Stop as stop:
            return self.verdict_entry(stop.verdict)
        except OutOfTime as late:
            return self.verdict_entry(parsed.source.unjudged("undecided", str(late)))
        self._options = replace(self._options, fault=part.fault)
        text, kind = super().entry(replace(parsed, record=part.record))
        if part.fault is None:
            return text, kind
        if self.json:
            fields = msgspec.to_builtins(part.fault) | {"review": msgspec.json.decode(text)}
            text = to_json(fields) + "\n"
        elif kind.status == "usage-error":
            text += self.format(part.fault)
        return text, kind if kind.status == "usage-error" else self.kind(part.fault)

    def _review(self, record: AnyRecord) -> Review:
        deadline = Deadline(self._seconds)
        if self.account:
            record = join_accounts(record, self.account, deadline)
        if self._cards_at:
            require_legal(cut(record, None), deadline)
            self._options = replace(self._options, cards_after=_moment(record, self._cards_at))
        try:
            answer = self._with_progress(record, deadline)
        except UnfinishedReview as late:
            self._save_page(record, late)
            raise
        self._save_page(record, answer)
        return answer

    def _with_progress(self, record: AnyRecord, deadline: Deadline) -> Review:
        console = Console(stderr=True)
        is_hidden = self._is_one_of_many or not console.is_interactive
        columns = "Grading decisions", BarColumn(), MofNCompleteColumn()
        with Progress(*columns, console=console, transient=True, disable=is_hidden) as bar:
            task = bar.add_task("", total=None)

            def advance(done: int, total: int) -> None:
                bar.update(task, completed=done, total=total)

            return self._search(record, deadline, progress=advance)

    def _save_page(self, record: AnyRecord, answer: Review | UnfinishedReview) -> None:
        if self.page:
            save(self.page, review_page(review_contents(record, answer, self._options)), PAGE)
            self.has_saved_page = True

    def _document(self, game: str, answer: Review) -> Document:
        return presenter_of(game).report(answer, self._options).document()


def _moment(record: AnyRecord, cards_at: str) -> int:
    game = registry.load(record.game)
    if not game.has_rounds:
        raise Unreadable(f"--cards-at names an action round, and {game.title} has none")
    return game.moves_before(record, cards_at)


class _Entry(msgspec.Struct):
    """What the line of any record has, answered or not."""

    status: str
    file: str
    file_line: int | None = None
    line: int | None = None
    item: int | None = None
    message: str = ""


def summarise(paths: Sequence[str], jobs: int | None, seconds: float, *, json: bool) -> int:
    """Returns the exit status. The workers' answers arrive as JSON Lines, and none is kept."""
    # Only one game has a summary, and it refuses the records of the others.
    (summary,) = (make() for game in registry.GAMES if (make := presenter_of(game).summary))

    def add(lines: str) -> None:
        for line in filter(None, lines.split("\n")):
            entry = msgspec.json.decode(line, type=_Entry)
            if entry.status == "answered":
                summary.add(line)
            else:
                where = location(entry.file, entry.file_line or entry.line, entry.item)
                why = f"{entry.status}: {entry.message}" if entry.message else entry.status
                terminal.tell(f"{where}: left out, {why}")

    job = Answering("review", partial(summary.of_record, seconds=seconds), _no_words, json=True)
    status = Batch(paths).run(job, jobs, add)
    if json:
        terminal.write_data(to_json(summary.totals) + "\n")
    else:
        show(summary.document())
    return status


def _no_words(_game: str, _answer: object) -> Document:
    return Document()
