"""Whether a faction can win on the spot, and which of the other side's turns keep it from that.

`Declarations` restates the rules of attack and peace for speed, and tests hold it to the referee.
`Defences` restates that for all of a side's turns at once: hundreds of them leave each city with
one of a score of stacks, so those that a declaration beats take a few operations on sets of turns.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from operator import add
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
from solver.deterrence_2x62.search.turns import (
    NEIGHBOURS,
    PLACES,
    Choices,
    Faction,
    Row,
    Shot,
    Stack,
    Tally,
    Turns,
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


class Defences:
    """A side's defences. The `enemy` has two actions, and a `lead` in treaties."""

    def __init__(self, choices: Choices, declarations: Declarations) -> None:
        self._choices, self._declarations = choices, declarations
        # A treaty costs the enemy its spare action, so such turns are the likeliest to hold.
        self._treaties = {
            treaties: choices.with_any_movement(plays)
            for treaties, plays in sorted(choices.plays.treaties.items(), reverse=True)
        }
        self._stacks: dict[int, dict[Stack, Turns]] = {}
        self._hit: dict[tuple[int, int], Turns] = {}
        self._covered: dict[tuple[int, int, int], Turns] = {}

    def against(self, enemy: Faction, lead: int) -> Iterator[Turns]:
        """The turns that hold, in a set for each number of treaties that they play."""
        for treaties, turns in self._treaties.items():
            way = open_declaration(lead - treaties, enemy.hand)
            if way is None:
                yield turns
            else:
                stop = self._stop_attacks if way.is_attack else self._stop_peace
                yield stop(turns, Faction(enemy.cities, way.cards))

    def _stop_attacks(self, turns: Turns, attacker: Faction) -> Turns:
        spare = max((card.count("A") for card in attacker.hand if card != UNSEEN), default=None)
        for threat in self._declarations.threats_of(attacker):
            if hit := turns & self._hit_by(threat.shot.target, threat.shot.missiles):
                turns ^= self._unanswered(hit, threat, None if threat.took_card else spare)
                if not turns:
                    break
        return turns

    def _stop_peace(self, turns: Turns, attacker: Faction) -> Turns:
        """Those of the turns after which a peace is not allowed, or would lose."""
        investments, best = self._declarations.richest(attacker)
        if self._declarations.peace_by_score:
            return turns & _where(self._scores, lambda score: best <= score)
        as_rich = _where(self._investments, lambda own: own >= investments)
        ahead = _where(self._scores, lambda score: not outscores(attacker.cities, best, score))
        return turns & (as_rich | ahead)

    def _unanswered(self, hit: Turns, threat: Threat, spare: int | None) -> Turns:
        """The turns in `hit` that a strike survives, given a card of `spare` batteries to build."""
        target = threat.shot.target
        as_it_is, with_card = hit, 0
        for place, stack in enumerate(threat.cities):
            is_short = stack.size < CARDS_TO_ATTACK
            covered = 0 if is_short else self._covered_by(target, place, stack.batteries)
            with_card &= covered
            if spare is not None and place != threat.source and as_it_is & ~covered:
                with_card |= as_it_is & self._covered_by(target, place, stack.batteries + spare)
            as_it_is &= covered
        return as_it_is | with_card

    def _hit_by(self, target: int, missiles: int) -> Turns:
        """The turns that leave a place with too few batteries."""
        if (target, missiles) not in self._hit:
            batteries = self._tally(target, lambda stack: stack.batteries)
            self._hit[target, missiles] = _where(batteries, lambda own: own < missiles)
        return self._hit[target, missiles]

    def _covered_by(self, target: int, place: int, batteries: int) -> Turns:
        """The turns whose retaliation for `target` is stopped by so many batteries in `place`."""
        if (key := (target, place, batteries)) not in self._covered:
            tallies = [self._fired(source, place, target) for source in NEIGHBOURS[target]]
            together = add if self._declarations.adds_up else max
            incoming = _joined([self._fired(target, place, target), *tallies], together)
            self._covered[key] = _where(incoming, lambda missiles: missiles <= batteries)
        return self._covered[key]

    def _fired(self, source: int, place: int, target: int) -> Tally:
        """By the missiles that `source` fires at `place` when `target` is hit."""

        def missiles(stack: Stack) -> int:
            may_fire = source == target or stack.icons.commands
            shot = stack.shot
            return shot.missiles if may_fire and shot and shot.target == place else 0

        return self._tally(source, missiles)

    @cached_property
    def _investments(self) -> Tally:
        return _joined([self._tally(p, lambda s: s.icons.investments) for p in PLACES], add)

    @cached_property
    def _scores(self) -> Tally:
        return _joined([self._tally(p, lambda s: points(s.icons.investments)) for p in PLACES], add)

    def _tally(self, place: int, figure: Callable[[Stack], int]) -> Tally:
        if place not in self._stacks:
            self._stacks[place] = self._choices.stacks(place)
        tally: Tally = defaultdict(int)
        for stack, turns in self._stacks[place].items():
            tally[figure(stack)] |= turns
        return tally


def _joined(tallies: list[Tally], together: Callable[[int, int], int]) -> Tally:
    """By a figure that several cities make up together."""
    total = tallies[0]
    for tally in tallies[1:]:
        before, total = total, defaultdict(int)
        for so_far, turns in before.items():
            for value, others in tally.items():
                if both := turns & others:
                    total[together(so_far, value)] |= both
    return total


def _where(tally: Tally, holds: Callable[[int], bool]) -> Turns:
    return sum([turns for value, turns in tally.items() if holds(value)])
