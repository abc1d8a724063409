"""Finding what can be reviewed of a record that was read from a file."""

from msgspec import Struct

from brink.services.exits import Stop
from referee.reading.source import ParsedRecord
from referee.record import AnyRecord
from referee.verdict import Verdict
from solver import IllegalRecord
from solver.asking import cut, require_legal
from solver.deadline import Deadline
from solver.review.reviewing import before_fault


class Reviewable(Struct, frozen=True):
    """A legal record. If it is only the start of a longer one, `fault` is the verdict on that."""

    record: AnyRecord
    fault: Verdict | None = None


def reviewable(parsed: ParsedRecord, deadline: Deadline) -> Reviewable:
    """Raises `Stop` for a fault that leaves nothing to review."""
    record, fault = parsed.record, parsed.damage
    # The last move above the damage may have lost lines to it.
    in_doubt = len(record.moves)
    try:
        require_legal(cut(record, None), deadline)
    except IllegalRecord as refusal:
        fault = fault or parsed.place(refusal.verdict)
        in_doubt = refusal.verdict.violations[0].move
    if fault is None:
        return Reviewable(record)
    if sound := before_fault(record, in_doubt):
        return Reviewable(sound, fault)
    raise Stop(fault)
