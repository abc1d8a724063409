"""Ruling on records that were read from files."""

from collections.abc import Sequence

from brink.services.exits import Stop
from referee.reading.source import ParsedRecord
from referee.record import AnyRecord
from referee.verdict import Verdict
from solver.deadline import Deadline, OutOfTime
from solver.rulings.accounts import rule_on_both
from solver.rulings.adjudication import Ruling, rule_on


def rule_on_accounts(
    accounts: Sequence[ParsedRecord], let_stand: Sequence[int], deadline: Deadline
) -> tuple[Ruling, AnyRecord]:
    """On one record or two accounts. The ruling's moves are those of the record with it."""
    first = accounts[0]
    try:
        if len(accounts) == 1:
            ruling = rule_on(first.record, let_stand, deadline)
            first.place(ruling)
            return ruling, first.record
        ruling, merged = rule_on_both(first.record, accounts[1].record, let_stand, deadline)
    except OutOfTime as late:
        undecided = Verdict.of(first.record.game, "undecided", message=str(late))
        raise Stop(first.place(undecided)) from None
    for parsed, verdict in zip(accounts, ruling.accounts or (), strict=True):
        parsed.place(verdict)
    ruling.file, ruling.line, ruling.item = first.source.file, first.source.line, first.source.item
    ruling.label(merged)
    return ruling, merged
