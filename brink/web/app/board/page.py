"""What the board's address says: the position, where the cursor is, and which answer is open."""

from typing import Any

from msgspec.structs import replace

from brink.games.app import Key, PositionDraft
from brink.web.app.catalogue import EDITORS
from brink.web.app.context import RequestContext, link
from referee import registry
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, quoted
from referee.record import SUPERPOWERS, AnyRecord, Superpower, superpower
from solver.asking import cut, require_legal

CONFIRMED = "confirmed"
_OF_THE_PAGE = ("game", "as", "at", "show", "detail", CONFIRMED)


class BoardPage:
    """The espionage board that an address asks for.

    From a file, the answers rest on the game's whole history, until a tap changes the table.
    """

    record: AnyRecord
    state: Any
    draft: PositionDraft

    def __init__(self, context: RequestContext) -> None:
        self.context = context
        self.source: dict[str, object] = {}
        self.last_move, self.is_editable = 0, True
        if context.text("file"):
            self._read_file()
        else:
            self._read_draft()
        self.rules = registry.load(self.editor.game)
        # A game that was played from its set-up is whole, whatever was let stand in it.
        is_entered = self.is_editable and self.record.position is not None
        self.doubts = self.editor.doubts(self.draft) if is_entered else []
        self.is_confirmed = bool(self.doubts and context.text(CONFIRMED))
        places = self.editor.places(self.draft)
        self.places = [it for it in places if self.is_editable or it.is_aside]
        # The cursor, as in "omsk.3". Without a number it is at the first word that is free.
        name, _, number = context.text("at").partition(".")
        self.place = next((it for it in self.places if it.name == name), None)
        last = min(len(self.draft[name]) + 1, self.place.room if self.place else 1)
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
            return self.address(self.draft.changed(place.name, key.words), at=cursor)

        return [(key, after(key)) for key in self.editor.keys(self.draft, place, self.number)]

    def parameters(self, draft: PositionDraft | None = None) -> dict[str, object]:
        draft = draft or self.draft
        # A confirmation lasts until a change gives another reason for doubt.
        is_confirmed = self.is_confirmed and self.editor.doubts(draft) == self.doubts
        confirmed = {CONFIRMED: 1} if is_confirmed else {}
        if self.source and all(
            it.is_aside or draft[it.name] == self.draft[it.name] for it in self.places
        ):
            asides = {it.name: " ".join(draft[it.name]) for it in self.places if it.is_aside}
            return {**self.source, "as": draft.side, **asides, **confirmed}
        return {"game": self.editor.game, **draft.parameters(), **confirmed}

    def address(
        self, draft: PositionDraft | None = None, to: str = "/board", **more: object
    ) -> str:
        return link(to, **self.parameters(draft) | more)

    def at_move(self, after: int) -> str:
        """The address of another move of the same file."""
        place = {"as": self.draft.side, "after": min(max(after, 0), self.last_move)}
        return link("/board", **self.source | place)

    def _read_draft(self) -> None:
        context = self.context
        self.editor = EDITORS[context.choice("game", tuple(EDITORS))]
        options = {name: context.text(name) for name in self.editor.options if context.text(name)}
        draft = PositionDraft(context.choice("as", SUPERPOWERS), {}, options)
        names = [place.name for place in self.editor.places(draft)]
        known = Vocabulary([*names, *self.editor.options, *_OF_THE_PAGE])
        for name in context.request.query_params:
            if (meant := known.read(name, "part of a position's link")) != name:
                raise Unreadable(f"in a position's link, write {quoted(name)} as {meant}")
        places = {name: tuple(context.text(name).split()) for name in names if context.text(name)}
        self.draft = replace(draft, places=places or self.editor.blank)
        self.record = self.editor.record(self.draft)
        self.state = self.editor.laid_out(self.record)

    def _read_file(self) -> None:
        context = self.context
        file, line = context.text("file"), context.text("line") or None
        whole = context.folder.read(file, line).record
        rules = registry.load(whole.game)
        if whole.game not in EDITORS:
            raise Unreadable(
                f"the espionage board is for {registry.titles(EDITORS)}, not {rules.title}"
            )
        self.editor = EDITORS[whole.game]
        side = superpower(rules.side_named(whole, context.text("as") or whole.viewer or "ussr"))
        played = cut(whole, context.number("after"))
        require_legal(played, context.deadline)
        self.record = rules.seen_by(played, side)
        self.state = rules.replay(self.record)
        self.source = {"file": file, "line": line, "after": len(played.moves)}
        words = self.editor.words_of(self.state, side)
        self.last_move, self.is_editable = len(whole.moves), words is not None
        self.draft = PositionDraft(side, words or {}, self.editor.options_of(whole))
        for place in self.editor.places(self.draft):
            if place.is_aside:
                self.draft = self.draft.changed(place.name, tuple(context.text(place.name).split()))


def draft_address(record: AnyRecord, side: Superpower) -> str:
    """The board with the table that this side sees at the record's end, without its history."""
    rules, editor = registry.load(record.game), EDITORS[record.game]
    words = editor.words_of(rules.replay(rules.seen_by(record, side)), side)
    if words is None:
        raise Unreadable("the espionage board cannot show this moment; step to another move")
    draft = PositionDraft(side, words, editor.options_of(record))
    return link("/board", game=record.game, **draft.parameters())
