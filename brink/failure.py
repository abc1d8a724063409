"""The one message for a command that cannot go on."""

from brink import exits, terminal
from brink.verdicts import place, verdict_text
from referee.errors import Unreadable
from referee.verdict import Verdict
from solver import IllegalRecord, OutOfTime


class Stop(Exception):
    """A verdict that leaves a command nothing to do."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def report(error: Exception) -> int:
    """Explain the error on standard error, and return the exit status."""
    match error:
        case Stop() | IllegalRecord():
            terminal.warn(verdict_text(error.verdict).rstrip())
            return exits.OF_STATUS[error.verdict.status]
        case Unreadable():
            message, status = str(error), exits.UNREADABLE
        case OSError():
            cause = (error.strerror or str(error)).lower()
            message, status = f"{place(error.filename, None)}{cause}", exits.UNREADABLE
        case OutOfTime():
            message, status = f"undecided. {error}", exits.UNDECIDED
        case _:
            message, status = our_fault(error), exits.OUR_FAULT
    terminal.warn(f"brink: {terminal.harmless(message)}")
    return status


def our_fault(error: BaseException) -> str:
    return f"this is a fault in brink, not in your file ({type(error).__name__}: {error})"
