"""The ways in which a record can be at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.rule import Rule

LONGEST_ECHO = 60
# The keys and indexes that lead to a value in JSON.
JsonPath = tuple[str | int, ...]


class Unreadable(ValueError):
    """Input that does not say clearly what happened.

    `path` leads to the offending JSON value, and `line` counts from the start of the file.
    """

    def __init__(self, cause: str, *, path: JsonPath = (), line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = path
        self.line = line

    def __str__(self) -> str:
        return f"{spell_path(self.path)}: {self.cause}" if self.path else self.cause

    def in_file(self, file: str) -> "Unreadable":
        """The same error, with the file and the line in its message."""
        return Unreadable(f"{file}:{self.line}: {self}" if self.line else f"{file}: {self}")


class UsageError(Unreadable):
    """A request that is not put rightly. Only the command line adds `flags` to its `cause`."""

    def __init__(self, cause: str, flags: str) -> None:
        super().__init__(cause)
        self.flags = flags

    def __str__(self) -> str:
        return f"{self.cause}{self.flags}"


class WrongMoment(UsageError):
    """A question that cannot be asked at this move."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause, " with --after")


class Illegal(Exception):
    """Something that the rules forbid.

    `line` is for a log in which one move spans many lines: it names the one at fault. What is no
    player's doing, such as a wrong figure, has `names_mover` false.
    """

    def __init__(
        self, rule: Rule, message: str, *, line: int | None = None, names_mover: bool = True
    ) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message
        self.line = line
        self.names_mover = names_mover


class Disagreement(Exception):
    """A point on which two accounts of one game say different things."""


@contextmanager
def within(*path: str | int) -> Iterator[None]:
    """Put these steps in front of the path of any `Unreadable`."""
    try:
        yield
    except Unreadable as error:
        error.path = (*path, *error.path)
        raise


def cut_short(typed: str) -> str:
    """A user's text, at a length that a message can repeat."""
    return f"{typed[:LONGEST_ECHO]}..." if len(typed) > LONGEST_ECHO else typed


def spell_path(path: JsonPath) -> str:
    """A JSON path, followed by the move's number, which unlike the index counts from 1."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{cut_short(step)}" for step in path)
    spelt = "$" + "".join(steps)
    match path:
        case ("moves", int(index), *_):
            return f"{spelt} (move {index + 1})"
    return spelt
