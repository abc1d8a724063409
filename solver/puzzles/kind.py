"""What a kind of puzzle must be able to do."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator
from random import Random
from typing import ClassVar, Generic

from msgspec import Struct

from referee import registry
from referee.game import RecordT
from referee.record import AnyRecord
from referee.words import sentence
from solver.deadline import Deadline
from solver.strikes import Defeat


class Refutation(Struct, frozen=True):
    """Why an attempt fails, with the board on which it loses or the defence that beats it."""

    text: str
    defeat: Defeat | None = None


class PuzzleKind(ABC, Generic[RecordT]):
    """One position, posed as one kind of puzzle. Attempts and solutions are typed text."""

    kind: ClassVar[str]
    # For a puzzle that has no title of its own.
    usual_title: ClassVar[str]
    how_to_type: ClassVar[str]
    # The search for solutions stops at so many, if there could be too many to list.
    most_solutions: ClassVar[int] = 0
    # Whether `candidates_in` finds any.
    is_found_in_games: ClassVar[bool] = False
    # The least effort of grade 2, and of grade 3.
    thresholds: ClassVar[tuple[int, int]]

    def __init__(self, record: RecordT, deadline: Deadline) -> None:
        self.record = record
        self.deadline = deadline

    @classmethod
    @abstractmethod
    def candidates(cls, rng: Random) -> Iterator[RecordT]:
        """Promising moments of one game of self-play, each with its `viewer` and `puzzle`."""

    @classmethod
    def candidates_in(cls, game: RecordT, side: str | None) -> Iterator[RecordT]:
        """The same for a legal game that people played, each with a note of where it is."""
        yield from ()

    @abstractmethod
    def question(self) -> str:
        """What is asked, giving nothing away."""

    def history(self) -> list[str]:
        """What the player must be told beside the board."""
        return []

    def task(self) -> list[str]:
        """All that one who types an answer needs."""
        return [*self.history(), f"{self.question()} {self.how_to_type}"]

    @abstractmethod
    def solutions(self) -> list[str]:
        """Every answer that works, up to `most_solutions`. All others have been refuted."""

    @abstractmethod
    def refute(self, attempt: str) -> Refutation | None:
        """None if it works. Raises `Unreadable` if it is not an answer at all."""

    def in_words(self, solution: str) -> str:
        """A solution as a sentence, for one who does not type it."""
        return sentence(solution)

    @abstractmethod
    def hints(self, solution: str) -> list[str]:
        """What leads to a solution and is not on the board, to be given one at a time."""

    def explanation(self, solution: str) -> list[str]:
        """Why it works, a sentence or two for each step. Any attempt that works may be given."""
        return self.hints(solution)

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


AnyPuzzleKind = PuzzleKind[AnyRecord]
