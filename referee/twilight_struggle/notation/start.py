"""The lines that say how the table stood before the first move.

A position begins with every fact unknown, and each line gives some.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, get_args

from referee.errors import Unreadable
from referee.notation.phrase import Words
from referee.notation.verbs import Apply, Json, RecordDraft, Verb
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import tracks
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_BEGINS, ERA_OF, Card, card_name
from referee.twilight_struggle.countries import COUNTRIES, COUNTRIES_IN, REGIONS, country_name
from referee.twilight_struggle.notation import names
from referee.twilight_struggle.notation.moment import add, find_moment, record_of
from referee.twilight_struggle.notation.names import accept_side, number_within, skip
from referee.twilight_struggle.partial.worlds import cards_in, crosses_a_turn, moves_china
from referee.twilight_struggle.progress import progress
from referee.twilight_struggle.record import Position, TwilightMove
from referee.twilight_struggle.state import Table
from referee.words import describe_progress

# Reads the rest of a line as some fields of a position.
ReadFacts = Callable[[Words, Position], Json]

_FIELDS: tuple[do.Field, ...] = get_args(do.Field)
_NOTHING_GIVEN = Position(turn=1, round=1, unknown=[*_FIELDS])
# Each of these is given whole by one line. The others are given an entry at a time.
_WHOLE = ("turn", "round", "defcon", "vp", "china")
_BOTH_SIDES = re.compile(r"(\d{1,3})/(\d{1,3})").fullmatch


def _in_position(draft: RecordDraft) -> RecordDraft:
    """The draft with a position for its start. Hands that were written down become its hands."""
    record = record_of(draft)
    if record.position:
        return draft
    if record.setup != do.Setup() or any(not isinstance(move, do.Hand) for move in record.moves):
        raise Unreadable("this file starts from the set-up; a position needs a new file")
    draft.remove("setup")
    draft.moves().clear()
    draft.put("position", value={"turn": 1, "round": 1, "unknown": [*_FIELDS]})
    for move in record.moves:
        draft.put("position", "hands", move.by, value=cards_in(move))
    return draft.reread()


def _state(draft: RecordDraft, fields: Json) -> RecordDraft:
    """Put these into the position, as known. `unknown` in them lists fields that are complete."""
    draft = _in_position(draft)
    position = record_of(draft).position
    assert position
    complete = {*fields.get("unknown", ()), *(field for field in _WHOLE if field in fields)}
    for field, value in fields.items():
        _merge(draft, ("position", field), value, is_whole=field in _WHOLE)
    draft.put("position", "unknown", value=[f for f in position.unknown if f not in complete])
    piles = [*fields.get("hands", {}).values(), *fields.get("effects", {}).values()]
    piles += [fields.get("discards", ()), fields.get("removed", ())]
    return _no_earlier_than(draft.reread(), [card for pile in piles for card in pile if card])


def _merge(draft: RecordDraft, path: tuple[str, ...], value: Any, *, is_whole: bool) -> None:
    if isinstance(value, dict) and not is_whole:
        for key, inner in value.items():
            _merge(draft, (*path, key), inner, is_whole=False)
    else:
        draft.put(*path, value=value)


def _no_earlier_than(draft: RecordDraft, cards: Iterable[Card]) -> RecordDraft:
    """Where no turn is given, a card shows that its era has begun, and so does a seventh round."""
    position = record_of(draft).position
    if not position or "turn" not in position.unknown:
        return draft
    earliest = max([position.turn, *(ERA_BEGINS[ERA_OF[card]] for card in cards)])
    largest = max((len(hand or ()) for hand in position.hands.values()), default=0)
    if position.round > tracks.usual_rounds(earliest) or largest > tracks.hand_size(earliest):
        earliest = max(earliest, ERA_BEGINS["mid"])
    draft.put("position", "turn", value=earliest)
    return draft.reread()


def before_the_first_move(draft: RecordDraft, kind: type, side: Superpower | None) -> RecordDraft:
    """Any first move but a set-up is made in a position, and shows whose round that is."""
    record = record_of(draft)
    if any(not move.is_aside for move in record.moves):
        return draft
    if record.setup and (kind is do.Place or record.setup.handicap):
        return draft
    draft = _in_position(draft)
    position = record_of(draft).position
    assert position
    if kind is do.Headline and "round" in position.unknown:
        return _state(draft, {"round": 0})
    if side and kind is not do.Headline and "to_move" not in draft.at("position"):
        return _state(draft, {"to_move": side})
    return draft


def with_what_is_implied(draft: RecordDraft, move: TwilightMove) -> RecordDraft:
    """What the next move shows of facts that were not given."""
    record = record_of(draft)
    if not record.position or not record.position.unknown:
        return draft
    earlier = [card for each in record.moves for card in cards_in(each)]
    is_china = isinstance(move, do.Play) and move.card == CHINA
    if is_china and "china" in record.position.unknown and not any(map(moves_china, earlier)):
        draft = _state(draft, {"china": {"holder": move.by, "face_up": True}})
    is_next_turn = crosses_a_turn([*record.moves, move])
    return draft if is_next_turn else _no_earlier_than(draft, cards_in(move))


def _give(read: ReadFacts, words: Words, draft: RecordDraft) -> None:
    """After a move, a fact might be meant of the start or of now, so it must be true of now."""
    record = record_of(draft)
    fields = read(words, record.position or _NOTHING_GIVEN)
    if all(move.is_aside for move in record.moves):
        _state(draft, fields)
        return
    unknown, now = record.position.unknown if record.position else [], _now(draft.state)
    # A fact that was known already is only checked.
    if new := {key: value for key, value in fields.items() if key in unknown or key not in now}:
        draft = _state(draft, new)
    table: Table = draft.state
    if table.ask.topic != "unseen" and _holds(fields, _now(table)):
        return
    if not unknown:
        # An illegal move before it is the fault to report.
        draft.game.replay(record)
    cause = "after the moves so far that is not so"
    if table.ask.topic == "unseen":
        cause = "that cannot be checked after a die or a choice that was left out"
    elif not unknown and table.result is None:
        cause += f". {describe_progress(progress(table)).rstrip('.')}"
    advice = '. To say it of the start, put it before the plays, or begin it with "start"'
    raise Unreadable(cause + advice * bool(record.position))


def _now(table: Table) -> Json:
    return {
        "turn": table.turn,
        "round": table.round,
        "to_move": table.phasing,
        "defcon": table.defcon,
        "vp": {side: max(0, table.lead(side)) for side in SUPERPOWERS},
        "influence": table.influence,
        "military_ops": table.military_ops,
        "space": table.space,
        "space_attempts": table.space_attempts,
        "china": {"holder": table.china_holder, "face_up": table.china_face_up},
        "hands": {side: hand.known for side, hand in table.deck.hands.items()},
    }


def _holds(stated: Any, now: Any) -> bool:
    if isinstance(stated, Mapping):
        return all(_holds(value, now[key]) for key, value in stated.items() if key in now)
    return {*filter(None, stated)} <= now if isinstance(stated, list) else bool(stated == now)


def _clock(words: Words, _: Position, first: str) -> Json:
    """As in "turn 5, round 3, USA", "turn 5 AR3" or "turn 5 headline"."""
    words = Words([first, *re.sub(r"(?i)\b(ar)(\d)", r"\1 \2", " ".join(words.rest())).split()], {})
    fields: Json = {}
    while words:
        if side := accept_side(words):
            fields["to_move"] = side
            skip(words, "to", "move", "play", "is", "phasing")
        elif skip(words, "headline", "headlines", "phase"):
            fields["round"] = 0
        elif skip(words, "action", "round", "ar"):
            fields["round"] = number_within(words, "a round", range(tracks.MOST_ROUNDS + 1))
        elif skip(words, "turn"):
            if words.peek().isdecimal() or not words:
                fields["turn"] = number_within(words, "a turn", range(1, tracks.LAST_TURN + 1))
        elif not skip(words, "of"):
            words.finish()
    return fields


def _defcon(words: Words, _: Position) -> Json:
    skip(words, "is", "at", "was")
    return {"defcon": number_within(words, "DEFCON in a game not yet over", range(2, 6))}


def _vp(words: Words, _: Position) -> Json:
    """The side ahead is named, since players differ on whose lead has the minus sign."""
    if skip(words, "0", "level", "even", "tied"):
        return {"vp": dict.fromkeys(SUPERPOWERS, 0)}
    side = accept_side(words)
    skip(words, "leads", "ahead", "up", "by")
    typed = words.take("the lead")
    side = side or accept_side(words)
    if side is None or not re.fullmatch(r"\+?\d{1,3}", typed):
        raise Unreadable('name the side that is ahead and its lead, as in "vp ussr 7"')
    return {"vp": dict.fromkeys(SUPERPOWERS, 0) | {side: int(typed)}}


def _by_side(field: str, what: str, most: int, words: Words, _: Position) -> Json:
    values: Json = {}
    while words or not values:
        side = names.read_side(words)
        values[side] = number_within(words, what, range(most + 1))
    return {field: values}


def _china(words: Words, _: Position) -> Json:
    skip(words, "card", "with")
    holder = names.read_side(words)
    skip(words, "face", "has", "it")
    is_down = skip(words, "down", "face-down", "facedown")
    skip(words, "up", "face-up", "faceup")
    return {"china": {"holder": holder, "face_up": not is_down}}


def _influence(words: Words, _: Position) -> Json:
    """One side's in some countries, or both sides' as "Iran 2/1", the USA's first."""
    if side := accept_side(words):
        return _influence_of(side, words)
    both: Json = {"usa": {}, "ussr": {}}
    while words or not both["usa"]:
        country = names.read_country(words)
        if found := _BOTH_SIDES(words.peek()):
            words.take("the influence")
            both["usa"][country], both["ussr"][country] = map(int, found.groups())
            continue
        if not (side := accept_side(words)):
            raise Unreadable(f'say whose influence it is, as in "influence usa {country} 2"')
        while side:
            both[side][country] = number_within(words, "influence", range(1000))
            side = accept_side(words)
        if not words:
            break
    return {"influence": both}


