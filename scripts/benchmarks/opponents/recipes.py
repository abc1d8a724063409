"""Opponents for benchmarks: Deterrence by a few fixed rules, without a look at any mark."""

from collections import Counter
from typing import NamedTuple

from referee.deterrence.components import CONSTRUCTIONS_FOR_DETENTE, CONSTRUCTIONS_TO_ATTACK
from referee.deterrence.game import GAME
from referee.deterrence.play import Attack, Detente, Draw, Pass, Place, Retaliate, Treaty
from referee.record import OPPONENT
from solver.deterrence.engine.kernel.table import (
    ATTACK_CENTRE,
    CITY_NAMES,
    COMMAND_CENTRE,
    DEFENCE_CENTRE,
    FINANCIAL_CENTRE,
)
from solver.deterrence.engine.worlds import SIDE_NUMBERS


class Recipe(NamedTuple):
    """It fills one city, the `base`, with an `arsenal`, and its other cities to a `size`.

    Its antimissiles go to the `shelter`, or anywhere. It `strikes` as soon as the arsenal is whole,
    or else declares Détente when it may. It makes all its `treaties` from that construction on.
    """

    base: int
    arsenal: dict[str, int]
    shelter: int | None
    size: int = CONSTRUCTIONS_TO_ATTACK
    strikes: bool = True
    treaties: int | None = None

    def __call__(self, seat, rng):
        table, cities = GAME.replay(seat.view), CITY_NAMES[SIDE_NUMBERS[seat.side]]
        base = cities[self.base]
        lacks = Counter(self.arsenal) - Counter(table.cities[base])
        if answers := [it for it in seat.legal if isinstance(it, Retaliate)]:
            return max(answers, key=lambda it: table.arsenal(it.source).missiles)
        if drew := seat.partial_move.get("drew"):
            builds = [it for it in seat.legal if isinstance(it, Place) and not it.spied]
            return max(builds, key=lambda it: self._liking(it, table, cities, lacks, drew, rng))
        is_armed = self.strikes and not lacks
        if is_armed and Attack(base) in seat.legal:
            return Attack(base)
        if not self.strikes and Detente() in seat.legal:
            return Detente()
        made = {side: len(pieces) for side, pieces in table.treaties.items()}
        is_due = self.treaties is not None and table.constructions >= self.treaties
        if is_due or (is_armed and made[seat.side] < made[OPPONENT[seat.side]]):
            treaties = [it for it in seat.legal if isinstance(it, Treaty)]
            if spare := [it for it in treaties if (it.city, it.piece) != (base, "missile")]:
                return max(spare, key=lambda it: (it.city == base, it.piece == "missile"))
        return Pass() if Pass() in seat.legal else Draw()

    def _liking(self, build, table, cities, lacks, drew, rng):
        piece, is_base = build.placed, build.city == cities[self.base]
        is_short = table.size(build.city) < self.size
        if is_base and lacks[piece]:
            # A range that was drawn with a missile may pass for one.
            is_hidden = piece == "range" and "missile" in drew
            return 9, piece == "command", is_hidden, lacks[piece]
        if is_base and (piece == "range" or (lacks and not is_short)):
            return (0,)
        is_wanted = piece == "money" or (
            piece == "antimissile" and self.shelter in (None, cities.index(build.city))
        )
        use = 1 + 2 * is_short + is_wanted - 2 * bool(is_base and lacks)
        is_money = piece == "money"
        return use, is_money, is_money and build.city == cities[FINANCIAL_CENTRE], rng.random()


RECIPES = {
    # Across the whole ring, at the enemy's Defence Centre.
    "long-shot": Recipe(COMMAND_CENTRE, {"range": 5, "missile": 4}, DEFENCE_CENTRE, treaties=0),
    "rush": Recipe(COMMAND_CENTRE, {"range": 2, "missile": 3}, None),
    "flank": Recipe(ATTACK_CENTRE, {"range": 2, "missile": 4, "command": 1}, None, treaties=20),
    "miser": Recipe(
        FINANCIAL_CENTRE, {"money": 3}, None, CONSTRUCTIONS_FOR_DETENTE, strikes=False, treaties=14
    ),
    "deterrent": Recipe(
        COMMAND_CENTRE, {"range": 3, "missile": 4}, FINANCIAL_CENTRE, strikes=False
    ),
}
