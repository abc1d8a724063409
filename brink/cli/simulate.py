"""brink simulate"""

from random import Random
from typing import Annotated

import typer

from brink.cli.inputs import GameName, Settings, game_named, options_from
from brink.document import terminal
from referee.writing import dump_line


def command(
    game: GameName,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many to play.")] = 1,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")] = 0,
    option: Settings = None,
) -> None:
    """Play random legal games, and print them as JSON Lines."""
    rules = game_named(game)
    with options_from(option) as options:
        for number in range(games):
            record = rules.simulate(Random(f"{seed}/{number}"), options)
            terminal.write_data(dump_line(record) + "\n")
