"""The three-phase war in words: its board, and how its moves and its end are told."""

from brink.document.model import Block, Document, Inline, Span, Table
from brink.games.presenter import Narrator
from referee.record import AnyMove, AnyRecord
from referee.three_phase_war.components import WINTER
from referee.three_phase_war.describe import event_of
from referee.three_phase_war.language import ENGLISH
from referee.three_phase_war.state import War
from referee.verdict import Verdict
from referee.words import listed, side_name

_NUMBERS = ("Score", "Population", "ABM", "Silos", "Bases")


def board(war: War) -> Document:
    parts: list[Block] = [_regions(war)]
    for phase in war.phases_left:
        if orders := [ENGLISH.say(event_of(order)) for order, _ in war.missions[phase]]:
            parts.append(Document(f"Waiting for the {phase} phase", reasons=orders))
    if war.is_in_doubt:
        parts.append(f"The unknown dice of move {war.doubtful_from} allow other boards than this.")
    elif war.awaited and not war.viewer:
        parts.append(waiting_for(war))
    return Document(body=parts)


def waiting_for(war: War) -> str:
    return f"Waiting for {war.phase} orders from {listed(map(side_name, war.awaited))}."


def _regions(war: War) -> Table:
    captures = ["Captured by"] if war.captor else []
    rows = []
    for side, regions in war.regions_of.items():
        name = side_name(side) + (" (left)" if side in war.withdrawn else "")
        lead: list[Inline] = [Span(name, "strong"), str(war.score[side])]
        for region in regions:
            numbers = (str(number or "-") for number in war.holdings[region])
            captor = [side_name(war.captor.get(region, ""))] if captures else []
            rows.append([*lead, region, *numbers, *captor])
            lead = ["", ""]
    return Table(["Side", "Score", "Region", *_NUMBERS[1:], *captures], rows, _NUMBERS)


class WarNarrator(Narrator[War]):
    """The narrator of a three-phase war, who tells it by phase."""

    def chapter(self, state: War, move: AnyMove) -> str:
        return f"The {state.phase} phase"

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        if verdict.ended_by == "nuclear-winter":
            return f"{WINTER} or more missiles were launched, which brings a nuclear winter"
        if verdict.ended_by == "score" and verdict.score:
            best = verdict.score[verdict.winners[0]]
            return f"after the last phase, {best} is the highest score of the sides still playing"
        return None
