"""brink convert"""

from brink.cli.inputs import File, RecordLine
from brink.document import terminal
from brink.services.opening import read_one
from referee.writing import as_json, dump


def command(file: File, line: RecordLine = None) -> None:
    """Print an app's text log as a JSON record, or any record in its plain spelling."""
    parsed = read_one(file, line)
    terminal.write_data(dump(as_json(parsed.record)))
    for note in parsed.notes:
        terminal.warn(terminal.wrap(note, "Note: "))
