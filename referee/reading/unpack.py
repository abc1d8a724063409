"""A file's content as a stream of chunks, with gzip, UTF-16 and byte-order marks undone."""

import codecs
import zlib
from collections.abc import Iterator
from itertools import chain

from referee.errors import Unreadable
from referee.reading.limits import MAX_PACKING_RATIO, MAX_RECORD_BYTES

CHUNK_BYTES = 2**18

GZIP_MAGIC = b"\x1f\x8b"
_GZIP_HEADER = 16 + zlib.MAX_WBITS
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def unpack(chunks: Iterator[bytes]) -> Iterator[bytes]:
    head, chunks = _peek(chunks)
    if head.startswith(GZIP_MAGIC):
        head, chunks = _peek(_gunzip(chunks))
    if encoding := _wide_encoding(head):
        chunks = _recode(chunks, encoding)
    yield next(chunks, b"").removeprefix(codecs.BOM_UTF8)
    yield from chunks


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    head = next(chunks, b"")
    return head, chain([head], chunks)


def _gunzip(chunks: Iterator[bytes]) -> Iterator[bytes]:
    member = zlib.decompressobj(_GZIP_HEADER)
    packed = unpacked = 0
    for waiting in chunks:
        while waiting:
            if member.eof:
                member = zlib.decompressobj(_GZIP_HEADER)
            try:
                chunk = member.decompress(waiting, CHUNK_BYTES)
            except zlib.error:
                raise Unreadable("the gzip data is damaged from here on") from None
            rest = member.unused_data if member.eof else member.unconsumed_tail
            packed, unpacked = packed + len(waiting) - len(rest), unpacked + len(chunk)
            if unpacked > max(MAX_RECORD_BYTES, packed * MAX_PACKING_RATIO):
                raise Unreadable(
                    f"it unpacks to over {MAX_PACKING_RATIO} times its size, the limit"
                )
            waiting = rest
            if chunk:
                yield chunk
    yield member.flush()
    if not member.eof:
        raise Unreadable("the gzip data stops in the middle; the file may have been cut off")


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    # Records and logs begin in ASCII, so without a mark every other byte is zero.
    zeros = [byte == 0 for byte in head[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else None


def _recode(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    for text in codecs.iterdecode(chunks, encoding, errors="replace"):
        yield text.encode()
