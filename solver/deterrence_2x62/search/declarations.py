"""Whether a faction can win on the spot, with a movement, at most one card, and a declaration.

This restates the rules of attack and peace for speed. Tests hold it to the referee.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from referee.deterrence_2x62.components import (
    CARDS_TO_ATTACK,
    RING,
    TREATIES_FOR_PEACE,
    TREATY,
    UNSEEN,
    Cards,
    icons_of,
    points,
)
from referee.deterrence_2x62.record import Options
from referee.deterrence_2x62.rules.turn import leader
from solver.deterrence_2x62.search.factions import (
    NEIGHBOURS,
    PLACES,
    Faction,
    Row,
    Shot,
    Stack,
    movements,
)

_MOST_CACHED = 50_000


class Threat(Struct, frozen=True, gc=False):
    """A first strike, with the cities as they stand when it is fired."""

    shot: Shot
    source: int
    cities: Row
    took_card: bool


class OpenDeclaration(NamedTuple):
    """The one declaration that the treaties allow, and the cards of which one may be built."""

    is_attack: bool
    cards: Cards


@lru_cache(_MOST_CACHED)
def open_declaration(lead: int, hand: Cards) -> OpenDeclaration | None:
    """`lead` is a side's treaties less the enemy's: only one of the two ever has any.

    One card of the `hand` may be played first, as a treaty if one is missing.
    """
    if lead in (-1, TREATIES_FOR_PEACE - 1) and TREATY in "".join(hand):
        lead, hand = lead + 1, ()
    return OpenDeclaration(lead == 0, hand) if lead == 0 or lead >= TREATIES_FOR_PEACE else None


@lru_cache(_MOST_CACHED)
def is_held_off(lead: int, hand: Cards, enemy_treaties: int) -> bool:
    """Whether the enemy, by playing up to so many treaties, can rule out a declaration."""
    return any(
        open_declaration(lead - treaties, hand) is None for treaties in range(enemy_treaties + 1)
    )


class Declarations:
    """The search for a win on the spot, with the threats that it has found for each faction."""

    def __init__(self, options: Options) -> None:
        self.adds_up = options.retaliation == "combined"
        self.peace_by_score = options.peace_needs == "score"
        self.richest = lru_cache(_MOST_CACHED)(_richest)
        self._threats: dict[Faction, list[Threat]] = {}
        self._shots = lru_cache(_MOST_CACHED)(_shots)
        self._retaliation = lru_cache(_MOST_CACHED)(_retaliation)

    def __len__(self) -> int:
        return len(self._threats)

    def can_win(self, faction: Faction, enemy: Row, lead: int, actions: int) -> bool:
        way = open_declaration(lead, faction.hand if actions > 1 else ())
        if way is None:
            return False
        faction = faction if way.cards else Faction(faction.cities, ())
        return (self._can_attack if way.is_attack else self._can_make_peace)(faction, enemy)

    def _can_attack(self, faction: Faction, enemy: Row) -> bool:
        for threat in self.threats_of(faction):
            shot = threat.shot
            if shot.missiles > enemy[shot.target].batteries:
                incoming = self._retaliation(enemy, shot.target, self.adds_up)
                spare_cards = () if threat.took_card else faction.hand
                if _can_cover(threat.cities, incoming, threat.source, spare_cards):
                    return True
        return False

    def threats_of(self, faction: Faction) -> list[Threat]:
        """Every first strike from a row that lacks no card but one to build, whatever it meets."""
        threats = self._threats.get(faction)
        if threats is None:
            threats = self._threats[faction] = []
            for _, row in movements(faction.cities):
                short = sum([CARDS_TO_ATTACK - s.size for s in row if s.size < CARDS_TO_ATTACK])
                if short > min(1, len(faction.hand)):
                    continue
                for source, stack in enumerate(row):
                    is_needed_elsewhere = short and stack.size >= CARDS_TO_ATTACK
                    cards = () if is_needed_elsewhere else faction.hand
                    for shot, armed in self._shots(stack, cards):
                        firing = (*row[:source], armed, *row[source + 1 :])
                        threats.append(Threat(shot, source, firing, armed is not stack))
        return threats

    def _can_make_peace(self, faction: Faction, enemy: Row) -> bool:
        investments, best = self.richest(faction)
        if self.peace_by_score:
            return best > score(enemy)
        is_richer = investments > sum(stack.icons.investments for stack in enemy)
        return is_richer and outscores(faction.cities, best, score(enemy))


def score(row: Row) -> int:
    return sum([points(stack.icons.investments) for stack in row])


def outscores(row: Row, own: int, enemy: int) -> bool:
    """Whether the side of a row wins with its `own` score, ties included."""
    if RING.owner[row[0].city] == "ussr":
        return leader(own, enemy) == "ussr"
    return leader(enemy, own) == "usa"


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
