"""A progress bar, on a terminal and only once a run has shown itself to be long."""

import sys
from collections.abc import Sequence
from time import monotonic
from typing import TYPE_CHECKING

from referee.reading.files import total_bytes

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


class Bar:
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
