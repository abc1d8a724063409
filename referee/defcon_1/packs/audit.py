"""What is wrong with a pack, what it still lacks, and how much of it is made up."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from referee.defcon_1.components import (
    BLOCS,
    LARGEST_TERRITORY,
    NAVY,
    OBJECTIVES_DEALT,
    RESOURCES,
    Bloc,
    name,
)
from referee.defcon_1.packs.kit import BARE_BOARD, Kit, NameChecker, with_all_boards
from referee.defcon_1.packs.pack import Board, Condition, Entry, Objective, Pack
from referee.errors import JsonPath, Unreadable
from referee.words import listed

_Faults = Iterator[tuple[JsonPath, str]]


def require_sound(kit: Kit) -> None:
    """Raises `Unreadable` at the first thing in the pack that no game could have."""
    for path, cause in _faults(kit):
        raise Unreadable(cause, path=path)


def all_faults(pack: Pack) -> list[Unreadable]:
    """Every unknown name in a whole pack, or else all that `require_sound` would find in turn."""
    filled = with_all_boards(pack)
    names = NameChecker(filled)
    names.spell(filled)
    return names.faults or [Unreadable(cause, path=path) for path, cause in _faults(Kit(pack))]


def _faults(kit: Kit) -> _Faults:
    for key, area in kit.areas.items():
        territory = kit.region_of[key]
        if len(kit.regions[territory]) > LARGEST_TERRITORY:
            yield ("areas", key), f"{territory} has more than {LARGEST_TERRITORY} areas"
        if area.core and (area.main is None or kit.cores[area.main] != key):
            yield ("areas", key, "core"), 'a core area is a "main" area, and a bloc has only one'
        if area.reach and not area.silo:
            yield ("areas", key, "reach"), 'only an area with a "silo" has a reach'
        if area.if_unplayed in NAVY:
            yield ("areas", key, "if_unplayed"), "a ship cannot stand on land"
    for at, link in enumerate(kit.pack.links):
        if link.origin in link.to:
            yield ("links", at), f"{link.origin} is linked to itself"
    for bloc, board in kit.boards.items():
        for path, cause in _board_faults(kit, bloc, board):
            yield ("blocs", bloc, *path), cause


def _board_faults(kit: Kit, bloc: Bloc, board: Board) -> _Faults:
    yield from _setup_faults(kit, bloc, board)
    for resource, amount in board.resources.items():
        if amount > board.limits.get(resource, amount):
            yield ("resources", resource), f"{amount} is above the limit, {board.limits[resource]}"
    try:
        TopologicalSorter({key: t.requires for key, t in board.technologies.items()}).prepare()
    except CycleError as cycle:
        yield ("technologies",), f"these require each other: {', '.join(cycle.args[1])}"
    for key, technology in board.technologies.items():
        for at, effect in enumerate(technology.passive):
            silos = [area for area in effect.areas if area in kit.areas and kit.areas[area].silo]
            if effect.areas and not silos:
                path = ("technologies", key, "passive", at, "areas")
                yield path, f"there is no silo in {listed(effect.areas, 'or')}"
    for key, mission in board.missions.items():
        for at, condition in enumerate(mission.conditions):
            if cause := _condition_fault(kit, condition):
                yield ("missions", key, "conditions", at), cause
    for key, objective in board.objectives.items():
        if cause := _objective_fault(kit, bloc, objective):
            yield ("objectives", key), cause


def _setup_faults(kit: Kit, bloc: Bloc, board: Board) -> _Faults:
    for place, unit in board.setup.items():
        if (unit in NAVY) != (place in kit.seas):
            yield ("setup", place), f"a unit of the kind {unit} cannot stand in {place}"
        elif any(place in other.setup for other in kit.boards.values() if other is not board):
            yield ("setup", place), f"two blocs start with a unit in {place}"
    for place in [*board.protected, *(place for place in board.setup if place in kit.areas)]:
        area = kit.areas.get(place)
        if area is None or area.main not in (None, bloc) or area.starts_unstable:
            yield ("setup", place), f"{place} is not an area that {bloc} can hold at the start"
    placed = [*board.setup.values(), *(u for u, n in board.special.items() for _ in range(n))]
    for piece in placed:
        if board.units is not None and placed.count(piece) > board.units.get(piece, 0):
            yield ("units",), f"the set-up takes {placed.count(piece)} of {piece}, more than this"


def _condition_fault(kit: Kit, condition: Condition) -> str | None:
    if condition.kind not in ("control", "occupy"):
        return None
    wanted = kit.areas if condition.kind == "control" else kit.seas
    if strays := [place for place in condition.areas if place not in wanted]:
        return f'"control" is for land and "occupy" for seas, which does not fit {strays[0]}'
    if (condition.count or 0) > len(condition.areas):
        return f"it asks for {condition.count} of only {len(condition.areas)} areas"
    return None


def _objective_fault(kit: Kit, bloc: Bloc, objective: Objective) -> str | None:
    places = [*objective.areas, *(area for choice in objective.choices for area in choice.among)]
    if not places:
        return "it names no area"
    if strays := [place for place in places if place in kit.seas or places.count(place) > 1]:
        return f"{strays[0]} is a sea, or is listed twice"
    if any(choice.count > len(choice.among) for choice in objective.choices):
        return "a choice asks for more areas than it lists"
    return f"{bloc} cannot aim at itself" if objective.against == bloc else None


def gaps(kit: Kit) -> list[str]:
    """What a whole game for five needs and the pack does not have."""
    pack = kit.pack
    sections = {
        "land areas": pack.areas,
        "seas": pack.seas,
        "the DEFCON track": pack.defcon,
        "the space race": pack.space,
        "the order of the TECSAT tiles": pack.tecsat,
    }
    found = [section for section, content in sections.items() if not content]
    if alone := [region for region, links in kit.links.items() if not links]:
        found.append(f"any link of {listed(alone)}")
    if blind := [key for key, area in kit.areas.items() if area.silo and not area.reach]:
        found.append(f"the reach of the silo in {listed(blind)}")
    for bloc in BLOCS:
        if lacks := _board_gaps(kit, bloc):
            found.append(f"{bloc}: {listed(lacks)}")
    return found


def _board_gaps(kit: Kit, bloc: Bloc) -> list[str]:
    board = kit.boards[bloc]
    has_core = len(kit.core_territory(bloc)) == LARGEST_TERRITORY
    lacks = [] if has_core else ["a core territory of three areas"]
    if board == BARE_BOARD:
        return [*lacks, "its board"]
    parts = {
        "starting resources": board.resources,
        **{f"the limit of {name(kind)}": kind in board.limits for kind in RESOURCES},
        "the pool of units": board.units is not None,
        "the number of missiles": board.missiles is not None,
        "the set-up": board.setup,
        "technologies": board.technologies,
        "six missions": len(board.missions) >= 6,
        "three objectives": len(board.objectives) >= OBJECTIVES_DEALT,
    }
    return lacks + [part for part, content in parts.items() if not content]


def sourced_entries(kit: Kit) -> dict[str, list[Entry]]:
    """Every entry that names its source, by section."""
    pack = kit.pack
    boards = [board for board in kit.boards.values() if board != BARE_BOARD]
    return {
        "areas": [*pack.areas.values()],
        "seas": [*pack.seas.values()],
        "links": [*pack.links],
        "tracks": [track for track in (pack.defcon, pack.tecsat, *pack.space) if track],
        "boards": [*boards],
        "technologies": [entry for board in boards for entry in board.technologies.values()],
        "missions": [entry for board in boards for entry in board.missions.values()],
        "objectives": [entry for board in boards for entry in board.objectives.values()],
    }
