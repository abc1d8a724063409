"""Puzzles: finding positions, proving the answer unique and grading it are separate steps."""

from collections.abc import Iterator, Mapping
from itertools import count
from random import Random

from msgspec.structs import replace

from referee import registry
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from referee.record import AnyRecord, Puzzle
from solver.asking import cut, require_legal
from solver.deadline import Deadline, OutOfTime
from solver.puzzles.kind import AnyRiddle
from solver.registry import solver_of

SECONDS_FOR_A_CANDIDATE = 10.0


def kinds_of(game: str) -> Mapping[str, type[AnyRiddle]]:
    kinds = solver_of(game).puzzles
    if not kinds:
        title = registry.load(game).title
        raise Unreadable(f"there are puzzles for the two Deterrence games, not for {title}")
    return {riddle.kind: riddle for riddle in kinds}


def kind_named(game: str, typed: str) -> type[AnyRiddle]:
    kinds = kinds_of(game)
    return kinds[Vocabulary(kinds).read(typed, "kind of puzzle")]


def pose(record: AnyRecord, deadline: Deadline) -> AnyRiddle:
    """A record as its puzzle; without a `puzzle` key, as its game's first kind."""
    kind = record.puzzle.kind if record.puzzle else next(iter(kinds_of(record.game)))
    require_legal(cut(record, None), deadline)
    return kind_named(record.game, kind)(record, deadline)


def mine(kind: type[AnyRiddle], seed: int) -> Iterator[AnyRecord]:
    """Puzzles without end, at most one from each game. A seed always gives the same ones."""
    for number in count():
        candidates = kind.candidates(Random(f"{kind.kind}/{seed}/{number}"))
        for record in candidates:
            if grade := _grade_if_unique(kind, record):
                puzzle = replace(record.puzzle or Puzzle(kind.kind), grade=grade)
                yield replace(record, id=f"{kind.kind}-{seed}-{number}", puzzle=puzzle)
                break


def _grade_if_unique(kind: type[AnyRiddle], record: AnyRecord) -> int | None:
    try:
        riddle = kind(record, Deadline(SECONDS_FOR_A_CANDIDATE))
        if riddle.is_worthwhile() and len(solutions := riddle.solutions()) == 1:
            return riddle.grade(solutions[0])
    except OutOfTime:
        pass  # Nothing was proved, so the candidate is dropped.
    return None
