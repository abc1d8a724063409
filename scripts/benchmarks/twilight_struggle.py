"""Checking and reviewing a log, and each question. Any arguments are the logs to time."""

import sys
from pathlib import Path
from random import Random

import solver
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.playdek.lines import tokens_of
from referee.twilight_struggle.record import Play
from scripts.benchmarks.timing import print_machine, print_spread, seconds
from tests.referee.twilight_struggle.app import simulated_log
from tests.referee.twilight_struggle.helpers import position

REAL_LOG_SECONDS = 0.025
# Random play meets the rare cases, whose lines have to be read in several ways.
SIMULATED_LOG_SECONDS = 0.09
QUESTION_SECONDS = 1.0
QUESTIONS = [
    ("coup", {"ops": 4}),
    ("realign", {"ops": 4}),
    ("war", {}),
    ("score", {}),
    ("ops", {}),
    ("ops", {"ops": 4}),
    ("survive", {}),
    ("deduce", {}),
]
# Full hands with no safe order, so that the search has to try everything.
HARD_HANDS = [
    "cia-created, duck-and-cover, grain-sales, five-year-plan, star-wars, kal-007, "
    "tear-down-this-wall, un-intervention, bear-trap",
    "cia-created, duck-and-cover, kal-007, tear-down-this-wall, brezhnev-doctrine, "
    "salt-negotiations, captured-nazi-scientist, fidel, asia-scoring",
]


def check(text: str) -> None:
    verdict = GAME.read_log(text).verdict
    if verdict is None or verdict.status != "legal":
        raise SystemExit("a log was refused")


def time_logs(logs: list[str], repeats: int = 15) -> list[float]:
    """Warm, but each log is new: the cache of lines has seen only the logs before it."""
    rounds = []
    for _ in range(repeats):
        tokens_of.cache_clear()
        rounds.append([seconds(lambda text=text: check(text)) for text in logs])
    return [min(times) for times in zip(*rounds, strict=True)]


def time_reviews(logs: list[str]) -> list[float]:
    records = [GAME.read_log(text).record for text in logs]
    return [seconds(lambda record=record: solver.review_game(record)) for record in records]


def time_questions() -> dict[str, list[float]]:
    games = [GAME.simulate(Random(seed), {}) for seed in range(6)]
    points = [
        {"record": record, "side": move.by, "after": after}
        for record in games
        for after, move in enumerate(record.moves)
        if isinstance(move, Play) and after % 25 == 0
    ]
    solver.solve("ops", **points[0])
    times = {
        " --".join([name, *flags]): [
            seconds(lambda asked=point | flags, name=name: solver.solve(name, **asked))
            for point in points
        ]
        for name, flags in QUESTIONS
    }
    table = position(round=0, defcon=3, ussr={"cuba": 3, "poland": 3}, space={"usa": 3, "ussr": 1})
    times["survive, hardest hands"] = [
        seconds(lambda hand=hand: solver.solve("survive", table, side="ussr", hand=[hand]))
        for hand in HARD_HANDS
    ]
    return times


def main() -> int:
    print_machine()
    logs = [Path(path).read_text(encoding="utf-8") for path in sys.argv[1:]]
    target = REAL_LOG_SECONDS if logs else SIMULATED_LOG_SECONDS
    logs = logs or [simulated_log(seed)[0] for seed in range(40)]
    log_times, questions = time_logs(logs), time_questions()
    print_spread("check a log", log_times)
    print_spread("review a game", time_reviews(logs))
    for label, times in questions.items():
        print_spread(label, times)
    slowest = max(map(max, questions.values()))
    return int(max(log_times) > target or slowest > QUESTION_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
