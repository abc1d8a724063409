"""The regions, the score and the waiting orders, in the terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from brink.document import screen
from referee.three_phase_war.describe import event_of
from referee.three_phase_war.english import ENGLISH
from referee.three_phase_war.state import War
from referee.words import listed, side_name

_NUMBERS = ("Score", "Population", "ABM", "Silos", "Bases")


def board(war: War) -> RenderableType:
    parts: list[RenderableType] = [_regions(war)]
    for phase in war.phases_left:
        if orders := [ENGLISH.say(event_of(order)) for order, _ in war.missions[phase]]:
            parts += ["", screen.heading(f"Waiting for the {phase} phase"), screen.bullets(orders)]
    if war.is_in_doubt:
        parts += ["", f"The unknown dice of move {war.doubtful_from} allow other boards than this."]
    elif war.awaited and not war.viewer:
        parts += ["", waiting_for(war)]
    return Group(*parts)


def waiting_for(war: War) -> str:
    return f"Waiting for {war.phase} orders from {listed(map(side_name, war.awaited))}."


def _regions(war: War) -> Table:
    captures = ["Captured by"] if war.captor else []
    table = screen.table("Side", "Score", "Region", *_NUMBERS[1:], *captures, numbers=_NUMBERS)
    for side, regions in war.regions_of.items():
        name = side_name(side) + (" (left)" if side in war.withdrawn else "")
        lead: list[RenderableType] = [Text(name, "bold"), str(war.score[side])]
        for region in regions:
            numbers = (str(number or "-") for number in war.holdings[region])
            captor = [side_name(war.captor[region])] if region in war.captor else []
            table.add_row(*lead, region, *numbers, *captor)
            lead = ["", ""]
    return table
