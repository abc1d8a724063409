"""brink examples"""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from brink.document import terminal
from brink.services.examples import FIXTURES
from referee.errors import Unreadable


def command(
    folder: Annotated[
        str | None, typer.Argument(metavar="[FOLDER]", help="A new folder to copy them into.")
    ] = None,
) -> None:
    """List the example records that come with brink, or copy them into a new folder."""
    if folder is None:
        print(*sorted(path for path in FIXTURES.rglob("*") if path.is_file()), sep="\n")
    elif Path(folder).exists():
        raise Unreadable(f"{folder} exists already; name a new folder")
    else:
        shutil.copytree(FIXTURES, folder, copy_function=shutil.copyfile)
        terminal.tell(f"Copied the examples into {folder}.")
