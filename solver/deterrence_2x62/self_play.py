"""Self-play that leads to sharp positions, which random play hardly ever reaches."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from referee.deterrence_2x62.components import LAST_TURN
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import after_turn
from referee.deterrence_2x62.record import Options
from referee.deterrence_2x62.simulate import simulate
from referee.deterrence_2x62.state import Supply, Table
from solver.deadline import Deadline
from solver.deterrence_2x62.search.tree import Branch, Node, TreeSearch, as_turn
from solver.deterrence_2x62.search.turns import Allowance

# Before the first there is too little on the table; after the last the final score looms.
FIRST_TURN_MINED = 8
LAST_TURN_MINED = LAST_TURN - 5
# Defences are counted no further than this: so many are as good as no threat.
MANY = 60
# How many of its turns a side weighs before it plays one.
TURNS_OF_A_CAREFUL_GAME = 120
TURNS_OF_A_QUICK_GAME = 15
# How many turns that were not played are looked at before a table is given up.
TURNS_PROBED = 6
_WHOLE_TURN = Allowance(2)


class Option(NamedTuple):
    """A turn, and the node that it leads to."""

    branch: Branch
    after: Node


class SelfPlay:
    """A game in which, after a random opening, each side leaves the other the fewest defences."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        game = simulate(rng, Options())
        self._table = GAME.start(game)
        for move in game.moves:
            if self._table.turn == FIRST_TURN_MINED:
                break
            GAME.play(self._table, [move])
        self._search = TreeSearch(self._table, Deadline(float("inf")), wary=False)

    def wins_in_one(self) -> Iterator[Table]:
        """Tables after a turn that lets the opponent win at once."""
        for table in self._tables(TURNS_OF_A_QUICK_GAME):
            for branch, node in self._options(table)[:TURNS_PROBED]:
                if self._search.can_declare(node):
                    yield _after(table, branch)

    def wins_in_two(self) -> Iterator[Table]:
        """Tables after a turn that lets the opponent win in two, in just one way."""
        for table in self._tables(TURNS_OF_A_QUICK_GAME):
            chances = 0
            for tried, (branch, node) in enumerate(self._options(table)):
                # The one way lies where some turns lose and some do not.
                if tried >= TURNS_PROBED and chances in (0, tried):
                    break
                chances += bool(wins := self._wins(node, 2))
                if wins == 1:
                    yield _after(table, branch)

    def only_defences(self) -> Iterator[Table]:
        """Tables on which just one turn does not lose at once."""
        for table in self._tables(TURNS_OF_A_CAREFUL_GAME):
            if self._defences(self._search.node(table), 2) == 1:
                yield table

    def _tables(self, turns_tried: int) -> Iterator[Table]:
        while self._table.result is None and (self._table.turn or 0) <= LAST_TURN_MINED:
            options = self._options(self._table)[:turns_tried]
            fewest, best = MANY + 1, options[0].branch
            for branch, node in options:
                if 0 < (defences := self._defences(node, fewest)) < fewest:
                    fewest, best = defences, branch
            self._table = _after(self._table, best)
            yield self._table

    def _options(self, table: Table) -> list[Option]:
        node = self._search.node(table)
        options = [
            Option(branch, node.after(*branch))
            for branch in self._search.branches(node, _WHOLE_TURN)
        ]
        self._rng.shuffle(options)
        # While a treaty stands nobody can attack, so the turns that leave none come first.
        return sorted(options, key=lambda option: abs(option.after.lead))

    def _defences(self, node: Node, most: int) -> int:
        """How many turns keep the mover from losing at once, up to `most`."""
        if not self._search.can_declare(node.passed()):
            return MANY
        if self._search.can_declare(node):
            return most
        return _count(self._search.escapes(node, 2, _WHOLE_TURN), min(most, MANY))

    def _wins(self, node: Node, most: int) -> int:
        """How many turns force a win in two without a market, up to `most`."""
        node = replace(node, supply=Supply(), turn=None)
        if self._search.can_declare(node):
            return 0
        return _count(self._search.winning_branches(node, 3, _WHOLE_TURN), most)


def _after(table: Table, branch: Branch) -> Table:
    return after_turn(table, as_turn(table.mover, branch))


def _count(branches: Iterator[Branch], most: int) -> int:
    return len(list(islice(branches, most)))
