"""A record as one bloc would have written it, and how two such accounts fit together."""

from collections.abc import Mapping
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
from referee.game import BoardFacts, Reconciler, same_by
from referee.words import listed

Cards = list[str | None]

_SECRETS_OF_A_RULING = ("draws", "discards", "objectives")


def seen_by(record: DefconRecord, side: str, shown: Mapping[Bloc, str]) -> DefconRecord:
    """Blank the other blocs' unplayed missions, and their objectives but for those `shown`."""
    start = getattr(record, record.start_key)
    blocs = {
        bloc: held if bloc == side else _hidden(held, shown.get(bloc))
        for bloc, held in start.blocs.items()
    }
    moves = [_as_seen(move, side) for move in record.moves]
    changes = {record.start_key: replace(start, blocs=blocs)}
    return replace(record, viewer=side, moves=moves, **changes)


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


def _hidden(held: Deal | Holdings, shown: str | None) -> Deal | Holdings:
    if isinstance(held, Deal):
        return Deal(_blank(held.objectives, shown)) if shown and held.objectives else Deal()
    return replace(
        held,
        objectives=_blank(held.objectives, shown),
        missions=_blank(held.missions),
        discarded=_blank(held.discarded),
    )


def _as_seen(move: DefconMove, side: str) -> DefconMove:
    match move:
        case Ruling():
            blocs = {bloc: it if bloc == side else _veiled(it) for bloc, it in move.blocs.items()}
            return replace(move, blocs=blocs)
        case Draw() | Discard() if move.by != side:
            return replace(move, cards=_blank(move.cards))
        case Exchange() if move.by != side:
            return replace(move, card=None, drew=_blank(move.drew), kept=None)
        case TakeReward() if move.by != side:
            return replace(move, card=None)
    return move


def _veiled(ruled: Belongings) -> Belongings:
    return replace(ruled, **{key: _blank(getattr(ruled, key)) for key in _SECRETS_OF_A_RULING})


def _same_cards(first: Any, second: Any) -> Any:
    """Two lists of the same cards, in any order, each with some unseen."""
    if not isinstance(first, list):
        raise Disagreement
    known = list(dict.fromkeys(filter(None, first + second)))
    if len(first) != len(second) or len(known) > len(first):
        raise Disagreement
    return known + [None] * (len(first) - len(known))


_in_any_order = same_by(lambda value: sorted(value) if isinstance(value, list) else value)


RECONCILERS: dict[str, Reconciler] = {
    **dict.fromkeys(("missions", "discarded", "cards", *_SECRETS_OF_A_RULING), _same_cards),
    **dict.fromkeys(("technologies", "started", "completed", "areas"), _in_any_order),
    # Packs that are not equal are never mixed.
    "pack": same_by(lambda pack: pack),
    # A ruling is what it changes, however each player worded it.
    "text": lambda first, _: first,
}
