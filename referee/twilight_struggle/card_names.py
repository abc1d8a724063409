"""The short names that players give cards, such as "CIA" or "Decol"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from referee.reading.spelling import fold
from referee.twilight_struggle.cards import CARDS, CHINA, Card

_SHORTEST_BEGINNING = 3
# They are in only one name each, but nobody means a card by them.
_LITTLE_WORDS = {"an", "down", "for", "i", "ii", "in", "not", "of", "this", "us", "we", "will"}


def short_names() -> dict[str, Card]:
    """Every beginning of a name, and every run of its words, that fits no other card."""
    fitting: dict[str, set[Card]] = defaultdict(set)
    shortened: dict[str, Card] = {}
    for card, face in CARDS.items():
        words = [fold(word) for word in re.split("[ /-]", face.name.removeprefix("The "))]
        for start in range(len(words)):
            for beginning in _beginnings("".join(words[start:]), 1):
                fitting[beginning].add(card)
        runs = ("".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2))
        beginnings = _beginnings("".join(words), _SHORTEST_BEGINNING)
        shortened |= dict.fromkeys([*runs, *beginnings], card)
    clear = {
        name: card
        for name, card in shortened.items()
        if len(fitting[name]) == 1 and name not in _LITTLE_WORDS
    }
    return clear | {"china": CHINA, "un": "un-intervention"}


def _beginnings(name: str, shortest: int) -> Iterator[str]:
    return (name[:length] for length in range(shortest, len(name) + 1))
