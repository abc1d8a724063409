"""A command's run over many records: its report, its progress bar and totals that add up."""

import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from time import monotonic
from typing import TYPE_CHECKING

from brink.document.terminal import harmless, warn, wrap
from brink.services import exits
from brink.services.batch.job import Job, Kind, Output
from brink.services.batch.run import outputs
from referee.reading.files import ScanListener, blocks, total_bytes
from referee.reading.source import LogSource
from referee.reading.split import Block, sources_in
from referee.words import side_name

if TYPE_CHECKING:
    from rich.progress import Progress

_LONGEST_LIST = 20
_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


class Batch(ScanListener):
    """The records under some paths, and the running of a job on them in a terminal."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        self._bar = Bar(paths)
        self._logs_with_text_after = self._entries_passed_over = 0
        self._possible_games: list[str] = []
        rest = map(self._seen, blocks(paths, self))
        head = list(islice(rest, 2))
        first_records = islice(sources_in(head), 2)
        self.is_single = len(list(first_records)) == 1
        self._blocks = chain(head, rest)
        self.kinds: Counter[Kind] = Counter()

    def took(self, size: int) -> None:
        self._bar.count_bytes(size)

    def passed_over(self, name: str, *, may_be_game: bool) -> None:
        self._entries_passed_over += 1
        if may_be_game:
            self._possible_games.append(name)

    def run(self, job: Job, jobs: int | None, write: Callable[[str], object]) -> int:
        """Write the report, then the totals on standard error. Returns the exit status."""
        status = None
        # What is loaded by now stays, so the collector need not look through it again and again.
        gc.freeze()
        try:
            with closing(outputs(job, self._blocks, jobs)) as reports:
                for output in reports:
                    self._deliver(output, write)
        except KeyboardInterrupt:
            status = exits.INTERRUPTED
        finally:
            self._bar.clear()
            gc.unfreeze()
        sys.stdout.flush()
        if status:
            warn("Interrupted. So far:" if self.kinds else "Interrupted.")
        elif not self.kinds:
            warn(harmless(f"brink: no records in {', '.join(self._paths)}"))
            status = exits.UNREADABLE
        indent = ""
        if self.kinds and not self.is_single:
            warn(_totals(self.kinds))
            indent = "  "
        for line in self._not_read():
            warn(indent + line)
        return status or exit_status(self.kinds)

    def _not_read(self) -> Iterator[str]:
        if self._logs_with_text_after:
            logs = _number(self._logs_with_text_after, "log that names", "logs that name")
            yield f"Passed over: text after {logs} no winner, as the notes say"
        if self._entries_passed_over:
            entries = _number(self._entries_passed_over, "file or folder", "files or folders")
            named = ", of which these may hold a game:" if self._possible_games else ""
            yield f"Passed over: {entries}{named}"
            yield from (f"  {harmless(name)}" for name in self._possible_games)

    def _seen(self, block: Block) -> Block:
        if isinstance(block, LogSource) and block.notes:
            self._logs_with_text_after += 1
        return block

    def _deliver(self, output: Output, write: Callable[[str], object]) -> None:
        if output.text:
            if sys.stdout.isatty():
                self._bar.clear()
            write(output.text)
            sys.stdout.flush()
        self.kinds.update(output.kinds)
        self._bar.draw(self.kinds.total())


def exit_status(kinds: Counter[Kind]) -> int:
    return max(exits.OF_STATUS[kind.status] for kind in kinds)


def _totals(kinds: Counter[Kind]) -> str:
    def tally(name_of: Callable[[Kind], str | None]) -> Counter[str]:
        names: Counter[str] = Counter()
        for kind, number in kinds.items():
            if (name := name_of(kind)) is not None:
                names[side_name(name)] += number
        return names

    statuses = _counts(tally(lambda kind: kind.status))
    text = wrap(f"{_number(kinds.total(), 'record', 'records')}: {statuses}", hanging="  ")
    for label, names in {
        "Games": tally(lambda kind: kind.game or "not known"),
        "Results": tally(lambda kind: kind.winner),
        "Rules broken": tally(lambda kind: kind.rule),
    }.items():
        if names:
            text += wrap(f"{label}: {_counts(names)}", "  ", hanging="    ")
    if claims := sum(number for kind, number in kinds.items() if kind.has_unverified_claim):
        text += f"  Unverified claims: {claims:,} that the moves do not bear out\n"
    return text


def _number(number: int, singular: str, plural: str) -> str:
    return f"{number:,} {singular if number == 1 else plural}"


def _counts(tally: Counter[str]) -> str:
    ranked = sorted(tally.items(), key=lambda item: (-item[1], item[0]))
    if rest := ranked[_LONGEST_LIST:]:
        ranked[_LONGEST_LIST:] = [("others", sum(number for _, number in rest))]
    return ", ".join(f"{number:,} {name}" for name, number in ranked)


class Bar:
    """A progress bar, on a terminal and only once a run has shown itself to be long."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        self._bytes = 0
        self._next_draw = monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._progress: Progress | None = None

    def count_bytes(self, number: int) -> None:
        self._bytes += number

    def draw_at(self, records: int, size: int) -> None:
        self._bytes = size
        self.draw(records)

    def draw(self, records: int) -> None:
        if monotonic() < self._next_draw:
            return
        self._next_draw = monotonic() + _REDRAW_SECONDS
        progress = self._progress = self._progress or self._create()
        progress.update(progress.task_ids[0], completed=self._bytes, records=records)
        progress.start()
        progress.refresh()

    def clear(self) -> None:
        """Take the bar off the screen until the next `draw`."""
        if self._progress:
            self._progress.stop()

    def _create(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

        columns = BarColumn(), TaskProgressColumn(), "{task.fields[records]:,} records"
        progress = Progress(
            *columns,
            TimeElapsedColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        progress.add_task("", total=total_bytes(self._paths), records=0)
        return progress