def _influence_of(side: Superpower, words: Words) -> Json:
    is_none = skip(words, "no", "none", "nothing")
    skip(words, "influence")
    if not (amounts := names.read_amounts(words)):
        raise Unreadable("the country is missing")
    if is_none:
        amounts = [(country, 0) for country, _ in amounts]
    for country, points in amounts:
        if points is None:
            raise Unreadable(f"say how much influence it has in {country_name(country)}")
    return {"influence": {side: dict(amounts)}}


def _has(words: Words, position: Position) -> Json:
    """Influence, the China Card, or some of the cards in a hand."""
    side = names.read_side(words)
    as_card, as_country = Words(words.ahead(9), {}), Words(words.ahead(9), {})
    card = names.accept_card(as_card)
    as_country.accept_number()
    skip(as_country, "influence", "in")
    names.accept_country(as_country)
    if not card or len(as_country.rest()) <= len(as_card.rest()):
        return _influence_of(side, words)
    cards = names.read_cards(words)
    china = {"china": {"holder": side, "face_up": True}} if CHINA in cards else {}
    held = [*filter(None, position.hands.get(side) or ()), *(c for c in cards if c != CHINA)]
    held = [*dict.fromkeys(held)]
    size = len(position.hands.get(side) or ()) or tracks.hand_size(position.turn)
    return china | ({"hands": {side: [*held, *[None] * (size - len(held))]}} if held else {})


