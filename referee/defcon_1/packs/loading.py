"""Finding a record's pack, shipped or beside it or within it, and laying it over one it extends."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from referee.defcon_1.components import SPELLINGS, Bloc
from referee.defcon_1.packs.audit import require_sound
from referee.defcon_1.packs.kit import Kit, PackNames
from referee.defcon_1.packs.pack import Amendments, Board, Entry, Link, Pack
from referee.errors import JsonPath, Unreadable, within
from referee.reading import syntax
from referee.reading.limits import MAX_RECORD_BYTES
from referee.reading.spelling import Vocabulary, fold, quoted
from referee.reading.tidy import Tidier, refuse_newer_format
from referee.reading.unpack import chunks_of, unpack
from referee.record import OpenBeside, Part

# A shipped pack never changes, since records name it. A correction is a new pack.
SHIPPED = ("stand-in-1",)
LATEST = SHIPPED[-1]
PACK_FORMAT = 1

_tidier = cache(partial(Tidier, Pack, SPELLINGS))
_PACK_FILE = re.compile(r"(?i).*\.json(\.gz)?")
EntryT = TypeVar("EntryT", bound=Entry)
_DECKS = {"technologies": "technology", "missions": "mission", "objectives": "objective"}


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
    keys = {fold(key): item for key, item in value.items()} if isinstance(value, dict) else {}
    if "game" in keys:
        raise Unreadable('this is a record, not a pack: it names a "game"')
    refuse_newer_format(keys.get("format"), PACK_FORMAT)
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


def extended(base: Kit, pack: Pack) -> Pack:
    """Each entry replaces the one of its name, and links are added. Amendments come last."""
    old = base.pack
    boards = {bloc: _overlaid(old.blocs[bloc], board) for bloc, board in pack.blocs.items()}
    whole = replace(
        pack,
        extends=None,
        amend=None,
        unlink=[],
        areas=_merged(old.areas, pack.areas),
        seas=_merged(old.seas, pack.seas),
        links=pack.links + _links_left(base, pack.unlink),
        defcon=pack.defcon or old.defcon,
        space=pack.space or old.space,
        tecsat=pack.tecsat or old.tecsat,
        blocs=old.blocs | boards,
    )
    return _amended(whole, pack.amend) if pack.amend else whole


def _overlaid(base: Board, board: Board) -> Board:
    """A board keeps the fields that the new one leaves out, and their source."""
    changes = {key: _merged(getattr(base, key), getattr(board, key)) for key in _DECKS}
    stated = [key for key in msgspec.to_builtins(board) if key not in (*_DECKS, "source", "given")]
    given = [key for key in base.given if key not in stated]
    given += [key for key in stated if not board.makes_up(key)]
    return replace(base, **changes, **{key: getattr(board, key) for key in stated}, given=given)


def _merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    spelt = {fold(name): name for name in old}
    return old | {spelt.pop(fold(name), name): entry for name, entry in new.items()}


def _links_left(base: Kit, unlink: list[Link]) -> list[Link]:
    cut: list[set[str]] = []
    for at, link in enumerate(base.names.spell(unlink, ("unlink",))):
        for end in link.to:
            if end not in base.links[link.origin]:
                cause = f"{base.pack.name} has no link of {link.origin} and {end}"
                raise Unreadable(cause, path=("unlink", at))
            cut.append({link.origin, end})
    left = (
        replace(link, to=[end for end in link.to if {link.origin, end} not in cut])
        for link in base.pack.links
    )
    return [link for link in left if link.to]


def _amended(pack: Pack, amend: Amendments) -> Pack:
    names = PackNames(pack)

    def apply(
        entries: dict[str, EntryT],
        changes: Mapping[str, Part],
        kind: str,
        bloc: Bloc | None,
        path: JsonPath,
    ) -> dict[str, EntryT]:
        entries = entries.copy()
        for typed, change in changes.items():
            with within("amend", *path, typed):
                if (key := names.read(typed, kind, bloc)) not in entries:
                    raise Unreadable(f'{key} is a sea; restate it under "seas"')
                entries[key] = names.spell(_changed(entries[key], change), (), bloc)
        return entries

    blocs = pack.blocs.copy()
    for bloc, board in amend.blocs.items():
        for deck, kind in _DECKS.items():
            path = ("blocs", bloc, deck)
            cards = apply(getattr(blocs[bloc], deck), getattr(board, deck), kind, bloc, path)
            blocs[bloc] = replace(blocs[bloc], **{deck: cards})
    areas = apply(pack.areas, amend.areas, "area", None, ("areas",))
    return replace(pack, areas=areas, blocs=blocs)


def _changed(entry: EntryT, change: Part) -> EntryT:
    """An amended field is the owner's word, unless the amendment names a source for all."""
    stated = {key: value for key, value in asdict(change).items() if value is not msgspec.UNSET}
    if "source" in stated:
        return replace(entry, **stated, given=[])
    if entry.makes_up():
        return replace(entry, **stated, given=list(dict.fromkeys([*entry.given, *stated])))
    return replace(entry, **stated, source="owner")
