"""The rules of five Cold War board games. The names in `__all__` are the public API."""

import os
from collections.abc import Iterator

import msgspec

from referee import registry
from referee.errors import Unreadable
from referee.judge import judge
from referee.match import IllegalAction, Match
from referee.reading.files import sources
from referee.reading.in_memory import RecordLike as RecordLike
from referee.reading.in_memory import parse, verdict_on
from referee.reading.spelling import Vocabulary
from referee.record import Action, AnyRecord, Record
from referee.rule import EVERY_GAME, Rule
from referee.verdict import Verdict, Violation

__all__ = [
    "Action",
    "IllegalAction",
    "Match",
    "Record",
    "Rule",
    "Unreadable",
    "Verdict",
    "Violation",
    "check",
    "parse",
    "read",
    "rules",
    "to_json",
]


def read(path: str | os.PathLike[str]) -> Iterator[AnyRecord]:
    """Each record in a file or folder. Raises `Unreadable` at the first that is not one."""
    for source in sources([os.fspath(path)]):
        try:
            yield source.read().record
        except Unreadable as error:
            error.add_note(f"in {source.file}" + (f", line {error.line}" if error.line else ""))
            raise


def check(record: RecordLike) -> Verdict:
    """Judge a record by the rules alone. Unknowns that need a search leave it `undecided`."""
    return verdict_on(record, judge)


def rules(game: str) -> list[Rule]:
    """Every rule that is enforced in a game. Raises `Unreadable` for an unknown name."""
    return [*registry.load(Vocabulary(registry.GAMES).read(game, "game")).rules, *EVERY_GAME]


def to_json(value: object) -> str:
    """A record, action, verdict or answer as one line of JSON, as the commands print it."""
    return msgspec.json.encode(value).decode()
