"""A record as one bloc would have written it, and how two such accounts fit together."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from referee.defcon_1.components import Bloc
from referee.defcon_1.moves import (
    Belongings,
    DefconMove,
    Discard,
    Draw,
    Exchange,
    Ruling,
    TakeReward,
)
from referee.defcon_1.record import Deal, DefconRecord, Holdings
from referee.defcon_1.state import Table
from referee.errors import Disagreement
from referee.game import BoardFacts
from referee.words import listed

Cards = list[str | None]

_SECRETS_OF_A_RULING = ("draws", "discards", "objectives")


def seen_by(record: DefconRecord, side: str, shown: Mapping[Bloc, str]) -> DefconRecord:
    """Blank the other blocs' unplayed missions, and their objectives but for those `shown`."""
    setup, position = record.setup, record.position
    if setup:
        deals = {
            bloc: deal if bloc == side else _hidden_deal(deal, shown.get(bloc))
            for bloc, deal in setup.blocs.items()
        }
        setup = replace(setup, blocs=deals)
    if position:
        held = {
            bloc: holdings if bloc == side else _hidden(holdings, shown.get(bloc))
            for bloc, holdings in position.blocs.items()
        }
        position = replace(position, blocs=held)
    moves = [_as_seen(move, side) for move in record.moves]
    return replace(record, viewer=side, setup=setup, position=position, moves=moves)


def board_facts(table: Table) -> BoardFacts:
    """The map, the resources and the technologies. Cards are not compared."""
    facts: dict[str, object] = {"the phase": table.phase, "DEFCON": table.kit.levels[table.tension]}
    facts["the blocs"] = listed(sorted(table.powers))
    for place in table.kit.region_of:
        facts[f"the unit in {place}"] = str(table.forces.get(place, "none"))
        facts[f"the missiles in {place}"] = table.missiles.get(place, 0)
        if place not in table.unseen_control:
            facts[f"who controls {place}"] = table.owner.get(place, "nobody")
    for bloc, power in table.powers.items():
        facts |= {f"the {kind} of {bloc}": number for kind, number in power.resources.items()}
        facts[f"the technologies of {bloc}"] = listed(sorted(power.developed)) or "none"
    return {name: [value] for name, value in facts.items()}


def _blank(cards: Cards, shown: str | None = None) -> Cards:
    return [card if card == shown else None for card in cards]


def _hidden_deal(deal: Deal, shown: str | None) -> Deal:
    return Deal(_blank(deal.objectives, shown)) if shown and deal.objectives else Deal()


def _hidden(held: Holdings, shown: str | None) -> Holdings:
    return replace(
        held,
        objectives=_blank(held.objectives, shown),
        missions=_blank(held.missions),
        discarded=_blank(held.discarded),
    )


def _as_seen(move: DefconMove, side: str) -> DefconMove:
    if isinstance(move, Ruling):
        blocs = {bloc: each if bloc == side else _veiled(each) for bloc, each in move.blocs.items()}
        return replace(move, blocs=blocs)
    return move if move.by == side else _from_outside(move)


def _veiled(ruled: Belongings) -> Belongings:
    return replace(ruled, **{key: _blank(getattr(ruled, key)) for key in _SECRETS_OF_A_RULING})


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


def _same_pack(_first: Any, _second: Any) -> Any:
    """Packs that are not equal are never mixed."""
    raise Disagreement


RECONCILERS: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(("missions", "discarded", "cards", *_SECRETS_OF_A_RULING), _same_cards),
    **dict.fromkeys(("technologies", "started", "completed", "areas"), _in_any_order),
    "pack": _same_pack,
    # A ruling is what it changes, however each player worded it.
    "text": lambda first, _: first,
}
