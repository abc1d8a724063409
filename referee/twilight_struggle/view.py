"""A record as one side would have written it, and how two such views fit together."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from referee.errors import Disagreement
from referee.game import BoardFacts
from referee.record import Superpower
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.countries import country_name
from referee.twilight_struggle.outcomes import AnyOutcome
from referee.twilight_struggle.record import Hand, TwilightRecord
from referee.twilight_struggle.state import Table
from referee.words import side_name


def seen_by(record: TwilightRecord, side: Superpower) -> TwilightRecord:
    """Leave out the opponent's written-down hands. A position is already somebody's view."""
    moves = [move for move in record.moves if not isinstance(move, Hand) or move.by == side]
    return replace(record, viewer=side, moves=moves)


def board_facts(table: Table) -> BoardFacts:
    """The map and the tracks. Cards are not compared."""
    facts: dict[str, object] = {
        "the turn": table.turn,
        "DEFCON": table.defcon,
        "the USA's lead in VP": table.usa_lead,
        "who has the China Card": side_name(table.china_holder),
    }
    for side, influence in table.influence.items():
        name = side_name(side)
        facts[f"the {name}'s Military Ops"] = table.military_ops[side]
        facts[f"the {name}'s box in the space race"] = table.space[side]
        facts |= {f"{name} influence in {country_name(c)}": n for c, n in influence.items()}
    return {name: [value] for name, value in facts.items()}


def _in_any_order(first: list[Card], second: list[Card]) -> list[Card]:
    if sorted(first) != sorted(second):
        raise Disagreement
    return first


def _same_amounts(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    """A country that one account leaves out has nothing in it, rather than something unseen."""

    def without_zeros(amounts: dict[str, Any]) -> dict[str, Any]:
        inner = {k: without_zeros(v) if isinstance(v, dict) else v for k, v in amounts.items()}
        return {key: value for key, value in inner.items() if value}

    if without_zeros(first) != without_zeros(second):
        raise Disagreement
    return first


def _same_hand(first: list[Card | None], second: list[Card | None]) -> list[Card | None]:
    known: list[Card | None] = [card for card in dict.fromkeys(first + second) if card]
    if len(first) != len(second) or len(known) > len(first):
        raise Disagreement
    return known + [None] * (len(first) - len(known))


def _all_outcomes(
    first: list[AnyOutcome | None], second: list[AnyOutcome | None]
) -> list[AnyOutcome | None]:
    """The fuller statement. Each account is also judged alone, with its own."""
    return first if len(first) >= len(second) else second


RECONCILERS: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(("cards", "discards", "removed", "effects[]"), _in_any_order),
    **dict.fromkeys(
        ("influence", "vp", "military_ops", "space", "space_attempts", "handicap"), _same_amounts
    ),
    "hands[]": _same_hand,
    "then": _all_outcomes,
    "outcomes": lambda *_: "some",
}