def _whole_hand(words: Words, side: Superpower | None) -> tuple[Superpower, list[Card | None]]:
    if not (side := accept_side(words) or side):
        raise Unreadable('say whose hand it is, as in "hand ussr NATO, Fidel"')
    cards: list[Card | None] = []
    is_empty = skip(words, "none", "empty", "nothing")
    while words or not (cards or is_empty):
        if words.peek() == "?":
            words.take("a card")
            cards.append(None)
        else:
            cards.append(names.read_card(words))
        skip(words, "and", "&")
    if CHINA in cards:
        raise Unreadable(f'the China Card is no part of a hand; say "china {side}"')
    return side, cards


def _hand(words: Words, draft: RecordDraft) -> None:
    """Once play has begun it is a move, unless it gives what a position left unknown."""
    record = record_of(draft)
    side, cards = _whole_hand(words, record.viewer)
    position, is_first = record.position, all(move.is_aside for move in record.moves)
    is_dealt = len(cards) == tracks.hand_size(1) and None not in cards
    if (is_first and (position or not is_dealt)) or (position and "hands" in position.unknown):
        if not is_first:
            raise Unreadable('give the hand as it was before the first move, as "start hand ..."')
        _state(draft, {"hands": {side: cards}})
    elif None in cards:
        raise Unreadable("once play has begun, a hand is written down whole")
    else:
        add(draft, do.Hand(side, [*filter(None, cards)]))


def _hand_at_start(words: Words, _: Position) -> Json:
    side, cards = _whole_hand(words, None)
    return {"hands": {side: cards}}


def _effect(words: Words, position: Position) -> Json:
    effects = {side: [*cards] for side, cards in position.effects.items()}
    fields: Json = {"effects": effects}
    side = accept_side(words)
    # "The USSR is under Red Scare" names the side that did not play it.
    if side and skip(words, "caught", "in", "under"):
        side = OPPONENT[side]
    while True:
        card = names.read_card(words)
        skip(words, "played", "by")
        side = accept_side(words) or side
        if not (owner := CARDS[card].side or side):
            raise Unreadable(f'say who played {card_name(card)}, as in "effect usa {card}"')
        effects.setdefault(owner, []).append(card)
        if card == "chernobyl" and (region := names.accept_area(words)) in REGIONS:
            fields["chernobyl"] = region
        if card == "north-sea-oil" and skip(words, "this", "turn"):
            fields["oil_round"] = True
        skip(words, "and", "&", "is", "are", "in", "play")
        if not words:
            return fields


def _pile(field: str, words: Words, position: Position) -> Json:
    cards = [] if skip(words, "none", "empty") else [names.read_card(words)]
    return {field: [*(getattr(position, field) or ()), *cards, *names.read_cards(words)]}


