"""Answering over many records, for `solve` and `review`."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from brink.cli.batch import Batch
from brink.document import model, terminal
from brink.document.text import as_text
from brink.services.batch.job import Entry, Job, Kind
from brink.wording.verdicts import location, verdict_text
from referee import to_json
from referee.errors import Unreadable
from referee.judge import judge
from referee.reading.source import ParsedRecord
from referee.record import AnyRecord
from referee.verdict import Verdict
from solver import IllegalRecord, OutOfTime
from solver.inquiry import Answer, Unfinished


@dataclass
class Answering(Job):
    """The job that puts one question to each record."""

    is_slow = True
    question: str
    answer: Callable[[AnyRecord], Answer]
    render: Callable[[str, Any], model.Document]
    json: bool
    _is_one_of_many = False

    def run_over(self, paths: Sequence[str], jobs: int | None) -> int:
        batch = Batch(paths)
        self._is_one_of_many = not batch.is_single
        return batch.run(self, jobs, terminal.write_data if self.json else sys.stdout.write)

    def entry(self, parsed: ParsedRecord) -> Entry:
        fields: object
        try:
            answer = self.answer(parsed.record)
        except IllegalRecord as refusal:
            return self.verdict_entry(parsed.place(refusal.verdict))
        except OutOfTime as late:
            status, fields = "undecided", {"message": str(late), **late.proved}
            text = terminal.wrap(f"Undecided. {late}")
            if isinstance(late, Unfinished) and not self.json:
                text = self._text(parsed.record.game, late.answer) + "\n" + text
        except Unreadable as refusal:
            # If the fault is in the record and not in the question, judging it raises it again.
            judge(parsed.record)
            status, fields = "usage-error", {"message": str(refusal)}
            text = terminal.wrap(f"brink: {refusal}", hanging="  ")
            if not (self.json or self._is_one_of_many):
                terminal.warn(text)
                text = ""
        else:
            status, fields = "answered", answer
            text = "" if self.json else self._text(parsed.record.game, answer)
        source, record = parsed.source, parsed.record
        if self.json:
            about = {"file": source.file, "file_line": source.line, "game": record.game}
            about |= {} if source.item is None else {"item": source.item}
            about |= {} if record.id is None else {"id": record.id}
            asked = {"question": self.question, "status": status}
            text = to_json(about | asked | msgspec.to_builtins(fields)) + "\n"
        elif self._is_one_of_many:
            heading = terminal.harmless(location(source.file, source.line, source.item))
            text = f"{heading}:\n{text}\n"
        return text, Kind(status, record.game)

    def format(self, verdict: Verdict) -> str:
        if self.json:
            return to_json(verdict) + "\n"
        return verdict_text(verdict, colour=terminal.has_colour())

    def _text(self, game: str, answer: Answer) -> str:
        return as_text(replace(self.render(game, answer), notes=answer.notes))
