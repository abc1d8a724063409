"""Random legal games, played by the rules themselves."""

from collections.abc import Callable, Mapping
from random import Random

from msgspec.structs import replace

from referee.deterrence import choices
from referee.deterrence import record as do
from referee.deterrence.arsenal import has_command
from referee.deterrence.components import (
    CITIES,
    PIECES,
    RING,
    SECOND_PIECES_OF_A_KIND,
    SPACES,
    STAND_IN_FIRST_PIECES,
    WEAPONS,
    City,
    Piece,
)
from referee.deterrence.record import DeterrenceMove, DeterrenceRecord, Options, Setup
from referee.deterrence.rules import bag
from referee.deterrence.rules.build import without
from referee.deterrence.state import Table
from referee.game import Game
from referee.reading.tidy import read_as
from referee.record import SUPERPOWERS, Superpower

_ARMAMENTS: tuple[Piece, ...] = ("command", "range", "missile")

# Chooses the piece to place from those drawn, and its city.
Builder = Callable[[Random, Table, Superpower, list[Piece]], tuple[Piece, City]]


def random_game(
    game: Game[DeterrenceRecord, Table], rng: Random, options: Mapping[str, str]
) -> DeterrenceRecord:
    builder = Planner(rng) if rng.random() < 0.5 else build_at_random
    return SelfPlay(rng, builder).play(game, read_as(Options, dict(options)))


def build_at_random(
    rng: Random, table: Table, side: Superpower, drew: list[Piece]
) -> tuple[Piece, City]:
    return rng.choice(drew), rng.choice(table.roomy_cities(side))


class Planner:
    """A builder that arms some cities of each side for a strike, and shields the others."""

    def __init__(self, rng: Random, silos: int = 1) -> None:
        self._silos = {side: rng.sample(RING.of[side], silos) for side in SUPERPOWERS}

    def __call__(
        self, rng: Random, table: Table, side: Superpower, drew: list[Piece]
    ) -> tuple[Piece, City]:
        roomy = [silo for silo in self._silos[side] if table.has_room(silo)]
        for piece in _ARMAMENTS:
            for silo in roomy:
                if piece in drew and self._lacks(table, silo, piece):
                    return piece, silo
        spare = "antimissile" if "antimissile" in drew else rng.choice(drew)
        return spare, min(rng.sample(RING.of[side], 4), key=table.size)

    @staticmethod
    def _lacks(table: Table, silo: City, piece: str) -> bool:
        arsenal = table.arsenal(silo)
        if piece == "command":
            return not has_command(silo, arsenal)
        if piece == "range":
            return not RING.target(silo, arsenal.ranges)
        return table.size(silo) < SPACES - 2


class SelfPlay:
    """Two players who take each optional action with a fixed chance, whenever it is legal."""

    attack_chance = 0.15
    detente_chance = 0.15
    treaty_chance = 0.08
    redraw_chance = 0.5
    counter_espionage_chance = 0.08
    concede_chance = 0.1

    def __init__(self, rng: Random, builder: Builder = build_at_random) -> None:
        self.rng = rng
        self.builder = builder

    def play(self, game: Game[DeterrenceRecord, Table], options: Options) -> DeterrenceRecord:
        record = DeterrenceRecord(options=options, setup=self.set_up())
        table, moves = game.start(record), []
        while table.result is None:
            moves.append(self.choose(table))
            game.play(table, moves[-1:])
        return replace(record, moves=moves)

    def set_up(self) -> Setup:
        pool = sorted(WEAPONS) * SECOND_PIECES_OF_A_KIND
        seconds = [piece for _ in SUPERPOWERS for piece in self.rng.sample(pool, 4)]
        pairs = zip(CITIES, seconds, strict=True)
        return {city: (STAND_IN_FIRST_PIECES[city], second) for city, second in pairs}

    def choose(self, table: Table) -> DeterrenceMove:
        phase = table.phase
        if phase.retaliator:
            return self.answer(table, phase.retaliator)
        for side in reversed(phase.declarers):
            if declaration := self.declare(table, side):
                return declaration
        side = phase.builders[0]
        return self.disarm(table, side) or self.build(table, side)

    def answer(self, table: Table, side: Superpower) -> do.Retaliate | do.Concede:
        answers = choices.retaliations(table, side)
        if not answers or self._happens(self.concede_chance):
            return do.Concede(side)
        return self.rng.choice(answers)

    def declare(self, table: Table, side: Superpower) -> do.Attack | do.Detente | None:
        if self._happens(self.attack_chance) and (attacks := choices.attacks(table, side)):
            return self.rng.choice(attacks)
        if self._happens(self.detente_chance) and choices.may_declare_detente(table, side):
            return do.Detente(side)
        return None

    def disarm(self, table: Table, side: Superpower) -> do.Treaty | None:
        if not (choices.may_make_treaty(table, side) and self._happens(self.treaty_chance)):
            return None
        treaties = choices.treaties(table, side)
        return self.rng.choice(treaties) if treaties else None

    def build(self, table: Table, side: Superpower) -> do.Build:
        redrew: list[Piece] = []
        drew = self._draw(table)
        while bag.may_put_back(drew) and self._happens(self.redraw_chance):
            # The move will put them back again when it is played, which changes nothing more.
            bag.put_back(table, drew[0])
            redrew.append(drew[0])
            drew = self._draw(table)
        placed, city = self.builder(self.rng, table, side, drew)
        countered = table.has_token(side) and self._happens(self.counter_espionage_chance)
        spied = self.rng.choice(without(drew, placed))
        return do.Build(
            side, (drew[0], drew[1], drew[2]), placed, city, spied, (*redrew,), countered
        )

    def _draw(self, table: Table) -> list[Piece]:
        return self.rng.sample(PIECES, bag.DRAWN, counts=[table.bag[piece] for piece in PIECES])

    def _happens(self, chance: float) -> bool:
        return self.rng.random() < chance
