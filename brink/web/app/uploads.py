"""Files that come from a browser. Nothing that is in the folder is replaced, or saved twice."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from unicodedata import normalize

from starlette.datastructures import UploadFile

from brink.services.exits import Stop
from brink.services.league.organiser import FILE_NAME
from brink.web.app.context import RequestContext
from brink.web.app.folder import Folder
from brink.web.app.guard import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES
from referee.errors import Unreadable
from referee.judge import judge
from referee.reading.files import FileReader, ScanListener, choose
from referee.reading.split import sources_in
from referee.verdict import Verdict

LIMITS = {
    "bytes": MAX_UPLOAD_BYTES,
    "files": MAX_UPLOAD_FILES,
    "refusal": (
        f"Nothing was sent: the limit is {MAX_UPLOAD_FILES:,} files and "
        f"{MAX_UPLOAD_BYTES // 2**20} MB at a time. Zip them, or send them in parts."
    ),
}
# At up to four bytes a letter, every file system takes it.
_LONGEST_STEM = 50
_STEM_AND_ENDING = re.compile(r"(?is)(.*?)((?:\.pack)?(?:\.[a-z0-9]{1,6})?(?:\.gz)?)").fullmatch
_DEVICE_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)").match
_storing = Lock()


class Upload(NamedTuple):
    """A file from a browser, under a safe name. Make one with `named`."""

    stem: str
    ending: str
    data: bytes

    @classmethod
    def named(cls, typed: str, data: bytes) -> "Upload":
        """The name is cut down to a plain one, under which a reader of the folder will read it."""
        last = re.split(r"[/\\]", normalize("NFC", typed))[-1]
        parts = _STEM_AND_ENDING(re.sub(r"[^\w .,+()'&-]", "_", last))
        assert parts
        stem = parts[1].lstrip(" .-")[:_LONGEST_STEM].rstrip(" .") or "game"
        plain = cls(f"_{stem}" if _DEVICE_ON_WINDOWS(stem) else stem, parts[2], data)
        is_read = plain.is_companion or choose(plain.name, lambda: iter([data])) == "read"
        return plain if is_read else cls(plain.name, ".txt", data)

    @property
    def name(self) -> str:
        return self.stem + self.ending

    @property
    def is_companion(self) -> bool:
        """A pack or the organiser's file. It holds no game, and is found by its name."""
        return self.name == FILE_NAME or self.ending.lower() == ".pack.json"


class Stored(NamedTuple):
    """Where an upload is in the folder, and whether it had to be saved."""

    name: str
    is_new: bool


def uploads(context: RequestContext) -> list[tuple[str, Upload]]:
    """Each with the name that it came with. Packs come before the records that need them."""
    found = [
        (each.filename, Upload.named(each.filename, each.file.read()))
        for each in context.form.getlist("files")
        if isinstance(each, UploadFile) and each.filename
    ]
    return sorted(found, key=lambda pair: not pair[1].is_companion)


def require_a_record(
    folder: Folder, upload: Upload, called: str, *, to_damage: bool = False
) -> None:
    """Unless something in it can be read, raise its first fault, as that of a file so `called`."""
    path = str(folder.root / upload.name)
    fault: Verdict | None = None
    for source in sources_in(FileReader(ScanListener()).of_file(path, BytesIO(upload.data))):
        try:
            parsed = source.read_to_damage() if to_damage else source.read()
            parsed.verdict or judge(parsed.record)
        except Unreadable as error:
            fault = fault or source.unreadable(error)
        else:
            return
    if not fault:
        raise Unreadable(f"{called}: no record found")
    fault.file = (fault.file or "").replace(path, called)
    raise Stop(fault)


class UploadStore:
    """The folder as a home for uploads, which knows the files that it has already."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._by_size: defaultdict[int, list[Path]] = defaultdict(list)
        for path, stamp in folder.entries().items():
            if stamp:
                self._by_size[stamp.size].append(Path(path))

    def keep(self, upload: Upload) -> Stored:
        """If its name is taken, it gets a number."""
        alike = self._by_size[len(upload.data)]
        for path in alike:
            is_found_there = not upload.is_companion or path == self._folder.root / upload.name
            if is_found_there and path.read_bytes() == upload.data:
                return Stored(self._folder.name(path), is_new=False)
        if not (saved := self._folder.add(_names(upload), upload.data)):
            raise Unreadable(f"{upload.name}: the folder has another of that name, which stays")
        alike.append(saved)
        return Stored(saved.name, is_new=True)


@contextmanager
def upload_store(folder: Folder) -> Iterator[UploadStore]:
    """One at a time, so that a file that is sent twice at once is still saved once."""
    with _storing:
        yield UploadStore(folder)


def _names(upload: Upload) -> Iterator[str]:
    yield upload.name
    if not upload.is_companion:
        yield from (f"{upload.stem}-{number}{upload.ending}" for number in count(2))
