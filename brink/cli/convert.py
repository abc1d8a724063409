"""brink convert"""

from brink.cli.inputs import File, Line
from brink.document import terminal
from brink.services.opening import read_one
from referee.writing import as_json, dump


def command(file: File, line: Line = None) -> None:
    """Print an app's text log as a JSON record, or any record in its plain spelling."""
    document = read_one(file, line)
    terminal.write_data(dump(as_json(document.record)))
    for note in document.notes:
        terminal.warn(terminal.wrap(note, "Note: ").rstrip())
