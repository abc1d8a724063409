"""A ruling on two players' accounts of one game. It never guesses who is honest.

Two copies of one text log, of which one is whole and the other damaged, are only one account.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import pairwise

from msgspec.structs import asdict, replace

from referee import registry
from referee.accounts.log_and_board import BoardComparison, compare_board
from referee.accounts.merge import Accounts, Conflict, Merged, merge
from referee.errors import Illegal, Unreadable
from referee.judge import judge, refusal, violation
from referee.reading.source import LogSource, ParsedRecord, Source
from referee.reading.spelling import fold, quoted
from referee.record import AnyRecord
from referee.rule import ACCOUNTS
from referee.verdict import Verdict, Violation
from referee.words import capitalised, counted, side_name
from solver.checking import check
from solver.deadline import Deadline
from solver.rulings import differences
from solver.rulings.adjudication import Ruling, reasoned, with_suspects
from solver.rulings.differences import (
    UNNAMED,
    WHAT_IS_POSSIBLE,
    AccountNames,
    Difference,
    Version,
    version,
)
from solver.rulings.upshot import Upshot

GIVEN_TWICE = "The same file was given twice, or a copy of it, so this is only one account."

# Of a copy's pairs of neighbouring lines, the share that the original has too. Two different games
# have less than a fifth in common.
_ALIKE = 0.75


def rule_on_both(
    first: AnyRecord, second: AnyRecord, let_stand: Iterable[int], deadline: Deadline
) -> tuple[Ruling, AnyRecord]:
    """The ruling, and the merged record, up to any conflict, to which its move numbers refer."""
    return Dispute(first, second, UNNAMED, deadline).ruling(let_stand)


class Dispute:
    """Two accounts of one game, merged as far as they agree, with their conflicts."""

    def __init__(
        self, first: AnyRecord, second: AnyRecord, names: AccountNames, deadline: Deadline
    ) -> None:
        if first.game != second.game:
            one, other = (registry.load(each.game).title for each in (first, second))
            raise Unreadable(f"the accounts are of different games: {one} and {other}")
        self._given, self._names, self._deadline = (first, second), names, deadline
        self._alone = [check(record, deadline.remaining()) for record in (first, second)]
        self._seen = seen = _sighting(first, second)
        self._board = int(seen is not None and seen.board is second)
        self._on_the_board: list[Conflict] = []
        records = [_finished_moves(first, second), _finished_moves(second, first)]
        if seen:
            records[self._board] = seen.board_as_log()
            self._on_the_board = list(seen.conflicts(log_is_first=seen.log is first))
        self._accounts = Accounts(*records)
        self._merged = self._accounts.merged()
        self._conflicts = [*self._on_the_board, *self._merged.conflicts]

    @cached_property
    def versions(self) -> list[Version]:
        """The whole game if the first is right, and if the second is."""
        found = (self._version(believed) for believed in (0, 1))
        return [replace(each, record=self._labelled(each.record)) for each in found]

    def ruling(self, let_stand: Iterable[int]) -> tuple[Ruling, AnyRecord]:
        conflicts, agreed = self._conflicts, self._labelled(self._merged.record)
        if conflicts:
            in_step = conflicts[0].move - (not self._on_the_board)
            agreed = replace(agreed, moves=agreed.moves[: max(in_step, 0)])
        ruling = reasoned(agreed, let_stand, self._deadline)
        stop = next((v for v in ruling.violations if v.move not in ruling.let_stand), None)
        if conflicts and not conflicts[0].move:
            stop = None
        if stop and self._either_shows(stop):
            ruling = with_suspects(ruling, agreed, self._deadline)
            ruling.conflicts = self._described()
        elif stop or conflicts:
            ruling = self._conflicting(agreed, stop)
        else:
            self._judge_claims(ruling, agreed)
            ruling.conflicts = []
        ruling.accounts = self._alone
        ruling.notes += self._notes()
        return ruling, agreed

    def _labelled(self, record: AnyRecord) -> AnyRecord:
        """With the players, occasion and notes of both accounts. A disputed seat is empty."""
        first, second = self._given
        seats, disputed = _seats(second) | _seats(first), _disputed_seats(first, second)
        # Where records make up their sides, the other account may have different ones.
        sides = [*_seats(record)]
        with suppress(Illegal):
            sides = [*self._accounts.game.start(replace(record, players=None)).sides]
        agreed = {side: it for side, it in seats.items() if side in sides and side not in disputed}
        return replace(
            record,
            players=agreed if seats else first.players or second.players,
            date=first.date or second.date,
            event=first.event or second.event,
            notes=[
                f"In {name}: {note}"
                for name, account in zip(self._names, self._given, strict=True)
                for note in (
                    [account.notes] if isinstance(account.notes, str) else account.notes or ()
                )
            ],
        )

    def _notes(self) -> Iterator[str]:
        seen, names, (first, second) = self._seen, self._names, self._given
        if seen and not self._on_the_board:
            moment = f"after move {seen.after}" if seen.after else "at its start"
            board, log = names[self._board], names[1 - self._board]
            yield f"The board in {board} fits the log in {log} {moment}."
        if not self._conflicts and not (seen and not seen.board.moves):
            yield from _one_sided_moves(self._merged, names)
        if first == second:
            yield GIVEN_TWICE
        for side in _disputed_seats(first, second):
            yield (
                f"The accounts differ on who played {side_name(side)}: "
                f"{quoted(_seats(first)[side])} in {names[0]}, "
                f"and {quoted(_seats(second)[side])} in {names[1]}."
            )

    def _described(self) -> list[Difference]:
        return [differences.described(self._as_given(it), self._names) for it in self._conflicts]

    def _conflicting(self, agreed: AnyRecord, stop: Violation | None) -> Ruling:
        accounts, names, deadline = self._accounts, self._names, self._deadline
        found = self._described()
        # What one version refuses, but not the other, only follows from a difference in that list.
        first, second = (each.contradictions for each in self.versions)
        hidden = first[: len(second)] if found else first or second
        found += [differences.contradicted(each, accounts.game, names, deadline) for each in hidden]
        fault = _contradiction(stop) if stop else _violation(agreed, found[0])
        verdict = refusal(agreed, fault)
        ruling = Ruling(
            **asdict(verdict), reasoning=[], instead=[], let_stand=[], other_readings=[]
        )
        found = found or [Difference(fault.move, WHAT_IS_POSSIBLE, WHAT_IS_POSSIBLE, fault.message)]
        ruling.versions = [each.verdict for each in self.versions]
        can_mix = not (hidden or self._on_the_board) and len(found) == len(self._conflicts)
        mixable = accounts if can_mix else None
        ruling.upshot = Upshot(found, ruling.versions, mixable, names, agreed, deadline).text()
        ruling.conflicts = sorted(found, key=lambda each: each.move)
        return ruling

    def _version(self, believed: int) -> Version:
        seen, alone = self._seen, self._alone[believed]
        if not (seen and believed == self._board):
            return version(self._accounts, believed, alone, self._deadline)
        if not (seen.clashes or alone.violations):
            whole = version(self._accounts, believed, alone, self._deadline)
            # The board's own moves come after those that it borrows from the log.
            own = {self._own_number(believed, n) or 0: at for n, at in whole.numbers.items()}
            return replace(whole, numbers=own | {0: seen.after})
        # The log's later moves may name places that this board does not have.
        with suppress(Unreadable):
            rests = [seen.board.moves, seen.log.moves[seen.after :]]
            from_there = Accounts(*map(seen.from_the_board, rests))
            return replace(version(from_there, 0, alone, self._deadline), contradictions=())
        return Version(alone, seen.board, numbers={0: 0})

    def _judge_claims(self, ruling: Ruling, merged: AnyRecord) -> None:
        wrong = []
        for name, account in zip(self._names, self._accounts.records, strict=True):
            if account.result is not None:
                verdict = check(replace(merged, result=account.result), self._deadline.remaining())
                ruling.claim = ruling.claim or verdict.claim
                if verdict.status == "wrong-result" and verdict.message:
                    called = capitalised(name) if name in UNNAMED else name
                    wrong.append(verdict.message.replace("The record", called, 1))
        if wrong:
            ruling.status, ruling.message = "wrong-result", " ".join(wrong)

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


def _finished_moves(account: AnyRecord, other: AnyRecord) -> AnyRecord:
    """Without a last move that breaks off, unless the other account has no more to tell of it."""
    moves, game = account.moves, registry.load(account.game)
    if moves and game.breaks_off(moves[-1]) and len(other.moves) >= len(moves):
        is_told_whole = len(other.moves) > len(moves) or not game.breaks_off(other.moves[-1])
        return replace(account, moves=moves[:-1]) if is_told_whole else account
    return account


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


def _seats(record: AnyRecord) -> dict[str, str]:
    named = record.players.items() if isinstance(record.players, dict) else ()
    return {side: name for side, name in named if name}


def _disputed_seats(first: AnyRecord, second: AnyRecord) -> list[str]:
    """The sides to which the accounts give different players."""
    others = _seats(second)
    return [side for side, it in _seats(first).items() if fold(it) != fold(others.get(side, it))]


def _one_sided_moves(merged: Merged, names: AccountNames) -> Iterator[str]:
    for absent, teller in enumerate(reversed(names)):
        moves = zip(merged.record.moves, merged.origins, strict=True)
        only = [
            number
            for number, (move, origin) in enumerate(moves, 1)
            if origin[absent] is None and not move.is_aside
        ]
        if only:
            yield f"From move {only[0]} on, only {teller} tells what happened."


def whole_copy(
    first: Source, second: Source, *, names: AccountNames = UNNAMED
) -> ParsedRecord | None:
    """The copy to rule on, with a note that says why. None if they are two accounts."""
    if not (
        isinstance(first, LogSource) and isinstance(second, LogSource) and first.game == second.game
    ):
        return None
    copies = _Copy(first), _Copy(second)
    for at, (copy, other) in enumerate([copies, copies[::-1]]):
        if copy.parsed and not copy.fault and (damage := other.damage_beside(copy)):
            note = (
                f"The ruling is on {names[at]} alone, which is whole: {names[1 - at]} is a damaged "
                f"copy of it. {damage}"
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
