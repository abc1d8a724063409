"""One play as it is typed, and the plays that most players would think of first."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import cast

from msgspec import to_builtins
from msgspec.structs import replace

from referee.errors import Unreadable
from referee.notation.parser import LineParser
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, card_name
from referee.twilight_struggle.countries import COUNTRIES, STABILITY, Country, country_name
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.notation.grammar import GRAMMAR
from referee.twilight_struggle.rules import placement
from referee.twilight_struggle.rules.cardplay import GRANTS
from referee.twilight_struggle.rules.modifiers import granted
from referee.twilight_struggle.rules.targets import degrades_defcon, targets
from referee.twilight_struggle.state import Table
from referee.words import title
from solver.twilight_struggle.puzzles.answers import Line, Rolled, is_unrolled

_TO_THE_FIRST_DIE = "an answer ends at its first die: leave out the roll, and what follows it"


@cache
def _parser() -> LineParser:
    return LineParser(GAME, GRAMMAR)


def read_play(record: do.TwilightRecord, side: Superpower, typed: str) -> Line:
    """The moves of some typed lines. Whether they are legal is not looked at."""
    json, after = to_builtins(record), record
    for text in filter(str.strip, re.split(r"(?i)[;\n]|\bthen\b", typed)):
        if after is not record and after.moves and isinstance(after.moves[-1], Rolled):
            raise Unreadable(_TO_THE_FIRST_DIE)
        json = _parser().apply(text, json)
        after = cast("do.TwilightRecord", _parser().record_in(json))
    moves = after.moves[len(record.moves) :]
    line = tuple(move for move in moves if isinstance(move, do.Action))
    if not line or len(line) < len(moves) or replace(after, moves=record.moves) != record:
        raise Unreadable('an answer is a play and nothing else, as in "play Fidel; coup Iran"')
    for move in line:
        if move.by != side and not isinstance(move, do.Reveal | do.Discard):
            raise Unreadable("leave out the opponent's moves: it makes the best that it has")
        if isinstance(move, Rolled | do.Contest) and not (move is line[-1] and is_unrolled(move)):
            raise Unreadable(_TO_THE_FIRST_DIE)
        if isinstance(move, do.Coup | do.Realign) and move.country is None:
            raise Unreadable("the country is missing")
    return line


def typed_play(line: Iterable[do.Action]) -> str:
    """As in "play Fidel; coup Iran"."""
    return "; ".join(_typed(move) for move in line if not isinstance(move, do.Reveal))


def _typed(move: do.Action) -> str:
    what = ""
    match move:
        case do.Play() | do.Take() | do.Escape():
            what = card_name(move.card)
        case do.Discard():
            what = ", ".join(map(card_name, move.cards))
        case do.Place() | do.Remove():
            amounts = (f"{points} in {country_name(c)}" for c, points in move.influence.items())
            what = ", ".join(amounts) or "nothing"
        case do.Coup() | do.Realign() | do.War() | do.Lift() if move.country:
            what = country_name(move.country)
        case do.Choose(option="end-game"):
            return "end the game"
        case do.Choose():
            what = title(str(move.option))
        case do.SetDefcon():
            what = str(move.level)
    return f"{move.do} {what}".strip()


def obvious_plays(table: Table, side: Superpower) -> Iterator[Line]:
    """The strongest card on the cheapest battlegrounds, or on a coup in the weakest one."""
    cards = sorted(table.deck.hands[side].known - SCORING.keys())
    cards += [CHINA] * (table.china_holder == side and table.china_face_up)
    if not cards:
        return
    card = max(cards, key=lambda each: (CARDS[each].ops, CARDS[each].side != OPPONENT[side]))
    play, grant = do.Play(side, card), GRANTS[card]
    if influence := _cheapest_battlegrounds(table, side, granted(table, side, grant)):
        yield play, do.Place(side, influence)
    if calm := [
        country
        for country in targets(table, side, grant, is_coup=True)
        if COUNTRIES[country].is_battleground
        and (table.defcon > 2 or not degrades_defcon(table, side, country))
    ]:
        enemy = table.influence[OPPONENT[side]]
        yield play, do.Coup(side, min(calm, key=lambda c: 2 * STABILITY[c] + enemy[c]), None)


def _cheapest_battlegrounds(table: Table, side: Superpower, ops: int) -> dict[Country, int]:
    own, enemy = table.influence[side], table.influence[OPPONENT[side]]
    short = {
        country: STABILITY[country] + enemy[country] - own[country]
        for country in placement.open_to_placement(table, side)
        if COUNTRIES[country].is_battleground and not table.controls(side, country)
    }
    costs = {country: placement.cost(table, side, country, n) for country, n in short.items()}
    influence = {}
    for country in sorted(costs, key=costs.__getitem__):
        if (ops := ops - costs[country]) >= 0:
            influence[country] = short[country]
    return influence
