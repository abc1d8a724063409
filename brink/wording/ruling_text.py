"""A ruling in the terminal. Its rules are footnotes."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from brink.document import screen
from brink.games.registry import presenter_of
from brink.wording.headlines import headline, legality
from brink.wording.rulings import Section, afterword, faults_found, reasoning
from brink.wording.timeline import Line, start_of_last_play, stop_of
from referee import registry
from referee.record import AnyRecord
from referee.state import Hearing
from referee.words import counted
from solver.rulings.adjudication import Ruling

# Of an unfinished game, which has no deciding move.
_STEPS_SHOWN = 30


def ruling_text(ruling: Ruling, record: AnyRecord, all_steps: bool) -> Iterator[RenderableType]:
    footnotes = _Footnotes()
    since, board = _deciding_point(ruling, record)
    since = 0 if all_steps else since
    yield screen.heading(f"Ruling: {headline(record, ruling)}")
    yield from filter(None, [legality(record, ruling)])
    yield from footnotes.cite(faults_found(ruling, record) + reasoning(ruling, record, since))
    earlier = sum(step.move < since for step in ruling.reasoning)
    if earlier and not stop_of(ruling):
        yield Text(f"--all-steps adds {counted(earlier, 'earlier step')}.", "dim")
    yield from footnotes.cite(afterword(ruling))
    yield from board
    yield from footnotes.listed()


def _deciding_point(ruling: Ruling, record: AnyRecord) -> tuple[int, list[RenderableType]]:
    """The first move whose steps matter, and the board under a heading if there is one to show."""
    draw, hearing = presenter_of(record.game).board, Hearing(frozenset(ruling.let_stand))
    if stop := stop_of(ruling):
        if not stop.move:
            return len(record.moves) + 1, []
        state = registry.load(record.game).replay(record, stop.move - 1, hearing)
        heading = screen.heading(f"The board before move {stop.move}")
        return len(record.moves) + 1, ["", heading, draw(state)]
    if ruling.outcome == "unfinished":
        return next((step.move for step in ruling.reasoning[-_STEPS_SHOWN:]), 0), []
    since, state = start_of_last_play(record, hearing)
    return since, ["", screen.heading("The board at the end"), draw(state)]


class _Footnotes:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def cite(self, sections: Sequence[Section]) -> Iterator[RenderableType]:
        for section in sections:
            yield ""
            yield screen.heading(section.heading)
            yield screen.bullets(map(self._marked, section.lines))

    def listed(self) -> Iterator[RenderableType]:
        if self._numbers:
            yield ""
            yield screen.heading("Rules, which brink rules ID quotes")
        for rule, number in self._numbers.items():
            yield Text(f"[{number}] {rule}", "dim")

    def _marked(self, line: Line) -> Text:
        if not line.rule:
            return Text(line.text)
        number = self._numbers.setdefault(f"{line.rule} ({line.section})", len(self._numbers) + 1)
        return Text.assemble(line.text, (f" [{number}]", "dim"))
