"""Putting null in the place of each value of a record."""

from contextlib import suppress

import referee


def _with_one_null(value, path=()):
    yield path, None
    if isinstance(value, dict):
        for key, item in value.items():
            for where, changed in _with_one_null(item, (*path, key)):
                yield where, value | {key: changed}
    elif isinstance(value, list):
        for at, item in enumerate(value):
            for where, changed in _with_one_null(item, (*path, at)):
                yield where, [*value[:at], changed, *value[at + 1 :]]


def blamed_for_a_null(record):
    """The places where a null makes a legal record illegal, or gives it another winner."""
    known, places = referee.check(record), []
    for key in ("setup", "position", "moves") if known.status == "legal" else ():
        for where, changed in _with_one_null(record.get(key), (key,)):
            with suppress(referee.Unreadable):
                verdict = referee.check(record | {key: changed})
                if verdict.status != "legal" or not {*verdict.winners} <= {*known.winners}:
                    places.append(where)
    return places
