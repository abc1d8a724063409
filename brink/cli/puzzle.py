"""brink puzzle"""

from itertools import cycle, islice
from typing import Annotated

import typer
from msgspec.structs import replace

from brink.cli.inputs import Html, Json, RecordLine, Side, TimeLimit, game_named
from brink.cli.main import new_app
from brink.cli.puzzle_mining import GameMining
from brink.cli.puzzle_session import PuzzleSession
from brink.document import terminal
from brink.document.model import Table
from brink.document.text import show
from brink.services.examples import PUZZLES, shipped_puzzle
from brink.services.opening import read_one
from brink.services.saving import is_standard_output
from referee import read
from referee.record import Puzzle
from referee.registry import GAMES
from referee.writing import dump_line
from solver.asking import side_in
from solver.deadline import DEFAULT_SECONDS
from solver.puzzles.generate import SECONDS_FOR_A_CANDIDATE, kind_named, kinds_of, mine, title_of

command = new_app()

Kind = Annotated[
    str | None, typer.Option(metavar="KIND", help='One of those that "brink puzzle list" shows.')
]


@command.command()
def make(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH...]", help="Your own games. [default: self-play]"),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option(help=f'One that "brink puzzle list" shows. [default: {GAMES[0]}]'),
    ] = None,
    kind: Kind = None,
    count: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many to make. [default: 1, or all in PATH]"),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same ones.")] = 0,
    side: Side = None,
    time_limit: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="For each moment of a game in PATH.")
    ] = SECONDS_FOR_A_CANDIDATE,
    json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Make puzzles with a proved unique answer, and print them as JSON Lines.

    They come from self-play, or from the wins that were missed in your own games.
    """
    name = game_named(game).name if game else None
    if paths:
        raise typer.Exit(GameMining(name, kind, side, time_limit).run(paths, count))
    if side:
        raise typer.BadParameter("--as goes with your own games; give their files")
    name = name or GAMES[0]
    kinds = [kind_named(name, kind)] if kind else kinds_of(name).values()
    for seam in islice(cycle([mine(each, seed) for each in kinds]), count or 1):
        terminal.write_data(dump_line(next(seam)) + "\n")


@command.command("list")
def list_pack() -> None:
    """List the puzzles that come with brink."""
    rows = [
        [str(number), record.game, asked.kind, str(asked.grade), title_of(record)]
        for number, record in enumerate(read(PUZZLES), 1)
        if (asked := record.puzzle)
    ]
    show(Table(["Number", "Game", "Kind", "Grade", "Title"], rows, numbers=["Number", "Grade"]))


@command.command("try")
def try_one(
    puzzle: Annotated[
        str, typer.Argument(metavar="NUMBER|FILE", help="One from `puzzle list`, or any position.")
    ] = "1",
    answer: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Grade this attempt. [default: ask for one]")
    ] = None,
    hints: Annotated[int, typer.Option(min=0, metavar="N", help="Begin with N hints.")] = 0,
    solutions: Annotated[bool, typer.Option("--solutions", help="List every solution.")] = False,
    kind: Kind = None,
    side: Side = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="CITY", help="For batteries: who strikes.")
    ] = None,
    drew: Annotated[str | None, typer.Option(metavar="A,B,C", help="For build: the draw.")] = None,
    plays: Annotated[
        int | None,
        typer.Option(min=1, max=16, metavar="N", help="For win and chance: the action rounds."),
    ] = None,
    html: Html = None,
    line: RecordLine = None,
    json: Json = False,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> None:
    """Show a puzzle, take attempts and grade them by the rules.

    It says first if the position has no solution, or more than one. With --html it writes
    a page to send, and asks for no answer.
    """
    record = shipped_puzzle(int(puzzle)) if puzzle.isdecimal() else read_one(puzzle, line).record
    asked = record.puzzle or Puzzle(next(iter(kinds_of(record.game))))
    asked = replace(asked, kind=kind or asked.kind, source=source or asked.source)
    asked = replace(asked, plays=plays or asked.plays)
    if drew:
        asked = replace(asked, drew=drew.split(","))
    record = replace(record, puzzle=asked, viewer=side_in(record, side) or record.viewer)
    session = PuzzleSession(record, time_limit)
    if html:
        session.write_page(html)
        if is_standard_output(html):
            raise typer.Exit(session.status)
    if json:
        raise typer.Exit(session.report(answer, hints, tell=solutions))
    raise typer.Exit(session.converse(answer, hints, tell=solutions, ask=not html))
