"""A typed line, whose names come from the pack and may run to several words."""

import re
from collections.abc import Sequence
from typing import Any

from referee.defcon_1.components import BLOCS, RESOURCES, SPECIALS, SPELLINGS, Bloc
from referee.defcon_1.moves import CONTENT_KEYS, add_content
from referee.defcon_1.packs.kit import Kit
from referee.defcon_1.packs.loading import kit_of
from referee.notation.phrase import Words
from referee.notation.verbs import Json, RecordDraft
from referee.reading.spelling import Vocabulary, fold

UNSEEN = "?"
STOCKS = (*RESOURCES, *SPECIALS, "score")
_MARKS = {"legion-etrangere": "legion", "activated": "activated", "nuked": "nuked"}
_NOTHING = ("nothing", "empty", "neutral")
CONTENT_WORDS = (*CONTENT_KEYS, *_MARKS, *_NOTHING)
_CHANGE = re.compile(r"[+-]\d{1,2}")


class PackWords(Words):
    """The words of a typed line, among which are the names of the record's pack."""

    def __init__(self, words: Sequence[str], draft: RecordDraft) -> None:
        super().__init__(words, SPELLINGS)
        record: Any = draft.record
        self.kit: Kit = kit_of(record.pack)

    def mentions(self, word: str) -> bool:
        return word in map(str.lower, self._words)

    def accept_bloc(self) -> Bloc | None:
        """By its letters only, since "France" and "China" may begin the name of a place."""
        bloc = next((each for each in BLOCS if each == self.peek().upper()), None)
        if bloc:
            self.take("the bloc")
        return bloc

    def accept_change(self) -> int | None:
        return int(self.take("a change")) if _CHANGE.fullmatch(self.peek()) else None

    def accept_name(self, words: Vocabulary) -> str | None:
        """The longest name that comes next."""
        ahead = list(self._words)
        for length in range(len(ahead), 0, -1):
            typed = ahead[:length]
            is_whole = fold(typed[0]) and fold(typed[-1]) and not _CHANGE.fullmatch(typed[-1])
            if is_whole and (found := words.find(" ".join(typed))):
                for _ in typed:
                    self.take("a name")
                return found
        return None

    def name(self, kind: str, bloc: Bloc | None = None) -> str:
        """Its beginning will do, if no other name begins like it."""
        words = self.kit.names.words(kind, bloc)
        if found := self.accept_name(words):
            return found
        typed = self.take(f"the {kind}")
        if words.begun(typed):
            return words.complete(typed, kind)
        return self.kit.names.read(typed, kind, bloc)

    def card(self, kind: str, bloc: Bloc) -> str | None:
        if self.peek() == UNSEEN:
            self.take("a card")
            return None
        return self.name(kind, bloc)

    def names(self, kind: str, bloc: Bloc, until: Sequence[str] = ()) -> list[str | None]:
        """One or more, of which a secret card may be unseen."""
        read = self.card if kind in ("mission", "objective") else self.name
        found = [read(kind, bloc)]
        ends, known = Vocabulary(until), self.kit.names.words(kind, bloc)
        while self and (known.find(self.peek()) or not ends.find(self.peek())):
            if self.peek().lower() == "and":
                self.take("and")
            found.append(read(kind, bloc))
        return found

    def region(self) -> list[str]:
        """An area, or all those of a territory."""
        names = self.kit.names
        found = self.accept_name(names.words("area", None))
        return names.areas(found or self.name("territory or sea"))

    def contents(self) -> Json:
        """As in "WP armored protected 2 missiles", up to the end or the next place."""
        held: Json = {}
        while True:
            if self.peek().isdecimal():
                held["missiles"] = self.number("the missiles")
                self.expect("word", ["missile"])
            elif bloc := self.accept_bloc():
                add_content(held, bloc)
            elif word := self.accept(*CONTENT_WORDS[len(BLOCS) :]):
                add_content(held, word)
                held |= {_MARKS[word]: True} if word in _MARKS else {}
            else:
                return held
