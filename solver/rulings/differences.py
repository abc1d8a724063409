"""The differences between two accounts, and what comes of believing either on each of them."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from referee.accounts.merge import AccountEntry, Accounts, Conflict, Merged, MoveNumbers
from referee.game import AnyGame
from referee.verdict import Result, Verdict
from referee.words import counted, describe_result, listed, places, sentence, side_name
from solver.checking import check, is_possible
from solver.deadline import Deadline

# Beyond so many differences the mixes are not all tried, and no ruling says that they were.
MOST_MIXED = 6
MOST_WEIGHED = 24
MOST_CONTRADICTIONS = 12

ORDINALS = ("first", "second")
NOT_TOGETHER = "Each account is possible alone, but not together."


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


class Difference(Struct, omit_defaults=True):
    """One entry of a ruling's `conflicts`. `moves` is the move's number in each account."""

    move: int
    about: str
    text: str
    moves: MoveNumbers | None = None
    decides: bool = False
    # The hidden pieces that would show who is right.
    turn_over: list[str] = []


def described(conflict: Conflict) -> Difference:
    says = [
        f"The {ordinal} says{f' (its move {number})' if number else ''}: {version.rstrip('.')}."
        if version
        else f"The {ordinal} has nothing here."
        for ordinal, number, version in zip(
            ORDINALS, conflict.moves, conflict.versions, strict=True
        )
    ]
    text = " ".join([f"The accounts differ on {conflict.about}.", *says])
    return Difference(conflict.move, conflict.about, text, conflict.moves)


def contradicted(found: Contradiction, game: AnyGame, deadline: Deadline) -> Difference:
    """A difference that no one entry shows: what one account adds cannot be, given the other."""
    source, record = found.source, found.merged.record
    numbers = [origin[source.account] for origin in found.merged.origins]
    move = numbers.index(source.move) + 1 if source.move else 0
    added = f"move {source.move}" if move else "start"
    faults = check(record, deadline.remaining()).violations
    why = [text for f in faults for text in (f.message, *(c.text for c in f.conflict or ()))]
    misfit = f"The {ORDINALS[source.account]} account's {added} does not fit the other account."
    spot = game.spot(record, move, source.path)
    text = " ".join([misfit, *why])
    return Difference(move, spot or "what is possible", text, turn_over=[spot] if spot else [])


def upshot(
    found: Sequence[Difference],
    versions: Sequence[Verdict],
    mixable: Accounts | None,
    deadline: Deadline,
) -> str:
    """What matters about the differences, claiming no more than was tried. Marks one that decides.

    `mixable` are the accounts, if `found` are their conflicts and nothing else.
    """
    where = _where(found)
    possible = [at for at, verdict in enumerate(versions) if not verdict.violations]
    if len(possible) < len(versions):
        said = f"The accounts conflict {where}. Neither is legal by itself."
        for only in possible:
            said = f"The accounts conflict {where}. Only the {ORDINALS[only]} is legal by itself: "
            said += f"by it, {_gist(versions[only])}."
        return said + _of_legal_mixes(mixable if 1 < len(found) <= MOST_MIXED else None, deadline)
    if any(verdict.status == "undecided" for verdict in versions):
        return f"The accounts conflict {where}."
    if result_of(versions[0]) == result_of(versions[1]):
        return _alike(found, versions[0], mixable, deadline)
    index = 0 if len(found) == 1 else deciding(mixable, versions, deadline) if mixable else None
    if index is None:
        return f"The accounts conflict {where}, and lead to different results."
    decisive = found[index]
    decisive.decides = True
    if mixable:
        decisive.turn_over = _spots(mixable, mixable.merged().conflicts[index])
    which = "that" if len(found) == 1 else f"the difference {_where([decisive])}"
    if not decisive.move or not all(decisive.moves or [None]):
        which = f"the difference on {decisive.about}"
    look = f" Turn over {listed(decisive.turn_over)}." if decisive.turn_over else ""
    return f"The accounts conflict {where}, and {which} decides the result.{look}"


def _alike(
    found: Sequence[Difference], verdict: Verdict, mixable: Accounts | None, deadline: Deadline
) -> str:
    conflict = f"The accounts conflict {_where(found)}"
    if not verdict.winners:
        return f"{conflict}. By each of them {_gist(verdict)}."
    wins = sentence(_gist(verdict))[:-1]
    if len(found) == 1:
        return f"{wins} either way. {conflict}."
    if mixable and len(found) <= MOST_MIXED:
        mixes = list(every_mix(mixable, deadline))
        if all(result_of(mix) == result_of(verdict) for mix in mixes if mix):
            proviso = "" if all(mixes) else " that the rules allow"
            return f"{wins} either way, in every mix of the two accounts{proviso}. {conflict}."
        return f"{wins} by each account as a whole, but not by every mix of them. {conflict}."
    return f"{wins} by each account as a whole; mixes of them were not tried. {conflict}."


def _of_legal_mixes(mixable: Accounts | None, deadline: Deadline) -> str:
    """An account that is spoilt by one slip may still be right about the rest."""
    gists = {_gist(mix) for mix in every_mix(mixable, deadline) if mix} if mixable else set()
    if len(gists) == 1:
        return f" In every mix of the two that the rules allow, {gists.pop()}."
    return " Legal mixes of the two lead to different results." if gists else ""


def _gist(verdict: Verdict) -> str:
    """The result without its ending and score, on which two accounts may still differ."""
    if verdict.winner in ("ussr", "usa"):
        return f"the {side_name(verdict.winner or '')} wins"
    return describe_result(Result(verdict.outcome, tuple(verdict.winners)))


def _where(found: Sequence[Difference]) -> str:
    moves = sorted({each.move for each in found})
    if len(moves) > MOST_MIXED:
        return f"on {counted(len(found), 'point')}"
    return f"at {places(moves)}"


def _spots(accounts: Accounts, conflict: Conflict) -> list[str]:
    spots = (
        accounts.game.spot(record, number, conflict.path)
        for record, number in zip(accounts.records, conflict.moves, strict=True)
        if number is not None
    )
    return list(dict.fromkeys(filter(None, spots)))
