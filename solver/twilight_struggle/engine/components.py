"""The map, the cards and the regions' scores as arrays, read from the referee."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from referee.record import SUPERPOWERS
from referee.twilight_struggle import countries, tracks
from referee.twilight_struggle.cards import CARDS, ERA_BEGINS, ERA_OF, SCORING, Card
from referee.twilight_struggle.countries import COUNTRIES, COUNTRIES_IN, REGIONS, Country
from referee.twilight_struggle.record import Options
from referee.twilight_struggle.rules.scoring import BATTLEGROUNDS, standings
from referee.twilight_struggle.state import Table
from solver.engine.layout import Floats
from solver.twilight_struggle.engine.danger import LOWER_DEFCON
from solver.twilight_struggle.engine.observation import NUMBER

# What control of Europe counts as, in VP.
EUROPE = 20
NOWHERE = -1


def _by_country(fact: Callable[[Country], Any]) -> Any:
    return np.array([*map(fact, COUNTRIES)])


def _by_card(fact: Callable[[Card], Any]) -> Any:
    facts = [*map(fact, sorted(CARDS, key=NUMBER.__getitem__))]
    return np.array([np.zeros_like(facts[0]), *facts])


STABILITY = _by_country(countries.STABILITY.get)
IS_BATTLEGROUND = _by_country(lambda country: int(COUNTRIES[country].is_battleground))
IS_SOUTHEAST_ASIAN = _by_country(COUNTRIES_IN["southeast-asia"].__contains__)
REGION = _by_country(lambda country: REGIONS.index(countries.REGION_OF[country]))
NEXT_TO = _by_country(lambda it: [int(it in countries.NEXT_TO_SUPERPOWER[s]) for s in SUPERPOWERS])
DEGREE = _by_country(lambda country: len(COUNTRIES[country].neighbours))
NEIGHBOURS = _by_country(
    lambda it: np.resize([*map([*COUNTRIES].index, COUNTRIES[it].neighbours)], DEGREE.max())
)

OPS = _by_card(lambda card: CARDS[card].ops)
IS_EVENT_OF = _by_card(lambda card: [CARDS[card].side == side for side in SUPERPOWERS])
IS_STARRED = _by_card(lambda card: CARDS[card].starred)
LOWERS_DEFCON = _by_card(LOWER_DEFCON.__contains__)
FIRST_TURN = _by_card(lambda card: ERA_BEGINS[ERA_OF[card]])

CLOSED_AT = np.array([tracks.CLOSED_AT.get(region, 0) for region in REGIONS])
# The six regions, and then Southeast Asia.
AREAS = (*REGIONS, "southeast-asia")
SCORING_CARD = np.array([NUMBER[card] for it in AREAS for card in SCORING if SCORING[card] == it])
AREA_SCORED = _by_card(lambda card: AREAS.index(SCORING[card]) if card in SCORING else NOWHERE)
AREA_SCORED[0] = NOWHERE


@cache
def region_scores() -> Floats:
    """A side's net VP in a region, apart from the countries next to a superpower.

    The indices are the region, the other countries and the battlegrounds that the side controls,
    and the same two for its opponent.
    """
    most = max(len(COUNTRIES_IN[region]) - len(BATTLEGROUNDS[region]) for region in REGIONS)
    sizes = most + 1, max(map(len, BATTLEGROUNDS.values())) + 1
    scores, table = np.zeros((len(REGIONS), *sizes, *sizes), np.float32), Table(Options(), None)
    for number, region in enumerate(REGIONS):
        fought = [*BATTLEGROUNDS[region]]
        others = [country for country in COUNTRIES_IN[region] if country not in fought]
        for own, enemy in _shared_out(table, others):
            for own_fought, enemy_fought in _shared_out(table, fought):
                found = standings(table, region)
                first, second = (
                    EUROPE
                    if (region, it.level) == ("europe", "control")
                    else it.points - it.adjacent
                    for it in map(found.__getitem__, SUPERPOWERS)
                )
                scores[number, own, own_fought, enemy, enemy_fought] = first - second
    return scores


def _shared_out(table: Table, lands: list[Country]) -> Iterator[tuple[int, int]]:
    """Give the two sides control of each number of these countries that they can have."""
    for first, second in product(range(len(lands) + 1), repeat=2):
        if first + second <= len(lands):
            for side, held in zip(
                SUPERPOWERS, (lands[:first], lands[first:][:second]), strict=True
            ):
                table.influence[side] |= {c: countries.STABILITY[c] * (c in held) for c in lands}
            yield first, second