def _no_other(words: Words, position: Position) -> Json:
    skip(words, "other", "more")
    if skip(words, "event", "events", "effect", "effects"):
        skip(words, "in", "play")
        return {"unknown": ["effects"]}
    words.expect("word", ["influence", "events"])
    if not skip(words, "in"):
        return {"unknown": ["influence"]}
    countries: list[str] = []
    while words or not countries:
        area = names.accept_area(words)
        countries += COUNTRIES_IN[area] if area else [names.read_country(words)]
        skip(words, "and", "or", "in")
    known = position.influence
    return {
        "influence": {
            side: {each: 0 for each in countries if each not in known.get(side, {})}
            for side in SUPERPOWERS
        }
    }


def _whole_table(_words: Words, _: Position) -> Json:
    return {"unknown": ["influence", "military_ops", "space", "effects", "hands"]}


def _handicap(words: Words, draft: RecordDraft) -> None:
    if draft.record.position:
        raise Unreadable("a handicap belongs to a set-up, and this file starts from a position")
    side = names.read_side(words)
    typed = Words([words.take("the handicap").removeprefix("+")], {})
    draft.put("setup", "handicap", side, value=number_within(typed, "a handicap", range(1000)))


def _defcon_line(words: Words, draft: RecordDraft) -> None:
    """A move if an event has just let a side set DEFCON; otherwise a fact."""
    side = accept_side(words)
    moment = find_moment(draft, do.SetDefcon, side) if draft.record.moves else None
    if not (side or moment):
        _give(_defcon, words, draft)
        return
    skip(words, "to")
    mover = moment.side if moment else side
    assert mover
    add(draft, *(moment.implied if moment else ()), do.SetDefcon(mover, words.number("the level")))


_FACTS: dict[str, ReadFacts] = {
    "turn": partial(_clock, first="turn"),
    "round": partial(_clock, first="round"),
    "defcon": _defcon,
    "vp": _vp,
    "influence": _influence,
    "has": _has,
    "milops": partial(_by_side, "military_ops", "Military Ops", tracks.MOST_MILITARY_OPS),
    "box": partial(_by_side, "space", "a box of the space race", tracks.LAST_BOX),
    "attempts": partial(_by_side, "space_attempts", "the number of attempts", 2),
    "china": _china,
    "effect": _effect,
    "hand": _hand_at_start,
    "pile": partial(_pile, "discards"),
    "gone": partial(_pile, "removed"),
    "no": _no_other,
    "position": _whole_table,
}


def _at_start(words: Words, draft: RecordDraft) -> None:
    side = accept_side(words)
    read = _FACTS[words.expect("fact", [*_FACTS])]
    rest = Words([*filter(None, [side]), *words.rest()], {})
    _state(draft, read(rest, record_of(draft).position or _NOTHING_GIVEN))
    rest.finish()


def _fact(usage: str, example: str, *completions: str, short: str = "") -> Verb:
    apply: Apply = partial(_give, _FACTS[usage.split()[0]])
    return Verb(usage, example, apply, completions, short)


START_VERBS = (
    Verb("handicap SIDE N", "handicap usa 2", _handicap, SUPERPOWERS, "bid"),
    _fact("turn N [round N] [SIDE]", "turn 5 round 3 usa"),
    _fact("round N [SIDE]", "round 7", short="ar"),
    Verb("defcon N", "defcon 2", _defcon_line),
    _fact("vp SIDE N | level", "vp ussr 7", *SUPERPOWERS, "level", short="score lead"),
    _fact("influence SIDE COUNTRY N ...", "influence usa panama 2", *SUPERPOWERS, *COUNTRIES),
    _fact(
        "has N in COUNTRY | CARD...",
        "usa has 2 in panama",
        *COUNTRIES,
        *CARDS,
        short="controls hold",
    ),
    _fact("milops SIDE N ...", "milops usa 2 ussr 5", *SUPERPOWERS),
    _fact("box SIDE N ...", "box usa 3 ussr 1", *SUPERPOWERS),
    _fact("attempts SIDE N", "attempts usa 1", *SUPERPOWERS),
    _fact("china SIDE [down]", "china usa down", *SUPERPOWERS),
    _fact(
        "effect [SIDE] CARD...",
        "effect NATO, Bear Trap",
        *(c for c in CARDS if CARDS[c].lasts),
        short="is",
    ),
    Verb("hand [SIDE] CARD...", "hand usa Fidel, CIA", _hand, [*SUPERPOWERS, *CARDS]),
    _fact("pile CARD...", "pile Decol, OPEC", *CARDS),
    _fact("gone CARD...", "gone Fidel, Nasser", *CARDS),
    _fact("no other influence [in REGION] | events", "no other events", "other", "influence"),
    _fact("position", "position"),
    Verb("start FACT", "start defcon 3", _at_start, [*_FACTS]),
)
