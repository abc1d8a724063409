"""brink check"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import typer

from brink.cli.batch import Batch
from brink.cli.inputs import Jobs, Json, Paths, TimeLimit
from brink.document import terminal
from brink.services.batch.job import Entry, Job
from brink.wording.verdicts import verdict_text
from referee import to_json
from referee.reading.source import ParsedRecord
from referee.verdict import Verdict
from solver.checking import check
from solver.deadline import DEFAULT_SECONDS


@dataclass
class Check(Job):
    """The job that gives each record a verdict, in so many seconds."""

    formatter: Callable[[Verdict], str]
    seconds: float

    def entry(self, parsed: ParsedRecord) -> Entry:
        return self.verdict_entry(
            parsed.place(parsed.verdict or check(parsed.record, self.seconds))
        )

    def format(self, verdict: Verdict) -> str:
        return self.formatter(verdict)


def command(
    paths: Paths,
    json: Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print a table for a spreadsheet.")] = False,
    junit: Annotated[bool, typer.Option("--junit", help="Print JUnit XML.")] = False,
    every: Annotated[bool, typer.Option("--all", help="List legal records too.")] = False,
    jobs: Jobs = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> None:
    """Give a verdict on each record: legal or not, and who won."""
    if json + csv + junit > 1:
        raise typer.BadParameter("choose one of --json, --csv and --junit")
    batch = Batch(paths)

    def run(formatter: Callable[[Verdict], str], write: Callable[[str], object]) -> int:
        return batch.run(Check(formatter, time_limit), jobs, write)

    if json:
        status = run(_json_line, terminal.write_data)
    elif csv:
        from brink.cli.formats import CSV_COLUMNS, csv_row
        from brink.document.spreadsheet import csv_line

        terminal.write_data(csv_line(CSV_COLUMNS))
        status = run(csv_row, terminal.write_data)
    elif junit:
        from tempfile import TemporaryFile

        from brink.cli.formats import JUNIT_END, junit_case, junit_start

        # The totals come first in the report, so its cases wait on the disk.
        with TemporaryFile("w+", encoding="utf-8") as cases:
            status = run(junit_case, cases.write)
            terminal.write_data(junit_start(batch.kinds))
            cases.seek(0)
            while text := cases.read(2**16):
                terminal.write_data(text)
            terminal.write_data(JUNIT_END)
    else:
        status = run(_text if every or batch.is_single else failures_only, sys.stdout.write)
    raise typer.Exit(status)


def _json_line(verdict: Verdict) -> str:
    return to_json(verdict) + "\n"


def failures_only(verdict: Verdict) -> str:
    return "" if verdict.status == "legal" else _text(verdict)


def _text(verdict: Verdict) -> str:
    return verdict_text(verdict, colour=terminal.has_colour())
