"""brink review"""

from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from brink.cli.inputs import Html, Jobs, Json, Paths, RecordLine, TimeLimit
from brink.cli.reviewing import Reviewing, summarise
from brink.document import terminal
from brink.services import exits
from brink.services.exits import Stop
from brink.services.opening import read_one, read_to_damage
from brink.services.saving import is_standard_output
from referee.errors import Illegal, Unreadable
from solver.deadline import DEFAULT_SECONDS, Deadline
from solver.review.reviewing import accounts_agree, are_opposite_views


def command(
    paths: Paths,
    together: Annotated[
        bool | None,
        typer.Option(
            "--together/--separately",
            help="Whether two files are both players' accounts of one game. "
            "[default: if they plainly are, but never with --json]",
            show_default=False,
        ),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every decision, not only the costly ones.")
    ] = False,
    effort: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="The search for each decision; 0 grades none."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Where its luck starts.")] = 0,
    cards_at: Annotated[
        str | None,
        typer.Option(
            metavar="T.R", help="In a game with action rounds: where each card is before this one."
        ),
    ] = None,
    summary: Annotated[
        bool,
        typer.Option(
            "--summary", help="For an app's logs: wins, endings and cards over all games."
        ),
    ] = False,
    html: Html = None,
    json: Json = False,
    line: RecordLine = None,
    jobs: Jobs = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> None:
    """Grade every decision on what that player knew then, and find missed wins and gambles.

    An app's log gets the score over time, provable errors, luck, and the use of Ops and cards.
    """
    if summary:
        if together or html or line or cards_at:
            raise Unreadable("--summary takes no --together, --html, --line or --cards-at")
        raise typer.Exit(summarise(paths, jobs, time_limit, json=json))
    job = Reviewing(time_limit, effort, seed, everything=everything, json=json, cards_at=cards_at)
    if together is None:
        # A program that reads JSON counts on one object for each record.
        together = not json and _are_two_accounts(paths, line)
    if not (together or html or line):
        raise typer.Exit(job.run_over(paths, jobs))

    if together and len(paths) != 2:
        raise Unreadable(f"--together takes two accounts of one game, not {len(paths)}")
    if not together and len(paths) != 1:
        flag = "--html" if html else "--line"
        raise Unreadable(f"{flag} is for one game: give one record, or two with --together")
    parsed, *others = ((read_one if together else read_to_damage)(path, line) for path in paths)
    job.page = html
    if others:
        job.account = others[0].record
        # The lines of one file say nothing of the moves of both.
        parsed = replace(parsed, source=replace(parsed.source, line=None))
    text, kind = job.entry(parsed)
    if json:
        terminal.write_data(text)
    elif not (job.has_saved_page and html and is_standard_output(html)):
        typer.echo(text, nl=False, color=True)
    raise typer.Exit(exits.OF_STATUS[kind.status])


def _are_two_accounts(paths: list[str], line: str | None) -> bool:
    """It says what it makes of the files. A stream is left alone, as it can be read only once."""
    if len(paths) != 2 or not all(Path(path).is_file() for path in paths):
        return False
    try:
        first, second = (read_one(path, line).record for path in paths)
        if not are_opposite_views(first, second, Deadline()):
            return False
    except (Unreadable, Illegal, Stop):
        return False  # The batch will report it.
    if accounts_agree(first, second):
        terminal.warn("Two accounts of one game: reviewed together. --separately keeps them apart.")
        return True
    terminal.warn("The two records differ: reviewed separately. --together shows where they do.")
    return False
