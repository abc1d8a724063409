"""What the board's address says: the position, where the cursor is, and which answer is open."""

from typing import Any

from msgspec.structs import replace

from brink.web.app.board.deterrence import DREW, DeterrenceSketcher
from brink.web.app.board.deterrence_2x62 import Sketcher2X62
from brink.web.app.board.sketch import Key, Sketch, Sketcher
from brink.web.app.visit import Visit, link
from referee import registry
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, quoted
from referee.record import SUPERPOWERS, AnyRecord, Superpower, superpower
from solver.asking import cut, require_legal

SKETCHERS: dict[str, Sketcher[Any]] = {
    each.game: each for each in (DeterrenceSketcher(), Sketcher2X62())
}
CONFIRMED = "confirmed"
_OF_THE_PAGE = ("game", "as", "at", "show", "detail", CONFIRMED)


class Scene:
    """From a file, the answers rest on the game's whole history, until a tap changes the table."""

    record: AnyRecord
    state: Any
    sketch: Sketch

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.source: dict[str, object] = {}
        self.last_move, self.is_editable = 0, True
        if visit.text("file"):
            self._read_file()
        else:
            self._read_sketch()
        self.rules = registry.load(self.sketcher.game)
        # A game that was played from its set-up is whole, whatever was let stand in it.
        is_entered = self.is_editable and self.record.position is not None
        self.doubts = self.sketcher.doubts(self.sketch) if is_entered else []
        self.is_confirmed = bool(self.doubts and visit.text(CONFIRMED))
        places = self.sketcher.places(self.sketch)
        self.places = [it for it in places if self.is_editable or it.name == DREW]
        # The cursor, as in "omsk.3". Without a number it is at the first word that is free.
        name, _, number = visit.text("at").partition(".")
        self.place = next((it for it in self.places if it.name == name), None)
        last = min(len(self.sketch[name]) + 1, self.place.room if self.place else 1)
        self.number = next((n for n in range(1, last) if str(n) == number), last)

    @property
    def is_ready(self) -> bool:
        """Whether it may get verdicts. Spaces that were not entered would count as empty."""
        return self.is_confirmed or not self.doubts

    def keys(self) -> list[tuple[Key, str]]:
        """The buttons at the cursor, with their addresses. One that fills the place is the last."""
        assert self.place
        place = self.place

        def after(key: Key) -> str:
            is_full = key.number > place.room or (place.room == 1 and bool(key.words))
            cursor = None if is_full else f"{place.name}.{key.number}"
            return self.address(self.sketch.changed(place.name, key.words), at=cursor)

        return [(key, after(key)) for key in self.sketcher.keys(self.sketch, place, self.number)]

    def parameters(self, sketch: Sketch | None = None) -> dict[str, object]:
        sketch = sketch or self.sketch
        # A confirmation lasts until a change gives another reason for doubt.
        is_confirmed = self.is_confirmed and self.sketcher.doubts(sketch) == self.doubts
        confirmed = {CONFIRMED: 1} if is_confirmed else {}
        if self.source and sketch.changed(DREW, ()) == self.sketch.changed(DREW, ()):
            return {**self.source, "as": sketch.side, DREW: " ".join(sketch[DREW]), **confirmed}
        return {"game": self.sketcher.game, **sketch.parameters(), **confirmed}

    def address(self, sketch: Sketch | None = None, to: str = "/board", **more: object) -> str:
        return link(to, **self.parameters(sketch) | more)

    def _read_sketch(self) -> None:
        visit = self.visit
        self.sketcher = SKETCHERS[visit.choice("game", tuple(SKETCHERS))]
        options = {name: visit.text(name) for name in self.sketcher.options if visit.text(name)}
        sketch = Sketch(visit.choice("as", SUPERPOWERS), {}, options)
        names = [place.name for place in self.sketcher.places(sketch)]
        known = Vocabulary([*names, *self.sketcher.options, *_OF_THE_PAGE])
        for name in visit.request.query_params:
            if (meant := known.read(name, "part of a position's link")) != name:
                raise Unreadable(f"in a position's link, write {quoted(name)} as {meant}")
        places = {name: tuple(visit.text(name).split()) for name in names if visit.text(name)}
        self.sketch = replace(sketch, places=places or self.sketcher.blank)
        self.record = self.sketcher.record(self.sketch)
        self.state = self.sketcher.laid_out(self.record)

    def _read_file(self) -> None:
        visit = self.visit
        file, line = visit.text("file"), visit.text("line") or None
        whole = visit.folder.read(file, line).record
        rules = registry.load(whole.game)
        if whole.game not in SKETCHERS:
            raise Unreadable(f"the espionage board is for the Deterrence games, not {rules.title}")
        self.sketcher = SKETCHERS[whole.game]
        side = superpower(rules.side_named(whole, visit.text("as") or whole.viewer or "ussr"))
        played = cut(whole, visit.number("after"))
        require_legal(played, visit.deadline)
        self.record = rules.seen_by(played, side)
        self.state = rules.replay(self.record)
        self.source = {"file": file, "line": line, "after": len(played.moves)}
        words = self.sketcher.words_of(self.state, side)
        self.last_move, self.is_editable = len(whole.moves), words is not None
        places = {**(words or {}), DREW: tuple(visit.text(DREW).split())}
        self.sketch = Sketch(side, places, self.sketcher.options_of(whole))


def sketch_address(record: AnyRecord, side: Superpower) -> str:
    """The board with the table that this side sees at the record's end, without its history."""
    rules, sketcher = registry.load(record.game), SKETCHERS[record.game]
    words = sketcher.words_of(rules.replay(rules.seen_by(record, side)), side)
    if words is None:
        raise Unreadable("the espionage board cannot show this moment; step to another move")
    sketch = Sketch(side, words, sketcher.options_of(record))
    return link("/board", game=record.game, **sketch.parameters())
