"""brink show"""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from brink.cli.inputs import After, File, Html, RecordLine, Side, TimeLimit
from brink.document import terminal
from brink.document.model import Document
from brink.document.text import show
from brink.games.registry import presenter_of
from brink.services import exits
from brink.services.exits import Stop
from brink.services.opening import read_one
from brink.services.saving import is_standard_output
from brink.wording.verdicts import state_of_play, verdict_text
from referee import registry
from referee.errors import Illegal
from referee.judge import judge
from referee.words import side_name
from solver import check
from solver.asking import cut, side_in
from solver.deadline import DEFAULT_SECONDS, Deadline


def command(
    file: File,
    after: After = None,
    at: Annotated[
        str | None,
        typer.Option(metavar="TURN.ROUND", help="In a game with action rounds, before this one."),
    ] = None,
    side: Side = None,
    html: Html = None,
    line: RecordLine = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> None:
    """Draw the board at any move: with all that the file knows, or as one side saw it."""
    if at is not None and after is not None:
        raise typer.BadParameter("give --at or --after, not both")
    deadline, parsed = Deadline(time_limit), read_one(file, line, at)
    game, record = registry.load(parsed.record.game), cut(parsed.record, after)
    # A fault before that round is reported below.
    with suppress(Illegal):
        if at is not None:
            record = cut(record, game.moves_before(record, at, side_in(record, side)))
    verdict = parsed.place(check(record, time_limit=time_limit))
    if verdict.status == "undecided":
        # A search may be given up. But if the moves alone take too long, so would the board.
        judge(record, check_time=deadline.remaining)
    if verdict.violations and verdict.violations[0].move == 0:
        raise Stop(verdict)
    if side := side_in(record, side):
        record = game.seen_by(record, side)
    whole = record
    if verdict.violations:
        record = cut(record, verdict.violations[0].move - 1)
    title = f"{game.title}, " + (f"after move {len(record.moves)}" if record.moves else "the start")
    title += f", as {side_name(side)} sees it" if side else ""

    last_move = [game.describe(move) for move in record.moves[-1:]]
    if not (html and is_standard_output(html)):
        state = game.replay(record)
        board = presenter_of(game.name).board(state)
        show(Document(title, body=[*last_move, board, state_of_play(game, state, verdict)]))
    if html:
        from brink.web.pages.replay import replay_contents, write_page

        write_page(html, lambda: replay_contents(whole, verdict, deadline))
    if verdict.violations:
        sys.stdout.flush()
        terminal.warn("\n" + verdict_text(verdict))
        raise typer.Exit(exits.ILLEGAL)
