"""A ruling on two players' accounts of one game. It never guesses who is honest.

Two copies of one text log, of which one is whole and the other damaged, are only one account.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise

from msgspec.structs import asdict, replace

from referee.accounts.log_and_board import BoardComparison, compare_board
from referee.accounts.merge import Accounts, Conflict, Merged, merge
from referee.errors import Illegal, Unreadable
from referee.judge import judge, refusal, violation
from referee.reading.source import LogSource, ParsedRecord, Source
from referee.reading.spelling import fold, quoted
from referee.record import AnyRecord
from referee.rule import ACCOUNTS
from referee.verdict import Verdict, Violation
from referee.words import counted, side_name
from solver.checking import check
from solver.deadline import Deadline
from solver.rulings import differences
from solver.rulings.adjudication import Ruling, reasoned, with_suspects
from solver.rulings.differences import ORDINALS, Difference, Version, version

GIVEN_TWICE = "The same file was given twice, or a copy of it, so this is only one account."

# Of a copy's pairs of neighbouring lines, the share that the original has too. Two different games
# have less than a fifth in common.
_ALIKE = 0.75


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


def whole_copy(first: Source, second: Source) -> ParsedRecord | None:
    """The copy to rule on, with a note that says why. None if they are two accounts."""
    if not (
        isinstance(first, LogSource) and isinstance(second, LogSource) and first.game == second.game
    ):
        return None
    copies = _Copy(first), _Copy(second)
    for at, (copy, other) in enumerate([copies, copies[::-1]]):
        if copy.parsed and not copy.fault and (damage := other.damage_beside(copy)):
            note = (
                f"The {ORDINALS[1 - at]} log is a damaged copy of the {ORDINALS[at]}, so the "
                f"ruling is on the {ORDINALS[at]} alone, which is whole. {damage}"
            )
            return replace(copy.parsed, notes=[note, *copy.parsed.notes])
    return None


class _Copy:
    """A log, with its verdict. It has a `fault` if something is wrong that is no player's foul."""

    def __init__(self, log: LogSource) -> None:
        numbered = enumerate(log.data.decode().split("\n"), log.line or 1)
        self._lines = [(number, fold(line)) for number, line in numbered if line]
        self._texts = [text for _, text in self._lines]
        self.parsed: ParsedRecord | None = None
        self.fault: str | None = None
        self._verdict: Verdict | None = None
        try:
            self.parsed = parsed = log.read()
        except Unreadable as error:
            self.fault = f"cannot be read at line {error.line}: {error.cause.rstrip('.')}."
            return
        self._verdict = parsed.place(parsed.verdict or judge(parsed.record))
        for first in self._verdict.violations[:1]:
            if first.by is None:
                self.fault = f"is wrong at line {first.line}: {first.message}"

    def damage_beside(self, whole: "_Copy") -> str | None:
        """What is wrong with this log, if it is a copy of that one and adds nothing to it."""
        if self.fault:
            pairs, known = [*pairwise(self._texts)], {*pairwise(whole._texts)}
            # It may differ where it is damaged, but not go on where the other stops.
            goes_on = len(self._texts) > len(whole._texts) and known.isdisjoint(pairs[-3:])
            is_copy = sum(pair in known for pair in pairs) > _ALIKE * len(pairs) and not goes_on
            return f"The damaged one {self.fault}" if is_copy else None
        return self._lost_lines(whole)

    def _lost_lines(self, whole: "_Copy") -> str | None:
        """Lines of the other's that this one lacks, if that is all, and they blame nobody."""
        mine, theirs = self._verdict, whole._verdict
        if not (mine and theirs) or theirs.violations or mine.winner not in (None, theirs.winner):
            return None
        at, lost = 0, []
        for number, text in whole._lines:
            if self._texts[at : at + 1] == [text]:
                at += 1
            elif at < len(self._texts):
                lost.append(number)
        # A log that merely stops earlier is an account of its own.
        if at < len(self._texts) or not lost:
            return None
        return f"The damaged one lacks {counted(len(lost), 'line')} of it, from line {lost[0]} on."
