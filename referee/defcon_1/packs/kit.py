"""Making a pack ready for play: names resolved, gaps filled, and the map indexed."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.defcon_1.components import BLOCS, Ability, Bloc, Resource
from referee.defcon_1.components import name as rulebook_name
from referee.defcon_1.packs.pack import Area, Board, DefconTrack, Link, Pack, Technology, Tecsat
from referee.errors import JsonPath, Unreadable, within
from referee.reading.spelling import Vocabulary, fold, quoted

T = TypeVar("T")

_NUMERAL = re.compile(r"(?P<territory>.+) (?P<numeral>I{1,3})")
# The kind of name that each field holds, in records and packs alike.
_FIELDS = {
    "area": ("area", "areas", "factory", "silo", "origin", "to", "among", "red", "protected"),
    "territory or sea": ("reach",),
    "technology": ("technology", "technologies", "requires", "started", "develops", "loses"),
    "mission": (
        *("card", "cards", "drew", "kept", "missions", "completed", "discarded"),
        *("draws", "discards", "recovers", "completes"),
    ),
    "objective": ("objective", "objectives"),
    "program": ("program",),
}
_KIND_OF = {field: kind for kind, fields in _FIELDS.items() for field in fields}
_KIND_OF |= dict.fromkeys(("setup", "strength"), "area")
_OF_ONE_BLOC = ("technology", "mission", "objective")
_NUCLEAR: tuple[Ability, ...] = ("a-bomb", "h-bomb", "tsar-bomba", "icbm")
# For a pack of a few areas: no limits, and the technologies that the rules themselves name.
BARE_BOARD = Board(
    technologies={
        rulebook_name(key).upper(): Technology(
            [1], grants=[key], source="made-up", given=["grants"]
        )
        for key in _NUCLEAR
    }
)
_BARE_TRACK = DefconTrack((4, 4, 4, 4, 1), source="made-up")
_BARE_TECSAT = Tecsat(["recon", "communication", "spy"], source="made-up")


def territory_of(name: str, area: Area) -> str:
    numbered = _NUMERAL.fullmatch(name)
    return area.territory or (numbered["territory"] if numbered else name)


class PackNames:
    """A pack's names, with which any part of a record or pack is spelt as the pack has it."""

    def __init__(self, pack: Pack) -> None:
        self.territories: dict[str, list[str]] = {}
        for name, area in pack.areas.items():
            self.territories.setdefault(territory_of(name, area), []).append(name)
        digits = {
            f"{numbered['territory']} {len(numbered['numeral'])}": name
            for name in pack.areas
            if (numbered := _NUMERAL.fullmatch(name))
        }
        parents = {area: name for name, areas in self.territories.items() for area in areas}
        self._words: dict[tuple[str, Bloc | None], Vocabulary] = {}
        self._add("area", None, [*pack.areas, *pack.seas], digits)
        self._add("territory or sea", None, [*self.territories, *pack.seas], parents)
        self._add("program", None, [program.name for program in pack.space])
        for bloc, board in pack.blocs.items():
            self._add("technology", bloc, board.technologies)
            self._add("mission", bloc, board.missions)
            self._add("objective", bloc, board.objectives)

    def words(self, kind: str, bloc: Bloc | None) -> Vocabulary:
        return self._words[kind, bloc if kind in _OF_ONE_BLOC else None]

    def read(self, typed: str, kind: str = "area", bloc: Bloc | None = None) -> str:
        owner = bloc if kind in _OF_ONE_BLOC else None
        words = self.words(kind, bloc)
        if kind == "area" and not words.find(typed) and (areas := self._territory(typed)):
            raise Unreadable(f"{quoted(typed)} is a territory; name an area: {', '.join(areas)}")
        return words.read(typed, f"{kind} of {owner}" if owner else kind)

    def areas(self, typed: str) -> list[str]:
        """One area or sea, or all the areas of a territory."""
        found = self._words["area", None].find(typed)
        return [found] if found else self._territory(typed) or [self.read(typed)]

    def spell(self, part: T, path: JsonPath = (), bloc: Bloc | None = None) -> T:
        """Raises `Unreadable`, with the path, at a name that the pack does not have."""
        spelt: T = self._spell(part, None, bloc, path)
        return spelt

    def _spell(self, value: Any, kind: str | None, bloc: Bloc | None, path: JsonPath) -> Any:
        if isinstance(value, Struct):
            return self._struct(value, bloc, path)
        if isinstance(value, dict):
            return self._mapping(value, kind, bloc, path)
        if isinstance(value, list):
            return [self._spell(item, kind, bloc, (*path, at)) for at, item in enumerate(value)]
        if kind is None or not isinstance(value, str):
            return value
        try:
            return self.read(value, kind, bloc)
        except Unreadable as error:
            error.path = path
            raise

    def _struct(self, value: Struct, bloc: Bloc | None, path: JsonPath) -> Struct:
        bloc = getattr(value, "by", None) or getattr(value, "owner", bloc)
        is_in_pack = type(value).__module__ == Pack.__module__
        changes = {}
        for field, key in zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True):
            old, kind = getattr(value, field), _KIND_OF.get(field)
            is_nameless = not old or (kind is None and type(old) in (str, int, bool))
            if is_nameless or (field == "factory" and isinstance(value, Area)):
                continue
            if isinstance(value, Link) and kind:
                kind = "territory or sea"
            if is_in_pack and kind == "area" and isinstance(old, list):
                new = self._with_territories(old, (*path, key))
            elif field == "reach":
                new = list(dict.fromkeys(self._spell(old, kind, bloc, (*path, key))))
            else:
                new = self._spell(old, kind, bloc, (*path, key))
            if new != old:
                changes[field] = new
        return replace(value, **changes) if changes else value

    def _mapping(
        self, value: dict[str, Any], kind: str | None, bloc: Bloc | None, path: JsonPath
    ) -> dict[str, Any]:
        spelt = {}
        for typed, item in value.items():
            key = self._spell(typed, kind, bloc, (*path, typed))
            if key in spelt:
                raise Unreadable(f"duplicate key: {key} is here twice", path=(*path, typed))
            owner = key if kind is None and path[-1] == "blocs" and key in BLOCS else bloc
            spelt[key] = self._spell(item, None, owner, (*path, typed))
        return spelt

    def _with_territories(self, names: list[str], path: JsonPath) -> list[str]:
        with within(*path):
            return list(dict.fromkeys(area for name in names for area in self.areas(name)))

    def _territory(self, typed: str) -> list[str]:
        return self.territories.get(self._words["territory or sea", None].find(typed) or "", [])

    def _add(
        self,
        kind: str,
        bloc: Bloc | None,
        words: Iterable[str],
        others: dict[str, str] | None = None,
    ) -> None:
        seen: dict[str, str] = {}
        for word in words:
            if fold(word) in seen:
                twins = f"{quoted(seen[fold(word)])} and {quoted(word)}"
                raise Unreadable(f"the names {twins} cannot be told apart; rename one {kind}")
            seen[fold(word)] = word
        self._words[kind, bloc] = Vocabulary(seen.values(), others)


