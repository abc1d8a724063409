"""Seeded games of either Deterrence between two players, each of which sees only its own view."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from time import process_time

from referee import Match, Verdict
from referee.deterrence import components
from referee.deterrence.components import BOX, FIRST_PIECES, RING, STAND_IN_FIRST_PIECES, WEAPONS
from referee.deterrence.record import DeterrenceRecord
from referee.deterrence_2x62.deal import STAND_IN_DECK
from referee.record import Action, Superpower
from scripts.train.deterrence_2x62.decks import random_deck
from solver.engine.players import Seat


@dataclass
class Player:
    """It counts its moves and their processor time. A forced step is no move."""

    choose: Callable[[Seat, Random], Action]
    moves: int = 0
    seconds: float = 0

    def act(self, match: Match, rng: Random) -> Action:
        if len(legal := match.legal()) == 1:
            return legal[0]
        seat, started = Seat.at(match), process_time()
        action = self.choose(seat, rng)
        self.seconds += process_time() - started
        self.moves += 1
        return action

    def warm_up(self, game: str) -> None:
        """Load and compile whatever it needs, off the clock."""
        match, rng = deal(game, 0), Random(0)
        while match.to_act == "chance":
            match.push(match.random_action(rng))
        self.choose(Seat.at(match), rng)

    def pace(self) -> str:
        return f"{1000 * self.seconds / self.moves:,.0f} ms a move"


def play(game: str, seed: int, players: Mapping[Superpower, Player]) -> Verdict:
    """The same seed gives the same deal and the same run of luck, whoever plays."""
    match, luck = deal(game, seed), Random(f"luck {seed}")
    whims = {side: Random(f"{side} {seed}") for side in players}
    while actor := match.to_act:
        if actor == "chance":
            match.push(match.random_action(luck))
        else:
            match.push(players[actor].act(match, whims[actor]))
    return match.verdict()


def deal(game: str, seed: int) -> Match:
    """A third of the games have our stand-in components, and the others have made-up ones."""
    rng, has_stand_ins = Random(f"deal {seed}"), seed % 3 == 0
    if game == "deterrence":
        return _set_up(STAND_IN_FIRST_PIECES if has_stand_ins else _first_pieces(rng), rng)
    deck = STAND_IN_DECK if has_stand_ins else random_deck(rng)
    return Match.new(game, {"mode": "general" if seed % 2 else "standard", "deck": deck})


def _first_pieces(rng: Random) -> dict[str, str]:
    box = [piece for piece, number in BOX.items() for _ in range(number)]
    return dict(zip(RING.cities, rng.sample(box, len(RING.cities)), strict=True)) | FIRST_PIECES


def _set_up(firsts: Mapping[str, str], rng: Random) -> Match:
    weapons = sorted(WEAPONS) * components.SECOND_PIECES_OF_A_KIND
    setup = {
        city: (firsts[city], second)
        for cities in RING.of.values()
        for city, second in zip(cities, rng.sample(weapons, len(cities)), strict=True)
    }
    return Match(DeterrenceRecord(setup=setup))
