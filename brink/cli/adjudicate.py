"""brink adjudicate"""

from typing import Annotated

import typer

from brink.cli.inputs import File, Html, Json, RecordLine, TimeLimit
from brink.document import terminal
from brink.document.text import show
from brink.services import exits
from brink.services.adjudicating import rule_on_accounts
from brink.services.exits import Stop
from brink.services.opening import read_accounts
from brink.services.saving import is_standard_output
from brink.wording.rulings import ruling_document
from referee import to_json
from solver.deadline import DEFAULT_SECONDS, Deadline


def command(
    file: File,
    other: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="The other player's account.")
    ] = None,
    let_stand: Annotated[
        list[int] | None,
        typer.Option(min=0, metavar="N", help="Judge on past this illegal move; may be repeated."),
    ] = None,
    all_steps: Annotated[
        bool, typer.Option("--all-steps", help="Give the reasoning for the whole game.")
    ] = False,
    html: Html = None,
    json: Json = False,
    line: RecordLine = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> None:
    """Rule on one disputed game, from one record or from both players' accounts."""
    files = [file] if other is None else [file, other]
    try:
        accounts = read_accounts([(each, line) for each in files])
        deadline = Deadline(time_limit)
        ruled = rule_on_accounts(accounts, let_stand or [], deadline)
    except Stop as stop:
        if not json:
            raise
        terminal.write_data(to_json(stop.verdict) + "\n")
        raise typer.Exit(exits.OF_STATUS[stop.verdict.status]) from None
    if json:
        terminal.write_data(to_json(ruled.ruling) + "\n")
    elif not (html and is_standard_output(html)):
        show(ruling_document(ruled, all_steps=all_steps))
    if html:
        from brink.web.pages.replay import ruling_contents, write_page

        write_page(html, lambda: ruling_contents(ruled, deadline))
    raise typer.Exit(exits.OF_STATUS[ruled.ruling.status])
