"""What a question is given, and what it gives back."""

from collections.abc import Sequence
from typing import Generic, Literal

from msgspec import Struct
from msgspec.structs import asdict

from referee.errors import Unreadable
from referee.game import RecordT
from referee.record import AnyMove
from solver.deadline import Deadline, OutOfTime

Engine = Literal["cp-sat", "enumerate"]


class Inquiry(Struct, Generic[RecordT], frozen=True):
    """A legal record, cut at the move that is asked about, and who asks."""

    record: RecordT
    side: str | None
    engine: Engine
    deadline: Deadline
    # The moves after that, not checked. They may show what the asker held at the time.
    sequel: Sequence[AnyMove] = ()
    # Whether the asker named `side`, rather than leave it to the record's viewer.
    is_side_named: bool = False

    @property
    def asker(self) -> str:
        if self.side is None:
            raise Unreadable('say whose question this is, with --as or a "viewer" in the file')
        return self.side


class Answer(Struct, kw_only=True):
    """The base of every answer. Its fields are those of `brink solve --json`."""

    notes: list[str] = []


class Unfinished(OutOfTime):
    """The time limit passed when part of an answer was ready to be shown."""

    def __init__(self, message: str, answer: Answer) -> None:
        super().__init__(message, **asdict(answer))
        self.answer = answer


class Refuted(AssertionError):
    """The referee, or a second method, disagrees with a model. That is our own fault."""


def confirm(agrees: bool, what: str) -> None:
    """Stop rather than show an answer that its own check does not bear out."""
    if not agrees:
        raise Refuted(f"could not confirm {what}")
