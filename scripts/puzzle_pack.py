"""Mine the puzzles that come with brink: three of each kind at each grade.

Run as `python -m scripts.puzzle_pack`.
"""

from collections import defaultdict
from collections.abc import Iterator

from brink.shipped import PUZZLES
from referee.record import AnyRecord
from referee.writing import dump_line
from solver.posing import kinds_of, mine
from solver.puzzles import AnyRiddle

GRADES = (1, 2, 3)
OF_EACH = 3


def graded(kind: type[AnyRiddle]) -> Iterator[AnyRecord]:
    by_grade, seam = defaultdict(list), mine(kind, seed=0)
    for grade in GRADES:
        while len(by_grade[grade]) < OF_EACH:
            record = next(seam)
            by_grade[record.puzzle.grade].append(record)
        yield from by_grade[grade][:OF_EACH]


if __name__ == "__main__":
    kinds = [kind for game in ("deterrence", "deterrence-2x62") for kind in kinds_of(game).values()]
    lines = [dump_line(record) + "\n" for kind in kinds for record in graded(kind)]
    PUZZLES.write_text("".join(lines), encoding="utf-8")
