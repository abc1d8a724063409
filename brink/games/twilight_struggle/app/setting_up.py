"""The keys with which a position is set up. Each gives one word of its draft anew."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from brink.games.taps import Tap
from brink.games.twilight_struggle.app.cards import card_tap, initials_of
from brink.games.twilight_struggle.app.drafts import (
    HAND_SIZES,
    PILES,
    SIDES,
    TRACKS,
    Draft,
    Track,
    cards_in,
    influence_in,
    influence_word,
    matters,
    owner_of,
    pile_word,
    record_of,
    value_in,
)
from referee.errors import Illegal
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_BEGINS, ERA_OF, Card
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import TwilightRecord
from referee.twilight_struggle.rules.cardplay import ENVY
from referee.twilight_struggle.state import Table
from referee.words import lead_in_words, side_name

_INFLUENCE_KEYS = range(6)
_VP_STEPS = {"USA +5": 5, "USA +1": 1, "USSR +1": -1, "USSR +5": -5}


class Key(NamedTuple):
    """A button that gives a part of the draft this word."""

    tap: Tap
    name: str
    word: str
    is_chosen: bool = False


class Row(NamedTuple):
    """Some keys under a heading."""

    label: str
    keys: list[Key]


def laid_out(record: TwilightRecord) -> tuple[Table, str | None]:
    """Its table, to be drawn even if it cannot be true, and if so the referee's reason."""
    assert record.position
    try:
        return GAME.start(record), None
    except Illegal as illegal:
        # With an unknown part, the referee sets out all that it can and leaves the fault for later.
        table = GAME.start(replace(record, position=replace(record.position, unknown=["hands"])))
        table.unknown = ()
        return table, illegal.message


def influence_rows(draft: Draft, country: Country) -> Iterator[Row]:
    now = influence_in(draft, country)
    for side in SIDES:
        highest = max(now[side], len(_INFLUENCE_KEYS))
        keys = {str(n): n for n in (*_INFLUENCE_KEYS, highest)} | {"+": highest + 1}
        yield Row(
            side_name(side),
            [
                Key(
                    Tap(f"{side}-{'more' if label == '+' else label}", label),
                    country,
                    influence_word(*(now | {side: points}).values()),
                    is_chosen=points == now[side],
                )
                for label, points in keys.items()
            ],
        )


def track_rows(draft: Draft) -> Iterator[Row]:
    for name, track in TRACKS.items():
        if name == "vp":
            yield _vp_row(int(value_in(draft, name)), track)
        elif matters(draft, track):
            yield _track_row(name, track, value_in(draft, name))


def pile_rows(draft: Draft, pile: str, initials: str) -> Iterator[Row]:
    """The cards that a pile has, and those under these initials that could be added to it."""
    cards = cards_in(draft, pile)

    def key(card: Card, verb: str) -> Key:
        word = pile_word({*cards} ^ {card})
        return Key(card_tap(f"{verb}-{card}", card), pile, word, is_chosen=card in cards)

    free = _candidates(draft, pile)
    shown = [
        card for card in free if not initials_for(draft, pile) or initials_of(card).key == initials
    ]
    yield Row("", [key(card, "card") for card in shown])
    if cards:
        yield Row(f"{PILES[pile]}: tap a card to take it out", [key(it, "drop") for it in cards])
    if pile.endswith("-hand"):
        side, position = owner_of(pile), record_of(draft).position
        assert position
        size, name = str(len(position.hands[side] or ())), f"{side}-holds"
        yield _track_row(name, HAND_SIZES[name], size)


def initials_for(draft: Draft, pile: str) -> list[Tap]:
    """The few lasting events are shown all at once."""
    cards = [] if pile.endswith("-events") else _candidates(draft, pile)
    return [*dict.fromkeys(map(initials_of, cards))]


def _candidates(draft: Draft, pile: str) -> list[Card]:
    """The cards of the eras so far that could lie in the pile, with those that do."""
    turn = int(value_in(draft, "turn"))
    cards = [card for card in sorted(CARDS) if ERA_BEGINS[ERA_OF[card]] <= turn and card != CHINA]
    if pile.endswith("-events"):
        own = [card for card in cards if CARDS[card].side in (None, owner_of(pile))]
        return [card for card in own if CARDS[card].lasts or card == ENVY]
    elsewhere = [it for it in PILES if it != pile and not it.endswith("-events")]
    taken = {card for other in elsewhere for card in cards_in(draft, other)}
    return [it for it in cards if it not in taken and (CARDS[it].starred or pile != "removed")]


def _track_row(name: str, track: Track, now: str) -> Row:
    values = track.values.items()
    keys = [Key(Tap(f"{name}-{it}", label), name, it, it == now) for it, label in values]
    return Row(track.label, keys)


def _vp_row(lead: int, track: Track) -> Row:
    most = max(map(int, track.values))
    keys = [
        Key(Tap(f"vp{step:+}", label), "vp", str(max(-most, min(lead + step, most))))
        for label, step in _VP_STEPS.items()
    ]
    return Row(f"{track.label}: {lead_in_words(lead)}", keys)
