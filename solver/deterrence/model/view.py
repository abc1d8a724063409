"""What one side knows. Every question is answered from this alone, so none can peek."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property
from random import Random
from types import MappingProxyType

from referee.deterrence.arsenal import Arsenal
from referee.deterrence.components import ANY_PIECE, RING, City, Marks, Piece
from referee.deterrence.game import GAME
from referee.deterrence.record import DeterrenceRecord
from referee.deterrence.state import Table
from referee.deterrence.view import as_position
from referee.errors import Unreadable
from referee.record import OPPONENT, Superpower, superpower
from referee.state import Trace
from referee.verdict import CitedFact
from referee.words import places, side_name
from solver.deadline import Deadline
from solver.deterrence.model import proving
from solver.deterrence.model.board import Board
from solver.deterrence.model.census import Census, Dealer
from solver.deterrence.model.chance import MODEL, weighting_of
from solver.deterrence.model.conditions import Condition, Terms, World, all_of, both, given, negate
from solver.deterrence.model.evidence import Evidence
from solver.deterrence.model.facts import Fact
from solver.deterrence.model.proving import needed_facts
from solver.inquiry import Inquiry, confirm


class View:
    """One side's facts, and its worlds: the ways to fill the opponent's spaces that fit them."""

    def __init__(
        self,
        record: DeterrenceRecord,
        side: Superpower,
        deadline: Deadline,
        believed: Mapping[int, Marks] = MappingProxyType({}),
    ) -> None:
        self.side = side
        self.opponent = OPPONENT[side]
        self.deadline = deadline
        self.evidence = Evidence(GAME.seen_by(record, side), believed=believed)
        if self.evidence.refusal:
            raise self.evidence.refusal
        self.table = self.evidence.table
        self.marks: Sequence[Marks] = self.evidence.pieces.marks
        self.board = self.evidence.board()
        self._added: tuple[tuple[City, Piece], ...] = ()
        own = [piece for city in RING.of[side] for piece in self.board.cities[city]]
        if unseen := [piece for piece in own if len(self.marks[piece]) > 1]:
            raise Unreadable(
                f"this is not the view of the {side_name(side)}: "
                f"it does not say what is on {self.evidence.pieces.name(unseen[:1])}"
            )

    @classmethod
    def of(cls, inquiry: Inquiry[DeterrenceRecord]) -> "View":
        return cls(inquiry.record, superpower(inquiry.asker), inquiry.deadline)

    def learn(self, facts: Iterable[Fact]) -> None:
        """Add what a question takes as given, before anything is asked."""
        self.evidence.facts += facts

    @property
    def notes(self) -> list[str]:
        """What the reader of any answer should know."""
        over = "The game is over; this is about the board as it was left."
        notes = [*self.table.notes, over] if self.table.result else self.table.notes.copy()
        if self.table.has_history and (moves := self.evidence.forgotten):
            notes.append(f"What was drawn at {places(moves)} is forgotten, so no odds are given.")
        return notes

    @property
    def has_odds(self) -> bool:
        """A chance takes every draw since the set-up."""
        return self.table.has_history and not self.evidence.forgotten

    def notes_with(self, *remarks: str, odds: bool) -> list[str]:
        """The notes of an answer. One that gives odds ends with what they assume."""
        return [*self.notes, *remarks, MODEL] if odds else [*self.notes, *remarks]

    @cached_property
    def facts(self) -> list[Fact]:
        latest = {fact.topic or at: fact for at, fact in enumerate(self.evidence.facts)}
        return list(latest.values())

    @cached_property
    def knowledge(self) -> Condition:
        return all_of(given(self.marks, fact.condition) for fact in self.facts)

    @cached_property
    def worlds(self) -> int:
        return self.count(True)

    def adding(self, city: City, pieces: list[Piece]) -> "View":
        """The view with pieces added to a city. The worlds stay as they were."""
        _ = self._census  # made now, so that both views share what it has counted
        then = copy(self)
        then.board, then.table = self.board.adding(city, pieces), self.table.copy()
        then.marks = then.board.marks
        then._added = (*self._added, *((city, piece) for piece in pieces))
        for piece in pieces:
            then.table.put(city, piece)
        return then

    def giving_up(self, city: City, weapon: Piece) -> "View":
        """The view with a weapon less in a city, for `find` and `arsenals`."""
        then = copy(self)
        then.board = self.board.giving_up(city, weapon)
        return then

    def count(self, condition: Condition) -> int:
        return self._census.count(condition)

    def chance(self, *cases: Condition) -> str | None:
        """The chance that one of some exclusive cases holds, as a fraction, if it `has_odds`."""
        if not self.has_odds:
            return None
        weight = self._weighted_census.count
        return str(Fraction(sum(map(weight, cases)), weight(True)))

    def random_world(self, rng: Random) -> World:
        """A world, as likely as the draws make it. Without a history, all are equally likely."""
        dealt = self._dealer(rng)
        return [dealt.get(piece) or min(marks) for piece, marks in enumerate(self.marks)]

    def find(self, condition: Condition, most: Terms = ()) -> World | None:
        return proving.find(self.marks, both(self.knowledge, condition), self.deadline, most)

    def is_certain(self, condition: Condition) -> bool:
        """Proved by CP-SAT, and confirmed by the count."""
        certain = self.find(negate(condition)) is None
        confirm(certain == (self.count(condition) == self.worlds), "a proof by the count")
        return certain

    def unmarked_board(self) -> Board:
        """The board with nothing known of the opponent, for what `reason` is to prove."""
        theirs = {
            piece
            for piece, place in enumerate(self.evidence.pieces.places)
            if RING.owner[place.city] == self.opponent
        }
        return self.board.knowing(
            [ANY_PIECE if piece in theirs else marks for piece, marks in enumerate(self.marks)]
        )

    def facts_for(self, certainty: Condition) -> list[Fact]:
        """A minimal set of facts from which it follows."""
        marks = self.unmarked_board().marks
        needed = needed_facts(marks, negate(certainty), self.facts, self.deadline)
        return self.evidence.pieces.in_reading_order(needed)

    def reason(self, certainty: Condition) -> list[CitedFact]:
        return [fact.cited() for fact in self.facts_for(certainty)]

    def table_in(self, world: World, trace: Trace) -> Table:
        """The table as it is in one world, with nobody in particular to move.

        The referee holds the world to the box. Pieces that were added are only supposed, and so
        may go beyond it.
        """
        position = as_position(self.evidence.table)
        for city in RING.cities:
            for line, piece in self.evidence.lines(city).items():
                position.cities[city][line - 1] = world[piece]
        table = GAME.start(DeterrenceRecord(options=self.table.options, position=position), trace)
        for city, added in self._added:
            table.put(city, added)
        return table

    def arsenals(self, world: World) -> dict[City, Arsenal]:
        held = {city: [world[at] for at in pieces] for city, pieces in self.board.cities.items()}
        if self.board.given_up:
            city, weapon = self.board.given_up
            held[city].remove(weapon)
        return {city: Arsenal.of(pieces) for city, pieces in held.items()}

    @cached_property
    def _census(self) -> Census:
        return Census(self.marks, self._their_cities(), self.knowledge, self.deadline)

    @cached_property
    def _weighted_census(self) -> Census:
        weighting = weighting_of(self.evidence)
        return Census(self.marks, self._their_cities(), self.knowledge, self.deadline, weighting)

    @cached_property
    def _dealer(self) -> Dealer:
        return (self._weighted_census if self.table.has_history else self._census).dealer()

    def _their_cities(self) -> list[tuple[int, ...]]:
        return [self.board.cities[city] for city in RING.of[self.opponent]]
