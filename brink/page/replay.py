"""The stepping board, for any page that extends `frame.html`.

On such a page, a click on an element with `data-move="N"` shows the board after move N, and so
does `replay.go(N)`. After each step, `#replay` sends a bubbling "moved" event with N as `detail`.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup

from brink import screen
from brink.chronicle import Line, Moment, moments
from brink.drawing.picture import Parts, Picture
from brink.page.templates import fill, macro
from brink.registry import presenter_of
from brink.reviews import Remark
from referee import registry
from referee.record import AnyRecord
from referee.rule import EVERY_GAME
from referee.state import State
from referee.verdict import Verdict


class _Whole(Picture[State]):
    def __init__(self, game: str) -> None:
        self._presenter = presenter_of(game)

    def parts(self, state: State) -> Parts:
        if self._presenter.picture:
            return {"board": self._presenter.picture(state)}
        text = screen.render(self._presenter.board(state), plain=True)
        return {"board": Markup('<pre style="overflow-x: auto">{}</pre>').format(text)}

    def whole(self, parts: Parts) -> Markup:
        box = Markup('<div class="drawing"><div style="overflow-x: auto" data-part="board">{}')
        return box.format(parts["board"]) + Markup("</div></div>")


def replay(
    record: AnyRecord, verdict: Verdict | None = None, commentary: Sequence[Remark] = ()
) -> Markup:
    """The board with its buttons, each move's steps and the list of moves. It opens at the end."""
    game, presenter = registry.load(record.game), presenter_of(record.game)
    start = game.start(record)
    picture: Picture[Any] = presenter.drawing(start) if presenter.drawing else _Whole(record.game)
    steps = macro("brink.page", "lines.html", "steps")
    fragments: dict[Markup, int] = {}
    frames, told = [], []
    shown: Parts = {}
    for moment, state in moments(record, verdict, picture.begin_play):
        moment.lines[:0] = [Line(each.text) for each in commentary if each.move == moment.move]
        parts = picture.parts(state) if state else shown
        changes = {
            name: fragments.setdefault(part, len(fragments))
            for name, part in parts.items()
            if part != shown.get(name)
        }
        frames.append(
            {
                "move": moment.move,
                "title": moment.heading if moment.opens else None,
                "steps": steps(moment),
                "standing": moment.standing,
                "illegal": moment.is_illegal,
                "changes": changes,
            }
        )
        told.append(moment)
        shown = parts
    last_play = max(index for index, moment in enumerate(told) if moment.opens)
    return fill(
        "brink.page",
        "replay.html",
        board=picture.whole(shown),
        last_play=told[last_play:],
        chapters=_chapters(told[1:]),
        rules=[*game.rules, *EVERY_GAME],
        data=_script_data({"fragments": list(fragments), "frames": frames}),
    )


def _chapters(told: Iterable[Moment]) -> list[tuple[str, list[list[Moment]]]]:
    plays: list[list[Moment]] = []
    for moment in told:
        if moment.opens:
            plays.append([])
        plays[-1].append(moment)
    return [(name, list(group)) for name, group in groupby(plays, lambda play: play[0].chapter)]


def _script_data(data: object) -> Markup:
    """JSON without the two pairs that could end a script. To escape each "<" costs a third."""
    text = json.dumps(data, separators=(",", ":"))
    return Markup(text.replace("</", "<\\/").replace("<!", "<\\u0021"))
