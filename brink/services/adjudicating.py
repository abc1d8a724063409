"""Ruling on records that were read from files."""

from collections.abc import Sequence

from msgspec import Struct

from brink.services.exits import Stop
from brink.services.opening import account_names
from referee import registry
from referee.errors import Unreadable
from referee.reading.source import ParsedRecord, Source
from referee.record import AnyRecord
from referee.verdict import Verdict
from solver.deadline import Deadline, OutOfTime
from solver.rulings.accounts import Dispute, whole_copy
from solver.rulings.adjudication import Ruling, rule_on
from solver.rulings.differences import UNNAMED, AccountNames, Difference, Version


class RuledGame(Struct, frozen=True):
    """A ruling, with the record to which its move numbers refer and the accounts that went into it.

    If two accounts conflict, `record` stops there, and `versions` has the whole game by each.
    """

    ruling: Ruling
    record: AnyRecord
    accounts: Sequence[AnyRecord] = ()
    names: AccountNames = UNNAMED
    versions: Sequence[Version] = ()

    @property
    def differences(self) -> Sequence[Difference]:
        return self.ruling.conflicts or ()

    @property
    def has_secrets(self) -> bool:
        """An account may hold secret orders that the merged record does not."""
        public = registry.load(self.record.game).public
        return any(public(it) is not it for it in (self.record, *self.accounts))

    def without_secrets(self, deadline: Deadline) -> "RuledGame":
        """The ruling on the public moves alone, since its reasons would quote the others."""
        record, let_stand = self.record, self.ruling.let_stand
        public = registry.load(record.game).public(record)
        standing = [record.moves[move - 1] for move in let_stand if move]
        moves = [number for number, move in enumerate(public.moves, 1) if move in standing]
        return RuledGame(rule_on(public, moves + [0] * (0 in let_stand), deadline), public)

    @property
    def first_legal(self) -> int:
        """The version to show unless the other is asked for."""
        return next((at for at, it in enumerate(self.versions) if not it.verdict.violations), 0)


def rule_on_accounts(
    accounts: Sequence[ParsedRecord], let_stand: Sequence[int], deadline: Deadline
) -> RuledGame:
    """On one record or two accounts."""
    first, records = accounts[0], [each.record for each in accounts]
    try:
        if len(accounts) == 1:
            ruling = rule_on(first.record, let_stand, deadline)
            first.place(ruling)
            return RuledGame(ruling, first.record, records)
        names = account_names(first.source, accounts[1].source)
        dispute = Dispute(records[0], records[1], names, deadline)
        ruling, merged = dispute.ruling(let_stand)
    except OutOfTime as late:
        undecided = Verdict.of(first.record.game, "undecided", message=str(late))
        raise Stop(first.place(undecided)) from None
    for parsed, verdict in zip(accounts, ruling.accounts or (), strict=True):
        parsed.place(verdict)
    ruling.file, ruling.line, ruling.item = first.source.file, first.source.line, first.source.item
    ruling.label(merged)
    return RuledGame(ruling, merged, records, names, dispute.versions if ruling.versions else ())


def are_of_one_game(path: str, first: Source, second: Source) -> bool:
    """Whether a file's two records are two sides' tables, or what the standings count once."""
    from brink.services.league.standings import league_of

    if whole_copy(first, second):
        return True
    try:
        one, other = first.read().record, second.read().record
    except Unreadable:
        return False
    are_rivals = one.viewer and other.viewer and one.viewer != other.viewer
    if are_rivals and one.game == other.game and one.position and other.position:
        return True  # Two bare tables have no moves by which to tell.
    return len(league_of([path], organisers_files=[]).games) == 1
