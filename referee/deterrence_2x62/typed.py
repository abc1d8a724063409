"""Moves as a player types them, such as "build MM in Omsk, then attack from Omsk"."""

import re

from referee.deterrence_2x62.components import CITIES, RING, City
from referee.deterrence_2x62.record import (
    SPELLINGS,
    Attack,
    Build,
    Buy,
    Line,
    Peace,
    Relocate,
    Shift,
    TableMove,
    Treaty,
    Turn,
    read_card,
)
from referee.deterrence_2x62.supply import LINE_NUMBERS
from referee.errors import Unreadable
from referee.reading.phrase import Words
from referee.record import Superpower

VERBS = ("move", "shift", "build", "treaty", "buy", "attack", "peace")

FILLERS = re.compile(r"(?i)\b(in|on|from|to|the|top|end|of|declare|as a treaty|(a )?card)\b|[,.]")
_BEFORE_A_VERB = re.compile(rf"(?i)(?=\b(?:{'|'.join(VERBS)})\b)")


def read_turn(text: str, mover: Superpower) -> Turn:
    text = re.sub(r"(?i)\bplay\b", "treaty", FILLERS.sub(" ", text))
    text = re.sub(r"(?i)\b(then|and)\b|;", " ", text)
    moves = []
    for phrase in filter(str.strip, _BEFORE_A_VERB.split(text)):
        words = Words(phrase.split(), SPELLINGS)
        moves.append(read_move(words.expect("move", VERBS), words, mover))
        words.finish()
    return tuple(moves)


def read_move(verb: str, words: Words, mover: Superpower) -> TableMove:
    """A move that names a city is its owner's; any other is the mover's."""
    match verb:
        case "move":
            card = None if words.is_at(CITIES) else _card(words)
            source = _city(words)
            return Relocate(RING.owner[source], source, _city(words), card)
        case "shift":
            return Shift(mover, _line(words), _line(words))
        case "build":
            card, city = _card(words), _city(words)
            return Build(RING.owner[city], card, city)
        case "treaty":
            return Treaty(mover, _card(words))
        case "buy":
            return _purchase(words, mover)
        case "attack":
            source = _city(words)
            return Attack(RING.owner[source], source)
    return Peace(mover)


def _purchase(words: Words, mover: Superpower) -> Buy:
    """The card and the place may come in either order: "deck MM", "MM line 2"."""
    from_deck, line, card = False, None, None
    while words:
        # "MA" and "MAR" are cards, so the market is never cut short.
        is_place = words.is_at(("deck", "line"))
        place = words.expect("place", ("deck", "line")) if is_place else words.accept("market")
        if place == "line" or (not place and words.peek().isdecimal()):
            line = _line(words)
        elif place:
            from_deck = place == "deck"
        elif card is None:
            card = _card(words)
        else:
            words.finish()
    return Buy(mover, "deck" if from_deck else "market", line, card)


def _card(words: Words) -> str:
    return read_card(words.take("the card"))


def _city(words: Words) -> City:
    return words.expect("city", CITIES)


def _line(words: Words) -> Line:
    words.accept("line")
    number = words.number("a line of the market")
    if number not in LINE_NUMBERS:
        raise Unreadable(f"the market has lines 1, 2 and 3, not {number}")
    return LINE_NUMBERS[number - 1]
