"""The Twilight Struggle engine's games against itself, and puzzles from them.

`python -m scripts.twilight_struggle_games SEED` prints one game's record.
"""

import sys
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from referee.record import AnyRecord
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.record import Position, TwilightRecord
from referee.writing import as_json, dump
from scripts.train.twilight_struggle.games import USUAL_START
from solver.puzzles.generate import mine
from solver.puzzles.kind import AnyPuzzleKind
from solver.twilight_struggle.engine.playouts import favourite, next_choice
from solver.twilight_struggle.puzzles.positions import rounds_of


def engine_game(rng: Random) -> TwilightRecord:
    """Both sides take the policy's favourite step, with no search."""
    play = TwilightPlay(Branch(GAME, USUAL_START))
    while offer := next_choice(play, rng.random):
        play.apply(favourite(play, offer))
    return replace(play.record(), notes="The engine against itself, without search.")


def puzzles(kind: type[AnyPuzzleKind], seed: int) -> Iterator[AnyRecord]:
    class FromTheEngine(kind):
        @staticmethod
        def rounds_of_a_game(rng: Random) -> list[Position]:
            return [each.position for each in rounds_of(engine_game(rng))]

    for record in mine(FromTheEngine, seed):
        yield replace(record, notes=record.notes.replace("self-play", "a game of the engine"))


if __name__ == "__main__":
    print(dump(as_json(engine_game(Random(int(sys.argv[1]))))), end="")
