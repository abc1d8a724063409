"""What the Deterrence puzzles share: games to mine, and a view to reason from."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from referee.deterrence.game import GAME
from referee.deterrence.record import DeterrenceMove, DeterrenceRecord, Options
from referee.deterrence.simulate import Planner, SelfPlay
from referee.deterrence.state import Table
from referee.deterrence.view import as_position, seen_by
from referee.errors import Unreadable
from referee.record import Puzzle, Superpower
from solver.deadline import Deadline
from solver.deterrence.model.conditions import Condition
from solver.deterrence.model.view import View
from solver.puzzles.kind import PuzzleKind

STAND_IN_NOTE = "From self-play; six of the first pieces are stand-ins."
# Counting what has been seen is harder than reading a mark off the board.
EFFORT_OF_A_COUNT = 5

# A game so far, its open table and its next move.
Moment = tuple[DeterrenceRecord, Table, DeterrenceMove]


class DeterrencePuzzle(PuzzleKind[DeterrenceRecord]):
    """A puzzle that is solved from its viewer's view."""

    def __init__(self, record: DeterrenceRecord, deadline: Deadline) -> None:
        super().__init__(record, deadline)
        if record.viewer is None:
            raise Unreadable('say whose puzzle this is, with --as or a "viewer" in the file')
        self.view = View(record, record.viewer, deadline)


def facts_behind(view: View, certainty: Condition) -> list[str]:
    """The counts first: they are what a player is likeliest to have missed."""
    return [
        fact.text for fact in sorted(view.facts_for(certainty), key=lambda f: f.piece is not None)
    ]


def effort_of(view: View, certainty: Condition) -> int:
    return sum(EFFORT_OF_A_COUNT if fact.piece is None else 1 for fact in view.facts_for(certainty))


def moments(rng: Random, silos: int) -> Iterator[Moment]:
    """Those of a game between simple players who never declare."""
    players = SelfPlay(rng, Planner(rng, silos))
    players.attack_chance = players.detente_chance = 0
    return moments_of(players.play(GAME, Options()))


def moments_of(game: DeterrenceRecord) -> Iterator[Moment]:
    table = GAME.start(game)
    for number, move in enumerate(game.moves):
        yield replace(game, moves=game.moves[:number]), table, move
        GAME.play(table, [move])


def as_log(game: DeterrenceRecord, side: Superpower, puzzle: Puzzle) -> DeterrenceRecord:
    return replace(seen_by(game, side), notes=STAND_IN_NOTE, puzzle=puzzle)


def as_table(game: DeterrenceRecord, side: Superpower, puzzle: Puzzle) -> DeterrenceRecord:
    position = as_position(GAME.replay(seen_by(game, side)))
    return DeterrenceRecord(notes=STAND_IN_NOTE, viewer=side, puzzle=puzzle, position=position)
