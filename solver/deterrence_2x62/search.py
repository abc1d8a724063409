"""The game tree: can one side, the attacker, force a win within so many plies?

A ply is one side's turn. The last ply of a line is never expanded, since `Declarations` answers
it. A turn that settled one line is tried first in the next, where it mostly does so again.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from referee.deterrence_2x62.components import HAND, LAST_TURN, RING, UNSEEN, actions_in
from referee.deterrence_2x62.record import Build, Relocate, TableMove, Treaty, Turn
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.supply import Supply
from referee.record import OPPONENT, Superpower
from solver.deadline import Deadline
from solver.deterrence_2x62.declarations import Declarations, outscores, score
from solver.deterrence_2x62.factions import (
    Allowance,
    Faction,
    Factions,
    Phases,
    action_phases,
    both_phases,
)
from solver.deterrence_2x62.trades import LaterUse, Trade, trades

# Turns, threats and results that are kept at one time: about 200 MB.
MOST_REMEMBERED = 400_000
_WHOLE_TURN = {actions: Allowance(actions) for actions in (1, 2)}


class Node(Struct, frozen=True, gc=False):
    """A table. `lead` is the mover's treaties less the other side's."""

    side: Superpower
    mover: Faction
    other: Faction
    lead: int
    supply: Supply
    turn: int | None

    def after(self, phases: Phases, trade: Trade) -> "Node":
        faction = phases.faction
        if trade.cards:
            faction = Faction(faction.cities, tuple(sorted(faction.hand + trade.cards)))
        lead, turn = -self.lead - phases.actions.treaties, self.turn and self.turn + 1
        return Node(OPPONENT[self.side], self.other, faction, lead, trade.supply, turn)

    def passed(self) -> "Node":
        """As if the mover did nothing."""
        turn = self.turn and self.turn + 1
        return Node(OPPONENT[self.side], self.other, self.mover, -self.lead, self.supply, turn)

    def ends_within(self, plies: int) -> bool:
        return self.turn is not None and self.turn + plies > LAST_TURN


class Step(NamedTuple):
    """A whole turn."""

    phases: Phases
    trade: Trade


class Search:
    """The attacker plays no unseen card, except in the last turn, where any card only adds.

    To the defender an unseen card is a blank, unless the search is `wary`. Then having one, in
    the hand or on top of a city, is taken to be a defence.
    """

    def __init__(self, table: Table, deadline: Deadline, *, wary: bool) -> None:
        self.deadline = deadline
        self._wary = wary
        self._options = table.options
        self._factions = Factions()
        self._forget()

    def node(self, table: Table) -> Node:
        side, other = table.mover, OPPONENT[table.mover]
        mover, waiting = self._factions.of(table, side), self._factions.of(table, other)
        lead = table.treaties[side] - table.treaties[other]
        return Node(side, mover, waiting, lead, table.supply, table.turn)

    def can_declare(self, node: Node) -> bool:
        """Whether the mover wins in this turn by an attack or a peace."""
        return self._declarations.can_win(
            node.mover, node.other.cities, node.lead, actions_in(node.turn)
        )

    def has_unseen_defence(self, node: Node) -> bool:
        """Whether the defender, who is to move, is credited with a defence that is unseen."""
        row, hand = node.mover.cities, node.mover.hand
        return self._wary and (UNSEEN in hand or any(stack.top == UNSEEN for stack in row))

    def wins(self, node: Node, plies: int) -> bool:
        """Whether the attacker, who is to move, wins."""
        if plies == 0:
            return node.ends_within(0) and outscores(score(node.mover.cities), node.other.cities)
        if self.can_declare(node):
            return True
        if plies == 1 and node.turn != LAST_TURN:
            return False
        return self.winning_step(node, plies, _WHOLE_TURN[actions_in(node.turn)]) is not None

    def holds(self, node: Node, plies: int) -> bool:
        """Whether the attacker wins against all that the defender, who is to move, can do."""
        if plies == 0:
            return node.ends_within(0) and outscores(score(node.other.cities), node.mover.cities)
        is_last_chance = plies == 2 and not node.ends_within(plies)
        if is_last_chance and self._declarations.is_harmless(node.other, node.mover, -node.lead):
            return False
        if self.has_unseen_defence(node) or self.can_declare(node):
            return False
        return self.escape(node, plies, _WHOLE_TURN[actions_in(node.turn)]) is None

    def winning_step(self, node: Node, plies: int, allowance: Allowance) -> Step | None:
        """A turn of the attacker, without a declaration, after which every defence loses."""
        if (key := (node, plies, allowance)) in self._results:
            return self._results[key]
        step = self._results[key] = next(self.winning_steps(node, plies, allowance), None)
        if step:
            self._promote(node.mover, allowance, step.phases)
        return step

    def escape(self, node: Node, plies: int, allowance: Allowance) -> Step | None:
        """A turn of the defender, without a declaration, after which the attacker has no win."""
        step = next(self.escapes(node, plies, allowance), None)
        if step:
            self._promote(node.mover, allowance, step.phases)
        return step

    def escapes(self, node: Node, plies: int, allowance: Allowance) -> Iterator[Step]:
        for phases, options in self.choices(node, plies, allowance):
            for trade in options:
                if not self.wins(node.after(phases, trade), plies - 1):
                    yield Step(phases, trade)

    def winning_steps(self, node: Node, plies: int, allowance: Allowance) -> Iterator[Step]:
        shuns_unseen = UNSEEN in node.mover.hand and node.turn != LAST_TURN
        is_last_purchase = plies == 3 and not node.ends_within(plies)
        for phases, options in self.choices(node, plies, allowance):
            if shuns_unseen and any(each.card == UNSEEN for each in phases.actions.plays):
                continue
            # No card in hand hinders a declaration, so one try with them all can spare the rest.
            is_choice = is_last_purchase and len(options) > 1
            if is_choice and not self.holds(node.after(phases, _all_at_once(options)), plies - 1):
                continue
            for trade in options:
                if self.holds(node.after(phases, trade), plies - 1):
                    yield Step(phases, trade)

    def steps(self, node: Node, allowance: Allowance) -> Iterator[Step]:
        """Each turn of the mover, with one way to buy."""
        return (Step(phases, options[0]) for phases, options in self.choices(node, 1, allowance))

    def choices(
        self, node: Node, plies: int, allowance: Allowance
    ) -> Iterator[tuple[Phases, list[Trade]]]:
        """The mover's ways through both phases, each with the trades that can go with it."""
        self.deadline.remaining()
        if self._phases_kept + len(self._results) + len(self._declarations) > MOST_REMEMBERED:
            self._forget()
        wanted = HAND - max(0, len(node.mover.hand) - allowance.actions)
        terms = node.supply, node.side, wanted, allowance.purchases
        use = LaterUse.before(plies - 1)
        if_moved = self._trades(*terms, False, use)
        if_not = self._trades(*terms, allowance.may_move, use)
        for phases in self._phases_of(node.mover, allowance):
            yield phases, if_moved if phases.movement else if_not

    def _phases_of(self, faction: Faction, allowance: Allowance) -> list[Phases]:
        found = self._phases.get((faction, allowance))
        if found is None:
            found = both_phases(
                faction.cities, allowance.may_move, self._action_phases(faction.hand, allowance)
            )
            self._phases[faction, allowance] = found
            self._phases_kept += len(found)
        return found

    def _promote(self, faction: Faction, allowance: Allowance, phases: Phases) -> None:
        # A new list, because a loop further up the tree may be going through the old one.
        known = self._phases.get((faction, allowance))
        if known and known[0] is not phases:
            self._phases[faction, allowance] = [
                phases,
                *(p for p in known if p.faction != phases.faction),
            ]

    def _forget(self) -> None:
        self._declarations = Declarations(self._options)
        self._phases: dict[tuple[Faction, Allowance], list[Phases]] = {}
        self._phases_kept = 0
        self._results: dict[tuple[Node, int, Allowance], Step | None] = {}
        self._action_phases = cache(action_phases)
        self._trades = cache(trades)


def as_turn(side: Superpower, step: Step) -> Turn:
    cities, trade = RING.of[side], step.trade
    moves: list[TableMove] = [trade.shift] if trade.shift else []
    if movement := step.phases.movement:
        moves.append(Relocate(side, cities[movement.source], cities[movement.to]))
    for play in step.phases.actions.plays:
        if play.place is None:
            moves.append(Treaty(side, play.card))
        else:
            moves.append(Build(side, play.card, cities[play.place]))
    return (*moves, *trade.buys)


def _all_at_once(options: list[Trade]) -> Trade:
    return options[0]._replace(cards=tuple({card for trade in options for card in trade.cards}))
