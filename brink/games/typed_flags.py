"""A question's flags as plain words: "move M A R think 3"."""

from typing import Any

from brink.games.presenter import Flag, Question
from referee.errors import Unreadable
from referee.notation.phrase import Words
from referee.reading.spelling import quoted


def read_flags(question: Question, words: Words) -> dict[str, Any]:
    """What comes before the name of any flag is for the first one that takes text."""
    flags = {flag.name: flag for flag in question.flags}
    current = next((flag for flag in question.flags if flag.type is str), None)
    typed: dict[str, list[str]] = {}
    while words:
        if name := words.accept(*flags):
            current, typed[name] = flags[name], []
        elif current and current.type is not bool:
            typed.setdefault(current.name, []).append(words.take("a value"))
        else:
            words.finish()
    return {name: _value(flags[name], given) for name, given in typed.items()}


def _value(flag: Flag, given: list[str]) -> Any:
    if flag.type is bool:
        return True
    if not given:
        raise Unreadable(f'"{flag.name}" needs a value')
    if flag.type not in (int, float, str):
        return given
    try:
        return flag.type(" ".join(given))
    except ValueError:
        raise Unreadable(f'"{flag.name}" takes a number, not {quoted(" ".join(given))}') from None
