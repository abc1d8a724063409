"""One verdict on all the records of a game."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from brink.services.league.model import Role
from brink.services.league.shelf import Shelf
from brink.services.league.survey import STRETCH, Sighting
from referee.record import AnyRecord
from referee.rule import ACCOUNTS
from referee.verdict import PLAYED_LEGALLY, Verdict
from solver.checking import check
from solver.deadline import Deadline, OutOfTime
from solver.rulings.accounts import rule_on_both
from solver.rulings.adjudication import Ruling

# A log that breaks off within an entry may have that entry's moves read otherwise.
_FRAYED_MOVES = 4


class Finding(Struct, frozen=True):
    """`roles` and `claims` go with the records. A claim's verdict rests on all of them."""

    verdict: Verdict
    roles: list[Role]
    claims: list[Verdict]
    # The first record that contradicts the others, and the ruling that says how.
    conflict: tuple[int, Verdict] | None = None


def is_conflict(verdict: Verdict) -> bool:
    return any(violation.rule == ACCOUNTS.id for violation in verdict.violations)


def is_settled(verdict: Verdict) -> bool:
    return verdict.status in PLAYED_LEGALLY and verdict.outcome in ("win", "draw", "all-lose")


class Bench:
    def __init__(self, shelf: Shelf, seconds: float) -> None:
        self._shelf = shelf
        self._seconds = seconds
        self._is_cut: dict[tuple[int | None, int | None], bool] = {}

    def record(self, sighting: Sighting) -> AnyRecord:
        return self._shelf.record(sighting.verdict)

    def hear(self, one: AnyRecord, other: AnyRecord) -> tuple[Verdict, AnyRecord]:
        try:
            return rule_on_both(one, other, (), Deadline(self._seconds))
        except OutOfTime as late:
            return Verdict.of(one.game, "undecided", message=str(late)), one

    def is_cut_from(self, full: Sighting, cut: Sighting) -> bool:
        if (cut.verdict.status, cut.verdict.outcome) != ("legal", "unfinished"):
            return False
        if (pair := (full.digest, cut.digest)) not in self._is_cut:
            self._is_cut[pair] = self._begins_with(full, cut)
        return self._is_cut[pair]

    def _begins_with(self, full: Sighting, cut: Sighting) -> bool:
        whole, part = self.record(full), self.record(cut)
        is_log = part.game == "twilight-struggle"
        sure = part.moves[: -_FRAYED_MOVES if is_log and cut.length > STRETCH else None]
        is_same_start = (whole.setup, whole.position) == (part.setup, part.position)
        return is_same_start and whole.moves[: len(sure)] == sure

    def find(self, group: Sequence[Sighting]) -> Finding:
        """The first of the group is the fullest."""
        main = group[0]
        heard = {main.digest}
        roles: list[Role] = ["main"]
        verdict, merged = main.verdict, None
        conflicts: list[tuple[int, Verdict]] = []
        for index, each in enumerate(group[1:], 1):
            role: Role = "copy"
            if each.digest not in heard and not self.is_cut_from(main, each):
                ruling, both = self.hear(merged or self.record(main), self.record(each))
                if _result(ruling) != _result(verdict) or each.viewer != main.viewer:
                    role = "account"
                if is_conflict(ruling):
                    conflicts.append((index, ruling))
                else:
                    verdict, merged = ruling, both
            heard.add(each.digest)
            roles.append(role)
        if conflicts:
            claims = [each.verdict for each in group]
            return Finding(_either_way([r for _, r in conflicts]), roles, claims, conflicts[0])
        return Finding(verdict, roles, [self._claim(each, main, merged) for each in group])

    def _claim(self, each: Sighting, main: Sighting, merged: AnyRecord | None) -> Verdict:
        """What one record leaves unverified, the others may bear out or refute."""
        if not each.verdict.claim or (merged is None and each.digest == main.digest):
            return each.verdict
        claimed = replace(merged or self.record(main), result=self.record(each).result)
        return check(claimed, self._seconds)


def _result(verdict: Verdict) -> object:
    return (
        verdict.status in PLAYED_LEGALLY,
        is_conflict(verdict),
        verdict.outcome,
        {*verdict.winners},
    )


def _either_way(rulings: list[Verdict]) -> Verdict:
    """A conflict does not hold up a result that stands whoever is right."""
    versions = [v for r in rulings if isinstance(r, Ruling) for v in r.versions or [r]]
    agree = all(is_settled(each) and _result(each) == _result(versions[0]) for each in versions)
    return versions[0] if versions and agree else rulings[0]
