"""The records in one file, through any gzip and zip round them."""

from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.reading.choosing import choose
from referee.reading.source import Source
from referee.reading.split import Block, split
from referee.reading.unpack import ZIP_MAGIC, as_text, chunks_of, gunzipped, peek

if TYPE_CHECKING:
    from zipfile import ZipInfo

    from referee.reading.zips import ZipArchive


class ScanListener:
    """A receiver of what happens in a scan beside the records. This one ignores it."""

    def took(self, size: int) -> None:
        """So many bytes were taken from the disk."""

    def passed_over(self, name: str, *, may_be_game: bool) -> None:
        """An entry of a folder or zip file is not read."""


class FileReader:
    """A reader of files. In a zip file it keeps to `only`, a member's or folder's full name."""

    def __init__(self, listener: ScanListener, only: str | None = None) -> None:
        self._listener = listener
        self._only = only

    def of_file(self, name: str, stream: IO[bytes]) -> Iterator[Block]:
        head, chunks = peek(chunks_of(stream))
        if head.startswith(ZIP_MAGIC) and stream.seekable():
            return _kept_apart(name, self._members(name, stream, None))
        return _kept_apart(name, self._stream(name, gunzipped(self._counted(chunks)), None))

    def _counted(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self._listener.took(len(chunk))
            yield chunk

    def _stream(
        self, name: str, chunks: Iterator[bytes], outer: "ZipArchive | None"
    ) -> Iterator[Block]:
        head, chunks = peek(chunks)
        if head.startswith(ZIP_MAGIC):
            from tempfile import TemporaryFile

            # A zip file is read from its end.
            with TemporaryFile() as copy:
                copy.writelines(chunks)
                yield from self._members(name, copy, outer)
        elif self._only is None or _is_within(name, self._only):
            yield from split(name, as_text(chunks))

    def _members(self, name: str, stream: IO[bytes], outer: "ZipArchive | None") -> Iterator[Block]:
        from referee.reading.zips import ZipArchive

        archive = ZipArchive(stream, outer)
        for path, member in archive.members:
            if outer is None:
                self._listener.took(member.compress_size)
            yield from self._member(f"{name}/{path}", archive, path, member)

    def _member(
        self, name: str, archive: "ZipArchive", path: str, member: "ZipInfo"
    ) -> Iterator[Block]:
        def content() -> Iterator[bytes]:
            return archive.counted(gunzipped(archive.chunks(member)))

        is_asked_for = self._only is not None and _is_within(self._only, name)
        if not is_asked_for:
            if self._only is not None and not _is_within(name, self._only):
                return
            if (choice := choose(path, content)) != "read":
                self._listener.passed_over(name, may_be_game=choice == "name")
                return
        for block in _kept_apart(name, self._stream(name, content(), archive)):
            if block.enclosed is None:
                block = replace(block, enclosed=archive.packs_named(block.data, path))
            yield block


def _is_within(name: str, folder: str) -> bool:
    return f"{name}/".startswith(f"{folder}/")


def _kept_apart(name: str, blocks: Iterator[Block]) -> Iterator[Block]:
    """A fault costs only this file, and records that begin on one line are numbered."""
    waiting: Source | None = None
    for block in _with_fault(name, blocks):
        if waiting:
            if isinstance(block, Source) and (block.file, block.line) == (name, waiting.line):
                item = waiting.item or 1
                waiting, block = replace(waiting, item=item), replace(block, item=item + 1)
            yield waiting
        waiting = block if isinstance(block, Source) and block.file == name else None
        if waiting is None:
            yield block
    if waiting:
        yield waiting


def _with_fault(name: str, blocks: Iterator[Block]) -> Iterator[Block]:
    try:
        yield from blocks
    except OSError as error:
        yield unopened(name, error)
    except Unreadable as error:
        yield Source(name, error.line, fault=error.cause)


def unopened(name: str, error: OSError) -> Source:
    return Source(name, None, fault=f"cannot be read: {(error.strerror or str(error)).lower()}")
