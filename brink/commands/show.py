"""brink show"""

import sys

import typer

from brink import boards, exits, screen, terminal
from brink.failure import Stop
from brink.inputs import After, File, Html, Line, Side, read_one
from brink.saving import is_standard_output
from brink.verdicts import verdict_text
from referee import registry
from referee.words import side_name
from solver import check
from solver.asking import cut, side_in


def command(
    file: File, after: After = None, side: Side = None, html: Html = None, line: Line = None
) -> None:
    """Draw the board at any move: with all that the file knows, or as one side saw it."""
    document = read_one(file, line)
    game, record = registry.load(document.record.game), cut(document.record, after)
    verdict = document.place(check(record))
    if verdict.violations:
        if verdict.violations[0].move == 0:
            raise Stop(verdict)
        record = cut(record, verdict.violations[0].move - 1)
    if side := side_in(record, side):
        record = game.seen_by(record, side)
    title = f"{game.title}, " + (f"after move {len(record.moves)}" if record.moves else "the start")
    title += f", as {side_name(side)} sees it" if side else ""

    last_move = [game.describe(move) for move in record.moves[-1:]]
    if not (html and is_standard_output(html)):
        board = boards.board(game, game.replay(record), verdict)
        screen.show(screen.heading(title), *last_move, "", board)
    if html:
        from brink.page.writer import write_page

        write_page(html, record, verdict, sources=[file])
    if verdict.violations:
        sys.stdout.flush()
        terminal.warn("\n" + verdict_text(verdict).rstrip())
        raise typer.Exit(exits.ILLEGAL)
