"""The dates of games, as people write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from brink.services.league.names import name_key

# "fits": nothing parts two dates, but one is missing or has several readings.
# "unknown": they are written differently, and one cannot be read.
Agreement = Literal["same", "fits", "unknown", "apart"]

_YEAR_FIRST = re.compile(r"\s*(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)").match
_LONGEST = 80
# What a date leaves out is filled in from each of these in turn, and so shows. Both are leap years.
_DEFAULTS = datetime(4, 1, 1), datetime(8, 3, 3)
_NO_YEAR = _DEFAULTS[0].year


class When(NamedTuple):
    """What a written date may mean: 03/04/2026 has two `days`, and "Easter" has none."""

    days: frozenset[date] = frozenset()
    # These two are given only if the day is sure, and `moment` only with a time of day.
    day: date | None = None
    moment: datetime | None = None


@lru_cache(maxsize=4096)
def when(written: str | None) -> When:
    readings = _readings(written.strip()[:_LONGEST]) if written else []
    days = frozenset(reading.date() for reading in readings)
    if len(days) != 1 or readings[0].year == _NO_YEAR:
        return When(days)
    moment = readings[0].replace(second=0, microsecond=0)
    # Spreadsheets write midnight for a day without a time.
    return When(days, moment.date(), moment if moment.hour or moment.minute else None)


@lru_cache(maxsize=4096)
def in_time(written: str | None) -> timedelta:
    """A key that sorts dates, to the minute. Those without a sure day come first."""
    _, day, moment = when(written)
    if moment is None:
        return day - date.min if day else timedelta.min
    return moment.replace(tzinfo=None) - datetime.min - (moment.utcoffset() or timedelta())


def compare(one: str | None, other: str | None) -> Agreement:
    if not (one and other):
        return "fits"
    if name_key(one) == name_key(other):
        return "same"
    first, second = when(one), when(other)
    if first.moment and second.moment:
        if first.moment.tzinfo and second.moment.tzinfo:
            return "same" if first.moment == second.moment else "apart"
        if first.moment.replace(tzinfo=None) == second.moment.replace(tzinfo=None):
            return "same"
        return "unknown" if first.moment.tzinfo or second.moment.tzinfo else "apart"
    if first.day and second.day:
        return "same" if first.day == second.day else "apart"
    if not (first.days and second.days):
        return "unknown"
    return "fits" if any(_fit(a, b) for a in first.days for b in second.days) else "apart"


def clearest(written: Iterable[str | None]) -> str | None:
    """Of some dates of one game, the first that says most."""
    given = filter(None, written)
    return min(given, key=lambda it: (not when(it).day, not when(it).moment), default=None)


def is_between(written: str | None, since: date | None, until: date | None) -> bool | None:
    """None unless every reading of the date gives the same answer."""
    days = (day for day in when(written).days if day.year != _NO_YEAR)
    answers = {(since or day) <= day <= (until or day) for day in days}
    return answers.pop() if len(answers) == 1 else None


def _fit(one: date, other: date) -> bool:
    is_same_year = one.year == other.year or _NO_YEAR in (one.year, other.year)
    return is_same_year and (one.month, one.day) == (other.month, other.day)


def _readings(written: str) -> list[datetime]:
    with suppress(ValueError):
        return [datetime.fromisoformat(written)]
    if found := _YEAR_FIRST(written):
        year, month, day = map(int, found.groups())
        with suppress(ValueError):
            # Words after the day, as in "2026-03-31, round 2", do not put it in doubt.
            return _parsed(written, yearfirst=True) or [datetime(year, month, day)]
        return []
    return [*_parsed(written), *_parsed(written, dayfirst=True), *_parsed(written, yearfirst=True)]


def _parsed(written: str, *, dayfirst: bool = False, yearfirst: bool = False) -> list[datetime]:
    """The one reading in that order, or none if the day or the month is missing."""
    from dateutil.parser import parse, parserinfo

    order = parserinfo(dayfirst, yearfirst)
    with suppress(ValueError, ArithmeticError):
        one, other = (
            parse(written, order, default=default, tzinfos=lambda name, offset: offset)
            for default in _DEFAULTS
        )
        one.utcoffset()  # Raises for an offset of a day or more.
        if (one.month, one.day) == (other.month, other.day):
            return [one]
    return []
