"""Which entries of an impossible record may be slips? A hint: the verdict stays as it is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from referee import registry
from referee.errors import Illegal, Unreadable
from referee.record import AnyRecord
from solver.checking import is_possible
from solver.deadline import Deadline, OutOfTime
from solver.registry import solver_of
from solver.rulings.slips import (
    Correction,
    NextMoves,
    Slip,
    corrected,
    double_omissions,
    likely_slips,
    omissions,
)

# Where no one slip explains a record, so many of those that get furthest are followed up.
_LEADS = 3
# A search of the unknowns takes as long as a replay of about so many moves.
_MOVES_A_SEARCH = 2000


class Suspect(Struct, frozen=True):
    """Corrections with which the referee accepts the whole record. `move` is the first of them.

    `text` is as in "If move 3 drew money, not an antimissile, all the rest fits."
    """

    move: int
    text: str
    corrections: list[Correction]

    def applied_to(self, record: AnyRecord) -> AnyRecord:
        return corrected(record, self.corrections)


def suspects(record: AnyRecord, deadline: Deadline) -> list[Suspect]:
    """The explanations with the fewest slips that were found, the latest move first.

    A legal record has none. If time runs out, these are the ones that were confirmed by then.
    """
    found: list[Sequence[Slip]] = []
    with suppress(OutOfTime):
        for slips in _SlipSearch(record, deadline).explanations():
            found.append(slips)
    fewest = min(map(len, found), default=0)
    named = [_suspect(slips) for slips in found if len(slips) == fewest]
    return sorted({each.text: each for each in named}.values(), key=lambda each: -each.move)


def _suspect(slips: Sequence[Slip]) -> Suspect:
    every = [each for slip in slips for each in slip.corrections]
    # A later correction of a move includes the earlier ones.
    parts = [each for each in every if each.inserted]
    parts += {each.move: each for each in every if not each.inserted}.values()
    parts.sort(key=lambda each: each.move)
    in_order = sorted(slips, key=lambda slip: slip.corrections[0].move)
    text = f"If {', and '.join(map(str, in_order))}, all the rest fits."
    return Suspect(parts[0].move, text, parts)


def _struck(slips: Sequence[Slip]) -> set[int]:
    return {each.move for slip in slips for each in slip.corrections if each.corrected is None}


def _inserted(slips: Sequence[Slip]) -> list[int]:
    return [each.move for slip in slips for each in slip.corrections if each.inserted]


class _SlipSearch:
    """A search for the slips that would make one impossible record legal."""

    def __init__(self, record: AnyRecord, deadline: Deadline) -> None:
        self._record, self._deadline = record, deadline
        self._game, self._solver = registry.load(record.game), solver_of(record.game)
        self._effort = 0

    def explanations(self) -> Iterator[Sequence[Slip]]:
        fault = self._fault(self._record)
        if fault is None:
            return
        leads: list[tuple[int, Sequence[Slip], int]] = []
        fewest = None
        for slips, reached in self._trials((), fault):
            if reached is None:
                fewest = min(len(slips), fewest or len(slips))
                yield slips
            elif (progress := reached + len(_struck(slips)) - len(_inserted(slips)) - fault) > 0:
                leads.append((progress, slips, reached))
        if fewest is None or fewest > 2:
            for _, lead, reached in sorted(leads, key=lambda lead: -lead[0])[:_LEADS]:
                yield from (slips for slips, stop in self._trials(lead, reached) if stop is None)
        if fewest != 1:
            pairs = partial(double_omissions, self._record)
            rounds = self._gaps(fault, self._solver.slip_effort, pairs)
            yield from (slips for slips, stop in rounds if stop is None)

    def _trials(
        self, granted: Sequence[Slip], fault: int
    ) -> Iterator[tuple[Sequence[Slip], int | None]]:
        """Slips on top of those granted, each with the move at which the record then fails."""
        base = self._with(granted)
        # Slips are named as the record is written, whatever has been struck out or put in.
        kept, added = {*range(len(self._record.moves) + 1)} - _struck(granted), _inserted(granted)
        numbers = sorted([*kept, *added])
        guessed = {numbers.index(number) for number in added}

        def is_written(*slips: Slip) -> bool:
            """A move that was only guessed cannot hold a slip."""
            return all(c.inserted or c.move not in guessed for s in slips for c in s.corrections)

        def as_written(slip: Slip) -> Slip:
            corrections = (replace(c, move=numbers[c.move]) for c in slip.corrections)
            return Slip(slip.saying, tuple(corrections))

        # These take a bounded effort, so they come before the search, which may meet the deadline.
        self._effort = effort = self._solver.slip_effort // (_LEADS if granted else 1)
        for slip in filter(is_written, likely_slips(base, fault, self._solver.slip_words)):
            if self._effort <= 0:
                break
            yield self._tried([*granted, as_written(slip)])
        yield from self._gaps(
            fault,
            effort,
            lambda at, moves: ([*granted, as_written(s)] for s in omissions(base, at, moves)),
        )
        failures = 0
        for slips in self._solver.slips(base, self._deadline) if self._solver.slips else ():
            if not is_written(*slips):
                continue
            yield (trial := self._tried([*granted, *map(as_written, slips)]))
            # Something else is wrong as well, and more of these will not mend it.
            if (failures := failures + (trial[1] is not None)) == _LEADS:
                break

    def _gaps(
        self,
        fault: int,
        effort: int,
        fillings: Callable[[int, NextMoves], Iterable[Sequence[Slip]]],
    ) -> Iterator[tuple[Sequence[Slip], int | None]]:
        """Trials of what may be missing before each move, from the fault backwards."""
        self._effort = effort
        for before in range(fault, 0, -1):
            self._effort -= before
            if self._effort <= 0 or not self._solver.next_moves:
                return
            for slips in fillings(before, self._solver.next_moves):
                yield (trial := self._tried(slips))
                # One filling that fits is enough to show the gap.
                if trial[1] is None or self._effort <= 0:
                    break

    def _tried(self, slips: Sequence[Slip]) -> tuple[Sequence[Slip], int | None]:
        try:
            return slips, self._fault(self._with(slips))
        except Unreadable:
            return slips, 0

    def _with(self, slips: Sequence[Slip]) -> AnyRecord:
        return corrected(self._record, [each for slip in slips for each in slip.corrections])

    def _fault(self, record: AnyRecord) -> int | None:
        """A move by which the record has become impossible; None if it is legal."""
        self._deadline.remaining()
        state = None
        try:
            state = self._game.start(record)
            self._game.play(state, record.moves)
            self._game.endings(state)
        except Illegal:
            return state.move if state else 0
        finally:
            self._effort -= state.move if state else 1
        if not state.needs_search:
            return None
        self._effort -= _MOVES_A_SEARCH
        return None if is_possible(record, self._deadline) else len(record.moves)
