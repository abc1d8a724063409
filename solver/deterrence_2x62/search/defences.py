"""Which of a side's turns keep the enemy from declaring and winning, all weighed at once.

Hundreds of turns leave each city with one of a score of stacks, so those that a declaration beats
take a few operations on sets of turns. This restates `Declarations`, and tests hold it to that.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from operator import add

from referee.deterrence_2x62.components import CARDS_TO_ATTACK, UNSEEN, points
from solver.deterrence_2x62.search.choices import Choices, Tally, Turns
from solver.deterrence_2x62.search.declarations import (
    Declarations,
    Threat,
    open_declaration,
    outscores,
)
from solver.deterrence_2x62.search.factions import NEIGHBOURS, PLACES, Faction, Stack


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
