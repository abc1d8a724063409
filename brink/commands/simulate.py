"""brink simulate"""

from random import Random
from typing import Annotated

import typer

from brink import terminal
from brink.inputs import GameName, game_named
from referee.errors import Unreadable
from referee.writing import dump_line


def command(
    game: GameName,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many to play.")] = 1,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")] = 0,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="One of the game's options; may be repeated."),
    ] = None,
) -> None:
    """Play random legal games, and print them as JSON Lines."""
    rules = game_named(game)
    if any("=" not in setting for setting in option or ()):
        raise typer.BadParameter("write --option as KEY=VALUE")
    options = dict(setting.split("=", 1) for setting in option or ())
    for number in range(games):
        try:
            record = rules.simulate(Random(f"{seed}/{number}"), options)
        except Unreadable as error:
            raise Unreadable(
                " ".join(["--option", *map(str, error.path)]) + f": {error.cause}"
            ) from None
        terminal.write_data(dump_line(record) + "\n")
