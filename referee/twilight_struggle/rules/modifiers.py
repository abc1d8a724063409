"""What a card's Ops are worth."""

from collections.abc import Iterable

from referee.record import Superpower
from referee.twilight_struggle.asks import Grant
from referee.twilight_struggle.cards import CARDS, CHINA, Card
from referee.twilight_struggle.countries import COUNTRIES, Area, Country
from referee.twilight_struggle.state import Table

BOOST: dict[Superpower, Card] = {"ussr": "brezhnev-doctrine", "usa": "containment"}


def modified(table: Table, side: Superpower, printed: int) -> int:
    effects = table.effects
    change = int(BOOST[side] in effects)
    if "red-scare-purge" in effects:
        change -= sum(owner != side for owner in effects["red-scare-purge"])
    return max(1, min(printed + change, 4)) if change and printed else printed


def granted(table: Table, side: Superpower, grant: Grant) -> int:
    if grant.is_from_event and table.options.event_ops == "printed":
        return grant.printed
    return modified(table, side, grant.printed)


def worth(table: Table, side: Superpower, card: Card) -> int:
    return modified(table, side, CARDS[card].ops)


def cards_worth(table: Table, side: Superpower, least: int) -> list[Card]:
    """All the cards that could pay for something that takes so many Ops."""
    enough = [ops for ops in range(1, 5) if modified(table, side, ops) >= least]
    return [card for card, face in CARDS.items() if face.ops in enough and card != CHINA]


def bonus_areas(table: Table, side: Superpower, card: Card | None) -> list[Area]:
    """Each of these gives 1 more Op if all are spent in it."""
    areas: list[Area] = ["asia"] if card == CHINA else []
    if side == "ussr" and "vietnam-revolts" in table.effects:
        areas.append("southeast-asia")
    return areas


def bonus(table: Table, side: Superpower, card: Card | None, countries: Iterable[Country]) -> int:
    areas = bonus_areas(table, side, card)
    if not areas:
        return 0
    lands = [COUNTRIES[country] for country in countries]
    return sum(all(area in land.areas for land in lands) for area in areas)
