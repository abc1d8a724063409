"""brink schema"""

from brink import terminal
from brink.inputs import GameName, game_named
from referee.schema import json_schema
from referee.writing import dump


def command(game: GameName) -> None:
    """Print the JSON Schema of a game's records, for an editor or another program."""
    rules = game_named(game)
    terminal.write_data(dump(json_schema(rules.record_type, f"A record of {rules.title}")))
