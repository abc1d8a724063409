"""The ring of cities in plain ASCII."""

from collections.abc import Sequence
from typing import Any

from rich.console import Group
from rich.text import Text

from referee.ring import Ring
from referee.words import listed, title

SIDE_STYLES = {"usa": "bold blue", "ussr": "bold red"}


def diagram(ring: Ring[Any]) -> Group:
    """Two rows joined at both ends. The arrows show which way each city's ranges count."""
    rows = {"usa": ring.of["usa"], "ussr": ring.of["ussr"][::-1]}
    widths = [max(map(len, column)) for column in zip(*rows.values(), strict=True)]

    def row(side: str, corner: str) -> Text:
        names = [
            Text(title(city).center(width), SIDE_STYLES[side])
            for city, width in zip(rows[side], widths, strict=True)
        ]
        links = [f"{corner}-<- ", " -<- ", " --- ", " ->- "]
        parts = [part for pair in zip(links, names, strict=True) for part in pair]
        return Text.assemble(f"{side.upper():5}", *parts, f" ->-{corner}")

    top, bottom = row("usa", "."), row("ussr", "'")
    return Group(top, f"{'|':>6}{'|':>{len(top) - 6}}", bottom)


def describe_targets(targets: Sequence[str | None], most_listed: int) -> str:
    if len(targets) > most_listed:
        return "not known"
    return listed((title(target) if target else "no enemy" for target in targets), "or")
