"""The stepping board, for any page that extends `frame.html`.

On such a page, a click on an element with `data-move="N"` shows the board after move N, and so
does `replay.go(N)`. After each step, `#replay` sends a bubbling "moved" event with N as `detail`.
"""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup

from brink.document.html import as_html
from brink.document.model import Document, Span
from brink.document.templates import fill
from brink.games.drawing.picture import Parts, Picture
from brink.games.registry import presenter_of
from brink.wording.reviews import Remark
from brink.wording.timeline import Moment, moments, stop_of
from referee import registry
from referee.record import SUPERPOWERS, AnyRecord
from referee.rule import EVERY_GAME
from referee.verdict import Verdict
from solver.deadline import Deadline

_MOVES_UNFOLDED = 60


class _View:
    """A game as one side saw it, or all of it: each move, with the parts that it changed."""

    def __init__(
        self,
        record: AnyRecord,
        verdict: Verdict | None,
        fragments: dict[Markup, int],
        deadline: Deadline | None,
    ) -> None:
        start = registry.load(record.game).start(record)
        self.picture: Picture[Any] = presenter_of(record.game).drawing(start)
        self.told: list[Moment] = []
        self.changes: list[dict[str, int]] = []
        self.shown: Parts = {}
        for moment, state in moments(record, verdict, self.picture.begin_play):
            if deadline:
                deadline.remaining()
            parts = self.picture.parts(state) if state else self.shown
            changed = [name for name, part in parts.items() if part != self.shown.get(name)]
            self.changes.append(
                {n: fragments.setdefault(parts[n], len(fragments)) for n in changed}
            )
            self.told.append(moment)
            self.shown = parts

    def frames(self) -> list[dict[str, object]]:
        return [
            {
                "move": moment.move,
                "title": moment.heading if moment.opens else None,
                "steps": _steps(moment),
                "standing": moment.standing,
                "illegal": moment.is_illegal,
                "changes": changes,
            }
            for moment, changes in zip(self.told, self.changes, strict=True)
        ]


def replay(
    record: AnyRecord,
    verdict: Verdict | None = None,
    commentary: Sequence[Remark] = (),
    aside: str = "",
    *,
    deadline: Deadline | None = None,
) -> Markup:
    """The board with its buttons, each move's steps and the list of moves. It opens at the end.

    `aside` is markup to follow the steps. A game that is illegal from the start has no board.
    """
    game = registry.load(record.game)
    rules = [*game.rules, *EVERY_GAME]
    if verdict and (stop := stop_of(verdict)) and not stop.move:
        return aside + fill("brink.web.pages", "rule_notes.html", rules=rules)
    fragments: dict[Markup, int] = {}
    whole = _View(record, verdict, fragments, deadline)
    views = {"all": whole}
    if whole.picture.has_secrets and record.viewer is None:
        for side in SUPERPOWERS:
            view = _View(game.seen_by(game.spelt_out(record), side), verdict, fragments, deadline)
            if view.changes != whole.changes and len(view.told) == len(whole.told):
                views[side] = view
    for view in views.values():
        for moment in view.told:
            moment.lines[:0] = [each.text for each in commentary if each.move == moment.move]
    last_play = max(index for index, moment in enumerate(whole.told) if moment.opens)
    frames = {name: view.frames() for name, view in views.items()}
    return fill(
        "brink.web.pages",
        "replay.html",
        board=whole.picture.whole(whole.shown),
        aside=aside,
        steps=_steps,
        views=list(views),
        last_play=whole.told[last_play:],
        chapters=_chapters(whole.told[1:]),
        is_short=len(record.moves) <= _MOVES_UNFOLDED,
        rules=rules,
        data=_script_data({**_by_lines(fragments), "views": frames}),
    )


def _steps(moment: Moment) -> Markup:
    """The move that opens a play has its heading above the board."""
    verdict = Span("illegal", "bad") if moment.is_illegal else None
    heading = "" if moment.opens else moment.heading
    return as_html(Document(heading, verdict, reasons=moment.lines), level=3)


def _chapters(told: Iterable[Moment]) -> list[tuple[str, list[list[Moment]]]]:
    plays: list[list[Moment]] = []
    for moment in told:
        if moment.opens:
            plays.append([])
        plays[-1].append(moment)
    return [(name, list(group)) for name, group in groupby(plays, lambda play: play[0].chapter)]


def _by_lines(fragments: Iterable[str]) -> dict[str, object]:
    """Each fragment as the numbers of its lines, since most of a part stays when it changes."""
    lines: dict[str, int] = {}
    numbered = [
        [lines.setdefault(line, len(lines)) for line in str.split(fragment, "\n")]
        for fragment in fragments
    ]
    return {"lines": list(lines), "fragments": numbered}


def _script_data(data: object) -> Markup:
    """JSON in which no script can begin or end. To escape each "<" would cost a third more."""
    text = json.dumps(data, separators=(",", ":")).replace("</", "<\\/")
    return Markup(re.sub("(?i)<(?=!|script)", r"\\u003c", text))
