"""Pieces, the facts that are known about them, and those that the moves of a war add."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from referee.deterrence import catalogue as rule
from referee.deterrence.components import ANY_PIECE, CITIES, City, Marks, some
from referee.deterrence.record import Attack, DeterrenceMove, Launch, Retaliate
from referee.rule import Rule
from referee.verdict import CitedFact
from referee.words import listed, title
from solver.deterrence.model.board import Board, enemies_of
from solver.deterrence.model.conditions import Condition, any_of, both


class Fact(Struct, frozen=True):
    """Something that must be so if `move` is legal, as a condition and in players' words.

    `also` are earlier moves that go into it. It `may_stand` if a table could play on without it.
    """

    condition: Condition
    text: str
    move: int
    rule: Rule
    also: tuple[int, ...] = ()
    may_stand: bool = False
    # A later fact on the same topic says all that an earlier one does.
    topic: object = None
    # The piece whose marks it gives, if that is all it does.
    piece: int | None = None
    space: tuple[City, int] | None = None

    def cited(self) -> CitedFact:
        return CitedFact(self.text, tuple(sorted({*self.also, self.move})), self.space)


class Location(Struct):
    """Where and when a piece was put down."""

    city: City
    line: int
    move: int
    is_given_up: bool = False


class Pieces:
    """Every piece that has been on the board, by index, and what is known of each so far."""

    def __init__(self) -> None:
        self.places: list[Location] = []
        self.marks: list[Marks] = []
        # The moves that established those marks.
        self.known_from: list[int] = []

    def add(self, place: Location, marks: Marks) -> int:
        self.places.append(place)
        self.marks.append(marks)
        self.known_from.append(place.move)
        return len(self.places) - 1

    def unmarked(self) -> list[Marks]:
        """Marks that say nothing, under which a condition depends on no other fact."""
        return [ANY_PIECE] * len(self.places)

    def in_reading_order(self, facts: Iterable[Fact]) -> list[Fact]:
        """Marks as the board lists them, then the others as they came."""

        def key(fact: Fact) -> tuple[int, ...]:
            return (len(CITIES),) if fact.piece is None else _board_order(self.places[fact.piece])

        return sorted(facts, key=key)

    def name(self, pieces: Iterable[int], conjunction: str = "and") -> str:
        return listed(self.names(pieces), conjunction)

    def names(self, pieces: Iterable[int]) -> list[str]:
        """As in "Omaha's lines 2 and 4", one for each city."""
        places = sorted((self.places[piece] for piece in pieces), key=_board_order)
        return [
            _name_lines(city, list(in_city))
            for city, in_city in groupby(places, key=lambda place: place.city)
        ]


def _board_order(place: Location) -> tuple[int, int]:
    return CITIES.index(place.city), place.line


def _name_lines(city: City, places: Sequence[Location]) -> str:
    lines = [f"{at.line} (before its treaty)" if at.is_given_up else f"{at.line}" for at in places]
    return f"{title(city)}'s {'lines' if len(lines) > 1 else 'line'} {listed(lines)}"


def war_facts(
    board: Board, attack: Attack | None, move: DeterrenceMove, number: int
) -> Iterator[Fact]:
    """What a move asks of the pieces that were not seen, if it is an attack or follows one."""
    if attack and not move.is_aside:
        yield hit_fact(board, attack, number)
    if isinstance(move, Attack):
        text = f"{title(move.source)} attacks, so it holds a command."
        yield Fact(board.has_command(move.source), text, number, rule.COMMAND, may_stand=True)
        yield from _launch(board, move, number)
    elif attack and isinstance(move, Retaliate):
        yield from _retaliation(board, attack, move, number)


def hit_fact(board: Board, move: Attack, number: int) -> Fact:
    text = f"The game goes on after the attack from {title(move.source)}, so that attack hit."
    return Fact(
        board.hits_somewhere(move.source, move.missiles), text, number, rule.RETALIATION_DUE
    )


def _retaliation(board: Board, first: Attack, move: Retaliate, number: int) -> Iterator[Fact]:
    permitted = any_of(
        both(board.aims(first.source, target), board.may_retaliate(move.source, target))
        for target in enemies_of(first.source)
    )
    text = (
        f"{title(move.source)} retaliates, so it is the city that {title(first.source)} hit, "
        "or a neighbour of it that could command an attack."
    )
    yield Fact(permitted, text, number, rule.RETALIATOR, may_stand=True)
    yield from _launch(board, move, number)


def _launch(board: Board, move: Launch, number: int) -> Iterator[Fact]:
    name, fired = title(move.source), move.missiles or 1
    text = f"{name} fires, so it holds at least {some(fired, 'missile')}."
    yield Fact(board.has_missiles(move.source, fired), text, number, rule.MISSILES)
    text = f"{name} fires, so its ranges end on an enemy city."
    yield Fact(board.aims_at_enemy(move.source), text, number, rule.AIM)
    if move.target:
        text = f"{name} fires at {title(move.target)}, so its ranges end there."
        yield Fact(board.aims(move.source, move.target), text, number, rule.AIM, may_stand=True)
