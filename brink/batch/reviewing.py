"""The job that reviews each record."""

from collections.abc import Sequence
from functools import partial

from rich.console import Console, Group, RenderableType
from rich.progress import BarColumn, MofNCompleteColumn, Progress

from brink import screen
from brink.batch.answers import Answering
from brink.page.writer import refuse_to_overwrite, review_page
from brink.reviews import report
from brink.saving import save
from referee.record import AnyRecord
from solver.deadline import Deadline
from solver.inquiry import Unfinished
from solver.review import Review
from solver.reviewing import as_one, review


class Reviewing(Answering):
    def __init__(
        self, seconds: float, effort: int | None, seed: int, *, every_grade: bool, json: bool
    ) -> None:
        super().__init__("review", self._review, self._draw, json=json)
        self._seconds = seconds
        self._search = partial(review, effort=effort, seed=seed)
        self._report = partial(report, every_grade=every_grade)
        self._account: AnyRecord | None = None
        self._page: str | None = None

    def add_account(self, account: AnyRecord) -> None:
        """The other player's record of the same game."""
        self._account = account

    def add_page(self, path: str, sources: Sequence[str]) -> None:
        refuse_to_overwrite(path, sources)
        self._page = path

    def _review(self, record: AnyRecord) -> Review:
        deadline = Deadline(self._seconds)
        if self._account:
            record = as_one(record, self._account, deadline)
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
            save(self._page, review_page(record, self._report(answer), answer.notes, warning))

    def _draw(self, _game: str, answer: Review) -> RenderableType:
        shown = self._report(answer)
        parts: list[RenderableType] = [shown.graph, ""] if shown.graph else []
        for heading, remarks in shown.sections.items():
            lines = screen.bullets(remark.text for remark in remarks)
            parts += [screen.heading(heading), screen.indented(lines)]
        return Group(*parts)
