"""brink rules"""

import sys
from typing import Annotated

import typer

from brink.cli.inputs import Json
from brink.document import terminal
from brink.services.rulebook import look_up
from referee import to_json


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GAME|RULE|WORD...]",
            help="A game, a rule id or its start; or a card or word, alone or after a game.",
        ),
    ] = None,
    json: Json = False,
) -> None:
    """List the rules that the referee enforces, or look up a card or word in them."""
    for rule in look_up(words or []):
        if json:
            terminal.write_data(to_json(rule) + "\n")
        else:
            sys.stdout.write(terminal.wrap(f"{rule.id} ({rule.section})", hanging="  "))
            sys.stdout.write(terminal.wrap(rule.text, "    "))
