"""Matching what people type to the words and values of the record format."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Meta

from referee.errors import LONGEST_ECHO, Unreadable, cut_short
from referee.words import listed

_COMMON_SPELLINGS = {
    "us": "usa",
    "united states": "usa",
    "united states of america": "usa",
    "america": "usa",
    "eua": "usa",
    "estados unidos": "usa",
    "сша": "usa",
    "soviet": "ussr",
    "soviet union": "ussr",
    "urss": "ussr",
    "união soviética": "ussr",
    "ссср": "ussr",
    "resignation": "resign",
    "2x62": "deterrence-2x62",
    "defcon": "defcon-1",
}
_FEW_ENOUGH_TO_LIST = 12
# The keys under which a `shorthand` keeps its function and its schema.
EXPAND, OTHER_SCHEMA = "expand", "x-shorthand"
INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """The letters and digits alone, without case or accents."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if letter.isalnum())


def quoted(text: str) -> str:
    return f'"{cut_short(text)}"'


class Vocabulary:
    """The words allowed in one place, under every spelling that leaves no doubt."""

    def __init__(self, words: Iterable[str], spellings: Mapping[str, str] | None = None) -> None:
        self.words = dict.fromkeys(words)
        others = {**_COMMON_SPELLINGS, **(spellings or {})}
        self._meanings = {fold(other): word for other, word in others.items() if word in self.words}
        self._meanings |= {fold(word): word for word in self.words}

    def find(self, typed: str, *, plural: bool = True) -> str | None:
        if typed in self.words:
            return typed
        if len(typed) > 4 * LONGEST_ECHO:
            return None
        folded = fold(typed)
        forms = [folded]
        if plural and folded.endswith("s"):
            forms += [folded[:-1], folded.removesuffix("es"), folded.removesuffix("ies") + "y"]
        return next((self._meanings[form] for form in forms if form in self._meanings), None)

    def read(self, typed: str, kind: str = "word", *, plural: bool = True) -> str:
        """The word that was meant. Raises `Unreadable`, with the nearest word, if in doubt."""
        word = self.find(typed, plural=plural)
        if word is None:
            raise self.refusal(typed, kind)
        return word

    def refusal(self, typed: str, kind: str) -> Unreadable:
        return Unreadable(f"unknown {kind} {quoted(typed)}; {self._advice(typed)}")

    def begun(self, typed: str) -> list[str]:
        """The words that begin like this."""
        start = fold(typed)
        return [word for word in self.words if start and fold(word).startswith(start)]

    def complete(self, typed: str, kind: str = "word") -> str:
        """Like `read`, but the beginning of a word will do if no other begins like it."""
        begun = [] if self.find(typed) else self.begun(typed)
        if 1 < len(begun) <= _FEW_ENOUGH_TO_LIST:
            raise Unreadable(f"{quoted(typed)} could be {listed(map(quoted, begun), 'or')}")
        return begun[0] if len(begun) == 1 else self.read(typed, kind)

    def _advice(self, typed: str) -> str:
        from difflib import get_close_matches

        sharing = [word for word in self.words if fold(typed) in word.split("-")]
        if 1 < len(sharing) <= _FEW_ENOUGH_TO_LIST:
            return f"did you mean {listed(map(quoted, sharing), 'or')}?"
        if nearest := get_close_matches(fold(typed[:LONGEST_ECHO]), self._meanings, n=1):
            return f'did you mean "{self._meanings[nearest[0]]}"?'
        if not self.words:
            return "none is allowed here"
        if len(self.words) <= _FEW_ENOUGH_TO_LIST:
            return "use " + listed(map(quoted, self.words), "or")
        return f"use one such as {listed(map(quoted, list(self.words)[:3]), 'or')}"


def shorthand(expand: Callable[[Any], Any], schema: dict[str, Any] | None = None) -> Meta:
    """An annotation: `expand` rewrites the JSON value into the annotated type's own spelling.

    It is given any value, returns one that it does not know unchanged, and may raise
    `Unreadable`. It is skipped for a record that fits its types as it stands. `schema`
    describes the short form to editors.
    """
    return Meta(extra={EXPAND: expand}, extra_json_schema=schema and {OTHER_SCHEMA: schema})
