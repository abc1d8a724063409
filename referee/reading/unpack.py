"""A file's content as a stream of chunks, with gzip, UTF-16 and byte-order marks undone."""

import codecs
import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

from referee.errors import Unreadable
from referee.reading.limits import BOMB, is_bomb

CHUNK_BYTES = 2**18
_GZIP_STEP_BYTES = 2**12

GZIP_MAGIC = b"\x1f\x8b"
ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")

_UNPACK_IT = "unpack it, or send a zip file"
SAVE_AS_TEXT = "save the game as plain text"
_TAR_MAGIC_AT = 257
_OTHER_FORMATS = {
    b"7z\xbc\xaf": f"a 7z archive; {_UNPACK_IT}",
    b"Rar!\x1a": f"a RAR archive; {_UNPACK_IT}",
    b"BZh": f"packed with bzip2; {_UNPACK_IT}",
    b"\xfd7zXZ": f"packed with xz; {_UNPACK_IT}",
    b"\x28\xb5\x2f\xfd": f"packed with Zstandard; {_UNPACK_IT}",
    b"PK\x07\x08": f"one part of a split zip file; {_UNPACK_IT} in one piece",
    b"PK\x03\x04": "a zip file; unpack it",
    b"%PDF-": f"a PDF; {SAVE_AS_TEXT}",
    b"{\\rtf": f"rich text (RTF); {SAVE_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": f"an office document; {SAVE_AS_TEXT}",
}


def chunks_of(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, CHUNK_BYTES), b"")


def unpack(chunks: Iterator[bytes]) -> Iterator[bytes]:
    return as_text(gunzipped(chunks))


def peek(chunks: Iterator[bytes], at_least: int = 1) -> tuple[bytes, Iterator[bytes]]:
    """The beginning of a stream, and the whole of it."""
    head = b""
    while len(head) < at_least and (chunk := next(chunks, None)) is not None:
        head += chunk
    return head, chain([head], chunks)


def gunzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    head, chunks = peek(chunks)
    yield from _gunzip(_Stream(chunks)) if head.startswith(GZIP_MAGIC) else chunks


def as_text(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Raises `Unreadable` for a format that holds no plain text."""
    head, chunks = peek(chunks)
    for magic, what in _OTHER_FORMATS.items():
        if head.startswith(magic):
            raise Unreadable(f"this is {what}")
    if head.startswith((b"ustar\0", b"ustar  \0"), _TAR_MAGIC_AT):
        raise Unreadable(f"this is a tar archive; {_UNPACK_IT}")
    encoding = json.detect_encoding(head)
    if not encoding.startswith("utf-8"):
        chunks = (text.encode() for text in codecs.iterdecode(chunks, encoding, errors="replace"))
    yield next(chunks, b"").removeprefix(codecs.BOM_UTF8)
    yield from chunks


class _Stream(io.BufferedIOBase):
    """Chunks as the file that `gzip` wants, in steps so short that `taken` is what it has used."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._chunk = io.BytesIO()
        self.taken = 0

    def read(self, size: int | None = None) -> bytes:
        size = min(size or 0, _GZIP_STEP_BYTES)
        data = self._chunk.read(size)
        while len(data) < size and (chunk := next(self._chunks, None)) is not None:
            self._chunk = io.BytesIO(chunk)
            data += self._chunk.read(size - len(data))
        self.taken += len(data)
        return data


def _gunzip(packed: _Stream) -> Iterator[bytes]:
    import gzip
    import zlib

    size = 0
    try:
        with gzip.open(packed) as stream:
            # `read` would lose the records just before a damaged place.
            while chunk := stream.read1(CHUNK_BYTES):
                size += len(chunk)
                if is_bomb(size, packed.taken):
                    raise Unreadable(BOMB)
                yield chunk
    except EOFError:
        cause = "the gzip data stops in the middle; the file may have been cut off"
        raise Unreadable(cause) from None
    except (gzip.BadGzipFile, zlib.error):
        raise Unreadable("the gzip data is damaged from here on") from None
