"""A ruling on two players' accounts of one game. It never guesses who is honest."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import asdict, replace

from referee.accounts.log_and_board import BoardComparison, compare_board
from referee.accounts.merge import Accounts, Conflict, Merged, merge
from referee.errors import Illegal, Unreadable
from referee.judge import refusal, violation
from referee.reading.spelling import fold, quoted
from referee.record import AnyRecord
from referee.rule import ACCOUNTS
from referee.verdict import Verdict, Violation
from referee.words import side_name
from solver.checking import check
from solver.deadline import Deadline
from solver.rulings import differences
from solver.rulings.adjudication import Ruling, reasoned, with_suspects
from solver.rulings.differences import ORDINALS, Difference, Version, version

GIVEN_TWICE = "The same file was given twice, or a copy of it, so this is only one account."


def rule_on_both(
    first: AnyRecord, second: AnyRecord, let_stand: Iterable[int], deadline: Deadline
) -> tuple[Ruling, AnyRecord]:
    """The ruling, and the merged record, up to any conflict, to which its move numbers refer."""
    if first.game != second.game:
        raise Unreadable(f"the accounts are of different games: {first.game} and {second.game}")
    alone = [check(record, deadline.remaining()) for record in (first, second)]
    dispute = _Dispute(first, second, alone, deadline)
    ruling, agreed = dispute.ruling(let_stand)
    ruling.notes += [GIVEN_TWICE] * (first == second)
    ruling.accounts = alone
    if disputed := _disputed_seats(first, second):
        ruling.notes += disputed.values()
        named = agreed.players.items() if isinstance(agreed.players, dict) else ()
        agreed = replace(agreed, players={s: name for s, name in named if s not in disputed})
    return ruling, agreed


def _disputed_seats(first: AnyRecord, second: AnyRecord) -> dict[str, str]:
    """A note for each side to which the accounts give different players."""
    if not (isinstance(first.players, dict) and isinstance(second.players, dict)):
        return {}
    return {
        side: f"The accounts differ on who played {side_name(side)}. "
        f"The first says: {quoted(one)}. The second says: {quoted(other)}."
        for side, one in first.players.items()
        if one and (other := second.players.get(side)) and fold(one) != fold(other)
    }


class _Dispute:
    """Two accounts of one game, merged as far as they agree, with their conflicts."""

    def __init__(
        self, first: AnyRecord, second: AnyRecord, alone: list[Verdict], deadline: Deadline
    ) -> None:
        self._alone, self._deadline = alone, deadline
        self._seen = seen = _sighting(first, second)
        self._board = int(seen is not None and seen.board is second)
        self._on_the_board: list[Conflict] = []
        records = [first, second]
        if seen:
            records[self._board] = seen.board_as_log()
            self._on_the_board = list(seen.conflicts(log_is_first=seen.log is first))
        self._accounts = Accounts(*records)
        self._merged = self._accounts.merged()
        self._conflicts = [*self._on_the_board, *self._merged.conflicts]

    def ruling(self, let_stand: Iterable[int]) -> tuple[Ruling, AnyRecord]:
        merged, conflicts = self._merged, self._conflicts
        agreed = merged.record
        if conflicts:
            in_step = conflicts[0].move - (not self._on_the_board)
            agreed = replace(agreed, moves=agreed.moves[: max(in_step, 0)])
        ruling = reasoned(agreed, let_stand, self._deadline)
        stop = next((v for v in ruling.violations if v.move not in ruling.let_stand), None)
        if conflicts and not conflicts[0].move:
            stop = None
        if stop and self._either_shows(stop):
            ruling = with_suspects(ruling, agreed, self._deadline)
            ruling.conflicts = [differences.described(self._as_given(c)) for c in conflicts]
        elif stop or conflicts:
            ruling = self._conflicting(agreed, stop)
        else:
            _judge_claims(ruling, agreed, self._accounts.records, self._deadline)
            ruling.conflicts = []
        if self._seen and not self._on_the_board:
            moment = f"after move {self._seen.after}" if self._seen.after else "at its start"
            board, log = ORDINALS[self._board], ORDINALS[1 - self._board]
            ruling.notes.append(f"The {board} account's board fits the {log}'s log {moment}.")
        if not conflicts and not (self._seen and not self._seen.board.moves):
            ruling.notes += _one_sided_moves(merged)
        return ruling, agreed

    def _conflicting(self, agreed: AnyRecord, stop: Violation | None) -> Ruling:
        accounts, deadline = self._accounts, self._deadline
        versions = [self._version(believed) for believed in (0, 1)]
        found = [differences.described(self._as_given(each)) for each in self._conflicts]
        # What one version refuses, but not the other, only follows from a difference in that list.
        refused = [each.contradictions for each in versions]
        hidden = refused[0][: len(refused[1]) if found else None] or refused[1] * (not found)
        found += [differences.contradicted(each, accounts.game, deadline) for each in hidden]
        fault = _contradiction(stop) if stop else _violation(agreed, found[0])
        verdict = refusal(agreed, fault)
        ruling = Ruling(
            **asdict(verdict), reasoning=[], instead=[], let_stand=[], other_readings=[]
        )
        found = found or [Difference(fault.move, "what is possible", fault.message)]
        ruling.versions = [each.verdict for each in versions]
        can_mix = not (hidden or self._on_the_board) and len(found) == len(self._conflicts)
        ruling.upshot = differences.upshot(
            found, ruling.versions, accounts if can_mix else None, deadline
        )
        ruling.conflicts = sorted(found, key=lambda each: each.move)
        return ruling

    def _version(self, believed: int) -> Version:
        seen, alone = self._seen, self._alone[believed]
        if not (seen and seen.clashes and believed == self._board):
            return version(self._accounts, believed, alone, self._deadline)
        # The log's later moves may name places that this board does not have.
        with suppress(Unreadable):
            rests = [seen.board.moves, seen.log.moves[seen.after :]]
            from_there = Accounts(*map(seen.from_the_board, rests))
            alone = version(from_there, 0, alone, self._deadline).verdict
        return Version(alone, [])

    def _as_given(self, conflict: Conflict) -> Conflict:
        """With a board's own moves numbered as in its file."""
        if not self._seen or conflict in self._on_the_board:
            return conflict
        numbers = list(conflict.moves)
        numbers[self._board] = self._own_number(self._board, numbers[self._board])
        return replace(conflict, moves=(numbers[0], numbers[1]))

    def _own_number(self, account: int, number: int | None) -> int | None:
        if not (number and self._seen and account == self._board):
            return number
        borrowed = len(self._accounts.records[account].moves) - len(self._seen.board.moves)
        return max(number - borrowed, 0)

    def _either_shows(self, stop: Violation) -> bool:
        """Whether one account is illegal at that move without the other's help."""
        numbers = self._merged.origins[stop.move - 1] if stop.move else (0, 0)
        own = [self._own_number(account, number) for account, number in enumerate(numbers)]
        return any(
            verdict.violations and number is not None and verdict.violations[0].move <= number
            for verdict, number in zip(self._alone, own, strict=True)
        )


