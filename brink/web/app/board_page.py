"""The position and the cursor that an address of the espionage board stands for."""

from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from brink.games.app import Key, Place, PositionDraft
from brink.web.app.catalogue import EDITORS
from brink.web.app.context import RequestContext, link
from referee import registry
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, fold, quoted
from referee.record import OPPONENT, SUPERPOWERS, AnyRecord, superpower
from solver.asking import cut, require_legal

CONFIRMED = "confirmed"
# The record from which the board was opened, and to which it leads back.
RECORD = "record"
_OF_THE_PAGE = ("game", "as", "at", "show", "detail", CONFIRMED, RECORD)
_OF_ANY_POSITION = {
    name
    for editor in EDITORS.values()
    for draft in editor.openings().values()
    for name in (*editor.options, *(place.name for place in editor.places(draft)))
}
_ALIKE_ENOUGH = 0.75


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
        self.unknown = self.editor.unknown(self.draft)
        # The cursor, as in "omsk.3". Without a number it is past the last word.
        name, _, number = context.text("at").partition(".")
        self.place = next((it for it in self.places if it.name == name), None)
        free = len(self.draft[name]) + 1
        self.number = next((n for n in range(1, free) if str(n) == number), free)

    @property
    def is_blank(self) -> bool:
        entered = (it.name for it in self.places if it.room > 1)
        blank = PositionDraft(self.draft.side, self.editor.blank)
        return not self.source and all(self.draft[name] == blank[name] for name in entered)

    @property
    def is_ready(self) -> bool:
        """Whether it may get verdicts. Spaces that were not entered would count as empty."""
        return not (self.unknown or self.is_blank) and (self.is_confirmed or not self.doubts)

    @property
    def is_full(self) -> bool:
        """Whether the cursor is past the last word that the place has room for."""
        return self.place is not None and 1 < self.place.room < self.number

    @property
    def next_city(self) -> Place:
        assert self.place
        cities = [it for it in self.places if it.is_city]
        return cities[(cities.index(self.place) + 1) % len(cities)]

    def keys(self) -> list[tuple[Key, str | None]]:
        """The buttons at the cursor, with the addresses of those for which there is room."""
        assert self.place
        place = self.place

        def after(key: Key) -> str | None:
            if len(key.words) > place.room:
                return None
            is_done = key.number > place.room or (place.room == 1 and bool(key.words))
            cursor = None if is_done and not place.is_city else f"{place.name}.{key.number}"
            return self.address(self.editor.edited(self.draft, place.name, key.words), at=cursor)

        return [(key, after(key)) for key in self.editor.keys(self.draft, place, self.number)]

    def as_other_side(self) -> str:
        side = OPPONENT[self.draft.side]
        if self.source:
            return link("/board", **self.source, **{"as": side, RECORD: self.context.text(RECORD)})
        theirs = {it.name for it in self.editor.places(replace(self.draft, side=side))}
        places = {name: words for name, words in self.draft.places.items() if name in theirs}
        return self.address(replace(self.draft, side=side, places=places))

    def parameters(self, draft: PositionDraft | None = None) -> dict[str, object]:
        draft = draft or self.draft
        # A confirmation lasts until a change gives another reason for doubt.
        is_confirmed = self.is_confirmed and self.editor.doubts(draft) == self.doubts
        kept = {CONFIRMED: 1 if is_confirmed else None, RECORD: self.context.text(RECORD)}
        if self.source and all(
            it.is_aside or draft[it.name] == self.draft[it.name] for it in self.places
        ):
            asides = {it.name: " ".join(draft[it.name]) for it in self.places if it.is_aside}
            return {**self.source, "as": draft.side, **asides, **kept}
        return {"game": self.editor.game, **draft.parameters(), **kept}

    def address(
        self, draft: PositionDraft | None = None, to: str = "/board", **more: object
    ) -> str:
        return link(to, **self.parameters(draft) | more)

    def at_move(self, after: int) -> str:
        """The address of another move of the same file."""
        place = {"as": self.draft.side, "after": min(max(after, 0), self.last_move)}
        return link("/board", **self.source | place, record=self.context.text(RECORD))

    def _read_draft(self) -> None:
        context = self.context
        self.editor = EDITORS[context.choice("game", EDITORS)]
        options = {name: context.text(name) for name in self.editor.options if context.text(name)}
        draft = PositionDraft(context.choice("as", SUPERPOWERS), {}, options)
        names = [place.name for place in self.editor.places(draft)]
        _refuse_misspelt(context, [*names, *self.editor.options, *_OF_THE_PAGE])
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


def _refuse_misspelt(context: RequestContext, names: list[str]) -> None:
    """A place that was passed over would count as empty. What a chat adds to a link is no place."""
    known = Vocabulary(names)
    for name in context.request.query_params:
        is_meant = known.find(name) or get_close_matches(
            fold(name), {*names, *_OF_ANY_POSITION}, cutoff=_ALIKE_ENOUGH
        )
        if is_meant and (meant := known.read(name, "part of a position's link")) != name:
            raise Unreadable(f"in a position's link, write {quoted(name)} as {meant}")
