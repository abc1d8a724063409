"""From a move of the record back to the steps that make it."""

from collections import Counter

from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.steps import PASS, PLACE, PLAY, REMOVE, TARGET, USE, Step

_PLAIN: dict[type, Step] = {
    do.Event: USE["event"],
    do.Space: USE["space"],
    do.Pass: PASS,
    do.Reveal: steps.Reveal(),
}


def steps_towards(move: do.Action) -> list[Step]:
    """Every step that a side may take towards the move, the earliest first.

    The decision tells which of them it takes. Only Ops need a use, for one.
    """
    match move:
        case do.Place(influence=points):
            return [USE["influence"], *map(PLACE.__getitem__, Counter(points).elements()), PASS]
        case do.Remove(influence=points):
            return [*map(REMOVE.__getitem__, Counter(points).elements()), PASS]
        case do.Coup(country=country) if country:
            return [USE["coup"], TARGET[country]]
        case do.Realign(country=country) if country:
            return [USE["realignment"], TARGET[country]]
        case do.War(country=country):
            return [TARGET[country]]
        case do.Lift(country=country):
            return [steps.Lift(country)]
        case do.Choose(option=option) if option:
            return [steps.Choose(option)]
        case do.SetDefcon(level=level):
            return [steps.SetDefcon(level)]
    return [_PLAIN[type(move)]] if type(move) in _PLAIN else _with_cards(move)


def _with_cards(move: do.Action) -> list[Step]:
    match move:
        case do.Headline(card=card):
            return [steps.Headline(card)]
        case do.Play(card=card):
            return [PLAY[card]]
        case do.Escape(card=card):
            return [steps.Discard(card)]
        case do.Take(card=card):
            return [steps.Take(card), steps.HandOver(card)]
        case do.Discard(cards=cards):
            return [*map(steps.Discard, cards), PASS]
    return []
