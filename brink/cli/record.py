"""brink record"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from brink.cli.dialogue import converse, follow
from brink.cli.inputs import Side, game_named
from brink.games.registry import recordable
from brink.services.recording.session import RecordingSession
from solver.asking import side_in


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help=", ".join(recordable()))],
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file, or one to resume.")],
    side: Side = None,
) -> None:
    """Enter a game at the table, one short line a move.

    Each line is checked and saved at once. The lines may also be piped in.
    """
    session = RecordingSession(game_named(game), Path(file))
    book = session.book
    if (wanted := side_in(book.record, side)) and wanted != book.record.viewer:
        book.keep(session.reader.apply(f"as {wanted}", book.json))
    if sys.stdin.isatty() and sys.stdout.isatty():
        is_new = not book.record.moves and book.record.setup is not None
        greeting = session.greeting if is_new else f"Resuming {file}."
        raise typer.Exit(converse(session, greeting))
    raise typer.Exit(follow(session))
