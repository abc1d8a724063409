"""Choosing games by their kind, event and date."""

import re
from datetime import date
from functools import lru_cache

from brink.services.league.model import LeagueGame, Selection
from brink.services.league.names import name_key

_YEAR_FIRST = re.compile(r"\s*(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)").match


@lru_cache(maxsize=4096)
def day_of(written: str | None) -> date | None:
    """Only a date with the year first is sure: 03/04/2026 is in March or in April."""
    found = _YEAR_FIRST(written or "")
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def is_selected(game: LeagueGame, selection: Selection) -> bool | None:
    """None if that turns on a date which the game lacks. What cannot be read may be any game."""
    if selection.game and game.game != selection.game and (game.game or not game.records):
        return False
    if not game.players:
        return True
    if selection.event is not None and name_key(game.event or "") != name_key(selection.event):
        return False
    if not (selection.since or selection.until):
        return True
    day = day_of(game.date)
    return (selection.since or day) <= day <= (selection.until or day) if day else None
