"""A file that a record names, such as its pack.

A record may come from anybody, so it can name only a plain file within its own folder.
"""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from unicodedata import normalize

from referee.errors import Unreadable

OUTSIDE = "a pack file must be in the record's folder, or below it"
MISSING = "there is no such file beside the record"


def open_on_disk(record_file: str, name: str) -> BinaryIO:
    folder = Path(record_file).parent.resolve()
    # A file that came from a Mac has its accents apart from their letters.
    spellings = (folder / normalize(form, name) for form in ("NFC", "NFD"))
    path = next(filter(Path.exists, spellings), folder / name).resolve()
    if Path(name).is_absolute() or not path.is_relative_to(folder):
        raise Unreadable(OUTSIDE)
    if not path.is_file():
        raise Unreadable(MISSING)
    return path.open("rb")


def open_enclosed(enclosed: Mapping[str, bytes | str], name: str) -> BinaryIO:
    """Among the files that came with a record out of a zip file: each is its bytes, or a fault."""
    content = enclosed.get(name, MISSING)
    if isinstance(content, str):
        raise Unreadable(content)
    return BytesIO(content)
