"""Whether a faction can win on the spot, with a movement, at most one card, and a declaration.

This restates the rules of attack and peace for speed. Tests hold it to the referee.
"""

from functools import lru_cache

from msgspec import Struct

from referee.deterrence_2x62.components import (
    CARDS_TO_ATTACK,
    RING,
    TREATIES_FOR_PEACE,
    TREATY,
    UNSEEN,
    Card,
    Cards,
    can_move,
    icons_of,
    points,
)
from referee.deterrence_2x62.record import Options
from referee.deterrence_2x62.rules.scoring import leader
from solver.deterrence_2x62.factions import NEIGHBOURS, PLACES, Faction, Row, Shot, Stack, movements

_MOST_CACHED = 50_000


class Threat(Struct, frozen=True, gc=False):
    """A first strike, with the cities as they stand when it is fired."""

    shot: Shot
    source: int
    cities: Row
    took_card: bool


class Declarations:
    """`lead` is the faction's treaties less the enemy's: only one of the two ever has any."""

    def __init__(self, options: Options) -> None:
        self._adds_up = options.retaliation == "combined"
        self._peace_by_score = options.peace_needs == "score"
        self._threats: dict[Faction, list[Threat]] = {}
        self._shots = lru_cache(_MOST_CACHED)(_shots)
        self._reach = lru_cache(_MOST_CACHED)(_reach)
        self._retaliation = lru_cache(_MOST_CACHED)(_retaliation)
        self._richest = lru_cache(_MOST_CACHED)(_richest)

    def __len__(self) -> int:
        return len(self._threats)

    def can_win(self, faction: Faction, enemy: Row, lead: int, actions: int) -> bool:
        has_spare_action = actions > 1
        if lead in (-1, TREATIES_FOR_PEACE - 1):
            if not has_spare_action or TREATY not in "".join(faction.hand):
                return False
            lead, has_spare_action = lead + 1, False
        if lead == 0:
            return self._can_attack(faction, enemy, has_spare_action)
        return lead >= TREATIES_FOR_PEACE and self._can_make_peace(faction, enemy, has_spare_action)

    def is_harmless(self, faction: Faction, enemy: Faction, lead: int) -> bool:
        """A quick test that the enemy, to move, can outlast the faction's next turn.

        It only tries leaving every card where it is, and building or playing treaties.
        """
        own_treaty = TREATY in "".join(faction.hand)
        for treaties in range(min(2, sum([TREATY in card for card in enemy.hand])) + 1):
            left = lead - treaties
            if left + own_treaty < TREATIES_FOR_PEACE and not -own_treaty <= left <= 0:
                return True
        return lead <= 0 and not self._can_hit(faction, enemy.cities)

    def _can_hit(self, faction: Faction, enemy: Row) -> bool:
        row, hand = faction.cities, faction.hand
        tops = ("", row[0].top, row[1].top, row[2].top, row[3].top, "")
        for place, stack in enumerate(row):
            for shot in self._reach(stack, tops[place], tops[place + 2], hand):
                if shot.missiles > enemy[shot.target].batteries:
                    return True
        return False

    def _can_attack(self, faction: Faction, enemy: Row, may_build: bool) -> bool:
        for threat in self._threats_of(faction):
            shot = threat.shot
            if shot.missiles <= enemy[shot.target].batteries or (
                threat.took_card and not may_build
            ):
                continue
            incoming = self._retaliation(enemy, shot.target, self._adds_up)
            spare_cards = faction.hand if may_build and not threat.took_card else ()
            if _can_cover(threat.cities, incoming, threat.source, spare_cards):
                return True
        return False

    def _threats_of(self, faction: Faction) -> list[Threat]:
        """Every first strike from a row that is at most one card short, whatever it would meet."""
        threats = self._threats.get(faction)
        if threats is None:
            threats = self._threats[faction] = []
            for _, row in movements(faction.cities):
                short = sum([CARDS_TO_ATTACK - s.size for s in row if s.size < CARDS_TO_ATTACK])
                if short > 1:
                    continue
                for source, stack in enumerate(row):
                    for shot, armed in self._shots(stack, faction.hand):
                        firing = (*row[:source], armed, *row[source + 1 :])
                        threats.append(Threat(shot, source, firing, armed is not stack))
        return threats

    def _can_make_peace(self, faction: Faction, enemy: Row, may_build: bool) -> bool:
        investments, best = self._richest(faction if may_build else Faction(faction.cities, ()))
        if self._peace_by_score:
            return best > score(enemy)
        is_richer = investments > sum(stack.icons.investments for stack in enemy)
        return is_richer and outscores(best, enemy)


def score(row: Row) -> int:
    return sum([points(stack.icons.investments) for stack in row])


def outscores(own: int, enemy: Row) -> bool:
    """Whether a score beats the enemy's, ties included."""
    if RING.owner[enemy[0].city] == "usa":
        return leader(own, score(enemy)) == "ussr"
    return leader(score(enemy), own) == "usa"


def _retaliation(enemy: Row, hit: int, adds_up: bool) -> list[int]:
    """The missiles that each of the attacker's cities must stop."""
    incoming = [0, 0, 0, 0]
    for place in (hit, *NEIGHBOURS[hit]):
        stack = enemy[place]
        if stack.shot and (place == hit or stack.icons.commands):
            at, missiles = stack.shot.target, stack.shot.missiles
            incoming[at] = incoming[at] + missiles if adds_up else max(incoming[at], missiles)
    return incoming


def _can_cover(row: Row, incoming: list[int], source: int, cards: Cards) -> bool:
    """Whether every city has its cards and batteries, after one of `cards` at most.

    That card may not go to the source, whose aim it could change: such threats are listed apart.
    """
    for place, stack in enumerate(row):
        lacking = incoming[place] - stack.batteries
        if lacking > 0 or stack.size < CARDS_TO_ATTACK:
            if not cards or place == source:
                return False
            if not any(card != UNSEEN and card.count("A") >= lacking for card in cards):
                return False
            cards = ()
    return True


def _shots(stack: Stack, hand: Cards) -> list[tuple[Shot, Stack]]:
    """The first strikes of a city as it is, and with each card of the hand."""
    armed = [stack, *(stack.plus(card) for card in set(hand) - {UNSEEN})]
    return [(each.shot, each) for each in armed if each.shot and each.icons.commands]


def _reach(stack: Stack, left: Card, right: Card, hand: Cards) -> list[Shot]:
    """The most missiles that a city could fire at each target, given its neighbours' top cards."""
    moved = [stack.plus(card) for card in (left, right) if can_move(card)]
    moved += [stack, stack.below] if stack.movable else [stack]
    heaviest: dict[int, Shot] = {}
    for each in moved:
        for shot, _ in _shots(each, hand):
            if shot.missiles > heaviest.setdefault(shot.target, shot).missiles:
                heaviest[shot.target] = shot
    return list(heaviest.values())


def _richest(faction: Faction) -> tuple[int, int]:
    """The most investments and the best score that a movement and one card can reach."""
    row, hand = faction.cities, faction.hand
    card = max(hand, key=lambda card: icons_of(card).investments, default=UNSEEN)
    best = max(
        score((*moved[:place], moved[place].plus(card), *moved[place + 1 :]))
        for _, moved in movements(row)
        for place in PLACES
    )
    return sum(stack.icons.investments for stack in row) + icons_of(card).investments, best
