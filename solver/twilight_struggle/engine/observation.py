"""A decision as the acting side sees it, packed into a record for compiled code.

Of the deck and the opponent's hand it reads only the sizes. It does not remember which of the
opponent's cards have been shown.
"""

from collections.abc import Iterable, Sequence
from struct import Struct
from typing import Annotated, Any, get_args

import numpy as np

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import steps
from referee.twilight_struggle.asks import Topic
from referee.twilight_struggle.cards import CARDS, CHINA, Card
from referee.twilight_struggle.countries import COUNTRIES, Country
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.record import Option
from referee.twilight_struggle.rules.hands import rounds_left
from referee.twilight_struggle.rules.placement import unspent
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.steps import Step
from referee.twilight_struggle.tracks import PEACE, SEES_HEADLINE
from solver.engine.layout import Bytes, Shorts, blanks

# Cards have their printed numbers, so 0 is no card.
NUMBER = {card: face.number for card, face in CARDS.items()}
CARD_SLOTS, LANDS = len(CARDS) + 1, len(COUNTRIES)
# The longest offer is every discard, for Star Wars.
PLACES = len(CARDS)

_OTHER_STEPS: list[Step] = [
    steps.PASS,
    *steps.USE.values(),
    steps.Reveal(),
    *map(steps.SetDefcon, range(1, PEACE + 1)),
    *(steps.Choose(option) for option in get_args(Option) if option not in COUNTRIES),
]
# What a step is about: a country, a card, lifting the crisis, or one of the other steps.
FIRST_CARD = LANDS
LIFT = FIRST_CARD + CARD_SLOTS
PASS = LIFT + 1
SUBJECTS = PASS + len(_OTHER_STEPS)
# An option is its subject, and this much more if it removes influence.
REMOVAL = 256

# A task is the topic of a decision, or the use of Ops that has been chosen within it.
_TASKS = [*get_args(Topic), *steps.USE.values()]
_TASK = {task: number for number, task in enumerate(_TASKS)}
TASKS = len(_TASKS)


class Observation:
    """A pair has the acting side's number first. Lists of cards and options are padded with 0."""

    side: int
    task: int
    # The card that the decision is about, if it is not about spending that card's Ops.
    card: int
    # The Ops, points or countries that are still to be used.
    left: int
    has_ops: int
    moves_own_influence: int
    is_phasing: int
    turn: int
    round: int
    rounds_left: int
    defcon: int
    lead: int
    # 2 if the side can play the China Card, and 1 if it has it face down.
    china: int
    pile: int
    offered: int
    military_ops: Annotated[Bytes, 2]
    space: Annotated[Bytes, 2]
    attempts: Annotated[Bytes, 2]
    hand_sizes: Annotated[Bytes, 2]
    # With the steps of the move that is begun. `moved` is 1 where those have changed it.
    own: Annotated[Bytes, LANDS]
    enemy: Annotated[Bytes, LANDS]
    moved: Annotated[Bytes, LANDS]
    hand: Annotated[Bytes, 24]
    discards: Annotated[Bytes, CARD_SLOTS]
    removed: Annotated[Bytes, CARD_SLOTS]
    # The cards whose events are under way or still to come.
    on_table: Annotated[Bytes, 8]
    own_effects: Annotated[Bytes, 40]
    enemy_effects: Annotated[Bytes, 40]
    options: Annotated[Shorts, PLACES]


def observations(packed: Iterable[bytes]) -> Any:
    """An array of `Observation`."""
    return np.frombuffer(bytearray().join(packed), _DTYPE)


