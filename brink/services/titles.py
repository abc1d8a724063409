"""What a saved game is called: the title above its log, or else the name of its file."""

from contextlib import suppress
from pathlib import Path

from referee.errors import Unreadable
from referee.reading.markup import unquoted
from referee.reading.source import LogSource, Source
from referee.reading.unpack import peek, unpack

_LONGEST = 120
# Enough for a title, however much talk follows it.
_BYTES_READ = 4096


def title_of(path: Path, line: str | None, source: Source) -> str:
    """A file of several records, of which `line` names one, may have a title for all of them."""
    if line:
        return f"{path.stem}, line {line}"
    # A zip file, and what lies within one, goes by its name.
    with suppress(OSError, Unreadable), path.open("rb") as file:
        head, _ = peek(unpack(iter(file)), _BYTES_READ)
        return title_above(head.decode("utf-8-sig", "replace"), source) or path.stem
    return path.stem


def title_above(text: str, source: Source) -> str | None:
    """The first words of a text, if they stand above its log."""
    above = text.splitlines()[: (source.line or 1) - 1] if isinstance(source, LogSource) else []
    lines = (words.strip("#*_= ") for _, words in unquoted(enumerate(above)))
    return next((it[:_LONGEST] for it in lines if any(map(str.isalnum, it))), None)
