"""Run the ```console examples in the docs again, and write their real output back.

Run as `python -m scripts.transcripts`. A test fails while any output is out of date.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

_BLOCK = re.compile(r"(?ms)^```console\n(.*?)^```")
# A command, with the body of its here-document if it has one.
_COMMAND = re.compile(r"(?ms)^\$ ([^\n]*<<'END'[^\n]*\n.*?^END\n|[^\n]*\n)")


def rerun(page: str) -> str:
    """Each page gets an empty folder of its own, in which `fixtures` and `brink` are at hand."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "fixtures").symlink_to(ROOT / "fixtures")
        (folder / "scripts").mkdir()
        for command in "run", "brink":
            (folder / "scripts" / command).write_text(
                f'#!/bin/sh\nexec "{sys.executable}" -m brink "$@"\n'
            )
            (folder / "scripts" / command).chmod(0o755)
        settings = {"PATH": f"{folder}/scripts:{os.environ['PATH']}", "PYTHONPATH": str(ROOT)}

        def run(command: str) -> str:
            done = subprocess.run(
                ["sh", "-c", command],
                cwd=folder,
                env=os.environ | settings | {"PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                check=False,
            )
            return f"$ {command}{done.stdout}"

        return _BLOCK.sub(
            lambda block: f"```console\n{''.join(map(run, _COMMAND.findall(block[1])))}```", page
        )


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else PAGES:
        path.write_text(rerun(path.read_text(encoding="utf-8")), encoding="utf-8")
