"""What both Deterrence games say alike: the ring in ASCII, and why a count ended the game."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from brink.document.model import Diagram, Span, Tone
from referee.ring import Ring
from referee.verdict import Verdict
from referee.words import listed, title

SIDE_TONES: dict[str, Tone] = {"usa": "blue", "ussr": "red"}


def diagram(ring: Ring[Any]) -> Diagram:
    """Two rows joined at both ends. The arrows show which way each city's ranges count."""
    rows = {"usa": ring.of["usa"], "ussr": ring.of["ussr"][::-1]}
    widths = [max(map(len, column)) for column in zip(*rows.values(), strict=True)]

    def row(side: str, corner: str) -> tuple[Span, ...]:
        names = [
            Span(title(city).center(width), SIDE_TONES[side])
            for city, width in zip(rows[side], widths, strict=True)
        ]
        links = map(Span, [f"{side.upper():5}{corner}-<- ", " -<- ", " --- ", " ->- "])
        return *chain(*zip(links, names, strict=True)), Span(f" ->-{corner}")

    top, bottom = row("usa", "."), row("ussr", "'")
    length = sum(len(span.text) for span in top)
    return Diagram([top, f"{'|':>6}{'|':>{length - 6}}", bottom])


def city_name(ring: Ring[Any], city: str) -> Span:
    return Span(title(city), SIDE_TONES[ring.owner[city]])


def describe_targets(targets: Sequence[str | None], most_listed: int) -> str:
    if len(targets) > most_listed:
        return "not known"
    return listed((title(target) if target else "no enemy" for target in targets), "or")


_OCCASIONS = {
    "detente": "Détente was declared",
    "bag": "the bag ran out",
    "peace": "peace was declared",
    "deck": "the last turn is over",
}


def count_reason(verdict: Verdict, counted: str) -> str | None:
    if not (occasion := _OCCASIONS.get(verdict.ended_by or "")):
        return None
    if not verdict.score:
        return f"{occasion}, and the count goes its way whatever was not seen"
    lower, higher = sorted(verdict.score.values())
    if lower == higher:
        return f"{occasion}, each side has {higher} {counted}, and a tie goes to the USSR"
    return f"{occasion}, and it has more {counted}, {higher} to {lower}"
