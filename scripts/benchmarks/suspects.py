"""How often a slip that was planted in a simulated game is among the suspects, and how soon.

The arguments are the number of impossible records for each row, and the games to try.
"""

import sys
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import median
from time import process_time

from referee import registry
from referee.accounts.entries import as_json, entries, read_part, with_entry, with_parts
from referee.deterrence.components import PIECES
from referee.errors import Unreadable
from referee.record import AnyRecord
from solver import cpsat
from solver.checking import is_possible
from solver.deadline import Deadline
from solver.rulings.suspects import suspects

ROWS = [
    ("deterrence", None, 1),
    ("deterrence", "usa", 1),
    ("deterrence", "usa", 2),
    ("deterrence-2x62", None, 1),
    ("deterrence-2x62", None, 2),
    ("three-phase-war", None, 1),
    ("twilight-struggle", None, 1),
    ("defcon-1", None, 1),
]


def with_a_slip(record: AnyRecord, rng: Random) -> tuple[AnyRecord, int]:
    """One word or number of one move becomes another that the record has in the same field."""
    said = [
        (number, path, value)
        for number, move in enumerate(record.moves, 1)
        for path, value in entries(as_json(move))
        if path[0] not in ("do", "then")
    ]
    while True:
        number, path, value = rng.choice(said)
        do = record.moves[number - 1].do
        used = [v for at, p, v in said if p[0] == path[0] and record.moves[at - 1].do == do]
        pool = PIECES if record.game == "deterrence" and value in PIECES else used
        if (other := rng.choice(pool)) != value and type(other) is type(value):
            json = with_entry(as_json(record.moves[number - 1]), path, other)
            return with_parts(record, {number: read_part(record, number, json)}), number


def impossible(name: str, viewer: str | None, slips: int) -> Iterator[tuple[AnyRecord, set[int]]]:
    """Records in which each slip would be noticed without the other."""
    game = registry.load(name)
    for seed in count():
        rng = Random(seed)
        true = game.simulate(rng, {"blocs": "aa,wp", "turns": "2"} if name == "defcon-1" else {})
        true = game.seen_by(true, viewer) if viewer else true
        wrong = {}
        for _ in range(8 * slips):
            try:
                slipped, number = with_a_slip(true, rng)
                if len(wrong) < slips and not is_possible(slipped, Deadline()):
                    wrong[number] = slipped.moves[number - 1]
            except (Unreadable, ValueError):
                continue
        if len(wrong) == slips and not is_possible(record := with_parts(true, wrong), Deadline()):
            yield record, {*wrong}


def main(records: str = "40", *games: str) -> None:
    cpsat.new_model()
    print("| Game | Log | Slips | Found | Suspects | Median | Slowest |")
    for name, viewer, slips in (row for row in ROWS if row[0] in games or not games):
        found, sizes, times = 0, [], []
        for record, planted in islice(impossible(name, viewer, slips), int(records)):
            began = process_time()
            named = suspects(record, Deadline())
            times.append(process_time() - began)
            sizes.append(len(named))
            found += planted <= {each.move for suspect in named for each in suspect.corrections}
        print(
            f"| {registry.load(name).title} | {'one side' if viewer else 'whole'} | {slips} "
            f"| {found} of {records} | {median(sizes):g} | {median(times):.2f} s "
            f"| {max(times):.1f} s |",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
