"""The short names that players give cards, such as "CIA" or "Decol"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from referee.reading.spelling import fold
from referee.twilight_struggle.cards import CARDS, Card

_SHORTEST_BEGINNING = 3
# They are in only one name each, but nobody means a card by them.
_LITTLE_WORDS = {"an", "down", "for", "i", "ii", "in", "not", "of", "this", "us", "we", "will"}

_NICKNAMES: dict[Card, str] = {
    "china-card": "China",
    "un-intervention": "UN",
    "duck-and-cover": "D&C, Duck & Cover, DnC",
    "five-year-plan": "5YP, 5 Year Plan",
    "cambridge-five": "Cambridge 5",
    "olympic-games": "Olympics",
    "liberation-theology": "Lib Theo",
    "socialist-governments": "Socialist Govs, Soc Gov",
    "us-japan-mutual-defense-pact": "US/Japan Pact, Japan Pact",
    "arab-israeli-war": "AI War",
    "indo-pakistani-war": "Indo-Pak War, IP War",
    "nuclear-subs": "Nuke Subs",
    "john-paul-ii-elected-pope": "JP2, JPII",
    "middle-east-scoring": "ME Scoring",
    "southeast-asia-scoring": "SEA Scoring, SE Asia Scoring",
    "central-america-scoring": "CA Scoring",
}


def short_names() -> dict[str, Card]:
    """Every beginning of a name, run of its words and set of initials that fits no other card."""
    fitting: dict[str, set[Card]] = defaultdict(set)
    by_initials: dict[str, set[Card]] = defaultdict(set)
    shortened: dict[str, Card] = {}
    for card, face in CARDS.items():
        words = [fold(word) for word in re.split("[ /-]", face.name.removeprefix("The "))]
        for start in range(len(words)):
            for beginning in _beginnings("".join(words[start:]), 1):
                fitting[beginning].add(card)
        runs = ("".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2))
        beginnings = _beginnings("".join(words), _SHORTEST_BEGINNING)
        if len(initials := "".join(word[:1] for word in words)) >= _SHORTEST_BEGINNING:
            by_initials[initials].add(card)
        shortened |= dict.fromkeys([*runs, *beginnings], card)
    clear = {
        name: card
        for name, card in shortened.items()
        if len(fitting[name]) == 1 and name not in _LITTLE_WORDS
    }
    for initials, cards in by_initials.items():
        if len(cards) == 1 and initials not in fitting:
            (clear[initials],) = cards
    return clear | {
        fold(name): card for card, names in _NICKNAMES.items() for name in names.split(", ")
    }


def _beginnings(name: str, shortest: int) -> Iterator[str]:
    return (name[:length] for length in range(shortest, len(name) + 1))
