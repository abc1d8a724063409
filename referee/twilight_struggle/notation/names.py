"""Cards, countries, sides and numbers, as players write them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from referee.errors import Unreadable
from referee.notation.phrase import Words
from referee.reading.spelling import Vocabulary, fold, quoted
from referee.record import SUPERPOWERS, Superpower, superpower
from referee.twilight_struggle.card_names import short_names
from referee.twilight_struggle.cards import CARDS, Card
from referee.twilight_struggle.countries import (
    COUNTRIES,
    COUNTRIES_IN,
    Area,
    Country,
    country_name,
)
from referee.twilight_struggle.record import SPELLINGS
from referee.words import listed

# As in "Ask Not What Your Country Can Do For You".
_LONGEST_NAME = 9
_SHORTEST_BEGINNING = 3

_COUNTRY_NICKNAMES: dict[Country, str] = {
    "uk": "Britain, Great Britain, England, GB",
    "west-germany": "WG, W Germany, W Ger, FRG",
    "east-germany": "EG, E Germany, E Ger, GDR, DDR",
    "spain-portugal": "Portugal",
    "south-korea": "SK, S Korea",
    "north-korea": "NK, N Korea",
    "south-africa": "S Africa, RSA",
    "saudi-arabia": "KSA",
    "laos-cambodia": "Cambodia",
    "dominican-republic": "DR, Dom Rep",
    "costa-rica": "CR",
    "el-salvador": "Salvador",
    "west-african-states": "W Africa, West Africa",
    "se-african-states": "SE Africa, Southeast Africa",
    "zaire": "Congo",
}
_AREA_NICKNAMES = {
    "ME": "middle-east",
    "Mideast": "middle-east",
    "CA": "central-america",
    "SA": "south-america",
    "SEA": "southeast-asia",
    "SE Asia": "southeast-asia",
}
_SIDES = Vocabulary(SUPERPOWERS)
_CARDS_LIKE_SIDES = ("usjapanp", "usjapanm", "usjapand", "sovietsshoot")
_AREAS = Vocabulary(COUNTRIES_IN, _AREA_NICKNAMES)
_POINTS = re.compile(r"(?i)[-+x\u00d7]?(\d{1,3})x?").fullmatch


@cache
def _cards() -> Vocabulary:
    return Vocabulary(CARDS, short_names() | SPELLINGS)


@cache
def _countries() -> Vocabulary:
    """Any beginning of a name will do that fits no other."""
    names = Vocabulary(COUNTRIES)
    beginnings = {
        fold(country)[:length]: country
        for country in COUNTRIES
        for length in range(_SHORTEST_BEGINNING, len(country))
    }
    clear = {start: each for start, each in beginnings.items() if len(names.begun(start)) == 1}
    nicknames = {name: c for c, names in _COUNTRY_NICKNAMES.items() for name in names.split(", ")}
    return Vocabulary(COUNTRIES, clear | nicknames | SPELLINGS)


def _accept(words: Words, names: Vocabulary, most: int) -> str | None:
    """The longest run of words that is a name."""
    ahead = words.ahead(most)
    for length in range(len(ahead), 0, -1):
        if fold(ahead[length - 1]) and (name := names.find(" ".join(ahead[:length]))):
            for _ in range(length):
                words.take("a name")
            return name
    return None


def skip(words: Words, *fillers: str) -> bool:
    """Pass over words that only make a line read well. Says whether there were any."""
    found = False
    while words.peek().lower() in fillers:
        found = bool(words.take("a word"))
    return found


def accept_card(words: Words) -> Card | None:
    skip(words, "the")
    return _accept(words, _cards(), _LONGEST_NAME)


def read_card(words: Words) -> Card:
    if card := accept_card(words):
        return card
    typed = words.take("the card")
    raise _ambiguous(typed, _cards().begun(typed)) or _cards().refusal(typed, "card")


def read_cards(words: Words) -> list[Card]:
    """All the rest of the line."""
    cards = []
    while words:
        cards.append(read_card(words))
        skip(words, "and", "&", "+")
    return cards


def accept_country(words: Words) -> Country | None:
    skip(words, "the")
    return _accept(words, _countries(), 4)


def read_country(words: Words) -> Country:
    skip(words, "in", "from")
    if country := accept_country(words):
        return country
    typed = words.take("the country")
    raise _ambiguous(typed, _countries().begun(typed)) or _countries().refusal(typed, "country")


def _ambiguous(typed: str, begun: Sequence[str]) -> Unreadable | None:
    if not 1 < len(begun) < 7:
        return None
    return Unreadable(f"{quoted(typed)} could be {listed(map(quoted, begun), 'or')}")


def accept_area(words: Words) -> Area | None:
    skip(words, "the")
    typed = _accept(words, _AREAS, 2)
    return next((area for area in COUNTRIES_IN if area == typed), None)


def accept_side(words: Words) -> Superpower | None:
    """Not the first word of "US/Japan Pact" or "Soviets Shoot Down", however that is spaced."""
    if fold("".join(words.ahead(3))).startswith(_CARDS_LIKE_SIDES):
        return None
    side = _accept(words, _SIDES, 2)
    return superpower(side) if side else None


def read_side(words: Words) -> Superpower:
    return accept_side(words) or superpower(_SIDES.read(words.take("the side"), "side"))


def number_within(words: Words, what: str, allowed: range) -> int:
    if (number := words.number(what)) not in allowed:
        raise Unreadable(f"{what} is {allowed[0]} to {allowed[-1]}, not {number}")
    return number


def read_amounts(words: Words) -> list[tuple[Country, int | None]]:
    """All the rest of the line, as "2 in Iran, 1 in Iraq", "Iran 2 Iraq 1" or "Iran Iran Iraq"."""
    items: list[Country | int] = []
    is_number_first = False
    while words:
        if points := _POINTS(words.peek()):
            words.take("a number")
            items.append(int(points[1]))
            skip(words, "influence", "inf", "point", "points")
            is_number_first |= skip(words, "in", "into", "to", "from")
        else:
            items.append(read_country(words))
        skip(words, "and", "&")
    if is_number_first or (items and isinstance(items[0], int)):
        return _paired(items)
    if items and isinstance(items[-1], str) and any(isinstance(item, int) for item in items):
        last = country_name(items[-1])
        raise Unreadable(f"give {last} its number too, or it is not clear whose the others are")
    return _paired(items[::-1])[::-1]


def _paired(items: Iterable[Country | int]) -> list[tuple[Country, int | None]]:
    """Each number goes with the country after it."""
    pairs: list[tuple[Country, int | None]] = []
    points = None
    for item in items:
        if isinstance(item, str):
            pairs.append((item, points))
        elif points is not None:
            break
        points = item if isinstance(item, int) else None
    if points is not None:
        raise Unreadable(f"the number {points} has no country")
    return pairs
