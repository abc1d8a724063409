"""Random legal games."""

from random import Random

from referee.deterrence_2x62 import record as do
from referee.deterrence_2x62.components import HAND, LINE_LENGTH, LINES, MARKET
from referee.deterrence_2x62.deal import whole_deck
from referee.deterrence_2x62.legal import legal_moves, with_drawn_card
from referee.deterrence_2x62.record import Market, Options, Record2X62, Setup, TableMove
from referee.deterrence_2x62.rules.moves import carry_out
from referee.deterrence_2x62.rules.start import start
from referee.deterrence_2x62.state import Table
from referee.record import Claim, superpower

_STAND_IN_NOTE = "A random game with a stand-in deck, not the published cards."
_DECLARING = 300.0


def simulate(rng: Random, options: Options) -> Record2X62:
    setup = _deal(rng, options)
    table = start(Record2X62(options=options, setup=setup))
    # Sides that differ in their taste for treaties bring about all three endings.
    tastes = {side: rng.choice([0.02, 0.02, 1, 30]) for side in table.hands}
    moves: list[TableMove] = []
    while table.result is None:
        legal = legal_moves(table)
        [move] = rng.choices(legal, [_appeal(table, each, tastes[table.mover]) for each in legal])
        moves.append(with_drawn_card(table.supply, move))
        carry_out(table, move)
    claim = Claim(superpower(table.result.winners[0]), ended_by=table.result.ended_by)
    notes = None if options.deck else _STAND_IN_NOTE
    return Record2X62(notes=notes, result=claim, options=options, setup=setup, moves=[*moves])


def _deal(rng: Random, options: Options) -> Setup:
    cards: list[str | None] = [*whole_deck(options)]
    rng.shuffle(cards)

    def deal(number: int) -> list[str | None]:
        return [cards.pop() for _ in range(number)]

    is_general = options.mode == "general"
    market: Market = [deal(LINE_LENGTH) for _ in range(LINES)] if is_general else [*deal(MARKET)]
    return Setup({"ussr": deal(HAND), "usa": deal(HAND)}, market, cards)


def _appeal(table: Table, move: TableMove, taste_for_treaties: float) -> float:
    match move:
        case do.Attack() | do.Peace():
            return _DECLARING
        case do.Treaty():
            return taste_for_treaties
        case do.Build():
            return 1 / (1 + len(table.stacks[move.city]))
        case do.Relocate() | do.Shift():
            return 0.3
    return 1
