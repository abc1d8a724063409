"""The job that reviews each record."""

from functools import partial

from msgspec.structs import replace
from rich.console import Console, Group, RenderableType
from rich.progress import BarColumn, MofNCompleteColumn, Progress
from rich.text import Text

from brink.cli.answering import Answering
from brink.document import screen
from brink.document.text import as_text
from brink.services.saving import PAGE, save
from brink.web.pages.writer import report_on, review_contents, review_page
from brink.wording.reviews import Wanted
from referee import registry
from referee.record import AnyRecord
from solver.asking import cut, require_legal
from solver.deadline import Deadline
from solver.inquiry import Unfinished
from solver.review.model import Review
from solver.review.reviewing import join_accounts, review


class Reviewing(Answering):
    def __init__(
        self,
        seconds: float,
        effort: int | None,
        seed: int,
        *,
        every_grade: bool,
        json: bool,
        cards_at: str | None = None,
    ) -> None:
        super().__init__("review", self._review, self._draw, json=json)
        self._seconds = seconds
        self._search = partial(review, effort=effort, seed=seed)
        self._wanted = Wanted(every_grade)
        self._cards_at = cards_at
        self._account: AnyRecord | None = None
        self._page: str | None = None

    def add_account(self, account: AnyRecord) -> None:
        """The other player's record of the same game."""
        self._account = account

    def add_page(self, path: str) -> None:
        self._page = path

    def _review(self, record: AnyRecord) -> Review:
        deadline = Deadline(self._seconds)
        if self._account:
            record = join_accounts(record, self._account, deadline)
        if self._cards_at:
            require_legal(cut(record, None), deadline)
            after = registry.load(record.game).moves_before(record, self._cards_at)
            self._wanted = replace(self._wanted, cards_after=after)
        try:
            answer = self._with_progress(record, deadline)
        except Unfinished as late:
            if isinstance(late.answer, Review):
                self._save_page(record, late.answer, f"Unfinished. {late}")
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

    def _save_page(self, record: AnyRecord, answer: Review, warning: str = "") -> None:
        if self._page:
            shown = report_on(record.game, answer, self._wanted)
            page = review_page(review_contents(record, shown, answer.notes, warning))
            save(self._page, page, PAGE)

    def _draw(self, game: str, answer: Review) -> RenderableType:
        shown = report_on(game, answer, self._wanted)
        parts: list[RenderableType] = [screen.heading(shown.opening), ""] if shown.opening else []
        parts += (
            [*map(Text.from_ansi, as_text(shown.graph).splitlines()), ""] if shown.graph else []
        )
        for heading, remarks in shown.sections.items():
            lines = screen.bullets(remark.text for remark in remarks)
            parts += [screen.heading(heading), screen.indented(lines)]
        for figures in shown.figures:
            parts += ["", figures]
        return Group(*parts)
