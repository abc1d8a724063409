"""Text logs as people pass them on: under a title, in a code fence, or quoted on a forum."""

import re
from collections.abc import Iterable, Iterator

from referee import registry
from referee.game import NumberedLine
from referee.reading.source import LogSource, Source
from referee.reading.spelling import INVISIBLE

_OPENS_JSON_OR_A_PAGE = re.compile(
    rb"(?i)(\xef\xbb\xbf)?\s*(\{|\[\s*[{\[\]]|<(!doctype|html|\?xml))"
).match


def log_game(head: bytes) -> str | None:
    """The game of which a text that begins like this holds a log, if any."""
    if _OPENS_JSON_OR_A_PAGE(head):
        return None
    return _game_signed(head) or _game_signed(_plainly_spaced(head))


def _game_signed(head: bytes) -> str | None:
    return next((name for name, sign in registry.LOG_SIGNS if re.search(sign, head)), None)


def may_be_typed_lines(head: bytes) -> bool:
    """Whether a text that is not taken for a log has a line that a typed record might have."""
    return re.search(registry.TYPED_LINE_SIGN, _plainly_spaced(head)) is not None


def _plainly_spaced(head: bytes) -> bytes:
    """Without the tabs, no-break spaces and invisible marks of a chat or a web page."""
    text = INVISIBLE.sub("", head.decode(errors="replace"))
    return re.sub(r"[^\S\r\n]{2,}|[^\S\r\n ]", " ", text).encode()


def logs_in(file: str | None, game: str, lines: Iterable[NumberedLine]) -> Iterator[Source]:
    from referee.reading.markup import unquoted

    found = None
    for found in registry.load(game).find_logs(unquoted(lines)):
        yield LogSource(file, found.line, found.text.encode(), game=game, notes=found.notes)
    if found is None:
        yield Source(file, 1, fault="this looks like a game log, but holds no set-up and no play")
