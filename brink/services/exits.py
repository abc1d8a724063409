"""Exit statuses. Where several apply, the highest wins."""

from referee.verdict import Verdict

OK = 0
ILLEGAL = 1
UNREADABLE = 2
UNDECIDED = 3
OUR_FAULT = 70
INTERRUPTED = 130
CLOSED_PIPE = 141

OF_STATUS = {
    "legal": OK,
    "answered": OK,
    "illegal": ILLEGAL,
    "wrong-result": ILLEGAL,
    "unreadable": UNREADABLE,
    "usage-error": UNREADABLE,
    "undecided": UNDECIDED,
    "error": OUR_FAULT,
}


class Stop(Exception):
    """A verdict that leaves a command nothing to do."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict
