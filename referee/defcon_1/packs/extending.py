"""A pack that extends another: what it replaces, amends and unlinks."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from referee.defcon_1.components import Bloc
from referee.defcon_1.packs.kit import Kit
from referee.defcon_1.packs.names import PackNames, within
from referee.defcon_1.packs.pack import Amendments, Board, Entry, Link, Pack
from referee.errors import JsonPath, Unreadable
from referee.reading.spelling import fold
from referee.record import Part

EntryT = TypeVar("EntryT", bound=Entry)

_DECKS = {"technologies": "technology", "missions": "mission", "objectives": "objective"}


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
