"""What was legal in place of a move that was refused."""

from collections.abc import Iterable, Iterator

from referee.deterrence_2x62 import record as do
from referee.deterrence_2x62.components import RING, UNSEEN, card_name
from referee.deterrence_2x62.legal import legal_moves
from referee.deterrence_2x62.record import TableMove, describe_turn
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.turns import winning_declarations
from referee.record import AnyMove
from referee.words import listed, side_name, title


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
