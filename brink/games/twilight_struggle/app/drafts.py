"""A position as its link holds it: a short word for each track, country and pile of cards."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from referee.errors import Unreadable
from referee.reading.spelling import quoted
from referee.record import SUPERPOWERS, Superpower, superpower
from referee.twilight_struggle import tracks
from referee.twilight_struggle.cards import CARDS, Card
from referee.twilight_struggle.countries import COUNTRIES, REGIONS, STARTING_INFLUENCE, Country
from referee.twilight_struggle.record import Options, Position, TwilightRecord
from referee.twilight_struggle.rules.start import usual_hand_size
from referee.words import side_name, title

Draft = Mapping[str, str]
SIDES: tuple[Superpower, ...] = ("usa", "ussr")
# A pile that is known to be empty, unlike one that is not given.
NO_CARDS = "none"
_INFLUENCE = re.compile(r"([0-9]{1,3})-([0-9]{1,3})").fullmatch
_MOST_VP = tracks.WINNING_LEAD - 1


class Track(NamedTuple):
    """A fact with a few values and their labels. It may matter only while a card is in play."""

    label: str
    values: Mapping[str, str]
    usual: str
    needs: Card | None = None


def _numbers(first: int, last: int) -> dict[str, str]:
    return {str(number): str(number) for number in range(first, last + 1)}


def _by_side(name: str, label: str, last: int, usual: str = "0") -> dict[str, Track]:
    return {
        f"{side}-{name}": Track(f"{side_name(side)} {label}", _numbers(0, last), usual)
        for side in SIDES
    }


TRACKS = {
    "turn": Track("Turn", _numbers(1, tracks.LAST_TURN), "1"),
    "round": Track("Action round", {"0": "Headline"} | _numbers(1, tracks.MOST_ROUNDS), "1"),
    "to-move": Track("To play", {side: side_name(side) for side in SUPERPOWERS}, "ussr"),
    "defcon": Track("DEFCON", dict(reversed(_numbers(2, tracks.PEACE).items())), "5"),
    "vp": Track("VP", _numbers(-_MOST_VP, _MOST_VP), "0"),
    "china": Track(
        "The China Card",
        {
            f"{it}-{face}": f"{side_name(it)}, face {face}"
            for it in SIDES
            for face in ("up", "down")
        },
        "ussr-up",
    ),
    **_by_side("military", "Military Ops", tracks.MOST_MILITARY_OPS),
    **_by_side("space", "box in the space race", tracks.LAST_BOX),
    **_by_side("attempts", "space attempts this turn", 2),
    "chernobyl": Track("Chernobyl's region", {it: title(it) for it in REGIONS}, "", "chernobyl"),
    "oil": Track("North Sea Oil this turn", {"no": "No", "yes": "Yes"}, "no", "north-sea-oil"),
}
HAND_SIZES = _by_side("holds", "cards in hand", tracks.hand_size(tracks.LAST_TURN), "")
PILES = {
    **{f"{side}-hand": f"{side_name(side)} hand" for side in SIDES},
    **{f"{side}-events": f"In play for the {side_name(side)}" for side in SIDES},
    "discards": "Discards",
    "removed": "Out of the game",
}
_NAMES = (*TRACKS, *HAND_SIZES, *PILES, *Options.__struct_fields__, *COUNTRIES)


def draft_in(parameter: Callable[[str], str]) -> Draft:
    """It always has the turn, which tells a position from no position."""
    return {"turn": "1"} | {name: word for name in _NAMES if (word := parameter(name))}


def draft_of(position: Position, options: Options) -> Draft:
    china = position.china
    draft: dict[str, object] = {
        "turn": position.turn,
        "round": position.round,
        "to-move": position.to_move,
        "defcon": position.defcon,
        "vp": position.vp.get("usa", 0) - position.vp.get("ussr", 0),
        "china": f"{china.holder}-{'up' if china.face_up else 'down'}",
        "chernobyl": position.chernobyl,
        "oil": "yes" if position.oil_round else None,
        "discards": None if position.discards is None else " ".join(position.discards) or NO_CARDS,
        "removed": " ".join(position.removed),
    }
    for side in SIDES:
        hand = position.hands.get(side)
        is_usual = hand is None or len(hand) == usual_hand_size(position, side)
        draft |= {
            f"{side}-military": position.military_ops.get(side) or None,
            f"{side}-space": position.space.get(side) or None,
            f"{side}-attempts": position.space_attempts.get(side) or None,
            f"{side}-events": " ".join(position.effects.get(side, ())),
            f"{side}-hand": " ".join(filter(None, hand or ())),
            f"{side}-holds": None if is_usual else len(hand or ()),
        }
    for country in COUNTRIES:
        points = [position.influence.get(side, {}).get(country, 0) for side in SIDES]
        draft[country] = influence_word(*points)
    draft |= msgspec.to_builtins(replace(options, outcomes="some"))
    return {name: str(word).lower() for name, word in draft.items() if word not in (None, "")}


def starting_draft() -> Draft:
    """The influence that is printed on the board."""
    return draft_of(Position(turn=1, round=1, influence=STARTING_INFLUENCE), Options())


def record_of(draft: Draft) -> TwilightRecord:
    """Whether the position can be true is left to the referee."""
    lead, (holder, face) = int(value_in(draft, "vp")), value_in(draft, "china").split("-")
    influence = {country: influence_in(draft, country) for country in COUNTRIES if country in draft}
    fields: dict[str, Any] = {
        "turn": value_in(draft, "turn"),
        "round": value_in(draft, "round"),
        "to_move": value_in(draft, "to-move"),
        "defcon": value_in(draft, "defcon"),
        "vp": {"usa" if lead > 0 else "ussr": abs(lead)},
        "china": {"holder": holder, "face_up": face == "up"},
        "influence": {
            side: {country: both[side] for country, both in influence.items() if both[side]}
            for side in SIDES
        },
        "military_ops": {side: value_in(draft, f"{side}-military") for side in SIDES},
        "space": {side: value_in(draft, f"{side}-space") for side in SIDES},
        "space_attempts": {side: value_in(draft, f"{side}-attempts") for side in SIDES},
        "effects": {side: cards_in(draft, f"{side}-events") for side in SIDES},
        "chernobyl": value_in(draft, "chernobyl") or None,
        "oil_round": value_in(draft, "oil") == "yes",
        "discards": cards_in(draft, "discards") if "discards" in draft else None,
        "removed": cards_in(draft, "removed"),
    }
    position = msgspec.convert(fields, Position, strict=False)
    hands = {side: _hand(draft, position, side) for side in SIDES}
    return TwilightRecord(options=_options(draft), position=replace(position, hands={**hands}))


def value_in(draft: Draft, name: str) -> str:
    track = TRACKS.get(name) or HAND_SIZES[name]
    if name not in draft or not matters(draft, track):
        return track.usual
    if draft[name] not in track.values:
        raise _damaged(track.label, draft[name])
    return draft[name]


def matters(draft: Draft, track: Track) -> bool:
    return not track.needs or any(track.needs in cards_in(draft, f"{it}-events") for it in SIDES)


def influence_in(draft: Draft, country: Country) -> dict[Superpower, int]:
    if not (found := _INFLUENCE(draft.get(country, "0-0"))):
        raise _damaged(COUNTRIES[country].name, draft[country])
    return dict(zip(SIDES, map(int, found.groups()), strict=True))


def influence_word(usa: int, ussr: int) -> str:
    return f"{usa}-{ussr}" if usa or ussr else ""


def cards_in(draft: Draft, pile: str) -> list[Card]:
    cards = [word for word in draft.get(pile, "").split() if word != NO_CARDS]
    if strange := next((word for word in cards if word not in CARDS), None):
        raise _damaged(PILES[pile], strange)
    return cards


def pile_word(cards: Iterable[Card]) -> str:
    return " ".join(sorted(cards))


def owner_of(pile: str) -> Superpower:
    return superpower(pile.partition("-")[0])


def _hand(draft: Draft, position: Position, side: Superpower) -> list[Card | None]:
    """The cards that are not named count as unseen, so that none is taken to be missing."""
    named = cards_in(draft, f"{side}-hand")
    size = int(value_in(draft, f"{side}-holds") or usual_hand_size(position, side))
    return [*named, *[None] * (size - len(named))]


def _options(draft: Draft) -> Options:
    given = {name: draft[name] for name in Options.__struct_fields__ if name in draft}
    try:
        return msgspec.convert(given, Options, strict=False)
    except msgspec.ValidationError:
        raise _damaged("the options", " ".join(given.values())) from None


def _damaged(what: str, word: str) -> Unreadable:
    return Unreadable(f"this link is damaged: it has {quoted(word)} for {what}")
