"""What a saved game is called: the title above its log, or else the name of its file."""

from pathlib import Path

from referee.reading.markup import unquoted
from referee.reading.source import LogSource, Source

_LONGEST = 120
# Enough for a title, however much talk follows it.
_BYTES_READ = 4096


def title_of(path: Path, line: str | None, source: Source) -> str:
    """A file of several records, of which `line` names one, may have a title for all of them."""
    if line:
        return f"{path.stem}, line {line}"
    if path.is_file() and path.suffix != ".gz":
        with path.open("rb") as file:
            head = file.read(_BYTES_READ).decode("utf-8-sig", "replace")
        return title_above(head, source) or path.stem
    return path.stem


def title_above(text: str, source: Source) -> str | None:
    """The first words of a text, if they stand above its log."""
    above = text.split("\n")[: (source.line or 1) - 1] if isinstance(source, LogSource) else []
    lines = (words.strip("#*_= ") for _, words in unquoted(enumerate(above)))
    return next((it[:_LONGEST] for it in lines if any(map(str.isalnum, it))), None)