def _sighting(first: AnyRecord, second: AnyRecord) -> BoardComparison | None:
    """Where one account starts from a table that the other reaches in play."""
    at_the_start = sum(not conflict.move for conflict in merge(first, second).conflicts)
    found = []
    for log, board in (first, second), (second, first):
        if at_the_start and board.position is not None:
            with suppress(Illegal, Unreadable):
                seen = compare_board(log, board)
                if log.position is None or (seen.after and len(seen.clashes) < at_the_start):
                    found.append(seen)
    return min(found, key=lambda seen: len(seen.clashes), default=None)


def _contradiction(stop: Violation) -> Violation:
    message = f"{differences.NOT_TOGETHER} {stop.message}"
    return replace(stop, by=None, rule=ACCOUNTS.id, section=ACCOUNTS.section, message=message)


def _violation(agreed: AnyRecord, difference: Difference) -> Violation:
    return replace(violation(agreed, 0, Illegal(ACCOUNTS, difference.text)), move=difference.move)


def _judge_claims(
    ruling: Ruling, merged: AnyRecord, accounts: Sequence[AnyRecord], deadline: Deadline
) -> None:
    wrong = []
    for ordinal, account in zip(ORDINALS, accounts, strict=True):
        if account.result is not None:
            verdict = check(replace(merged, result=account.result), deadline.remaining())
            ruling.claim = ruling.claim or verdict.claim
            if verdict.status == "wrong-result" and verdict.message:
                wrong.append(verdict.message.replace("The record", f"The {ordinal} account", 1))
    if wrong:
        ruling.status, ruling.message = "wrong-result", " ".join(wrong)


def _one_sided_moves(merged: Merged) -> list[str]:
    notes = []
    for absent, ordinal in enumerate(reversed(ORDINALS)):
        moves = zip(merged.record.moves, merged.origins, strict=True)
        only = [
            number
            for number, (move, origin) in enumerate(moves, 1)
            if origin[absent] is None and not move.is_aside
        ]
        if only:
            notes.append(f"From move {only[0]} on, only the {ordinal} account tells what happened.")
    return notes
