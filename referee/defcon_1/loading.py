"""Finding a record's pack: among those that ship, in a file beside it, or in the record itself."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from msgspec.structs import replace

from referee.defcon_1.audit import require_sound
from referee.defcon_1.components import SPELLINGS
from referee.defcon_1.kit import Kit
from referee.defcon_1.pack import Board, Pack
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
    return (Path(__file__).parent / "packs" / f"{known}.json").read_text(encoding="utf-8")


def kit_of(pack: str | Pack) -> Kit:
    """The kit for a record's `pack`. A file must have been through `read_in`."""
    with _within("pack"):
        if isinstance(pack, Pack):
            return _kit(msgspec.json.encode(pack))
        if _PACK_FILE.fullmatch(pack):
            raise Unreadable("a pack file is found beside the record's file, and this has none")
        return _shipped_kit(pack)


def read_in(pack: str | Pack, beside: OpenBeside | None) -> str | Pack:
    """A record's `pack`, with the content of a pack file in the place of its name."""
    if isinstance(pack, str) and _PACK_FILE.fullmatch(pack) and beside is not None:
        with _within("pack"):
            return _read_beside(beside, pack)
    return pack


def read_pack(stream: BinaryIO) -> Pack:
    """A sound pack from a file's content. Raises `Unreadable`, with the line."""
    data = b""
    for chunk in unpack(chunks_of(stream)):
        data += chunk
        if len(data) > MAX_RECORD_BYTES:
            raise Unreadable(f"the pack is larger than the limit of {MAX_RECORD_BYTES // 2**20} MB")
    return _parse(data)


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
def _parse(data: bytes) -> Pack:
    text = syntax.decode_text(data)
    value = syntax.parse_json(text)
    try:
        _refuse_other_formats(value)
        pack: Pack = _tidier().read(value)
        _kit(msgspec.json.encode(pack))
    except Unreadable as error:
        error.line = syntax.line_of(text, error.path)
        raise
    return pack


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


@lru_cache(maxsize=8)
def _shipped_kit(name: str) -> Kit:
    return Kit(msgspec.json.decode(shipped_text(name), type=Pack))


@lru_cache(maxsize=8)
def _kit(encoded: bytes) -> Kit:
    pack = msgspec.json.decode(encoded, type=Pack)
    if pack.extends is not None:
        with _within("extends"):
            pack = _extended(_shipped_kit(pack.extends).pack, pack)
    kit = Kit(pack)
    require_sound(kit)
    return kit


def _extended(base: Pack, pack: Pack) -> Pack:
    """Each entry replaces the one of its name, and links are added."""
    boards = {bloc: _overlaid(base.blocs[bloc], board) for bloc, board in pack.blocs.items()}
    return replace(
        pack,
        areas=_merged(base.areas, pack.areas),
        seas=_merged(base.seas, pack.seas),
        links=pack.links + base.links,
        defcon=pack.defcon or base.defcon,
        space=pack.space or base.space,
        tecsat=pack.tecsat or base.tecsat,
        blocs=base.blocs | boards,
    )


def _overlaid(base: Board, board: Board) -> Board:
    """A board keeps the fields that the new one leaves out, and their source."""
    decks = ("technologies", "missions", "objectives")
    changes = {key: _merged(getattr(base, key), getattr(board, key)) for key in decks}
    stated = [key for key in msgspec.to_builtins(board) if key not in (*decks, "source", "given")]
    given = [key for key in base.given if key not in stated]
    given += [key for key in stated if not board.makes_up(key)]
    return replace(base, **changes, **{key: getattr(board, key) for key in stated}, given=given)


def _merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    spelt = {fold(name): name for name in old}
    return old | {spelt.pop(fold(name), name): entry for name, entry in new.items()}


@contextmanager
def _within(key: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        error.path = (key, *error.path)
        raise
