"""Finding a record's pack: among those that ship, in a file beside it, or in the record itself."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from referee.defcon_1.components import SPELLINGS
from referee.defcon_1.packs.audit import require_sound
from referee.defcon_1.packs.extending import extended
from referee.defcon_1.packs.kit import Kit
from referee.defcon_1.packs.names import within
from referee.defcon_1.packs.pack import Pack
from referee.errors import Unreadable
from referee.reading import syntax
from referee.reading.limits import MAX_RECORD_BYTES
from referee.reading.spelling import Vocabulary, fold, quoted
from referee.reading.tidy import Tidier
from referee.reading.unpack import chunks_of, unpack
from referee.record import OpenBeside

# A shipped pack never changes, since records name it. A correction is a new pack.
SHIPPED = ("stand-in-1",)
LATEST = SHIPPED[-1]
PACK_FORMAT = 1

_PACK_FILE = re.compile(r"(?i).*\.json(\.gz)?")


def shipped_text(name: str) -> str:
    known = Vocabulary(SHIPPED).read(name, "pack")
    return (Path(__file__).parent / f"{known}.json").read_text(encoding="utf-8")


def kit_of(pack: str | Pack) -> Kit:
    """The kit for a record's `pack`. A file must have been through `with_pack_file`."""
    with within("pack"):
        if isinstance(pack, Pack):
            return _kit(msgspec.json.encode(pack))
        if _PACK_FILE.fullmatch(pack):
            raise Unreadable("a pack file is found beside the record's file, and this has none")
        return _shipped_kit(pack)


def with_pack_file(pack: str | Pack, beside: OpenBeside | None) -> str | Pack:
    """A record's `pack`, with the content of a pack file in the place of its name."""
    if isinstance(pack, str) and _PACK_FILE.fullmatch(pack) and beside is not None:
        with within("pack"):
            return _read_beside(beside, pack)
    return pack


def read_pack(stream: BinaryIO) -> Pack:
    """A sound pack from a file's content. Raises `Unreadable`, with the line."""
    return _parse(text_in(stream))


def text_in(stream: BinaryIO) -> str:
    data = b""
    for chunk in unpack(chunks_of(stream)):
        data += chunk
        if len(data) > MAX_RECORD_BYTES:
            raise Unreadable(f"the pack is larger than the limit of {MAX_RECORD_BYTES // 2**20} MB")
    return syntax.decode_text(data)


def sound_pack(value: Any) -> Pack:
    """A pack from parsed JSON. Raises `Unreadable`, with the path."""
    _refuse_other_formats(value)
    pack: Pack = _tidier().read(value)
    _kit(msgspec.json.encode(pack))
    return pack


def _read_beside(beside: OpenBeside, name: str) -> Pack:
    try:
        with beside(name) as stream:
            return read_pack(stream)
    except Unreadable as error:
        line = f", line {error.line}" if error.line else ""
        raise Unreadable(f"{quoted(name)}{line}: {error}") from None
    except (OSError, ValueError, RuntimeError):
        raise Unreadable(f"{quoted(name)} cannot be read") from None


@lru_cache(maxsize=8)
def _parse(text: str) -> Pack:
    value = syntax.parse_json(text)
    try:
        return sound_pack(value)
    except Unreadable as error:
        error.line = syntax.line_of(text, error.path)
        raise


def _refuse_other_formats(value: Any) -> None:
    keys = {fold(key): item for key, item in value.items()} if isinstance(value, dict) else {}
    if "game" in keys:
        raise Unreadable('this is a record, not a pack: it names a "game"')
    if type(version := keys.get("format")) is int and version > PACK_FORMAT:
        cause = f"format {version} is newer than this brink reads ({PACK_FORMAT}); upgrade brink"
        raise Unreadable(cause, path=("format",))


@cache
def _tidier() -> Tidier:
    return Tidier(Pack, SPELLINGS)


def full_pack(pack: str | Pack) -> Pack:
    """A shipped pack by its name, or any other with all that it extends written in."""
    if isinstance(pack, str):
        return msgspec.json.decode(shipped_text(pack), type=Pack)
    if pack.extends is None:
        return pack
    with within("extends"):
        base = _shipped_kit(pack.extends)
    return extended(base, pack)


@lru_cache(maxsize=8)
def _shipped_kit(name: str) -> Kit:
    return Kit(full_pack(name))


@lru_cache(maxsize=8)
def _kit(encoded: bytes) -> Kit:
    kit = Kit(full_pack(msgspec.json.decode(encoded, type=Pack)))
    require_sound(kit)
    return kit
