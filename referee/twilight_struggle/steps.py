"""The small steps of a match, which add up to the moves of its record."""

from typing import Literal, get_args

import msgspec
from msgspec.structs import astuple

from referee.errors import Unreadable
from referee.reading.spelling import quoted
from referee.record import SUPERPOWERS, Action, Superpower
from referee.twilight_struggle.cards import CARDS, Card, card_name
from referee.twilight_struggle.countries import COUNTRIES, Country, country_name
from referee.twilight_struggle.record import Option
from referee.twilight_struggle.rules.dice import FACES
from referee.words import side_name, title

Purpose = Literal["event", "influence", "coup", "realignment", "space"]
_PURPOSES: dict[Purpose, str] = {
    "event": "have the event happen",
    "influence": "spend the Ops on influence",
    "coup": "spend the Ops on a coup",
    "realignment": "spend the Ops on realignments",
    "space": "try the space race",
}


class Headline(Action, frozen=True, tag="headline"):
    """Choose a headline."""

    card: Card

    def __str__(self) -> str:
        return f"headline {card_name(self.card)}"


class Play(Action, frozen=True, tag="play"):
    """Put a card down."""

    card: Card

    def __str__(self) -> str:
        return f"play {card_name(self.card)}"


class Discard(Action, frozen=True, tag="discard"):
    """Send one card to the discards: to escape a trap, or as an event has it."""

    card: Card

    def __str__(self) -> str:
        return f"discard {card_name(self.card)}"


class Take(Action, frozen=True, tag="take"):
    """Take a card from the discards."""

    card: Card

    def __str__(self) -> str:
        return f"take {card_name(self.card)}"


class HandOver(Action, frozen=True, tag="hand-over"):
    """Give the opponent a card, for Missile Envy."""

    card: Card

    def __str__(self) -> str:
        return f"hand over {card_name(self.card)}"


class Reveal(Action, frozen=True, tag="reveal"):
    """Show the cards that an event asks to see."""

    def __str__(self) -> str:
        return "show the cards"


class Use(Action, frozen=True, tag="use"):
    """Say what a card, or the Ops of an event, are for."""

    purpose: Purpose

    def __str__(self) -> str:
        return _PURPOSES[self.purpose]


class Place(Action, frozen=True, tag="place"):
    """Add one point of influence; or, if the event counts countries, all that this one gets."""

    country: Country

    def __str__(self) -> str:
        return f"place in {country_name(self.country)}"


class Remove(Action, frozen=True, tag="remove"):
    """Remove one point of influence; or, if the event counts countries, all that this one loses."""

    country: Country

    def __str__(self) -> str:
        return f"remove from {country_name(self.country)}"


class Target(Action, frozen=True, tag="target"):
    """Name the country for a coup, a realignment or a war."""

    country: Country

    def __str__(self) -> str:
        return f"target {country_name(self.country)}"


class Lift(Action, frozen=True, tag="lift"):
    """End the Cuban Missile Crisis with 2 influence from a country."""

    country: Country

    def __str__(self) -> str:
        return f"lift the Cuban Missile Crisis from {country_name(self.country)}"


class Choose(Action, frozen=True, tag="choose"):
    """Pick one of an event's options."""

    option: Option

    def __str__(self) -> str:
        return f"choose {title(self.option)}"


class SetDefcon(Action, frozen=True, tag="defcon"):
    """Move DEFCON as an event allows."""

    level: int

    def __str__(self) -> str:
        return f"set DEFCON to {self.level}"


class Pass(Action, frozen=True, tag="pass"):
    """Decline what is on offer, or the rest of it, or sit out a round."""

    def __str__(self) -> str:
        return "pass"


class Roll(Action, frozen=True, tag="roll"):
    """Chance: a side's die."""

    side: Superpower
    die: int

    def __str__(self) -> str:
        return f"the {side_name(self.side)} rolls {self.die}"


class Deal(Action, frozen=True, tag="deal"):
    """Chance: a card from the deck goes to a side's hand."""

    side: Superpower
    card: Card

    def __str__(self) -> str:
        return f"the {side_name(self.side)} is dealt {card_name(self.card)}"


class Draw(Action, frozen=True, tag="draw"):
    """Chance: an event draws a card from a hand, or from the deck for Our Man in Tehran."""

    card: Card

    def __str__(self) -> str:
        return f"{card_name(self.card)} is drawn"


Step = (
    Headline
    | Play
    | Discard
    | Take
    | HandOver
    | Reveal
    | Use
    | Place
    | Remove
    | Target
    | Lift
    | Choose
    | SetDefcon
    | Pass
    | Roll
    | Deal
    | Draw
)

# The steps that come in long lists are made once.
PASS = Pass()
USE = {purpose: Use(purpose) for purpose in _PURPOSES}
PLAY = {card: Play(card) for card in CARDS}
PLACE = {country: Place(country) for country in COUNTRIES}
REMOVE = {country: Remove(country) for country in COUNTRIES}
TARGET = {country: Target(country) for country in COUNTRIES}
ROLLS = {side: tuple(Roll(side, die) for die in FACES) for side in SUPERPOWERS}
DEAL = {side: {card: Deal(side, card) for card in CARDS} for side in SUPERPOWERS}
_KINDS = {kind.__struct_config__.tag: kind for kind in get_args(Step)}


def key_of(step: Step) -> str:
    """As in "place.iran" or "roll.usa.4"."""
    return ".".join([step.do, *map(str, astuple(step))])


def step_of(key: str) -> Step:
    tag, *values = key.split(".")
    try:
        fields = dict(zip(_KINDS[tag].__struct_fields__, values, strict=True))
        step: Step = msgspec.convert({"do": tag, **fields}, _KINDS[tag], strict=False)
    except (KeyError, ValueError):
        raise Unreadable(f"{quoted(key)} is not a step of Twilight Struggle") from None
    return step
