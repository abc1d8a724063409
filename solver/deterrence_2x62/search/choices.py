"""A side's turns up to its purchases, numbered so that a set of them is an integer's bits."""

from collections import defaultdict
from collections.abc import Iterator

from referee.deterrence_2x62.components import Card, Cards
from solver.deterrence_2x62.search.factions import (
    PLACES,
    Allowance,
    Faction,
    Phases,
    Row,
    Stack,
    action_phases,
    movements,
)

Turns = int
EVERY_TURN: Turns = -1
# The turns after which some figure has each value.
Tally = dict[int, Turns]


class Plays:
    """A hand's action phases, and the sets of them that build each card and play treaties."""

    def __init__(self, hand: Cards, allowance: Allowance) -> None:
        self.may_move = allowance.may_move
        self.ways = action_phases(hand, allowance)
        self.builds: list[dict[Card | None, Turns]] = [defaultdict(int) for _ in PLACES]
        self.treaties: Tally = defaultdict(int)
        for number, way in enumerate(self.ways):
            cards = {play.place: play.card for play in way.plays}
            for place in PLACES:
                self.builds[place][cards.get(place)] |= 1 << number
            self.treaties[way.treaties] |= 1 << number


class Choices:
    """Each movement of a row, or none, followed by each of the `plays`."""

    def __init__(self, row: Row, plays: Plays) -> None:
        self.plays = plays
        moved = movements(row) if plays.may_move else [(None, row)]
        # By the number of the first turn that starts with it.
        self._movements = {at * len(plays.ways): each for at, each in enumerate(moved)}
        self._promoted: list[Phases] = []

    def among(self, turns: Turns) -> Iterator[Phases]:
        """One of the turns for each faction that results, the last to be promoted first."""
        seen = set()
        for phases in self._promoted:
            if turns >> phases.number & 1:
                seen.add(phases.faction)
                yield phases
        for first, (movement, moved) in self._movements.items():
            for number, way in enumerate(self.plays.ways, first):
                if turns >> number & 1:
                    built = list(moved)
                    for play in way.plays:
                        if play.place is not None:
                            built[play.place] = built[play.place].plus(play.card)
                    faction = Faction(tuple(built), way.hand_left)
                    if faction not in seen:
                        seen.add(faction)
                        yield Phases(movement, way, faction, number)

    def promote(self, best: Phases) -> None:
        # A new list, because a loop further up the tree may be going through the old one.
        if best not in self._promoted[:1]:
            self._promoted = [best, *(p for p in self._promoted if p.faction != best.faction)]

    def with_any_movement(self, plays: Turns) -> Turns:
        return sum([plays << first for first in self._movements])

    def stacks(self, place: int) -> dict[Stack, Turns]:
        """The turns by the stack that they leave in a place."""
        starts: dict[Stack, Turns] = defaultdict(int)
        for first, (_, moved) in self._movements.items():
            starts[moved[place]] |= 1 << first
        found: dict[Stack, Turns] = defaultdict(int)
        for stack, firsts in starts.items():
            for card, plays in self.plays.builds[place].items():
                # The product repeats the plays from each of the first turns.
                found[stack if card is None else stack.plus(card)] |= plays * firsts
        return found
