"""How long a whole game's review takes, and whether its hard words hold under another seed."""

from random import Random
from time import process_time

from referee import Match
from referee.record import AnyRecord
from solver import review_game
from solver.players import Seat, choose

GAMES = 3


def casual_game(game: str, seed: int) -> AnyRecord:
    rng, match = Random(seed), Match.new(game)
    while match.to_act:
        is_chance = match.to_act == "chance"
        match.push(match.random_action(rng) if is_chance else choose(Seat.at(match), "easy", rng))
    return match.record()


def main() -> None:
    for game in "deterrence", "deterrence-2x62":
        records = [casual_game(game, seed) for seed in range(GAMES)]
        started = process_time()
        grades = [grade for record in records for grade in review_game(record).grades]
        seconds = (process_time() - started) / GAMES
        again = [grade for record in records for grade in review_game(record, seed=10).grades]
        losses = [new.loss for old, new in zip(grades, again, strict=True) if old.judgement]
        print(
            f"{game}: {len(grades) / GAMES:.0f} decisions and {seconds:.1f} s a game; "
            f"{sum(map(bool, losses))} of {len(losses)} inaccuracies or worse are a loss again"
        )


if __name__ == "__main__":
    main()
