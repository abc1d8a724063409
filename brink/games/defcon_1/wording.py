"""DEFCON 1 in words: its board, and how its moves and its end are told."""

from collections import Counter

from brink.document import model
from brink.document.model import Columns, Document, Inline, Span, Tone
from brink.games.presenter import Narrator
from referee.defcon_1.components import RESOURCES, Bloc, Special, name
from referee.defcon_1.rules.research import active_satellites
from referee.defcon_1.rules.rewards import on_offer
from referee.defcon_1.state import Table
from referee.record import AnyMove, AnyRecord
from referee.verdict import Verdict
from referee.words import counted, listed

_TONES: dict[Bloc, Tone] = {
    "AA": "blue",
    "WP": "red",
    "FR": "cyan",
    "NAM": "green",
    "PRC": "yellow",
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
COLUMNS = ("Influence", "R&D", "Oil", "Uranium", "DEFCON score", "Areas")


def board(table: Table) -> Document:
    rows: list[list[Inline]] = [
        [Span(bloc, _TONES[bloc]), *map(str, row)] for bloc, row in numbers(table).items()
    ]
    sections = [_bloc(table, bloc) for bloc in table.initiative]
    if (neutral := _places(table, None)).blocks:
        sections.append(Document("Neutral", body=[neutral]))
    initiative = model.Table(["Initiative", *COLUMNS], rows, COLUMNS)
    return Document(
        body=[*tracks(table), initiative, *sections, Span(LEGEND, "faint"), *business(table)]
    )


def tracks(table: Table) -> list[str]:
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
        lines.append(f"{table.variant.divided} sides with {table.sides_with}.")
    if any(area.makes_up() for area in kit.areas.values()):
        lines.append("The map is a stand-in, not that of the published game.")
    return lines


def numbers(table: Table) -> dict[Bloc, list[int]]:
    areas, powers = Counter(table.owner.values()), table.powers
    return {
        bloc: [
            *(powers[bloc].resources[kind] for kind in RESOURCES),
            powers[bloc].score,
            areas[bloc],
        ]
        for bloc in table.initiative
    }


def holdings(table: Table, bloc: Bloc) -> list[str]:
    """What the bloc has off the map."""
    power = table.powers[bloc]
    at_sea = [f"{counted(power.aboard, 'missile')} at sea"] if power.aboard else []
    rows = {
        "Special": [*_specials(power.ready, ""), *_specials(power.spent, " spent"), *at_sea],
        name("legion-etrangere"): sorted(table.legions) if bloc == "FR" else [],
        "Technologies": [*power.developed, *(f"{key} (begun)" for key in power.started)],
        "Missions": [card or "unseen" for card in power.hand.cards],
        "Objectives": [card or "unseen" for card in power.objectives],
    }
    return [f"{label}: {', '.join(items)}" for label, items in rows.items() if any(items)]


def _bloc(table: Table, bloc: Bloc) -> Document:
    lines = holdings(table, bloc)
    if bare := [area for area in table.held_by(bloc) if not _contents(table, area)]:
        lines.insert(0, f"Also controls: {', '.join(bare)}")
    title = bloc + (" (has left the game)" if bloc in table.gone else "")
    return Document(Span(title, _TONES[bloc]), body=[_places(table, bloc), *lines])


def _specials(units: Counter[Special], suffix: str) -> list[str]:
    return [f"{name(unit)} x{count}{suffix}" for unit, count in units.items() if count]


def _places(table: Table, bloc: Bloc | None) -> Columns:
    """Those that have something in them."""
    places = table.held_by(bloc)
    return Columns([f"{place}: {text}" for place in places if (text := _contents(table, place))])


def _contents(table: Table, place: str) -> str:
    force, missiles = table.forces.get(place), table.missiles.get(place)
    parts = (
        force and _SHORT[force.unit],
        _SHORT.get(table.markers.get(place, "")),
        place in table.kit.areas and table.has_factory(place) and "factory",
        missiles and counted(missiles, "missile"),
        force and force.edge and f"{force.edge:+} by ruling",
        place in table.nuked and "nuked",
    )
    return " ".join(part for part in parts if isinstance(part, str))


def business(table: Table) -> list[str]:
    lines = []
    if fight := table.fight:
        lines.append(
            f"{fight.by} attacks {fight.target} from {fight.origin}: {fight.attack} + "
            f"{fight.attack_support} against {fight.defence} + {fight.defence_support}."
        )
    if (struggle := table.struggle) and struggle.first_bid is not None:
        lines.append(f"{struggle.rival} has bid {struggle.first_bid} for {struggle.area}.")
    if table.bonus and (offers := on_offer(table)):
        lines.append(f"{table.bonus.source} offers {table.bonus.bloc} {offers}.")
    return lines


_REASONS = {
    "objective": "it controls its core area and all that one of its objectives asks for",
    "scenario": "the scenario's goal is under that side's control",
}


class DefconNarrator(Narrator[Table]):
    """The narrator of DEFCON 1. A coup or a fight is one play, with its bids and its support."""

    def chapter(self, state: Table, move: AnyMove) -> str:
        return f"Turn {state.turn}"

    def continues(self, state: Table, move: AnyMove) -> bool:
        is_contested = state.struggle or (state.fight and state.fight.owed_by)
        return move.is_aside or bool(is_contested)

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        return _REASONS.get(verdict.ended_by or "")
