"""Each command as a whole process, on a small and a large input, over `check` on one plain record.

Arguments keep it to the commands that begin with them, as in `scripts/bench commands solve show`.
"""

import shlex
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from brink.services.examples import FIXTURES
from referee import registry
from referee.writing import dump_line
from scripts.benchmarks.pages import ten_turn_log
from scripts.benchmarks.timing import command_seconds, print_machine

ARCHIVE_GAMES = 2000
# For each command, its arguments on a small input and on a large one. After "<" comes its input.
COMMANDS = {
    "--help": ("", None),
    "check": ("{log}", "{archive}"),
    "convert": ("{game}", "{log}"),
    "show": ("{game}", "{defcon}"),
    "show --html page.html": ("{game}", "{log}"),
    "adjudicate": ("{game}", "{log}"),
    "standings": ("{game}", "{archive}"),
    "solve strike": ("{position}", "{hidden}"),
    "solve move": ("{position}", "{hidden}"),
    "review": ("{game} --effort 0", "{log}"),
    "record deterrence game.json": ("< note Hello", "< " + "note Hello\n" * 100),
    "play": ("deterrence --seed 1", "2x62 --seed 1"),
    "puzzle try": ("1 --solutions", None),
    "puzzle make": ("--kind strike", "--kind strike --count 20"),
    "resolve war.json --players -": (
        "< Red: A, B, C\nBlue: D, E, F",
        "< " + "".join(f"Side {n}: North {n}, Middle {n}, South {n}\n" for n in range(20)),
    ),
    "simulate": ("deterrence", "defcon-1"),
    "new": ("deterrence new.json", "defcon-1 new.json"),
    "schema": ("deterrence", "defcon-1"),
    "rules": ("deterrence", ""),
    "pack": ("check stand-in-1", "export stand-in-1 sheets"),
    "examples": ("", "copies"),
}


def write_inputs(folder: Path) -> dict[str, Path]:
    deterrence = registry.load("deterrence")
    games = [
        replace(
            deterrence.simulate(Random(seed), {}),
            players={"ussr": f"Red {seed % 20}", "usa": f"Blue {seed % 19}"},
        )
        for seed in range(ARCHIVE_GAMES)
    ]
    longest = max(games, key=lambda game: len(game.moves))
    late = replace(longest, moves=longest.moves[:36], result=None)
    records = {
        "game": games[:1],
        "archive": games,
        "hidden": [deterrence.seen_by(late, "usa")],
        "defcon": [registry.load("defcon-1").simulate(Random(0), {})],
    }
    files = {name: folder / f"{name}.jsonl" for name in records}
    for name, path in files.items():
        path.write_text("".join(dump_line(record) + "\n" for record in records[name]))
    position = FIXTURES / "deterrence" / "first-strike.json"
    return files | {"log": ten_turn_log(folder), "position": position}


def seconds_of(line: str, files: dict[str, Path]) -> float:
    arguments, _, stdin = line.partition("< ")
    return command_seconds(*(word.format(**files) for word in shlex.split(arguments)), stdin=stdin)


def main(wanted: tuple[str, ...]) -> None:
    print_machine()
    with TemporaryDirectory() as folder:
        files = write_inputs(Path(folder))
        plain = command_seconds("check", files["game"], repeats=9)
        print(f"brink check on one plain record: {1000 * plain:.0f} ms")
        for command, inputs in COMMANDS.items():
            if command.startswith(wanted or ""):
                times = [seconds_of(f"{command} {it}", files) for it in inputs if it is not None]
                print(f"{command:30}", *(f"{time / plain:5.1f}" for time in times), flush=True)


if __name__ == "__main__":
    main(tuple(sys.argv[1:]))
