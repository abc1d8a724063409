"""The actions that are open to the person, by number."""

import re
from collections.abc import Iterable
from itertools import chain
from textwrap import wrap

from rich.console import Group, RenderableType
from rich.text import Text

from brink.document import terminal
from brink.services.recording.notation import Playing
from referee.errors import Unreadable
from referee.record import Action

# Actions that differ only in their last place share a row.
_BEFORE_THE_PLACE = re.compile(r"(.* (?:in|from|to)) (.*)")
_GLUE = "\N{NO-BREAK SPACE}"


class Menu:
    def __init__(self, legal: Iterable[Action], playing: Playing) -> None:
        self._legal = list(legal)
        self._tips = dict.fromkeys(filter(None, map(playing.tip_for, self._legal)))
        rows: dict[str, list[Action]] = {}
        for action in self._legal:
            if not playing.tip_for(action):
                rows.setdefault(_split(action)[0], []).append(action)
        # A row of one would waste a line, so those stand together. The routine step is number 1.
        lone = (row[0] for row in rows.values() if len(row) == 1)
        self._lone = sorted(lone, key=lambda action: action.do not in ("draw", "pass"))
        self._rows = {opening: row for opening, row in rows.items() if len(row) > 1}
        self._numbered = [*self._lone, *chain.from_iterable(self._rows.values())]

    def picked(self, line: str) -> Action | None:
        """The action with that number or with just those words."""
        typed = " ".join(line.casefold().split()).rstrip(".")
        if not typed.isdecimal():
            return next((action for action in self._legal if str(action).casefold() == typed), None)
        for number, action in enumerate(self._numbered, 1):
            if typed == str(number):
                return action
        raise Unreadable(f"the numbers run from 1 to {len(self._numbered)}")

    def name(self, action: Action) -> str:
        """What to type for it."""
        return (
            f"[{self._numbered.index(action) + 1}]" if action in self._numbered else f'"{action}"'
        )

    def render(self) -> RenderableType:
        lines = _flow(f"{self.name(action)} {action}" for action in self._lone)
        widest = max(map(len, self._rows), default=0)
        for opening, row in self._rows.items():
            places = (f"{self.name(action):>4} {_split(action)[1]}" for action in row)
            lines += _flow([opening.ljust(widest), *places])
        for line in lines:
            line.highlight_regex(r"\[\d+\]", "bold cyan")
        return Group(*lines, *self._tips)


def _split(action: Action) -> tuple[str, str]:
    found = _BEFORE_THE_PLACE.fullmatch(str(action))
    return (found[1], found[2]) if found else (str(action), "")


def _flow(items: Iterable[str]) -> list[Text]:
    """Lines that break between items only."""
    unbroken = "  ".join(item.replace(" ", _GLUE) for item in items)
    lines = wrap(unbroken, terminal.width(), subsequent_indent="    ")
    return [Text(line.replace(_GLUE, " ")) for line in lines]
