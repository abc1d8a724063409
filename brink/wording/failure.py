"""The one message for a command or a request that cannot go on."""

from brink.document.text import as_entry
from brink.services import exits
from brink.services.batch.job import our_fault
from brink.services.exits import Stop
from brink.wording.verdicts import verdict_document
from referee import IllegalAction
from referee.errors import Unreadable, WrongMoment
from solver import IllegalRecord, OutOfTime


def explain(error: Exception) -> tuple[str, int]:
    """The message, which whoever shows it may wrap, and the exit status."""
    match error:
        case Stop() | IllegalRecord():
            text = as_entry(verdict_document(error.verdict), wraps=False)
            return text.rstrip(), exits.OF_STATUS[error.verdict.status]
        case WrongMoment():
            return error.cause, exits.UNREADABLE
        case Unreadable():
            return str(error), exits.UNREADABLE
        case IllegalAction():
            return str(error), exits.ILLEGAL
        case OSError():
            cause = (error.strerror or str(error)).lower()
            return (
                cause if error.filename is None else f"{error.filename}: {cause}",
                exits.UNREADABLE,
            )
        case OutOfTime():
            return f"undecided. {error}", exits.UNDECIDED
    return our_fault(error), exits.OUR_FAULT
