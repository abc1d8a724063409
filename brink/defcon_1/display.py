"""The DEFCON 1 table in the terminal: tracks, blocs, and what each holds on the map."""

from collections import Counter

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from brink import screen
from referee.defcon_1.components import RESOURCES, Bloc, Special, name
from referee.defcon_1.rules.rewards import on_offer
from referee.defcon_1.rules.space import active_satellites
from referee.defcon_1.state import Table
from referee.words import counted, listed

_STYLES: dict[Bloc | None, str] = {
    "AA": "bold blue",
    "WP": "bold red",
    "FR": "bold cyan",
    "NAM": "bold green",
    "PRC": "bold yellow",
    None: "bold",
}
_SHORT = {
    "motorized": "MOT",
    "mechanized": "MECH",
    "armored": "ARM",
    "bunker": "BUNKER",
    "frigate": "FRIG",
    "cruiser": "CRU",
    "cvbg": "CVBG",
    "protected": "protected",
    "instability-1": "I-1",
    "instability-2": "I-2",
}
LEGEND = "Strength: MOT, FRIG 1; MECH, CRU 2; ARM, BUNKER, CVBG 3. I-1, I-2: instability."


def board(table: Table) -> RenderableType:
    sections = [_bloc(table, bloc) for bloc in table.initiative]
    if any(_contents(table, place) for place in _held(table, None)):
        neutral = screen.indented(_places(table, None))
        sections.append(Group("", Text("Neutral", _STYLES[None]), neutral))
    return Group(*_tracks(table), "", _resources(table), *sections, "", *_business(table))


def _tracks(table: Table) -> list[str]:
    kit = table.kit
    space = table.tension - kit.levels.index(table.level) + 1
    lines = [
        f"Turn {table.turn}, phase {table.phase_number} ({table.phase}), {table.options.mode}. "
        f"DEFCON {table.level}, space {space} of {kit.levels.count(table.level)}."
    ]
    if table.space:
        tiles = listed(active_satellites(table)) or "none"
        lines.append(f"Space race: {kit.pack.space[table.space - 1].name}. Satellites: {tiles}.")
    if table.sides_with:
        lines.append(f"{table.format.divided} sides with {table.sides_with}.")
    if any(area.makes_up() for area in kit.areas.values()):
        lines.append("The map is a stand-in, not that of the published game.")
    return lines


def _resources(table: Table) -> RenderableType:
    headers = ["Influence", "R&D", "Oil", "Uranium", "DEFCON score", "Areas"]
    grid = screen.table("Initiative", *headers, numbers=headers)
    areas = Counter(table.owner.values())
    for bloc in table.initiative:
        power = table.powers[bloc]
        numbers = [*(power.resources[kind] for kind in RESOURCES), power.score, areas[bloc]]
        grid.add_row(Text(bloc, _STYLES[bloc]), *map(str, numbers))
    return grid


def _bloc(table: Table, bloc: Bloc) -> RenderableType:
    power = table.powers[bloc]
    at_sea = [f"{counted(power.aboard, 'missile')} at sea"] if power.aboard else []
    rows = {
        "Also controls": [area for area in _held(table, bloc) if not _contents(table, area)],
        "Special": [*_specials(power.ready, ""), *_specials(power.spent, " spent"), *at_sea],
        "Technologies": [*power.developed, *(f"{key} (begun)" for key in power.started)],
        "Missions": [card or "unseen" for card in power.hand.cards],
        "Objectives": [card or "unseen" for card in power.objectives],
    }
    lines = [f"{label}: {', '.join(items)}" for label, items in rows.items() if any(items)]
    title = Text(bloc + (" (has left the game)" if bloc in table.gone else ""), _STYLES[bloc])
    return Group("", title, screen.indented(_places(table, bloc), *lines))


def _specials(units: Counter[Special], suffix: str) -> list[str]:
    return [f"{name(unit)} x{count}{suffix}" for unit, count in units.items() if count]


def _held(table: Table, bloc: Bloc | None) -> list[str]:
    return [place for place in table.kit.region_of if table.holder(place) == bloc]


def _places(table: Table, bloc: Bloc | None) -> RenderableType:
    """Those that have something in them."""
    contents = {place: _contents(table, place) for place in _held(table, bloc)}
    cells = [Text(f"{place}: {text}") for place, text in contents.items() if text]
    return Columns(cells, padding=(0, 3), column_first=True)


def _contents(table: Table, place: str) -> str:
    force, missiles = table.forces.get(place), table.missiles.get(place)
    parts = (
        force and _SHORT[force.unit],
        _SHORT.get(table.markers.get(place, "")),
        place in table.kit.areas and table.has_factory(place) and "factory",
        missiles and counted(missiles, "missile"),
        place in table.nuked and "nuked",
    )
    return " ".join(part for part in parts if isinstance(part, str))


def _business(table: Table) -> list[RenderableType]:
    lines: list[RenderableType] = [Text(LEGEND, "dim")]
    if fight := table.fight:
        lines.append(
            f"{fight.by} attacks {fight.target} from {fight.origin}: {fight.attack} + "
            f"{fight.attack_support} against {fight.defence} + {fight.defence_support}."
        )
    if (struggle := table.struggle) and struggle.first_bid is not None:
        lines.append(f"{struggle.rival} has bid {struggle.first_bid} for {struggle.area}.")
    if table.bonus and (offers := on_offer(table.bonus)):
        lines.append(f"{table.bonus.source} offers {table.bonus.bloc} {'; '.join(offers)}.")
    return lines
