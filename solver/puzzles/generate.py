"""Puzzles: finding positions, proving the answer unique and grading it are separate steps."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from random import Random
from typing import Literal, NamedTuple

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
                yield replace(_graded(record, kind, grade), id=f"{kind.kind}-{seed}-{number}")
                break


class Unused(NamedTuple):
    """A moment of a real game that might have been a puzzle, and why it is none."""

    record: AnyRecord
    why: Literal["several-answers", "out-of-time"]


def mine_game(
    kinds: Iterable[type[AnyPuzzleKind]], game: AnyRecord, side: str | None, seconds: float
) -> Iterator[AnyRecord | Unused]:
    """The puzzles in a legal game, for one side or all. One that stays on the board comes once."""
    seen = set()
    for kind in kinds:
        for record in kind.candidates_in(game, side):
            try:
                posed = kind(record, Deadline(seconds))
                solutions = posed.solutions() if posed.is_worthwhile() else []
                if len(solutions) > 1:
                    yield Unused(record, "several-answers")
                elif solutions and (answer := (record.viewer, solutions[0])) not in seen:
                    seen.add(answer)
                    about = {"players": game.players, "date": game.date, "event": game.event}
                    yield replace(_graded(record, kind, posed.grade(solutions[0])), **about)
            except OutOfTime:
                yield Unused(record, "out-of-time")


def _graded(record: AnyRecord, kind: type[AnyPuzzleKind], grade: int) -> AnyRecord:
    return replace(record, puzzle=replace(record.puzzle or Puzzle(kind.kind), grade=grade))


def _grade_if_unique(kind: type[AnyPuzzleKind], record: AnyRecord) -> int | None:
    try:
        posed = kind(record, Deadline(SECONDS_FOR_A_CANDIDATE))
        if posed.is_worthwhile() and len(solutions := posed.solutions()) == 1:
            return posed.grade(solutions[0])
    except OutOfTime:
        pass  # Nothing was proved, so the candidate is dropped.
    return None
