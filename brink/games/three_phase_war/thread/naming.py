"""Finding the names of a game among words, in any Russian case."""

import re
from collections.abc import Mapping, Sequence
from unicodedata import normalize

from referee.reading.spelling import fold

_WORD = re.compile(r"\d+[.,]\d+(?![^\W_])|[^\W_]+|->|=>|[→.,;:!?+&]")
_POSSESSIVE = re.compile(r"(?i)['’]s\b")
# Folded, and so with "и" for "й".
_ENDING = "(?:[аеиоуыьюя]|[аеиоуыя][еимх]|[ое]в|[ое]го|[ое]му|[аиыя]ми|[аяь]я|[еоуьюи]ю|ь[еи])"
_OWN_ENDING = re.compile("(?<=..)(?:[ыо]и|(?<=[кгхнжшчщ])ии|ая|яя|[оеы]е|[аеиоуыьюя])$")
_FLEETING_VOWEL = re.compile("(?<=.)[ео](?=[клнцтв]$)")


def words_of(text: str) -> list[str]:
    """Words, and the marks that part them."""
    return _WORD.findall(_POSSESSIVE.sub("", normalize("NFKC", text)))


def _forms(word: str) -> str:
    if not re.search("[а-я]$", word):
        return re.escape(word)
    stem = _OWN_ENDING.sub("", word)
    stems = (stem, word[:-1] if stem != word else _FLEETING_VOWEL.sub("ь?", stem))
    return f"(?:{'|'.join(stems)}){_ENDING}?"


class NameFinder:
    def __init__(self, meanings: Mapping[str, str]) -> None:
        """`meanings` gives the name for which each spelling stands."""
        self._spellings = []
        for spelling, name in meanings.items():
            parts = [fold(word) for word in words_of(spelling) if fold(word)]
            inflected = re.compile(" ".join(map(_forms, parts)))
            self._spellings.append((spelling, "".join(parts), inflected, name))
        self._longest = max(len(words_of(spelling)) for spelling in meanings) + 1

    def at(self, words: Sequence[str], start: int) -> tuple[int, list[str]]:
        """Where the longest name from `start` ends, and all that it may be. Exact ones win."""
        for end in range(min(len(words), start + self._longest), start, -1):
            parts = [fold(word) for word in words[start:end]]
            if not (parts[0] and parts[-1]):
                continue
            joined, spaced = "".join(parts), " ".join(filter(None, parts))
            # A region "A" is not the article.
            exact = [
                name
                for spelling, bare, _, name in self._spellings
                if bare == joined and (len(bare) > 1 or words[start] in spelling)
            ]
            near = [
                name
                for _, bare, forms, name in self._spellings
                if len(bare) > 2 and forms.fullmatch(spaced)
            ]
            if exact or near:
                return end, list(dict.fromkeys(exact or near))
        return start, []
