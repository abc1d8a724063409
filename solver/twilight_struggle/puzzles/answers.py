"""The different answers to "find the win", and the chance of any one play.

An answer is the set of choices that a best play cannot do without, such as an event or influence
in some country. Which card's Ops pay for it is no part of it. A second answer would do without one
of those choices, so the search is run again with each of them barred.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from fractions import Fraction
from functools import cache, cached_property
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import Illegal
from referee.record import Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Ask
from referee.twilight_struggle.cards import Card
from solver.deadline import Deadline
from solver.twilight_struggle.lines import every_roll
from solver.twilight_struggle.win.analysis import ALMOST_SURE, Analysis
from solver.twilight_struggle.win.bounds import NEVER, SURE
from solver.twilight_struggle.win.decisions import (
    Chance,
    Choice,
    Coups,
    Realignments,
    Tree,
    decision,
    realignment_in,
)
from solver.twilight_struggle.win.effort import Effort
from solver.twilight_struggle.win.line import Win
from solver.twilight_struggle.win.node import Move, Node, Suppose
from solver.twilight_struggle.win.search import Search, Value
from solver.twilight_struggle.win.spending import Spending

Line = tuple[do.Action, ...]
Rolled = do.Coup | do.Space | do.War | do.Escape | do.Realign


class Part(NamedTuple):
    """One choice in a play: a verb, and the card, country or option that it is about."""

    verb: str
    what: str = ""


Parts = frozenset[Part]


class Answer(NamedTuple):
    """A best play with nothing needless in it, up to its first die or choice of the opponent."""

    line: Line
    parts: Parts


class Outcome(NamedTuple):
    """One way in which a play's last move turns out, and the chance that is then left."""

    probability: Fraction
    move: Move
    node: Node
    chance: Fraction


def parts_of(ask: Ask, move: Move) -> set[Part]:
    match move:
        case do.Place() | do.Remove():
            return {Part(move.do, country) for country in move.influence}
        case do.Coup() | do.Realign() | do.War() | do.Lift():
            return {Part(move.do, str(move.country))}
        case do.Play() | do.Escape() if ask.topic == "round":
            return {Part(move.do, move.card)}
        case do.Event():
            return {Part(move.do, str(ask.card))}
        case do.Choose():
            return {Part(move.do, str(move.option))}
        case do.Space():
            return {Part(move.do)}
        case do.Pass() if ask.topic == "round":
            return {Part(move.do)}
    return set()


class _SearchWithout(Search):
    """A search in which the asker's first play may have none of the `barred` parts."""

    def __init__(self, effort: Effort, barred: Parts, root: Node) -> None:
        super().__init__(effort)
        self._barred, self._plays = barred, root.plays
        self._made = len(root.record().moves)
        self._cards = {part.what for part in barred if part.verb == "play"}

    def tree(
        self, node: Node, tree: Tree, side: Superpower, alpha: Fraction, beta: Fraction
    ) -> Value:
        lost = Value(NEVER if side == node.asker else SURE)
        if self._cards and self._card_played(node) in self._cards:
            return lost
        if node.plays == self._plays and node.mover == node.asker:
            match tree:
                case do.Action() if self._barred & parts_of(node.table.ask, tree):
                    return lost
                case Coups() | Realignments():
                    verb = "coup" if isinstance(tree, Coups) else "realign"
                    tree = tree._replace(
                        targets=[c for c in tree.targets if self._is_open(verb, c)]
                    )
                case Spending():
                    tree = self._narrowed(tree)
        return super().tree(node, tree, side, alpha, beta)

    def _narrowed(self, spending: Spending) -> Spending:
        """The bounds would otherwise count on a barred country, and rule nothing out."""
        narrowed = copy(spending)
        narrowed.changes = {
            country: changes
            for country, changes in spending.changes.items()
            if self._is_open(
                "place" if changes[0].own + changes[0].enemy > 0 else "remove", country
            )
        }
        return narrowed

    def _card_played(self, node: Node) -> Card | None:
        """The search may be entered after the card is put down."""
        moves = node.record().moves[self._made :]
        return moves[0].card if moves and isinstance(moves[0], do.Play) else None

    def _is_open(self, verb: str, country: str) -> bool:
        return Part(verb, country) not in self._barred