class NameChecker(PackNames):
    """A pack's names, which note each one that the pack does not have and go on."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.faults: list[Unreadable] = []

    def _spell(self, value: Any, kind: str | None, bloc: Bloc | None, path: JsonPath) -> Any:
        try:
            return super()._spell(value, kind, bloc, path)
        except Unreadable as error:
            self.faults.append(error)
            return value

    def _with_territories(self, names: list[str], path: JsonPath) -> list[str]:
        for name in names:
            try:
                super()._with_territories([name], path)
            except Unreadable as error:
                self.faults.append(error)
        return names


def with_all_boards(pack: Pack) -> Pack:
    return replace(pack, blocs={bloc: pack.blocs.get(bloc, BARE_BOARD) for bloc in BLOCS})


class Kit:
    """A pack made ready for play. Making one raises `Unreadable` at a name that it lacks."""

    def __init__(self, pack: Pack) -> None:
        filled = with_all_boards(pack)
        self.names = PackNames(filled)
        self.pack = pack = self.names.spell(filled)
        self.areas, self.seas, self.boards = pack.areas, pack.seas, pack.blocs
        self.track = pack.defcon or _BARE_TRACK
        self.tecsat = pack.tecsat or _BARE_TECSAT
        # The areas of each territory; a sea is a territory of one area.
        self.regions = self.names.territories | {sea: [sea] for sea in self.seas}
        self.region_of = {place: name for name, places in self.regions.items() for place in places}
        self.links: dict[str, dict[str, Link]] = {region: {} for region in self.regions}
        for link in pack.links:
            for end in link.to:
                if (known := self.links[end].get(link.origin)) is None or known.makes_up():
                    self.links[link.origin][end] = self.links[end][link.origin] = link
        self.has_made_up_links = any(link.makes_up() for link in pack.links)
        self.lands_by: dict[str, list[str]] = {}
        self.seas_by: dict[str, list[str]] = {}
        for place, region in self.region_of.items():
            regions = dict.fromkeys((region, *self.links[region]))
            near = [other for each in regions for other in self.regions[each] if other != place]
            self.lands_by[place] = [other for other in near if other in self.areas]
            self.seas_by[place] = [other for other in near if other in self.seas]
        self.passives = {
            bloc: [(key, each) for key, held in board.technologies.items() for each in held.passive]
            for bloc, board in self.boards.items()
        }
        self.cores = {area.main: name for name, area in self.areas.items() if area.core}
        self.levels = [5 - at for at, spaces in enumerate(self.track.spaces) for _ in range(spaces)]

    def icons(self, place: str) -> list[Resource]:
        if place in self.areas:
            return self.areas[place].resources
        oil: list[Resource] = ["oil"]
        return oil * self.seas[place].oil

    def core_territory(self, bloc: Bloc) -> list[str]:
        return self.regions[self.region_of[self.cores[bloc]]] if bloc in self.cores else []
