"""The actions that are open to the person, by number."""

from collections.abc import Iterable, Sequence
from itertools import chain

from brink.document import terminal
from brink.document.model import Block, Diagram, Inline, Span
from brink.games.notation import PlayNotation
from referee.errors import Unreadable
from referee.record import Action


class Menu:
    """The legal actions, numbered. Those that differ only in their place share a row."""

    def __init__(self, legal: Iterable[Action], playing: PlayNotation) -> None:
        self._legal, self._row_of = list(legal), playing.row_of
        self._tips = dict.fromkeys(filter(None, map(playing.tip_for, self._legal)))
        rows: dict[str, list[Action]] = {}
        for action in self._legal:
            if not playing.tip_for(action):
                rows.setdefault(self._row_of(action)[0], []).append(action)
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

    def number(self, action: Action) -> str | None:
        return f"[{self._numbered.index(action) + 1}]" if action in self._numbered else None

    def blocks(self) -> list[Block]:
        lines = _flow("", [(f"{self.number(action)}", str(action)) for action in self._lone])
        widest = max(map(len, self._rows), default=0)
        for opening, row in self._rows.items():
            places = [(f"{self.number(action):>4}", self._row_of(action)[1]) for action in row]
            lines += _flow(opening.ljust(widest + 2), places)
        return [Diagram(lines), *self._tips]


def _flow(opening: str, items: Sequence[tuple[str, str]]) -> list[Inline]:
    """Numbers with their words, in lines that break between items only."""
    lines = [[Span(opening)]]
    for number, words in items:
        if sum(len(span.text) for span in lines[-1]) + len(f"{number} {words}") > terminal.width():
            lines.append([Span("    ")])
        lines[-1] += Span(number, "cyan"), Span(f" {words}  ")
    return [tuple(line) for line in lines] if items else []
