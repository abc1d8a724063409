"""What comes of a game if one account is right, or the other, or each on some points."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from referee.accounts.merge import AccountEntry, Accounts, Merged
from referee.verdict import Verdict
from solver.checking import check, is_possible
from solver.deadline import Deadline

# Beyond so many differences the mixes are not all tried, and no ruling says that they were.
MOST_MIXED = 6
MOST_WEIGHED = 24
MOST_CONTRADICTIONS = 12


class Contradiction(Struct, frozen=True):
    """Something that one account adds, and the record that it makes impossible."""

    source: AccountEntry
    merged: Merged


class Version(Struct, frozen=True):
    """One account with all that the other adds to it, but for what contradicts it."""

    verdict: Verdict
    contradictions: list[Contradiction]


def version(accounts: Accounts, believed: int, alone: Verdict, deadline: Deadline) -> Version:
    if alone.violations:
        return Version(alone, [])
    second_on = range(len(accounts.merged().conflicts) * believed)
    offered = [each for each in accounts.merged(second_on).additions if each.account != believed]
    refused: list[Contradiction] = []

    def merged_with(number: int) -> Merged:
        return accounts.merged(second_on, {*offered[number:], *(each.source for each in refused)})

    def is_too_many(number: int) -> bool:
        return not is_possible(merged_with(number).record, deadline)

    heard = len(offered)
    while is_too_many(heard):
        too_many = bisect_left(range(heard), True, key=is_too_many)
        if not too_many:
            return Version(alone, refused)
        refused.append(Contradiction(offered[too_many - 1], merged_with(too_many)))
        if len(refused) == MOST_CONTRADICTIONS:
            heard = too_many
    return Version(check(merged_with(heard).record, deadline.remaining()), refused)


def every_mix(accounts: Accounts, deadline: Deadline) -> Iterator[Verdict | None]:
    """The verdict for each choice of whom to believe on each difference; None if it is illegal."""
    indexes = range(len(accounts.merged().conflicts))
    for size in range(len(indexes) + 1):
        for second_on in combinations(indexes, size):
            yield _mix(accounts, second_on, deadline)


def deciding(accounts: Accounts, versions: Sequence[Verdict], deadline: Deadline) -> int | None:
    """The only difference that, changed alone, gives each account the other's result."""
    indexes = {*range(len(accounts.merged().conflicts))}

    def swings(index: int) -> bool:
        mixes = (_mix(accounts, second_on, deadline) for second_on in (indexes - {index}, {index}))
        return all(
            mix and result_of(mix) == result_of(verdict)
            for mix, verdict in zip(mixes, versions, strict=True)
        )

    found = list(filter(swings, indexes)) if len(indexes) <= MOST_WEIGHED else []
    return found[0] if len(found) == 1 else None


def result_of(verdict: Verdict) -> object:
    return verdict.outcome, verdict.winners


def _mix(accounts: Accounts, second_on: Collection[int], deadline: Deadline) -> Verdict | None:
    merged = accounts.merged(second_on)
    if not is_possible(merged.record, deadline):
        # An account that is wrong about a move may be wrong about its secret too.
        doubted = {
            AccountEntry(loser, conflict.moves[loser] or 0)
            for index, conflict in enumerate(merged.conflicts)
            for loser in [int(index not in second_on)]
        }
        merged = accounts.merged(second_on, doubted)
        if not is_possible(merged.record, deadline):
            return None
    return check(merged.record, deadline.remaining())
