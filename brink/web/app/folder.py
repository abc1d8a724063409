"""The folder of games that the app may read and write, and the files that a browser adds to it.

Nothing beyond it is reached, and no upload replaces a file or is saved twice.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from io import BytesIO
from itertools import chain, count, filterfalse
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from unicodedata import normalize

from msgspec.structs import replace
from starlette.datastructures import FormData, UploadFile

from brink.services.exits import Stop
from brink.services.league.organiser import FILE_NAME
from brink.services.opening import read_accounts, read_one, read_to_damage
from brink.services.saving import locked, save_over, unused_name
from referee.errors import Unreadable, cut_short
from referee.judge import judge
from referee.reading.files import (
    FileReader,
    ScanListener,
    archive_holding,
    choose,
    is_hidden,
    is_litter,
)
from referee.reading.source import ParsedRecord, Source
from referee.reading.spelling import quoted
from referee.reading.split import sources_in
from referee.reading.zips import ZipArchive
from referee.verdict import Verdict


class Stamp(NamedTuple):
    """What tells that a file has changed."""

    changed: float
    size: int


MAX_UPLOAD_BYTES = 64 * 2**20
MAX_UPLOAD_FILES = 1000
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


class Folder:
    """The folder of games. Every name that a request gives is held to it."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def holds(self, path: Path) -> bool:
        """Also once every link on the way is followed."""
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def path(self, name: str) -> Path:
        """The file that a request names."""
        if "\0" in name or not self.holds(self.root / name):
            raise Unreadable(f"{cut_short(name)} is not in the folder of games")
        return self.root / name

    def file(self, name: str) -> str:
        """A file that is there, or one within a zip file. A folder might hold links out."""
        path = self.path(name)
        if not (path.is_file() or archive_holding(str(path))):
            raise Unreadable(f"there is no file {quoted(name)} in the folder of games")
        return str(path)

    def contents(self, name: str) -> bytes:
        """Also of a member of a zip file, but not of one within another."""
        if not (holder := archive_holding(path := self.file(name))):
            return Path(path).read_bytes()
        with holder.open("rb") as stream:
            archive = ZipArchive(stream, None)
            if member := dict(archive.members).get(Path(path).relative_to(holder).as_posix()):
                return b"".join(archive.counted(archive.chunks(member)))
        raise Unreadable("it lies in a zip file within another; unpack that first")

    def read(self, name: str, line: str | None = None) -> ParsedRecord:
        return self._renamed(read_one(self.file(name), line))

    def read_accounts(
        self, places: Sequence[tuple[str, str | None]], *, to_damage: bool = False
    ) -> list[ParsedRecord]:
        paths = [(self.file(name), line) for name, line in places]
        if to_damage and len(paths) == 1:
            return [self._renamed(read_to_damage(*paths[0]))]
        return [*map(self._renamed, read_accounts(paths))]

    def latest_records(self, most: int | None = None) -> Iterator[tuple[str, ParsedRecord]]:
        """Those of the newest JSON files at the top, by their stems. Games tells of the rest."""
        plain = (it for it in self.root.glob("*.json") if it.is_file() and self.holds(it))
        for path in sorted(plain, key=lambda path: -path.stat().st_mtime)[:most]:
            with suppress(Unreadable, Stop, OSError):
                yield path.stem, self.read(path.name)

    def name(self, path: Path | str) -> str:
        return Path(path).relative_to(self.root).as_posix()

    def entries(self) -> dict[str, Stamp | None]:
        """All but what is hidden. Only a plain file that is truly within it has a stamp.

        A link to a folder is given as it is, and is not entered.
        """
        return dict(self._entries(self.root))

    def newest_first(self) -> list[Path]:
        stamps = {path: stamp for path, stamp in self.entries().items() if stamp}
        return [*map(Path, sorted(stamps, key=stamps.__getitem__, reverse=True))]

    def new_file(self, stem: str) -> AbstractContextManager[Path]:
        """A name that nothing has, and that no other request takes before the block ends."""
        return unused_name(self.root, stem)

    def _renamed(self, parsed: ParsedRecord) -> ParsedRecord:
        """Verdicts on it will name the file as the folder does."""
        source = replace(parsed.source, file=self.name(parsed.source.file or ""))
        return replace(parsed, source=source)

    def _entries(self, folder: str | Path) -> Iterator[tuple[str, Stamp | None]]:
        # A `Path` for each of many thousand files would cost more than the rest of a page.
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if is_hidden(entry.name):
                continue
            if not (entry.is_dir(follow_symlinks=False) and os.access(entry, os.R_OK | os.X_OK)):
                yield entry.path, self._stamp(entry)
            elif not is_litter(entry.name):
                yield from self._entries(entry.path)

    def _stamp(self, entry: os.DirEntry[str]) -> Stamp | None:
        with suppress(OSError):  # It has just gone.
            if entry.is_file() and (not entry.is_symlink() or self.holds(Path(entry))):
                status = entry.stat()
                return Stamp(status.st_mtime, status.st_size)
        return None