def observe(play: TwilightPlay, offer: Sequence[Step]) -> bytes:
    """The bytes of an `Observation`, for the side to act and the steps that it chooses among."""
    table, begun = play.table, play.begun
    side: Any = play.to_act
    ask, deck, influence, enemy = table.ask, table.deck, table.influence, OPPONENT[side]
    use = begun[0] if begun and type(begun[0]) is steps.Use else None
    own, others = bytearray(influence[side].values()), bytearray(influence[enemy].values())
    moved = bytearray(LANDS)
    whose, changes, left = _unfinished(table, side, begun)
    for country, change in changes.items():
        (own if whose == side else others)[_LAND[country]] += change
        moved[_LAND[country]] = 1
    hand, discards = deck.hands[side].known, deck.discards
    if begun and (chosen := {step.card for step in begun if type(step) is steps.Discard}):
        hand, discards = hand - chosen, discards | chosen
    effects = table.effects.items()
    return _PACKER.pack(
        SUPERPOWERS.index(side),
        _TASK[use or ask.topic],
        NUMBER[ask.card] if ask.card and not (use or ask.topic == "realignment") else 0,
        left,
        ask.grant is not None,
        whose == side,
        table.phasing == side and ask.topic != "headline",
        table.turn,
        table.round,
        rounds_left(table, side),
        table.defcon,
        table.lead(side),
        (table.china_holder == side) * (1 + table.china_face_up),
        deck.size or 0,
        len(offer),
        bytes((table.military_ops[side], table.military_ops[enemy])),
        bytes((table.space[side], table.space[enemy])),
        bytes((table.space_attempts[side], table.space_attempts[enemy])),
        bytes((len(hand), len(deck.hands[enemy]))),
        own,
        others,
        moved,
        bytes(map(_number, hand)),
        bytes(map(_number, discards)),
        bytes(map(_number, deck.removed)) + bytes(map(_number, deck.left_out)),
        bytes(map(_number, _on_table(table, side))),
        bytes([NUMBER[card] for card, owners in effects if side in owners]),
        bytes([NUMBER[card] for card, owners in effects if enemy in owners]),
        b"".join(map(_OPTIONS.__getitem__, offer)),
    )


def _unfinished(
    table: Table, side: Superpower, begun: Sequence[Step]
) -> tuple[Superpower, dict[Country, int], int]:
    """Whose influence the steps so far move, how it changes, and how much is left to use."""
    ask = table.ask
    changes: dict[Country, int] = {}
    for step in begun:
        if type(step) is steps.Place or type(step) is steps.Remove:
            changes[step.country] = changes.get(step.country, 0) + 1
    if ask.grant:
        return side, changes, unspent(table, side, ask.grant, changes) - len(ask.choices)
    if ask.topic == "setup":
        return side, changes, (ask.count[0] or ask.count[1]) - len(begun)
    if not ask.quotas:
        return side, changes, 0
    sign = -1 if begun and type(begun[0]) is steps.Remove else 1
    quota = next((each for each in ask.quotas if each.sign == sign), ask.quotas[0])
    moved = {country: sign * n * quota.portion(country) for country, n in changes.items()}
    return quota.side, moved, max(quota.most - len(begun), 1)


def _on_table(table: Table, side: Superpower) -> list[Card]:
    ask, cards = table.ask, [*table.events_under_way]
    if table.event_to_come:
        cards.append(table.event_to_come)
    if ask.grant and ask.grant.card == CHINA:
        cards.append(CHINA)
    if ask.topic != "headline" or table.has_ability(side, SEES_HEADLINE):
        cards += table.waiting_headlines.values()
    return cards


def _options() -> dict[Step, bytes]:
    codes = {step: PASS + number for number, step in enumerate(_OTHER_STEPS)}
    for country, number in _LAND.items():
        codes |= {kind(country): number for kind in (steps.Place, steps.Target, steps.Choose)}
        codes |= {steps.Remove(country): REMOVAL + number, steps.Lift(country): LIFT}
    for kind in (steps.Headline, steps.Play, steps.Discard, steps.Take, steps.HandOver):
        codes |= {kind(card): FIRST_CARD + number for card, number in NUMBER.items()}
    return {step: np.int16(code).tobytes() for step, code in codes.items()}


def _packer(dtype: Any) -> Struct:
    """It takes the fields in order, the arrays as bytes. That is far quicker than numpy's way."""
    starts = [dtype.fields[name][1] for name in dtype.names]
    sizes = np.diff([*starts, dtype.itemsize])
    fields = zip(dtype.names, sizes, strict=True)
    return Struct("".join(f"{size}s" if dtype[name].shape else "q" for name, size in fields))


_LAND = {country: number for number, country in enumerate(COUNTRIES)}
_number = NUMBER.__getitem__
_OPTIONS = _options()
_DTYPE = np.asarray(blanks(Observation, 1)).dtype
_PACKER = _packer(_DTYPE)
