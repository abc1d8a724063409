"""Random legal games, played by the rules themselves."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from referee.game import Game
from referee.record import Resign
from referee.three_phase_war import record as do
from referee.three_phase_war.components import (
    ASSETS,
    BUDGET,
    FEWEST_SIDES,
    PHASES,
    WINTER,
    Phase,
)
from referee.three_phase_war.record import MOST_SIDES, Options, WarMove, WarRecord
from referee.three_phase_war.rules.master import claim_of, commitment, resolution
from referee.three_phase_war.rules.orders import forces_left
from referee.three_phase_war.state import War


class SimulationOptions(Options, frozen=True):
    """The record's options, and the number of sides; without it, 2 to 8."""

    players: Annotated[int, Meta(ge=FEWEST_SIDES, le=MOST_SIDES)] | None = None


class SelfPlay:
    """Players who post in a random order, use most of what they have, and mostly fear winter."""

    relocate_chance = 0.4
    ahead_chance = 0.2
    resign_chance = 0.01
    reckless_chance = 0.15

    def __init__(
        self, rng: Random, game: Game[WarRecord, War], settings: SimulationOptions
    ) -> None:
        self.rng = rng
        self.game = game
        numbers = range(1, (settings.players or rng.randint(FEWEST_SIDES, 8)) + 1)
        self.start = WarRecord(
            options=Options(settings.abm_rolls, settings.score_regions),
            setup={f"Player {n}": [f"{n}{letter}" for letter in "ABC"] for n in numbers},
        )
        self.war = game.start(self.start)
        self.is_reckless = self._happens(self.reckless_chance)

    def play(self) -> WarRecord:
        moves = []
        for move in self._moves():
            self.game.play(self.war, [move])
            moves.append(move)
            if self.war.result:
                return replace(self.start, moves=moves, result=claim_of(self.war.result))
        raise AssertionError("three phases end the game")

    def _moves(self) -> Iterator[WarMove]:
        """Each move is played before the next is chosen."""
        war, rng = self.war, self.rng
        seeds = {phase: rng.randbytes(16).hex() for phase in PHASES}
        yield from (commitment(phase, seed) for phase, seed in seeds.items())
        for seed in seeds.values():
            for side in rng.sample(war.playing, len(war.playing)):
                if war.phase == "pre-nuclear":
                    yield from self._preparations(side)
                for phase in war.phases_left:
                    if phase == war.phase or self._happens(self.ahead_chance):
                        yield from self._missions(side, phase)
                if self._happens(self.resign_chance):
                    yield Resign(side)
            yield resolution(war, seed)

    def _preparations(self, side: str) -> Iterator[do.Relocate | do.Build]:
        rng, own = self.rng, self.war.regions_of[side]
        if self._happens(self.relocate_chance):
            source, to = rng.sample(own, 2)
            yield do.Relocate(side, source, to, rng.randint(1, 2))
        bought = [(rng.choice(own), rng.choice(ASSETS[1:])) for _ in range(BUDGET)]
        for region in own:
            numbers = [bought.count((region, facility)) for facility in ASSETS[1:]]
            if any(numbers):
                yield do.Build(side, region, *numbers)

    def _missions(self, side: str, phase: Phase) -> Iterator[WarMove]:
        while (left := self._willing(side, phase)) > 0:
            yield self._mission(side, phase, self.rng.randint(1, min(left, 3)))

    def _willing(self, side: str, phase: Phase) -> int:
        left = forces_left(self.war, side, phase)
        if phase != "nuclear" or self.is_reckless:
            return left
        launched = sum(order.count for order, _ in self.war.missions[phase])
        return min(left, WINTER - 1 - launched)

    def _mission(self, side: str, phase: Phase, count: int) -> WarMove:
        rng, war = self.rng, self.war
        own = rng.choice(war.regions_of[side])
        enemy = rng.choice([region for region, owner in war.owner.items() if owner != side])
        if phase == "nuclear":
            if self._happens(0.7):
                return do.Launch(side, region=enemy, count=count, target="population")
            return do.Launch(side, region=enemy, count=count, target="facilities")
        if self._happens(0.4):
            return (do.Patrol if phase == "pre-nuclear" else do.Defend)(
                side, region=own, count=count
            )
        if phase == "pre-nuclear":
            return do.Bomb(side, region=enemy, count=count, target=rng.choice(ASSETS))
        return do.Attack(side, region=enemy, count=count)

    def _happens(self, chance: float) -> bool:
        return self.rng.random() < chance
