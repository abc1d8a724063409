"""A record as one bloc would have written it, and how two such accounts fit together."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from referee.defcon_1.moves import DefconMove, Discard, Draw, Exchange, TakeReward
from referee.defcon_1.record import Deal, DefconRecord, Holdings
from referee.errors import Disagreement

Cards = list[str | None]


def seen_by(record: DefconRecord, side: str) -> DefconRecord:
    """Blank the other blocs' objectives, and every mission of theirs that was not played."""
    setup, position = record.setup, record.position
    if setup:
        deals = {bloc: deal if bloc == side else Deal() for bloc, deal in setup.blocs.items()}
        setup = replace(setup, blocs=deals)
    if position:
        held = {bloc: h if bloc == side else _hidden(h) for bloc, h in position.blocs.items()}
        position = replace(position, blocs=held)
    moves = [move if move.by == side else _from_outside(move) for move in record.moves]
    return replace(record, viewer=side, setup=setup, position=position, moves=moves)


def _blank(cards: Cards) -> Cards:
    return [None] * len(cards)


def _hidden(held: Holdings) -> Holdings:
    return replace(
        held,
        objectives=_blank(held.objectives),
        missions=_blank(held.missions),
        discarded=_blank(held.discarded),
    )


def _from_outside(move: DefconMove) -> DefconMove:
    match move:
        case Draw() | Discard():
            return replace(move, cards=_blank(move.cards))
        case Exchange():
            return replace(move, card=None, drew=_blank(move.drew), kept=None)
        case TakeReward():
            return replace(move, card=None)
    return move


def _same_cards(first: Any, second: Any) -> Any:
    """Two lists of the same cards, in any order, each with some unseen."""
    if not isinstance(first, list):
        raise Disagreement
    known = list(dict.fromkeys(filter(None, first + second)))
    if len(first) != len(second) or len(known) > len(first):
        raise Disagreement
    return known + [None] * (len(first) - len(known))


def _in_any_order(first: Any, second: Any) -> Any:
    if not isinstance(first, list) or sorted(first) != sorted(second):
        raise Disagreement
    return first


RECONCILERS: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(("objectives", "missions", "discarded", "cards"), _same_cards),
    **dict.fromkeys(("technologies", "started", "completed", "areas"), _in_any_order),
    # A ruling is what it changes, however each player worded it.
    "text": lambda first, _: first,
}
