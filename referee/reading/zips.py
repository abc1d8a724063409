"""The members of a zip file, within the limits."""

import json
import posixpath
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count, filterfalse
from pathlib import PurePosixPath
from typing import IO
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from referee.errors import Unreadable
from referee.reading.beside import MISSING, OUTSIDE
from referee.reading.limits import BOMB, MAX_RECORD_BYTES, MAX_ZIP_DEPTH, is_bomb
from referee.reading.unpack import SAVE_AS_TEXT, chunks_of, peek

_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    OverflowError,
    ValueError,
    OSError,
)
_OTHER_METHODS = {9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard", 95: "xz"}
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
_PARTS_OF_DOCUMENTS = {"[Content_Types].xml", "META-INF/manifest.xml"}
_PACK_KEY = re.compile(rb'(?i)"\W{0,9}pack\W{0,9}"\s*:\s*("(?:[^"\\\n]|\\.){1,400}")')


class ZipArchive:
    """An open zip file. One within another draws on what the outermost may unpack to."""

    def __init__(self, stream: IO[bytes], outer: "ZipArchive | None") -> None:
        self.depth: int = outer.depth + 1 if outer else 1
        if self.depth > MAX_ZIP_DEPTH:
            raise Unreadable(f"zip files are nested deeper than the limit of {MAX_ZIP_DEPTH}")
        self._outermost: ZipArchive = outer._outermost if outer else self
        self._size = stream.seek(0, 2)
        self._unpacked = 0
        try:
            self._zip = ZipFile(stream)
        except _DAMAGE:
            raise Unreadable("the zip file is damaged, or was cut off") from None
        self._by_path: defaultdict[str, list[ZipInfo]] = defaultdict(list)
        for member in self._zip.infolist():
            if not member.filename.endswith(("/", "\\")):
                self._by_path[_path_of(member)].append(member)
        self.members = sorted(self._addressed(), key=lambda pair: pair[0].split("/"))
        if not _PARTS_OF_DOCUMENTS.isdisjoint(self._by_path):
            raise Unreadable(f"this is an office document; {SAVE_AS_TEXT}")
        self._whole = lru_cache(maxsize=8)(self._read_whole)

    def chunks(self, member: ZipInfo) -> Iterator[bytes]:
        if member.flag_bits & _ENCRYPTED:
            raise Unreadable("it is locked with a password; unpack it first")
        # The library puts no bound on what the other methods unpack in one step.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            method = _OTHER_METHODS.get(member.compress_type, "an unknown method")
            raise Unreadable(f"it is zipped with {method}; unpack it, or zip it the usual way")
        if is_bomb(member.file_size, member.compress_size):
            raise Unreadable(BOMB)
        self._outermost._spend(0)
        try:
            with self._zip.open(member) as stream:
                yield from chunks_of(stream)
        except _DAMAGE:
            raise Unreadable("this member of the zip file is damaged") from None

    def counted(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        """Members may overlap or be packed again, so their sum has a limit too."""
        for chunk in chunks:
            self._outermost._spend(len(chunk))
            yield chunk

    def packs_named(self, records: bytes, path: str) -> dict[str, bytes | str]:
        """The packs that records in the member at `path` name: each one's bytes, or its fault."""
        packs = {}
        for typed in set(_PACK_KEY.findall(records)):
            # Bad JSON is reported when the record is read.
            with suppress(ValueError):
                name = json.loads(typed).strip()
                packs[name] = self._beside(path, name)
        return packs

    def _addressed(self) -> Iterator[tuple[str, ZipInfo]]:
        """Of members that share a name, the second is "game (2).json", and so on."""
        for path, (first, *others) in self._by_path.items():
            yield path, first
            ending = "".join(PurePosixPath(path).suffixes[-2:])
            copies = (f"{path.removesuffix(ending)} ({number}){ending}" for number in count(2))
            yield from zip(filterfalse(self._by_path.__contains__, copies), others, strict=False)

    def _beside(self, path: str, name: str) -> bytes | str:
        below = posixpath.normpath(normalize("NFC", name))
        if below.startswith(("/", "../")):
            return OUTSIDE
        members = self._by_path.get(posixpath.join(posixpath.dirname(path), below), [])
        if len({member.CRC for member in members}) > 1:
            return "the zip file holds two different files of that name"
        return self._whole(members[0]) if members else MISSING

    def _read_whole(self, member: ZipInfo) -> bytes | str:
        try:
            return peek(self.counted(self.chunks(member)), MAX_RECORD_BYTES + 1)[0]
        except Unreadable as error:
            return error.cause

    def _spend(self, size: int) -> None:
        self._unpacked += size
        # The margin is what one bomb spends before it is found out.
        if is_bomb(self._unpacked - 2 * MAX_RECORD_BYTES, self._size):
            raise Unreadable(f"the zip file is not read from here on: {BOMB}")


def _path_of(member: ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so, with accents apart; Windows may write backslashes."""
    name = member.filename
    if not member.flag_bits & _NAMED_IN_UTF_8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return posixpath.normpath(normalize("NFC", name).replace("\\", "/")).lstrip("/")
