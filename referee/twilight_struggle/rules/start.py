"""The start of a record: a new game, or a position."""

from collections import Counter

from referee.errors import Illegal
from referee.record import SUPERPOWERS, Superpower
from referee.state import Trace
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle import tracks
from referee.twilight_struggle.asks import Ask, Asking, Script
from referee.twilight_struggle.cards import CARDS, ERA_BEGINS, ERA_OF, Card, card_name
from referee.twilight_struggle.countries import (
    COUNTRIES_IN,
    STARTING_INFLUENCE,
    Area,
    area_name,
    country_name,
)
from referee.twilight_struggle.record import Place, Position, Setup, TwilightRecord
from referee.twilight_struggle.rules import turn
from referee.twilight_struggle.rules.cardplay import ENVY
from referee.twilight_struggle.rules.dice import break_off
from referee.twilight_struggle.state import Table
from referee.words import listed, side_name

FREE_INFLUENCE: dict[Superpower, tuple[int, Area]] = {
    "ussr": (6, "eastern-europe"),
    "usa": (7, "western-europe"),
}


def start(record: TwilightRecord, trace: Trace | None) -> Table:
    table = Table(record.options, trace)
    if record.position is None:
        table.script = _new_game(table, record.setup or Setup())
    else:
        try:
            _set_out(table, record.position)
        except Illegal:
            # The fault may lie with a stand-in, so that is left to the search of the unknowns.
            if not record.position.unknown:
                raise
        table.script = turn.play_on(table)
    table.ask = next(table.script)
    return table


def _new_game(table: Table, setup: Setup) -> Script:
    for side in SUPERPOWERS:
        table.influence[side].update(STARTING_INFLUENCE[side])
    turn.deal(table)
    extra = {side: setup.handicap.get(side, 0) for side in SUPERPOWERS}
    for side in SUPERPOWERS:
        extra[side] = yield from _set_up(table, side, FREE_INFLUENCE[side][0], extra[side])
    for side in SUPERPOWERS:
        if extra[side]:
            yield from _set_up(table, side, 0, extra[side])
    yield from turn.play_on(table)


def _set_up(table: Table, side: Superpower, free: int, extra: int) -> Asking[int]:
    """Place the free influence, with the handicap or without. Returns the handicap left."""
    area = FREE_INFLUENCE[side][1]
    parts = [f"{free} influence in {area_name(area)}"] * bool(free)
    parts += [f"a handicap of {extra} where it has some"] * bool(extra)
    task = f"set up {listed(parts)}"
    home = COUNTRIES_IN[area] if free else ()
    move: Place = yield Ask(side, "setup", task, (Place,), choices=home, count=(free, free + extra))
    placed = {country: points for country, points in move.influence.items() if points}
    total, own = sum(placed.values()), table.influence[side]
    abroad = {country: points for country, points in placed.items() if country not in home}
    new = [country for country in placed if not own[country]]
    is_short = move.partial and total < free + extra
    start = f"The {side_name(side)} is to {task}"
    if total not in (free or extra, free + extra) and not is_short:
        table.foul(rule.SETUP, f"{start}, but places {total}.")
    elif strange := [country for country in new if country in abroad]:
        table.foul(rule.SETUP, f"{start}, so none in {listed(map(country_name, strange), 'or')}.")
    elif sum(abroad.values()) > (extra if is_short else total - free):
        table.foul(rule.SETUP, f"{start}, but places {sum(abroad.values())} elsewhere.")
    elif len(new) > free:
        table.foul(rule.SETUP, f"{start}, which cannot reach {len(new)} new countries.")
    table.explain(rule.SETUP, f"The set-up gives the {side_name(side)} {listed(parts)}.")
    for country, points in placed.items():
        table.shift(side, country, points)
    if is_short:
        yield from break_off(table, side, "the rest of the set-up")
    return 0 if total > free else extra


