"""The Twilight Struggle board in the terminal."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import Card, card_name
from referee.twilight_struggle.countries import COUNTRIES, COUNTRIES_IN, Country, Region, area_name
from referee.twilight_struggle.rules.scoring import shuttle_choices, standings
from referee.twilight_struggle.state import Table
from referee.words import side_name, title

LEGEND = "Stability, then USA and USSR influence. * battleground, [ ] control"
_COLUMNS: tuple[tuple[Region, ...], ...] = (
    ("europe", "middle-east", "south-america"),
    ("asia", "africa", "central-america"),
)
_STYLES = {"usa": "bold blue", "ussr": "bold red"}


def board(table: Table) -> RenderableType:
    halves = Grid.grid(padding=(0, 4))
    halves.add_row(*(_column(table, regions) for regions in _COLUMNS))
    return Group(*_tracks(table), "", halves, Text(LEGEND, "dim"), "", *card_lines(table))


def _tracks(table: Table) -> list[str]:
    def by_side(values: dict[Superpower, int]) -> str:
        return ", ".join(f"{side_name(side)} {values[side]}" for side in ("usa", "ussr"))

    phase = f"action round {table.round}" if table.round else "headline phase"
    phase = "set-up" if table.ask.topic == "setup" else phase
    lead = f"{side_name(table.leader())} +{abs(table.usa_lead)}" if table.usa_lead else "level"
    return [
        f"Turn {table.turn}, {phase}. DEFCON {table.defcon}. VP: {lead}.",
        f"Military Ops: {by_side(table.military_ops)}. Space: {by_side(table.space)}.",
    ]


def _column(table: Table, regions: Iterable[Region]) -> Grid:
    """Empty countries are left out, unless they are battlegrounds."""
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(min_width=21)
    grid.add_column()
    grid.add_column(min_width=5)
    grid.add_column(min_width=5)
    for region in regions:
        grid.add_row(Text(title(region), "bold"), "", "  USA", " USSR")
        for country in COUNTRIES_IN[region]:
            land = COUNTRIES[country]
            if land.is_battleground or any(own[country] for own in table.influence.values()):
                name = f"{'*' if land.is_battleground else ' '} {land.name}"
                points = (_points(table, side, country) for side in ("usa", "ussr"))
                grid.add_row(name, str(land.stability), *points)
        scores = (f"{points:>4}" for points in would_score(table, region).values())
        grid.add_row("  would score", "", *scores, style="dim")
        grid.add_row()
    return grid


def would_score(table: Table, region: Region) -> dict[Superpower, str]:
    """What the region's scoring card would give each side now."""
    found = standings(table, region, ignored=next(iter(shuttle_choices(table, region)), None))
    wins = [side for side in found if region == "europe" and found[side].level == "control"]
    return {side: "win" if side in wins else str(found[side].points) for side in ("usa", "ussr")}


def _points(table: Table, side: Superpower, country: Country) -> Text:
    points = table.influence[side][country]
    if table.controls(side, country):
        return Text(f"[{points}]".rjust(5), _STYLES[side])
    return Text(f"{points or '.':>4}")


def card_lines(table: Table) -> list[str]:
    deck = table.deck
    facing = "face up" if table.china_face_up else "face down"
    lines = [f"China Card: {side_name(table.china_holder)}, {facing}."]
    for side in SUPERPOWERS:
        if effects := [_effect(table, card) for card, by in table.effects.items() if side in by]:
            lines.append(f"In play for the {side_name(side)}: {', '.join(effects)}.")
    for side, hand in deck.hands.items():
        lines.append(f"{side_name(side)} hand: {', '.join(hand.in_words()) or 'empty'}.")
    size = "not known" if deck.size is None else deck.size
    return [*lines, f"Deck: {size}. Discards: {len(deck.discards)}. Removed: {len(deck.removed)}."]


def _effect(table: Table, card: Card) -> str:
    if card == "chernobyl" and len(table.chernobyl) == 1:
        return f"Chernobyl ({area_name(table.chernobyl[0])})"
    return card_name(card)
