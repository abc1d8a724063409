"""Puzzles: finding positions, proving the answer unique and grading it are separate steps."""

from collections.abc import Iterator, Mapping
from itertools import count
from random import Random

from msgspec.structs import replace

from referee import registry
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from referee.record import AnyRecord, Puzzle
from referee.words import listed
from solver.asking import cut, require_legal
from solver.deadline import Deadline, OutOfTime
from solver.puzzles.kind import AnyPuzzleKind
from solver.registry import solver_of

SECONDS_FOR_A_CANDIDATE = 10.0


def kinds_of(game: str) -> Mapping[str, type[AnyPuzzleKind]]:
    kinds = solver_of(game).puzzles
    if not kinds:
        games = listed(registry.load(it).title for it in registry.GAMES if solver_of(it).puzzles)
        raise Unreadable(f"there are puzzles for {games}, not for {registry.load(game).title}")
    return {each.kind: each for each in kinds}


def kind_named(game: str, typed: str) -> type[AnyPuzzleKind]:
    kinds = kinds_of(game)
    return kinds[Vocabulary(kinds).read(typed, "kind of puzzle")]


def kind_of(record: AnyRecord) -> type[AnyPuzzleKind]:
    """Without a `puzzle` key, a record is posed as its game's first kind."""
    kind = record.puzzle.kind if record.puzzle else next(iter(kinds_of(record.game)))
    return kind_named(record.game, kind)


def title_of(record: AnyRecord) -> str:
    return (record.puzzle and record.puzzle.title) or kind_of(record).usual_title


def pose(record: AnyRecord, deadline: Deadline) -> AnyPuzzleKind:
    kind = kind_of(record)
    solver_of(record.game).require_facts("puzzle", record)
    require_legal(cut(record, None), deadline)
    return kind(record, deadline)


def mine(kind: type[AnyPuzzleKind], seed: int) -> Iterator[AnyRecord]:
    """Puzzles without end, at most one from each game. A seed always gives the same ones."""
    for number in count():
        candidates = kind.candidates(Random(f"{kind.kind}/{seed}/{number}"))
        for record in candidates:
            if grade := _grade_if_unique(kind, record):
                puzzle = replace(record.puzzle or Puzzle(kind.kind), grade=grade)
                yield replace(record, id=f"{kind.kind}-{seed}-{number}", puzzle=puzzle)
                break


def _grade_if_unique(kind: type[AnyPuzzleKind], record: AnyRecord) -> int | None:
    try:
        posed = kind(record, Deadline(SECONDS_FOR_A_CANDIDATE))
        if posed.is_worthwhile() and len(solutions := posed.solutions()) == 1:
            return posed.grade(solutions[0])
    except OutOfTime:
        pass  # Nothing was proved, so the candidate is dropped.
    return None