def _set_out(table: Table, position: Position) -> None:
    table.turn, table.round, table.phasing = position.turn, position.round, position.to_move
    table.defcon, table.unknown = position.defcon, position.unknown
    table.usa_lead = position.vp.get("usa", 0) - position.vp.get("ussr", 0)
    table.china_holder, table.china_face_up = position.china.holder, position.china.face_up
    table.military_ops |= position.military_ops
    table.space |= position.space
    table.space_attempts |= position.space_attempts
    table.oil_round = position.oil_round
    if position.chernobyl:
        table.chernobyl = (position.chernobyl,)
    for side in SUPERPOWERS:
        table.influence[side] |= position.influence.get(side, {})
        for card in position.effects.get(side, ()):
            _resume_effect(table, side, card)
    if not -tracks.WINNING_LEAD < table.usa_lead < tracks.WINNING_LEAD:
        raise Illegal(rule.POSITION, f"A lead of {abs(table.usa_lead)} VP has ended the game.")
    if table.round > table.rounds(table.phasing):
        who, rounds = side_name(table.phasing), table.rounds(table.phasing)
        raise Illegal(rule.POSITION, f"The {who} has {rounds} rounds this turn, not {table.round}.")
    for card, is_named in ("chernobyl", position.chernobyl), ("north-sea-oil", position.oil_round):
        if is_named and card not in table.effects:
            message = f"The position relies on {card_name(card)}, which is not among its effects."
            raise Illegal(rule.POSITION, message)
    for side, made in table.space_attempts.items():
        if made > 1 and table.space[side] < tracks.TWO_ATTEMPTS:
            message = f"Two attempts in a turn take box {tracks.TWO_ATTEMPTS} of the space race"
            raise Illegal(rule.POSITION, f"{message}, which the {side_name(side)} has not reached.")
    _sort_cards(table, position)


def _resume_effect(table: Table, side: Superpower, card: Card) -> None:
    face = CARDS[card]
    if not face.lasts and card != ENVY:
        raise Illegal(rule.POSITION, f"{face.name} has no lasting effect.")
    if table.turn < ERA_BEGINS[ERA_OF[card]] or card in table.deck.left_out:
        raise Illegal(rule.POSITION, f"{face.name} cannot be in play: it has not joined the game.")
    if card in table.effects and (face.starred or face.lasts == "game"):
        raise Illegal(rule.POSITION, f"{face.name} cannot be in play twice.")
    table.effects[card] = (*table.effects.get(card, ()), face.side or side)


def _sort_cards(table: Table, position: Position) -> None:
    deck = table.deck
    for era, first_turn in ERA_BEGINS.items():
        if first_turn <= table.turn:
            deck.add_era(era)
    hands = {side: _hand(position, side) for side in SUPERPOWERS}
    for side in SUPERPOWERS:
        if len(hands[side]) > (most := tracks.hand_size(table.turn)):
            holds = f"The {side_name(side)} holds {len(hands[side])} cards"
            raise Illegal(rule.POSITION, f"{holds}, but a hand has {most} on turn {table.turn}.")
        if table.suffers(side, ENVY) and ENVY not in hands[side] and None in hands[side]:
            hands[side][hands[side].index(None)] = ENVY
        deck.hands[side].known = {card for card in hands[side] if card}
    deck.discards = set(position.discards or ())
    spent = [card for card in table.effects if CARDS[card].starred]
    deck.removed = {*position.removed, *spent}
    on_table = [card for card in table.effects if CARDS[card].lasts == "game" and card not in spent]
    held = [card for hand in hands.values() for card in hand if card]
    placed = Counter([*held, *(position.discards or ()), *sorted(deck.removed), *on_table])
    for card, times in placed.items():
        if times > 1 or card not in deck.unseen:
            why = "it is in two places" if times > 1 else deck.whereabouts(card)
            raise Illegal(rule.POSITION, f"The position cannot have {card_name(card)} so: {why}.")
    deck.unseen -= placed.keys()
    deck.pile = set(deck.unseen)
    hidden = {side: hands[side].count(None) for side in SUPERPOWERS}
    if sum(hidden.values()) > len(deck.unseen):
        raise Illegal(rule.POSITION, "Too few cards are left to make up the hands.")
    deck.size = len(deck.unseen)
    deck.deal(hidden)
    if position.discards is None:
        deck.size, deck.pile = None, set(deck.unseen)
        table.note("The position does not list its discards, so reshuffles were not checked.")


def _hand(position: Position, side: Superpower) -> list[Card | None]:
    given = position.hands.get(side)
    return [None] * usual_hand_size(position, side) if given is None else list(given)


def usual_hand_size(position: Position, side: Superpower) -> int:
    """As many cards as a side has left after playing one a round."""
    has_moved = position.round > 0 and side == "ussr" and position.to_move == "usa"
    return max(0, tracks.hand_size(position.turn) - position.round - has_moved)
