"""One verdict on all the records of a game."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from brink.services.league.model import RecordSummary, Role
from brink.services.league.scan import RecordStore, plays
from referee import registry
from referee.record import AgreeDraw, AnyMove, AnyRecord, Forfeit, Resign
from referee.rule import ACCOUNTS
from referee.verdict import PLAYED_LEGALLY, Verdict
from solver.checking import check
from solver.deadline import Deadline, OutOfTime
from solver.rulings.accounts import rule_on_both
from solver.rulings.adjudication import Ruling

# Two games seldom have the same start and so many moves exactly alike, with their dice and draws.
EXACT_MOVES = 5


class Judgement(Struct, frozen=True):
    """The verdict on a game. `roles` and the verdicts on `claims` go with its records."""

    verdict: Verdict
    roles: tuple[Role, ...]
    claims: list[Verdict]
    # The first record that contradicts the others, and the ruling that says how.
    conflict: tuple[RecordSummary, Verdict] | None = None


def is_conflict(verdict: Verdict) -> bool:
    return any(violation.rule == ACCOUNTS.id for violation in verdict.violations)


def is_settled(verdict: Verdict) -> bool:
    return verdict.status in PLAYED_LEGALLY and verdict.outcome in ("win", "draw", "all-lose")


class GameJudge:
    """The judge of several records at once, with so many seconds for each ruling."""

    def __init__(self, store: RecordStore, seconds: float) -> None:
        self.record = store.record
        self._seconds = seconds
        self._is_cut: dict[tuple[int | None, int | None], bool] = {}

    def rule_on_both(self, one: AnyRecord, other: AnyRecord) -> tuple[Verdict, AnyRecord]:
        try:
            return rule_on_both(one, other, (), Deadline(self._seconds))
        except OutOfTime as late:
            return Verdict.of(one.game, "undecided", message=str(late)), one

    def is_cut_from(self, full: RecordSummary, cut: RecordSummary) -> bool:
        if (cut.verdict.status, cut.verdict.outcome) != ("legal", "unfinished"):
            return False
        if (pair := (full.digest, cut.digest)) not in self._is_cut:
            part = self.record(cut)
            self._is_cut[pair] = _begins_with(self.record(full), part, plays(part))
        return self._is_cut[pair]

    def moves_copied(self, full: RecordSummary, cut: RecordSummary) -> int:
        """How many moves `cut` has before it is given up, if `full` begins with them; else 0."""
        whole, part = self.record(full), self.record(cut)
        moves = plays(part)
        while moves and isinstance(moves[-1], Resign | Forfeit | AgreeDraw):
            moves.pop()
        if whole.viewer == part.viewer:
            is_copy = _begins_with(whole, part, moves)
        else:
            mark = registry.load(part.game).landmark
            is_copy = [*map(mark, plays(whole)[: len(moves)])] == [*map(mark, moves)]
        return len(moves) if is_copy and len(moves) < cut.length else 0

    def judge(self, records: Sequence[RecordSummary]) -> Judgement:
        """The first of the records is the fullest."""
        main = records[0]
        seen = {main.digest}
        roles: list[Role] = ["main"]
        verdict, merged = main.verdict, None
        conflicts: list[tuple[RecordSummary, Verdict]] = []
        for each in records[1:]:
            role: Role = "copy"
            if each.digest not in seen and not self.is_cut_from(main, each):
                ruling, both = self.rule_on_both(merged or self.record(main), self.record(each))
                if _result(ruling) != _result(verdict) or each.viewer != main.viewer:
                    role = "account"
                if is_conflict(ruling):
                    conflicts.append((each, ruling))
                else:
                    verdict, merged = ruling, both
            seen.add(each.digest)
            roles.append(role)
        if conflicts:
            verdict = _either_way([ruling for _, ruling in conflicts])
            return Judgement(verdict, (*roles,), [each.verdict for each in records], conflicts[0])
        return Judgement(verdict, (*roles,), [self._claim(each, main, merged) for each in records])

    def _claim(self, each: RecordSummary, main: RecordSummary, merged: AnyRecord | None) -> Verdict:
        """What one record leaves unverified, the others may bear out or refute."""
        if not each.verdict.claim or (merged is None and each.digest == main.digest):
            return each.verdict
        claimed = replace(merged or self.record(main), result=self.record(each).result)
        return check(claimed, self._seconds)


def _begins_with(whole: AnyRecord, part: AnyRecord, moves: Sequence[AnyMove]) -> bool:
    sure = moves[: max(len(moves) - registry.load(part.game).moves_in_a_log_entry, EXACT_MOVES)]
    is_same_start = (whole.setup, whole.position) == (part.setup, part.position)
    return is_same_start and plays(whole)[: len(sure)] == sure


def _result(verdict: Verdict) -> object:
    is_legal = verdict.status in PLAYED_LEGALLY
    return is_legal, is_conflict(verdict), verdict.outcome, {*verdict.winners}


def _either_way(rulings: list[Verdict]) -> Verdict:
    """A conflict does not hold up a result that stands whoever is right."""
    versions = [v for r in rulings if isinstance(r, Ruling) for v in r.versions or [r]]
    agree = all(is_settled(each) and _result(each) == _result(versions[0]) for each in versions)
    return versions[0] if versions and agree else rulings[0]
