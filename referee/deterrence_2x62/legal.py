"""What may be played: the next move or a whole turn, by the same checks that refuse the rest."""

from collections.abc import Callable, Iterable, Iterator
from itertools import permutations
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from referee.deterrence_2x62 import record as do
from referee.deterrence_2x62.catalogue import TURN_ORDER
from referee.deterrence_2x62.components import RING, UNSEEN, Card, as_card, card_name
from referee.deterrence_2x62.record import TableMove, Turn, describe_move, describe_turn
from referee.deterrence_2x62.rules.buying import check_actions_taken
from referee.deterrence_2x62.rules.card_play import check_not_built_on, check_treaty_icon
from referee.deterrence_2x62.rules.declarations import (
    check_strike,
    peace_requirements,
    readiness_requirements,
)
from referee.deterrence_2x62.rules.movement import check_lines, check_movement_left, check_top_card
from referee.deterrence_2x62.rules.moves import carry_out, play
from referee.deterrence_2x62.rules.requirement import are_met
from referee.deterrence_2x62.rules.turn import after_passing, check_action_left
from referee.deterrence_2x62.state import LINE_NUMBERS, Supply, Table
from referee.errors import Illegal
from referee.record import AnyMove, Superpower
from referee.rule import GAME_OVER
from referee.words import describe_end, listed, side_name, title

MoveT = TypeVar("MoveT", bound=TableMove)
Filter = Callable[[Table, TableMove], bool]


def legal_moves(table: Table) -> list[TableMove]:
    """They tell nothing of the deck or of the other hand.

    An unseen card in a city stays where it is. One in the hand is built as a card without icons.
    """
    if table.result:
        return []
    side, moves = table.mover, list[TableMove]()
    if are_met(check_action_left(table, side)):
        moves += _declarations(table, side)
        moves += _card_plays(table, side)
    if are_met(check_movement_left(table, side)):
        moves += _relocations(table, side)
        moves += shifts(table.supply, side)
    if are_met(check_actions_taken(table, side)):
        moves += purchases(table.supply, side)
    return moves


def as_listed(table: Table, move: TableMove) -> TableMove:
    """A record may write one move in several ways, of which `legal_moves` has one."""
    match move:
        case do.Relocate() if table.stacks[move.source][-1:] == (as_card(move.card),):
            return replace(move, card=None)
        case do.Buy(card=None):
            offered = purchases(table.supply, move.by)
            return next((buy for buy in offered if move.line and buy.line == move.line), move)
        case do.Build() | do.Treaty() | do.Buy():
            return replace(move, card=as_card(move.card))
    return move


def shifts(supply: Supply, side: Superpower) -> list[do.Shift]:
    ways = permutations(LINE_NUMBERS, 2) if supply.lines else ()
    return [
        do.Shift(side, source, to)
        for source, to in ways
        if are_met(check_lines(supply, source, to))
    ]


def purchases(supply: Supply, side: Superpower) -> list[do.Buy]:
    """One for each distinct thing that is on sale."""
    if supply.lines:
        return [
            do.Buy(side, "market", number, None if line[-1] == UNSEEN else line[-1])
            for number, line in zip(LINE_NUMBERS, supply.lines, strict=True)
            if line
        ]
    cards = sorted(set(supply.market), key=lambda card: (card == UNSEEN, card))
    buys = [do.Buy(side, "market", None, card) for card in cards]
    return [*buys, do.Buy(side, "deck")] if supply.deck else buys


def with_drawn_card(supply: Supply, move: MoveT) -> MoveT:
    """The move as one who knows the deck would write it."""
    if isinstance(move, do.Buy) and move.source == "deck" and supply.deck[0] != UNSEEN:
        return replace(move, card=supply.deck[0])
    return move


def _declarations(table: Table, side: Superpower) -> Iterator[do.Attack | do.Peace]:
    if are_met(readiness_requirements(table, side)):
        for city in RING.of[side]:
            if are_met(check_strike(table, city)):
                yield do.Attack(side, city)
    if are_met(peace_requirements(table, side)):
        yield do.Peace(side)


def _card_plays(table: Table, side: Superpower) -> Iterator[do.Build | do.Treaty]:
    cities = [city for city in RING.of[side] if are_met(check_not_built_on(table, side, city))]
    for card in dict.fromkeys(table.hands[side]):
        for city in cities:
            yield do.Build(side, card, city)
        if are_met(check_treaty_icon(card)):
            yield do.Treaty(side, card)


def _relocations(table: Table, side: Superpower) -> Iterator[do.Relocate]:
    for city in RING.of[side]:
        if are_met(check_top_card(table, city)) and table.stacks[city][-1] != UNSEEN:
            for to in RING.neighbours[city]:
                yield do.Relocate(side, city, to)


class FinishedTurn(NamedTuple):
    """The moves of a turn, and the table after them."""

    moves: Turn
    table: Table


class Purchase(NamedTuple):
    """A way to buy, with the card that it brings and the supply that is `left`."""

    buy: do.Buy
    card: Card
    left: Supply


