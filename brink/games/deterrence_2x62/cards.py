"""The cards in a sentence, named or drawn for a reader who does not know their letters."""

import re
from collections import Counter

from markupsafe import Markup, escape

from brink.games.ring.picture import card_icon, token_icon
from referee.deterrence_2x62.components import ICON_ORDER, UNSEEN, Card
from referee.words import counted

MEANINGS = ("command", "missile", "battery", "range", "investment", "treaty", "fixed")
_MEANING_OF = dict(zip(ICON_ORDER, MEANINGS, strict=True))
_PLURALS = {"battery": "batteries", "treaty": "treaties", "fixed": "fixed"}
# An A that begins a sentence is a word.
_CARD = rf"(?<![\w$])(?:(?!A\b(?!\$))|(?<=[a-z,] ))[{ICON_ORDER}]+(?![\w$])"


def name_of(card: Card) -> str:
    """As in "2 missiles + range"."""
    if card == UNSEEN:
        return "an unseen card"
    icons = Counter(_MEANING_OF[letter] for letter in card)
    return " + ".join(
        counted(number, icon, _PLURALS.get(icon)) if number > 1 else icon
        for icon, number in icons.items()
    )


def icon_of(card: Card) -> Markup:
    return card_icon(card, name_of(card))


def named(text: str) -> str:
    return re.sub(_CARD, lambda card: f"[{name_of(card[0])}]", text)


def drawn(text: str) -> Markup:
    """The text may be markup, whose tags are left alone."""
    found = re.compile(f"<[^>]*>|({_CARD})")
    return Markup(found.sub(lambda it: _in_line(it[1]) if it[1] else it[0], escape(text)))


def _in_line(card: Card) -> str:
    icons = Markup().join(token_icon(letter, _MEANING_OF[letter]) for letter in card)
    return Markup('<span class="in-line" role="img" aria-label="{}">{}</span>').format(
        name_of(card), icons
    )
