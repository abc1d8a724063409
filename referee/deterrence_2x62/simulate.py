"""Random legal games."""

from random import Random

from referee.deterrence_2x62.components import HAND, LINE, LINES, MARKET, as_card
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.record import (
    Attack,
    Build,
    Market,
    Options,
    Peace,
    Record2X62,
    Relocate,
    Setup,
    Shift,
    TableMove,
    Treaty,
)
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.turns import legal_moves
from referee.errors import Unreadable
from referee.record import Claim, superpower

# The rulebook does not list its 48 cards. These are made up.
STAND_IN_DECK = {
    **dict.fromkeys(["MM", "MR", "AA", "$$"], 3),
    **dict.fromkeys(["CM", "CR", "C$", "MMR", "MA", "AR", "M$T", "A$T", "R$T", "$T"], 2),
    **dict.fromkeys(["CMF", "MMMF", "AAAF", "$$$F"], 2),
    **dict.fromkeys(["CAT", "MRT", "RR", "MM$", "A$$", "AA$", "CMR", "MRRF"], 1),
}
_STAND_IN_NOTE = "A random game with a stand-in deck, not the published cards."
_DECLARING = 300.0


def simulate(rng: Random, options: Options) -> Record2X62:
    setup = _deal(rng, options)
    table = GAME.start(Record2X62(options=options, setup=setup))
    # Sides that differ in their taste for treaties bring about all three endings.
    tastes = {side: rng.choice([0.02, 0.02, 1, 30]) for side in table.hands}
    moves: list[TableMove] = []
    while table.result is None:
        candidates = list(legal_moves(table))
        weights = [_appeal(table, move, tastes[table.mover]) for move, _ in candidates]
        [(move, table)] = rng.choices(candidates, weights)
        moves.append(move)
    claim = Claim(superpower(table.result.winners[0]), ended_by=table.result.ended_by)
    notes = None if options.deck else _STAND_IN_NOTE
    return Record2X62(notes=notes, result=claim, options=options, setup=setup, moves=[*moves])


def _deal(rng: Random, options: Options) -> Setup:
    deck = options.deck or STAND_IN_DECK
    cards: list[str | None] = [as_card(card) for card in deck for _ in range(deck[card])]
    if len(cards) != (size := sum(STAND_IN_DECK.values())):
        raise Unreadable(f"a game takes a deck of {size} cards, not {len(cards)}")
    rng.shuffle(cards)

    def deal(number: int) -> list[str | None]:
        return [cards.pop() for _ in range(number)]

    is_general = options.mode == "general"
    market: Market = [deal(LINE) for _ in range(LINES)] if is_general else [*deal(MARKET)]
    return Setup({"ussr": deal(HAND), "usa": deal(HAND)}, market, cards)


def _appeal(table: Table, move: TableMove, taste_for_treaties: float) -> float:
    match move:
        case Attack() | Peace():
            return _DECLARING
        case Treaty():
            return taste_for_treaties
        case Build():
            return 1 / (1 + len(table.stacks[move.city]))
        case Relocate() | Shift():
            return 0.3
    return 1