class Upload(NamedTuple):
    """A file from a browser, under a safe name. Make one with `named`."""

    stem: str
    ending: str
    data: bytes

    @classmethod
    def named(cls, typed: str, data: bytes) -> "Upload":
        """The name is cut down to a plain one, under which a reader of the folder will read it."""
        last = re.split(r"[/\\]", normalize("NFC", typed))[-1]
        stem, ending = cls.stem_and_ending(last)
        plain = cls(plain_stem(stem), ending, data)
        is_read = plain.is_companion or choose(plain.name, lambda: iter([data])) == "read"
        return plain if is_read else cls(plain.name, ".txt", data)

    @staticmethod
    def stem_and_ending(name: str) -> tuple[str, str]:
        parts = _STEM_AND_ENDING(name)
        assert parts
        return parts[1], parts[2]

    @property
    def name(self) -> str:
        return self.stem + self.ending

    @property
    def is_companion(self) -> bool:
        """A pack or the organiser's file. It holds no game, and is found by its name."""
        return self.name == FILE_NAME or self.ending.lower() == ".pack.json"

    def sources(self, folder: Folder) -> Iterator[Source]:
        """Its records, as if it were in the folder already."""
        reader = FileReader(ScanListener())
        return sources_in(reader.of_file(str(folder.root / self.name), BytesIO(self.data)))


def plain_stem(typed: str) -> str:
    """One that every file system takes, and that does not hide the file."""
    stem = (
        re.sub(r"[^\w .,+()'&-]", "_", typed).lstrip(" .-")[:_LONGEST_STEM].rstrip(" .") or "game"
    )
    return f"_{stem}" if _DEVICE_ON_WINDOWS(stem) else stem


class Stored(NamedTuple):
    """Where an upload is in the folder, and whether it had to be saved."""

    name: str
    is_new: bool


def uploads(form: FormData) -> list[tuple[str, Upload]]:
    """Each with the name that it came with. Packs come before the records that need them."""
    found = [
        (each.filename, Upload.named(each.filename, each.file.read()))
        for each in form.getlist("files")
        if isinstance(each, UploadFile) and each.filename
    ]
    return sorted(found, key=lambda pair: not pair[1].is_companion)


def require_a_record(
    folder: Folder, upload: Upload, called: str, *, to_damage: bool = False
) -> None:
    """Unless something in it can be read, raise its first fault, as that of a file so `called`."""
    fault: Verdict | None = None
    for source in upload.sources(folder):
        try:
            parsed = source.read_to_damage() if to_damage else source.read()
            parsed.verdict or judge(parsed.record)
        except Unreadable as error:
            fault = fault or source.unreadable(error)
        else:
            return
    if not fault:
        raise Unreadable(f"{called}: no record found")
    fault.file = (fault.file or "").replace(str(folder.root / upload.name), called)
    raise Stop(fault)


class UploadStore:
    """The folder as a home for uploads, which knows the files that it has already."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._saved: list[Path] = []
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
        numbered = (f"{upload.stem}-{number}{upload.ending}" for number in count(2))
        names = chain([upload.name], () if upload.is_companion else numbered)
        with locked(root := self._folder.root):
            if not (saved := next(filterfalse(os.path.lexists, map(root.joinpath, names)), None)):
                raise Unreadable(
                    f"{upload.name}: the folder has another of that name, which stays. "
                    "To replace it, open it under Files"
                )
            save_over(saved, None, upload.data)
        alike.append(saved)
        self._saved.append(saved)
        return Stored(saved.name, is_new=True)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block fails, the files that this store has saved are taken out again."""
        try:
            yield
        except BaseException:
            for path in self._saved:
                path.unlink(missing_ok=True)
            raise


@contextmanager
def upload_store(folder: Folder) -> Iterator[UploadStore]:
    """One at a time, so that a file that is sent twice at once is still saved once."""
    with _storing:
        yield UploadStore(folder)