class Answers(Analysis):
    """The best plays of a side that is about to choose a card, if their chance is `above` one."""

    def __init__(
        self,
        record: do.TwilightRecord,
        side: Superpower,
        plays: int,
        deadline: Deadline,
        above: Fraction,
    ) -> None:
        super().__init__(record, side, plays, deadline)
        self._above = above
        self._as_good = cache(self._as_good_without)

    @cached_property
    def _first(self) -> Win:
        return self.best(above=self._above)

    @property
    def chance(self) -> Fraction:
        """Nothing, if there is no answer."""
        return self._first.chance

    def best_without(self, barred: Parts, above: Fraction) -> Win:
        analysis = copy(self)
        analysis._search = _SearchWithout(self._search.effort, barred, self._root)
        return analysis.best(above=above)

    def needs(self, part: Part) -> bool:
        """Whether every best play has it."""
        return not self._as_good(frozenset({part})).chance

    def different(self, most: int) -> list[Answer]:
        """Every answer, or `most` of them if there are more."""
        found: list[Answer] = []
        bars: list[Parts] = [frozenset()]
        for barred in bars:
            answer = next((each for each in found if each.parts.isdisjoint(barred)), None)
            if answer is None:
                if not (win := self._as_good(barred)).chance:
                    continue
                answer = self.essence([it for it in win.line if not isinstance(it, do.Contest)])
                found = [each for each in found if not answer.parts <= each.parts] + [answer]
                if len(found) == most:
                    break
            bars += [more for part in sorted(answer.parts) if (more := barred | {part}) not in bars]
        return found

    def essence(self, line: Sequence[do.Action]) -> Answer:
        """A best play, less the influence that it does not need."""
        shown, needed = [*line], list[Move](line)
        node, parts = self._root, set[Part]()
        for index, move in enumerate(line):
            ask = node.table.ask
            if isinstance(move, do.Place | do.Remove):
                move = self._least(needed, index, ask, move)
                needed[index] = _as_allowed(ask, move)
                shown[index] = (
                    legal if isinstance(legal := needed[index], do.Action) else line[index]
                )
            parts |= parts_of(ask, move) if move.by == node.asker else set()
            node = node if is_unrolled(move) else node.after(needed[index])
        return Answer(tuple(shown), frozenset({p for p in parts if p.verb != "play"} or parts))

    def outcomes(self, line: Sequence[Move]) -> list[Outcome]:
        """Raises `Illegal`. Only the last move may wait for its dice."""
        *first, last = line
        node = self._root
        for move in first:
            node = node.after(move)
        ways: Sequence[tuple[Fraction, Move | Tree]] = [(SURE, last)]
        if isinstance(last, do.Realign) and last.country and is_unrolled(last):
            ways = realignment_in(node.table, last.by, last.country).outcomes
        elif isinstance(last, Rolled) and is_unrolled(last):
            rolls = every_roll(last)
            ways = [(Fraction(1, len(rolls)), each) for each in rolls]
        self._search.effort.limit = inf
        found = []
        for probability, rolled in ways:
            assert isinstance(rolled, do.Action | Suppose)
            after = node.after(rolled)
            value = self._search.node(after, node.asker, NEVER, SURE)
            found.append(Outcome(probability, rolled, after, value.chance))
        return found

    def chance_of(self, line: Sequence[Move]) -> Fraction:
        return sum((each.probability * each.chance for each in self.outcomes(line)), NEVER)

    def is_legal(self, line: Sequence[Move]) -> bool:
        try:
            self.outcomes(line)
        except Illegal:
            return False
        return True

    def is_unfinished(self, node: Node) -> bool:
        """Whether the side's first play still waits for a choice of its own."""
        is_own = not node.is_over and node.plays == self._root.plays and node.mover == node.asker
        return is_own and _is_a_choice(decision(node), node.asker)

    def defence(self, node: Node) -> Iterator[do.Action]:
        """The opponent's best moves from there, as far as its first die."""
        self._search.effort.limit = inf
        for move in self._search.node(node, node.opponent, NEVER, SURE).line():
            if node.is_over or move.by == node.asker:
                return
            node = node.after(move)
            yield move
            if isinstance(move, Rolled | do.Contest):
                return

    def _as_good_without(self, barred: Parts) -> Win:
        return self.best_without(barred, self.chance * ALMOST_SURE) if barred else self._first

    def _least(
        self, line: list[Move], index: int, ask: Ask, move: do.Place | do.Remove
    ) -> do.Place | do.Remove:
        for country, points in [*move.influence.items()]:
            for fewer in range(points):
                influence = {c: n for c, n in (move.influence | {country: fewer}).items() if n}
                trial = replace(move, influence=influence)
                if self._is_best([*line[:index], _as_allowed(ask, trial), *line[index + 1 :]]):
                    move = trial
                    break
        return move

    def _is_best(self, line: Sequence[Move]) -> bool:
        return self.is_legal(line) and self.chance_of(line) == self.chance


def is_unrolled(move: do.Action) -> bool:
    return isinstance(move, Rolled) and not (getattr(move, "die", 0) or getattr(move, "dice", 0))


def _as_allowed(ask: Ask, move: do.Place | do.Remove) -> Move:
    """The move; or a stand-in for it, if an event would insist on more."""
    sign = 1 if isinstance(move, do.Place) else -1
    quotas = [quota for quota in ask.quotas if quota.sign == sign]
    if not move.influence and do.Pass in ask.accepts:
        return do.Pass(move.by)
    if not quotas or any(not quota.fault(move.influence) for quota in quotas):
        return move
    return Suppose([(quotas[0].side, c, sign * points) for c, points in move.influence.items()])


def _is_a_choice(tree: Tree, side: Superpower) -> bool:
    if isinstance(tree, do.Action | Chance):
        return False
    if isinstance(tree, Choice) and len(tree.options) == 1:
        return _is_a_choice(tree.options[0], side)
    return tree.side == side
