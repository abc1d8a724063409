"""How many new puzzles of each kind one core makes in a minute. Any arguments are the games."""

import sys
from itertools import islice

from scripts.benchmarks.timing import print_machine, seconds
from solver.puzzles.generate import kinds_of, mine

FEWEST_A_MINUTE = 20
MADE = 20


def main() -> int:
    print_machine()
    rates = []
    for game in sys.argv[1:] or ("deterrence", "deterrence-2x62", "twilight-struggle"):
        for name, kind in kinds_of(game).items():
            rates.append(60 * MADE / seconds(lambda kind=kind: list(islice(mine(kind, 1), MADE))))
            print(f"{game} {name}: {rates[-1]:,.0f} a minute (target {FEWEST_A_MINUTE})")
    return min(rates) < FEWEST_A_MINUTE


if __name__ == "__main__":
    sys.exit(main())
