"""brink schema"""

from brink.cli.inputs import GameName, game_named
from brink.document import terminal
from referee.schema import record_schema
from referee.writing import dump


def command(game: GameName) -> None:
    """Print the JSON Schema of a game's records, for an editor or another program."""
    terminal.write_data(dump(record_schema(game_named(game))))
