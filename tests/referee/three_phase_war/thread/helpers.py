from msgspec import to_builtins

import referee
from brink.games.three_phase_war.thread import published, reason
from referee.three_phase_war.thread.reading import ThreadReading

SETUP = {
    "Red": ["Coast", "Hills", "St. Anne"],
    "Blue": ["Delta", "Forest", "Lakes"],
    "Север": ["Урал", "Сибирь", "Дальний Восток"],
}
START = referee.parse({"game": "three-phase-war", "setup": SETUP})
PUBLISHED = published(START)
RED = "by Red » Mon Mar 03, 2025 10:15 am\n"
BLUE = "by Blue » Mon Mar 03, 2025 11:02 am\n"
NORTH = "Сообщение Север » 03 мар 2025, 12:40\n"


def read(text, record=START, posts_read=None):
    ours = PUBLISHED if record is START else published(record)
    return ThreadReading(record, text, ours, posts_read or {})


def spelt(moves):
    return "; ".join(
        " ".join(f"{k}={v}" if type(v) is int else v for k, v in to_builtins(move).items())
        for move in moves
    )


def orders(text):
    reading = read(text)
    assert [(reason(problem), problem.line) for problem in reading.problems] == []
    return spelt(reading.added)


def questions(reading):
    return [problem.said.kind for problem in reading.problems]
