"""A ruling on two players' accounts of one game. It never guesses who is honest."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from referee.errors import Illegal, Unreadable
from referee.judge import refusal, violation
from referee.merge import Conflict, Merged, merge
from referee.record import AnyRecord
from referee.rule import ACCOUNTS
from referee.verdict import Verdict, Violation
from solver.adjudication import Ruling, rule_on
from solver.checking import check
from solver.deadline import Deadline

_ORDINALS = ("first", "second")


def rule_on_both(
    first: AnyRecord, second: AnyRecord, let_stand: Iterable[int], deadline: Deadline
) -> tuple[Ruling, AnyRecord]:
    """The ruling, and the merged record to which its move numbers refer."""
    if first.game != second.game:
        raise Unreadable(f"the accounts are of different games: {first.game} and {second.game}")
    merged = merge(first, second)
    ruling = rule_on(merged.record, let_stand, deadline)
    alone = [check(record, deadline.remaining()) for record in (first, second)]
    stop = next((v for v in ruling.violations if v.move not in ruling.let_stand), None)

    if stop and not (merged.conflict and merged.conflict.moves == (0, 0)):
        if not _either_shows(stop, merged, alone):
            ruling = _conflicting(merged, _contradiction(stop))
    elif merged.conflict:
        ruling = _conflicting(merged, _difference(merged, merged.conflict))
    else:
        _judge_claims(ruling, merged.record, (first, second), deadline)
    if any(found.rule == ACCOUNTS.id for found in ruling.violations):
        ruling.versions = [
            _version(first, second, alone[0], deadline),
            _version(second, first, alone[1], deadline),
        ]
    ruling.notes += _one_sided_moves(merged)
    ruling.accounts = alone
    return ruling, merged.record


def _version(believed: AnyRecord, other: AnyRecord, alone: Verdict, deadline: Deadline) -> Verdict:
    """The verdict if one account is right, with what the other adds, should that fit it."""
    completed = check(merge(believed, other, first_prevails=True).record, deadline.remaining())
    return completed if completed.status == "legal" else alone


def _either_shows(stop: Violation, merged: Merged, alone: list[Verdict]) -> bool:
    """Whether one account is illegal at that move without the other's help."""
    numbers = merged.origins[stop.move - 1] if stop.move else (0, 0)
    return any(
        verdict.violations and number is not None and verdict.violations[0].move <= number
        for verdict, number in zip(alone, numbers, strict=True)
    )


def _contradiction(stop: Violation) -> Violation:
    message = f"Each account is possible alone, but not together. {stop.message}"
    return replace(stop, by=None, rule=ACCOUNTS.id, section=ACCOUNTS.section, message=message)


def _difference(merged: Merged, conflict: Conflict) -> Violation:
    says = [
        f"The {ordinal} says{f' (its move {number})' if number else ''}: {version.rstrip('.')}."
        for ordinal, number, version in zip(
            _ORDINALS, conflict.moves, conflict.versions, strict=True
        )
    ]
    message = " ".join([f"The accounts differ on {conflict.about}.", *says])
    found = violation(merged.record, 0, Illegal(ACCOUNTS, message))
    found.move = 0 if conflict.moves == (0, 0) else len(merged.origins) + 1
    return found


def _conflicting(merged: Merged, conflict: Violation) -> Ruling:
    verdict = refusal(merged.record, conflict)
    return Ruling(**asdict(verdict), reasoning=[], instead=[], let_stand=[], other_readings=[])


def _judge_claims(
    ruling: Ruling, merged: AnyRecord, accounts: Iterable[AnyRecord], deadline: Deadline
) -> None:
    wrong = []
    for ordinal, account in zip(_ORDINALS, accounts, strict=True):
        if account.result is not None:
            verdict = check(replace(merged, result=account.result), deadline.remaining())
            ruling.claim = ruling.claim or verdict.claim
            if verdict.status == "wrong-result" and verdict.message:
                wrong.append(verdict.message.replace("The record", f"The {ordinal} account", 1))
    if wrong:
        ruling.status, ruling.message = "wrong-result", " ".join(wrong)


def _one_sided_moves(merged: Merged) -> list[str]:
    notes = []
    for absent, ordinal in enumerate(reversed(_ORDINALS)):
        moves = zip(merged.record.moves, merged.origins, strict=True)
        only = [
            number
            for number, (move, origin) in enumerate(moves, 1)
            if origin[absent] is None and not move.is_aside
        ]
        if only:
            notes.append(f"From move {only[0]} on, only the {ordinal} account tells what happened.")
    return notes
