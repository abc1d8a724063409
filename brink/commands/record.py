"""brink record"""

import sys
from typing import Annotated

import typer

from brink.inputs import GameName, Side, game_named
from brink.recording.logbook import Logbook
from brink.recording.prompt import converse, follow
from brink.recording.session import Session
from brink.registry import presenter_of
from referee.errors import Unreadable
from referee.record import FORMAT
from referee.words import side_name
from solver.asking import side_in


def command(
    game: GameName,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file, or one to resume.")],
    side: Side = None,
) -> None:
    """Enter a game of Deterrence or Deterrence 2X62, one short line a move.

    Each line is checked and saved at once. The lines may also be piped in.
    """
    rules = game_named(game)
    notation = presenter_of(rules.name).notation
    if notation is None:
        raise Unreadable(f"only the two Deterrence games can be typed in, not {rules.title}")
    book = Logbook(rules, file, {"format": FORMAT, "game": rules.name, **notation.blank})
    viewer = book.record.viewer
    if (wanted := side_in(book.record, side)) and wanted != viewer:
        if viewer:
            raise Unreadable(
                f"{file} is the log of {side_name(viewer)}, not of {side_name(wanted)}"
            )
        book.set_viewer(wanted)

    session = Session(book, notation.verbs, notation.questions)
    if sys.stdin.isatty() and sys.stdout.isatty():
        is_new = not book.record.moves and book.record.setup is not None
        raise typer.Exit(converse(session, notation.greeting if is_new else f"Resuming {file}."))
    raise typer.Exit(follow(session))
