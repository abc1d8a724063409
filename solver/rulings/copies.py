"""Two copies of one text log, of which one is whole and the other damaged."""

from itertools import pairwise

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.judge import judge
from referee.reading.source import LogSource, ParsedRecord, Source
from referee.reading.spelling import fold
from referee.verdict import Verdict
from referee.words import counted
from solver.rulings.differences import ORDINALS

# Of a copy's pairs of neighbouring lines, the share that the original has too. Two different games
# have less than a fifth in common.
_ALIKE = 0.75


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
        for violation in self._verdict.violations[:1]:
            if violation.by is None:
                self.fault = f"is wrong at line {violation.line}: {violation.message}"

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
