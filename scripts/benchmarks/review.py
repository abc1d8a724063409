"""How long a whole game's review takes, and whether its hard words hold under another seed."""

from random import Random
from time import process_time

from referee import Match
from referee.record import AnyRecord
from solver import review_game
from solver.engine.players import next_steps
from solver.review.model import Grade

GAMES = 3


def casual_game(game: str, seed: int) -> AnyRecord:
    rng, match = Random(seed), Match.new(game)
    while match.to_act:
        is_chance = match.to_act == "chance"
        for step in [match.random_action(rng)] if is_chance else next_steps(match, "easy", rng):
            match.push(step)
    return match.record()


def grades_of(records: list[AnyRecord], seed: int) -> list[Grade]:
    reviews = (review_game(record, seed=seed, time_limit=3600) for record in records)
    return [grade for review in reviews for grade in review.grades]


def main() -> None:
    for game in "deterrence", "deterrence-2x62":
        records = [casual_game(game, seed) for seed in range(GAMES)]
        started = process_time()
        grades = grades_of(records, seed=0)
        seconds = (process_time() - started) / GAMES
        again = grades_of(records, seed=10)
        losses = [new.loss for old, new in zip(grades, again, strict=True) if old.judgement]
        print(
            f"{game}: {len(grades) / GAMES:.0f} decisions and {seconds:.1f} s a game; "
            f"{sum(map(bool, losses))} of {len(losses)} inaccuracies or worse are a loss again"
        )


if __name__ == "__main__":
    main()
