"""Puzzles: finding positions, proving the answer unique and grading it are separate steps."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import count
from random import Random
from typing import ClassVar, Generic

from msgspec import Struct
from msgspec.structs import replace

from referee import registry
from referee.errors import Unreadable
from referee.game import RecordT
from referee.reading.spelling import Vocabulary
from referee.record import AnyRecord, Puzzle
from solver.asking import cut, require_legal
from solver.deadline import Deadline, OutOfTime
from solver.strikes import Defeat

SECONDS_FOR_A_CANDIDATE = 10.0


class Refutation(Struct, frozen=True):
    """Why an attempt fails, with the board on which it loses or the defence that beats it."""

    text: str
    defeat: Defeat | None = None


class Riddle(ABC, Generic[RecordT]):
    """One position, posed as one kind of puzzle. Attempts and solutions are typed text."""

    kind: ClassVar[str]
    # The least effort of grade 2, and of grade 3.
    thresholds: ClassVar[tuple[int, int]]

    def __init__(self, record: RecordT, deadline: Deadline) -> None:
        self.record = record
        self.deadline = deadline

    @classmethod
    @abstractmethod
    def candidates(cls, rng: Random) -> Iterator[RecordT]:
        """Promising moments of one game of self-play, each with its `viewer` and `puzzle`."""

    @abstractmethod
    def task(self) -> list[str]:
        """What is asked and how to answer, giving nothing away."""

    @abstractmethod
    def solutions(self) -> list[str]:
        """Every answer that works. All others have been refuted."""

    @abstractmethod
    def refute(self, attempt: str) -> Refutation | None:
        """None if it works. Raises `Unreadable` if it is not an answer at all."""

    @abstractmethod
    def hints(self, solution: str) -> list[str]:
        """The facts that a solution rests on, to be given one at a time."""

    @abstractmethod
    def effort(self, solution: str) -> int:
        """How much reasoning the proof of a solution takes."""

    def is_worthwhile(self) -> bool:
        """Whether a mined position has what its kind promises, beyond a unique answer."""
        return True

    def grade(self, solution: str) -> int:
        return 1 + bisect_right(self.thresholds, self.effort(solution))

    def shown(self) -> RecordT:
        """The record as the player may see it."""
        game, viewer = registry.load(self.record.game), self.record.viewer
        return game.seen_by(self.record, viewer) if viewer else self.record


AnyRiddle = Riddle[AnyRecord]


def kinds_of(game: str) -> Mapping[str, type[AnyRiddle]]:
    module = registry.part("solver", game, "puzzles")
    if module is None:
        title = registry.load(game).title
        raise Unreadable(f"there are puzzles for the two Deterrence games, not for {title}")
    return {riddle.kind: riddle for riddle in module.KINDS}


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