def successors(
    table: Table, wanted: Filter = lambda table, move: True
) -> Iterator[tuple[TableMove, Table]]:
    """Each `wanted` legal move, with the table after it. A purchase names its card, if known."""
    for move in legal_moves(table):
        named = with_drawn_card(table.supply, move)
        if wanted(table, named):
            after = table.copy()
            carry_out(after, named)
            yield named, after


def legal_turns(table: Table, wanted: Filter = lambda table, move: True) -> Iterator[FinishedTurn]:
    """Every way to finish the current turn with `wanted` moves, one for each distinct table."""
    seen = set()

    def finish(moves: Turn, now: Table) -> Iterator[FinishedTurn]:
        if (key := now.key()) in seen:
            return
        seen.add(key)
        if now.result or now.mover != table.mover:
            yield FinishedTurn(moves, now)
            return
        if now.is_idle:
            yield from finish(moves, after_passing(now))
        for move, after in successors(now, wanted):
            yield from finish((*moves, move), after)

    return iter(()) if table.result else finish((), table)


def winning_declarations(table: Table) -> Iterator[FinishedTurn]:
    """The turns that win by an attack or a peace, those with the fewest moves first."""

    def leads_to_one(now: Table, move: TableMove) -> bool:
        if isinstance(move, do.Build | do.Treaty):
            return now.actions_left > 1 and move.card != UNSEEN
        return not isinstance(move, do.Buy | do.Shift)

    openings = [FinishedTurn((), table)]
    for moves, now in openings:
        for move, after in successors(now, leads_to_one):
            if after.result is None:
                openings.append(FinishedTurn((*moves, move), after))
            elif after.result.winner == table.mover:
                yield FinishedTurn((*moves, move), after)


def after_turn(table: Table, moves: Turn) -> Table:
    """The table after these moves finish the current turn. Raises `Illegal` if they do not."""
    after = table.copy()
    for move in moves:
        if after.result:
            raise Illegal(GAME_OVER, describe_end(after.result))
        if not table.mover == move.by == after.mover:
            raise Illegal(TURN_ORDER, f"This is no part of the turn: {describe_move(move)}")
        play(after, move)
    if after.result or after.mover != table.mover:
        return after
    if not after.is_idle:
        raise Illegal(TURN_ORDER, f"The turn is not over: it remains to {after.pending().task}.")
    return after_passing(after)


def is_first_purchase(table: Table, move: TableMove) -> bool:
    """A filter for when the market does not matter: no shift, and one way to buy."""
    if isinstance(move, do.Buy):
        return move == next(purchase_options(table.supply, move.by)).buy
    return not isinstance(move, do.Shift)


def purchase_options(supply: Supply, side: Superpower) -> Iterator[Purchase]:
    """Each distinct purchase, as one who knows the deck would write it."""
    for buy in purchases(supply, side):
        if buy.line:
            yield Purchase(buy, as_card(buy.card), supply.after_sale_from(buy.line))
        elif buy.source == "market":
            yield Purchase(buy, as_card(buy.card), supply.after_sale(as_card(buy.card)))
        else:
            yield Purchase(with_drawn_card(supply, buy), supply.deck[0], supply.after_draw())


def instead(table: Table, refused: AnyMove) -> list[str]:
    """What the side whose turn it was could have done in place of a move."""
    if table.result:
        return ["Nothing: the game was over."]
    if table.is_idle and refused.by != table.mover and not after_passing(table).result:
        table = after_passing(table)
    moves = legal_moves(table)
    if table.needs_search:
        moves = [move for move in moves if not isinstance(move, do.Attack | do.Peace)]
    could = f"The {side_name(table.mover)} could"
    lines = [f"{could} {choice}." for choice in _grouped(table, moves)]
    if table.needs_search:
        lines.append("Whether it could end the game depends on a card that was moved unnamed.")
    elif win := next(winning_declarations(table), None):
        lines.append(f"{could} win at once: {describe_turn(win.moves)}.")
    elif isinstance(refused, do.Attack | do.Peace) and refused.by == table.mover:
        lines.append("No attack or peace would win in this turn with the cards that are known.")
    return lines


def _grouped(table: Table, moves: list[TableMove]) -> Iterator[str]:
    def either(words: Iterable[str]) -> str:
        return listed(dict.fromkeys(words), "or")

    for city in RING.of[table.mover]:
        if ways := [m.to for m in moves if isinstance(m, do.Relocate) and m.source == city]:
            top = table.stacks[city][-1]
            yield f"move {top} from {title(city)} to {either(map(title, ways))}"
    if lines := [str(move.source) for move in moves if isinstance(move, do.Shift)]:
        yield f"shift the end card of line {either(lines)} to another line"
    if builds := [move for move in moves if isinstance(move, do.Build)]:
        cards = either(card_name(move.card) for move in builds)
        yield f"build {cards} in {either(title(move.city) for move in builds)}"
    pacts = [move.card for move in moves if isinstance(move, do.Treaty)]
    if builds and UNSEEN in table.hands[table.mover]:
        pacts.append("an unseen card with the treaty icon")
    if pacts:
        yield f"play {either(pacts)} as a treaty"
    yield from (str(move) for move in moves if isinstance(move, do.Attack | do.Peace))
    if buys := [str(move).removeprefix("buy ") for move in moves if isinstance(move, do.Buy)]:
        yield f"buy {either(buys)}"
