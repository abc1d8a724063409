"""Text logs as people pass them on: under a title, in a code fence, or quoted on a forum."""

import re
from collections.abc import Iterable, Iterator

from referee import registry
from referee.game import NumberedLine
from referee.reading.source import Log, Source

_OPENS_JSON_OR_A_PAGE = re.compile(
    rb"(?i)(\xef\xbb\xbf)?\s*(\{|\[\s*[{\[\]]|<(!doctype|html|\?xml))"
).match


def log_game(head: bytes) -> str | None:
    """The game of which a text that begins like this holds a log, if any."""
    if _OPENS_JSON_OR_A_PAGE(head):
        return None
    return next((name for name, sign in registry.LOG_SIGNS.items() if re.search(sign, head)), None)


def logs_in(file: str | None, game: str, lines: Iterable[NumberedLine]) -> Iterator[Source]:
    from referee.reading.markup import unquoted

    found = None
    for found in registry.load(game).find_logs(unquoted(lines)):
        yield Log(file, found.line, found.text.encode(), game=game, notes=found.notes)
    if found is None:
        yield Source(file, 1, fault="this looks like a game log, but holds no set-up and no play")
