"""Run the ```console examples in the docs again, and write their real output back.

Run as `python -m scripts.transcripts`. A test fails while any output is out of date.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.registry import GAMES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_BLOCK = re.compile(r"(?ms)^```console\n(.*?)^```")
_ELISION = re.compile(r"(?m)^ *\.\.\.\n")
# A command, with the body of its here-document if it has one, and the output shown for it.
_COMMAND = re.compile(r"(?ms)^\$ ([^\n]*<<'END'[^\n]*\n.*?^END\n|[^\n]*\n)(.*?)(?=^\$ |\Z)")


def rerun(path: Path) -> str:
    """The page with each command's real output. A line "..." may stand for any lines."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        _furnish(folder, path.stem)

        def transcript(command: re.Match[str]) -> str:
            output, shown = _run(command[1], folder), command[2]
            fits = re.fullmatch(".*".join(map(re.escape, _ELISION.split(shown))), output, re.DOTALL)
            return f"$ {command[1]}{shown if fits else output}"

        return _BLOCK.sub(
            lambda block: f"```console\n{_COMMAND.sub(transcript, block[1])}```",
            path.read_text(encoding="utf-8"),
        )


def _furnish(folder: Path, page: str) -> None:
    """A page has `brink` and `fixtures` at hand, and a game's page copies of that game's files."""
    if game := max((game for game in GAMES if page.startswith(game)), key=len, default=None):
        shutil.copytree(ROOT / "fixtures" / game, folder, dirs_exist_ok=True)
    (folder / "fixtures").symlink_to(ROOT / "fixtures")
    (folder / "scripts").mkdir()
    for command in folder / "scripts" / "run", folder / "scripts" / "brink":
        command.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m brink "$@"\n')
        command.chmod(0o755)


def _run(command: str, folder: Path) -> str:
    path = f"{folder}/scripts:{os.environ['PATH']}"
    return subprocess.run(
        ["sh", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": path, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    ).stdout


if __name__ == "__main__":
    for page in map(Path, sys.argv[1:]) if sys.argv[1:] else PAGES:
        page.write_text(rerun(page), encoding="utf-8")
