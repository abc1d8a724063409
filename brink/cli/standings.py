"""brink standings"""

from datetime import date
from typing import Annotated

import typer

from brink.cli.batch import Bar, exit_status
from brink.cli.inputs import Html, Jobs, Paths, TimeLimit, game_named
from brink.document import terminal
from brink.document.model import Document
from brink.document.text import as_text, show
from brink.services import exits
from brink.services.league.dates import when
from brink.services.league.model import League, Points, Selection, TieBreak
from brink.services.league.standings import league_of
from brink.services.saving import PAGE, is_standard_output, save
from brink.wording.standings import Standings, as_csv
from referee import to_json
from referee.errors import Unreadable
from referee.reading.spelling import quoted
from solver.deadline import DEFAULT_SECONDS

_MOST_POINTS = 10**6


def _day(typed: str) -> date:
    if day := when(typed).day:
        return day
    raise typer.BadParameter(f"write a date as 2026-03-31, not {quoted(typed)}")


def _worth(typed: float) -> float:
    if not abs(typed) <= _MOST_POINTS:
        raise typer.BadParameter(f"points are a number from -{_MOST_POINTS} to {_MOST_POINTS}")
    return typed


def _points(result: str) -> object:
    return typer.Option(metavar="POINTS", callback=_worth, help=f"For a {result}.")


def _limit(which: str) -> object:
    return typer.Option(metavar="DATE", parser=_day, help=f"Only games of this day or {which}.")


def command(
    paths: Paths,
    json: Annotated[bool, typer.Option("--json", help="Print one object for each player.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print a table for a spreadsheet.")] = False,
    html: Html = None,
    win: Annotated[float, _points("win")] = Points().win,
    draw: Annotated[float, _points("draw")] = Points().draw,
    loss: Annotated[float, _points("loss")] = Points().loss,
    tie_break: Annotated[
        TieBreak | None,
        typer.Option(help="What parts players who are level on points. [default: head-to-head]"),
    ] = None,
    practice: Annotated[
        bool, typer.Option("--practice", help="Count games against the engine too.")
    ] = False,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Only this game.")] = None,
    event: Annotated[str | None, typer.Option(metavar="NAME", help="Only this event.")] = None,
    since: Annotated[date | None, _limit("later")] = None,
    until: Annotated[date | None, _limit("earlier")] = None,
    organiser: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="Aliases, decisions and results. [default: a folder's league.toml]"
        ),
    ] = None,
    whole: Annotated[
        bool, typer.Option("--all", help="List every game, and cut no list short.")
    ] = False,
    jobs: Jobs = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> None:
    """Make a league table of the results that the referee bears out."""
    if json and csv:
        raise typer.BadParameter("choose one of --json and --csv")
    if since and until and since > until:
        raise typer.BadParameter("--since is later than --until")
    bar = Bar(paths)
    try:
        league = league_of(
            paths,
            points=Points(win, draw, loss),
            selection=Selection(game and game_named(game).name, event, since, until, practice),
            tie_break=tie_break,
            organisers_files=organiser or None,
            jobs=jobs,
            seconds=time_limit,
            progress=bar.draw_at,
        )
    finally:
        bar.clear()
    if not league.kinds and not league.games:
        _warn_of_issues(league, whole)
        raise Unreadable(f"no records in {', '.join(paths)}")
    if html:
        from brink.web.pages.standings import league_page

        save(html, league_page(league), PAGE)
    if json or csv:
        terminal.write_data(_as_json(league) if json else as_csv(league))
        _warn_of_issues(league, whole)
    elif not (html and is_standard_output(html)):
        show(_for_the_terminal(league, whole))
    raise typer.Exit(exit_status(league.kinds) if league.kinds else exits.OK)


def _warn_of_issues(league: League, whole: bool) -> None:
    if league.issues:
        terminal.warn(as_text(Standings(league, whole=whole).issues(), plain=True))


def _for_the_terminal(league: League, whole: bool) -> Document:
    say = Standings(league, whole=whole)
    # A name takes about 16 columns, and a cell of the cross table 7.
    parts = [say.table(), say.cross_table(max((terminal.width() - 16) // 7, 2)), say.totals()]
    games = say.games() if whole else say.decided()
    return Document(body=[*parts, say.bids(), games, say.issues()])


def _as_json(league: League) -> str:
    return "".join(to_json(row) + "\n" for row in league.rows)
