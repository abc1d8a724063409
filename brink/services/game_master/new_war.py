"""A new war, from a list of its players and their regions."""

import re
from pathlib import Path

from brink.services.saving import save_over
from referee.errors import Unreadable
from referee.reading.parse import parse_value
from referee.reading.spelling import fold, quoted
from referee.three_phase_war.components import FEWEST_SIDES, REGIONS_A_SIDE
from referee.three_phase_war.game import GAME
from referee.words import counted
from referee.writing import dump

_ENTRY = re.compile(
    r"(?:[-*•]\s+|\d+[.)]\s+)?(?P<side>.+?)(?:\s*\((?P<player>[^()]+)\))?"
    r"\s*(?:[:\t,;]|\s[-–—]\s)(?P<regions>.*)"
)


def create_war(path: Path, players: str) -> None:
    if path.exists():
        raise Unreadable(f"{path} exists already; name a new file for a new war")
    save_over(path, None, dump(new_war(players)))


def new_war(text: str) -> dict[str, object]:
    """The record. A line is "Red: Coast, Hills, Steppe", or "Red (Red Fox): ..." with a handle."""
    setup: dict[str, list[str]] = {}
    players, faults = {}, []
    taken: dict[tuple[str, str], int] = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line:
            continue
        entry = _ENTRY.fullmatch(line)
        typed = re.split("[,;\t]", entry["regions"].rstrip(".")) if entry else []
        regions = [region.strip() for region in typed if region.strip()]
        if not entry or len(regions) != REGIONS_A_SIDE:
            has = f"{quoted(line)} has {counted(len(regions), 'region')}"
            faults.append(f'line {number}: {has}; write it as "Red: Coast, Hills, Steppe"')
            continue
        for kind, name in [("side", entry["side"]), *(("region", each) for each in regions)]:
            if first := taken.get((kind, fold(name))):
                faults.append(
                    f"line {number}: the {kind} {quoted(name)} is on line {first} already"
                )
            taken.setdefault((kind, fold(name)), number)
        setup[entry["side"]] = regions
        if entry["player"]:
            players[entry["side"]] = entry["player"].strip()
    if not faults and len(setup) < FEWEST_SIDES:
        faults.append(f"a war takes at least {FEWEST_SIDES} players, each on a line")
    if faults:
        raise Unreadable("; ".join(faults))
    record: dict[str, object] = {"game": GAME.name, "setup": setup, "moves": []}
    record |= {"players": players} if players else {}
    try:
        parse_value(record)
    except Unreadable as error:
        raise Unreadable(error.cause) from None
    return record
