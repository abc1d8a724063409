"""The differences between two accounts, and what comes of believing either on each of them."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from referee.accounts.merge import AccountEntry, Accounts, Conflict, Merged, MoveNumbers
from referee.game import AnyGame
from referee.record import AnyRecord
from referee.verdict import PLAYED_LEGALLY, Verdict
from solver.checking import check, is_possible
from solver.deadline import Deadline

# Beyond so many differences the mixes are not all tried, and no ruling says that they were.
MOST_MIXED = 6
MOST_WEIGHED = 24
MOST_CONTRADICTIONS = 12

# What each account is called: its file, where it has one.
AccountNames = tuple[str, str]
UNNAMED: AccountNames = ("the first account", "the second account")
WHAT_IS_POSSIBLE = "what is possible"
NOT_TOGETHER = "Each account is possible alone, but not together."


class Contradiction(Struct, frozen=True):
    """Something that one account adds, and the record that it makes impossible."""

    source: AccountEntry
    merged: Merged


class Version(Struct, frozen=True):
    """One account with all that the other adds to it, but for what contradicts it."""

    verdict: Verdict
    record: AnyRecord
    contradictions: Sequence[Contradiction] = ()
    # For each move of that account, its number in `record`.
    numbers: Mapping[int, int] = {}

    def move_of(self, difference: "Difference", believed: int) -> int:
        """Where a difference lies in `record`, which is that of the account `believed`."""
        own = difference.moves[believed] if difference.moves else None
        found = difference.move if own is None else self.numbers.get(own, difference.move)
        return min(found, len(self.record.moves))


def version(accounts: Accounts, believed: int, alone: Verdict, deadline: Deadline) -> Version:
    own = accounts.records[believed]
    as_given = Version(alone, own, numbers={n: n for n in range(len(own.moves) + 1)})
    if alone.violations:
        return as_given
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
            return replace(as_given, contradictions=refused)
        refused.append(Contradiction(offered[too_many - 1], merged_with(too_many)))
        if len(refused) == MOST_CONTRADICTIONS:
            heard = too_many
    merged = merged_with(heard)
    numbers = {row[believed] or 0: at for at, row in enumerate(merged.origins, 1)} | {0: 0}
    return Version(check(merged.record, deadline.remaining()), merged.record, refused, numbers)


def common_result(versions: Sequence[Verdict]) -> Verdict | None:
    """The result that stands whoever is right: that of every version, if they all end alike."""
    are_settled = all(
        each.status in PLAYED_LEGALLY and each.outcome in ("win", "draw", "all-lose")
        for each in versions
    )
    return versions[0] if are_settled and len({*map(result_of, versions)}) == 1 else None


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
    return verdict.outcome, frozenset(verdict.winners)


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


class Difference(Struct, omit_defaults=True):
    """One entry of a ruling's `conflicts`. `moves` is the move's number in each account.

    `about` is what differs as a record spells it, and `subject` the same in words.
    """

    move: int
    about: str
    subject: str
    text: str
    moves: MoveNumbers | None = None
    # What each account has there, if the difference lies in one entry. None if it has nothing.
    says: tuple[str | None, str | None] | None = None
    decides: bool = False
    # The hidden pieces that would show who is right.
    turn_over: list[str] = []

    def in_each(self, names: AccountNames) -> Iterator[tuple[str, str]]:
        """Each account, with its own number for the move if that is another, and what it has."""
        for name, number, said in zip(names, self.moves or (), self.says or (), strict=False):
            own = f" (its move {number})" if number and number != self.move else ""
            yield f"{name}{own}", f"{(said or 'nothing').rstrip('.')}."


def described(conflict: Conflict, names: AccountNames) -> Difference:
    subject = conflict.subject or conflict.about
    found = Difference(conflict.move, conflict.about, subject, "", conflict.moves)
    found.says = conflict.versions
    says = (f"In {account}: {said}" for account, said in found.in_each(names))
    found.text = " ".join([f"The accounts differ on {subject}.", *says])
    return found


def contradicted(
    found: Contradiction, game: AnyGame, names: AccountNames, deadline: Deadline
) -> Difference:
    """A difference that no one entry shows: what one account adds cannot be, given the other."""
    source, record = found.source, found.merged.record
    numbers = [origin[source.account] for origin in found.merged.origins]
    move = numbers.index(source.move) + 1 if source.move else 0
    added = f"Move {source.move}" if move else "The start"
    faults = check(record, deadline.remaining()).violations
    why = [text for f in faults for text in (f.message, *(c.text for c in f.conflict or ()))]
    misfit = f"{added} of {names[source.account]} does not fit {names[1 - source.account]}."
    spot = game.spot(record, move, source.path)
    about, text = spot or WHAT_IS_POSSIBLE, " ".join([misfit, *why])
    return Difference(move, about, about, text, turn_over=[spot] if spot else [])
