"""Shared code names no game. import-linter holds its imports to that, and this its text."""

import re
from pathlib import Path

import pytest

import brink
from referee.registry import GAMES, load

ROOT = Path(brink.__file__).parent
SHARED = ["cli/*", "document/*", "services/**/*", "web/**/*", "wording/*", "games/*.py", "games/drawing/*"]  # fmt: skip
# A game's own commands, and their lines in the list of commands.
OWN = ("cli/pack", "cli/resolve", "services/game_master")
OWN_COMMAND = re.compile(r'    "(pack|resolve)": ').match
WORDS = [*(load(game).title for game in GAMES), *GAMES, "2x62", "twilight", "three-phase", "defcon"]
NAMES_A_GAME = re.compile("|".join(re.sub("[ -]", "[ _-]", it) for it in WORDS), re.I).search


@pytest.mark.parametrize("pattern", SHARED)
def test_shared_code_names_no_game(pattern):
    files = [it for it in ROOT.glob(pattern) if it.suffix in (".py", ".html", ".css", ".js")]
    found = [
        f"{name}:{number}"
        for path in files
        if not (name := path.relative_to(ROOT).as_posix()).startswith(OWN)
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if NAMES_A_GAME(line) and not OWN_COMMAND(line)
    ]
    assert files
    assert found == []
