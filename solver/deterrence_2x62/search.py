"""The game tree: can one side, the attacker, force a win within so many plies?

A ply is one side's turn. The last ply of a line is never expanded, since `Declarations` answers
it. A play that settled one line is tried first in the next, where it mostly does so again.
"""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from referee.deterrence_2x62.components import HAND, LAST_TURN, RING, UNSEEN, actions_in
from referee.deterrence_2x62.record import Build, Relocate, TableMove, Treaty, Turn
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.supply import Supply
from referee.record import OPPONENT, Superpower
from solver.deadline import Deadline
from solver.deterrence_2x62.camps import Allowance, Camp, Play, Roots, card_plays, plays
from solver.deterrence_2x62.declarations import Declarations, outscores, score
from solver.deterrence_2x62.trades import Stake, Trade, trades

# Plays, threats and results that are kept at one time: about 200 MB.
MOST_REMEMBERED = 400_000
_WHOLE_TURN = {actions: Allowance(actions) for actions in (1, 2)}


class Node(Struct, frozen=True, gc=False):
    """A table. `lead` is the mover's treaties less the other side's."""

    side: Superpower
    mover: Camp
    other: Camp
    lead: int
    supply: Supply
    turn: int | None

    def after(self, play: Play, trade: Trade) -> "Node":
        camp = play[0]
        if trade.cards:
            camp = camp[0], tuple(sorted(camp[1] + trade.cards))
        turn = self.turn and self.turn + 1
        return Node(OPPONENT[self.side], self.other, camp, -self.lead - play[1], trade.supply, turn)

    def passed(self) -> "Node":
        """As if the mover did nothing."""
        turn = self.turn and self.turn + 1
        return Node(OPPONENT[self.side], self.other, self.mover, -self.lead, self.supply, turn)

    def ends_within(self, plies: int) -> bool:
        return self.turn is not None and self.turn + plies > LAST_TURN


Step = tuple[Play, Trade]


class Search:
    """The attacker plays no unseen card, except in the last turn, where any card only adds.

    To the defender an unseen card is a blank, unless the search is `wary`. Then having one, in
    the hand or on top of a city, is taken to be a defence.
    """

    def __init__(self, table: Table, deadline: Deadline, *, wary: bool) -> None:
        self.deadline = deadline
        self._wary = wary
        self._options = table.options
        self._roots = Roots()
        self._forget()

    def node(self, table: Table) -> Node:
        side = table.mover
        lead = table.treaties[side] - table.treaties[OPPONENT[side]]
        return Node(side, *self._roots.camps(table), lead, table.supply, table.turn)

    def can_declare(self, node: Node) -> bool:
        """Whether the mover wins in this turn by an attack or a peace."""
        return self._declarations.can_win(
            node.mover, node.other[0], node.lead, actions_in(node.turn)
        )

    def fears(self, node: Node) -> bool:
        """Whether the defender, who is to move, is credited with a defence that is unseen."""
        row, hand = node.mover
        return self._wary and (UNSEEN in hand or any(stack.top == UNSEEN for stack in row))

    def wins(self, node: Node, plies: int) -> bool:
        """Whether the attacker, who is to move, wins."""
        if plies == 0:
            return node.ends_within(0) and outscores(score(node.mover[0]), node.other[0])
        if self.can_declare(node):
            return True
        if plies == 1 and node.turn != LAST_TURN:
            return False
        return self.winning_step(node, plies, _WHOLE_TURN[actions_in(node.turn)]) is not None

    def holds(self, node: Node, plies: int) -> bool:
        """Whether the attacker wins against all that the defender, who is to move, can do."""
        if plies == 0:
            return node.ends_within(0) and outscores(score(node.other[0]), node.mover[0])
        is_last_chance = plies == 2 and not node.ends_within(plies)
        if is_last_chance and self._declarations.is_harmless(node.other, node.mover, -node.lead):
            return False
        if self.fears(node) or self.can_declare(node):
            return False
        return self.escape(node, plies, _WHOLE_TURN[actions_in(node.turn)]) is None

    def winning_step(self, node: Node, plies: int, allowance: Allowance) -> Step | None:
        """A turn of the attacker, without a declaration, after which every defence loses."""
        if (key := (node, plies, allowance)) in self._results:
            return self._results[key]
        step = self._results[key] = next(self.winning_steps(node, plies, allowance), None)
        if step:
            self._promote(node.mover, allowance, step[0])
        return step

    def escape(self, node: Node, plies: int, allowance: Allowance) -> Step | None:
        """A turn of the defender, without a declaration, after which the attacker has no win."""
        step = next(self.escapes(node, plies, allowance), None)
        if step:
            self._promote(node.mover, allowance, step[0])
        return step

    def escapes(self, node: Node, plies: int, allowance: Allowance) -> Iterator[Step]:
        for play, options in self._choices(node, plies, allowance):
            for trade in options:
                if not self.wins(node.after(play, trade), plies - 1):
                    yield play, trade

    def winning_steps(self, node: Node, plies: int, allowance: Allowance) -> Iterator[Step]:
        shuns_unseen = UNSEEN in node.mover[1] and node.turn != LAST_TURN
        is_last_purchase = plies == 3 and not node.ends_within(plies)
        for play, options in self._choices(node, plies, allowance):
            if shuns_unseen and any(card == UNSEEN for card, _ in play[3]):
                continue
            # No card in hand hinders a declaration, so one try with them all can spare the rest.
            is_choice = is_last_purchase and len(options) > 1
            if is_choice and not self.holds(node.after(play, _all_at_once(options)), plies - 1):
                continue
            for trade in options:
                if self.holds(node.after(play, trade), plies - 1):
                    yield play, trade

    def steps(self, node: Node, allowance: Allowance) -> Iterator[Step]:
        """Each play of the mover, with one way to buy."""
        return ((play, options[0]) for play, options in self._choices(node, 1, allowance))

    def _choices(
        self, node: Node, plies: int, allowance: Allowance
    ) -> Iterator[tuple[Play, list[Trade]]]:
        """Each play of the mover, with the trades that can go with it."""
        self.deadline.remaining()
        if self._plays_kept + len(self._results) + len(self._declarations) > MOST_REMEMBERED:
            self._forget()
        wanted = HAND - max(0, len(node.mover[1]) - allowance.actions)
        terms = node.supply, node.side, wanted, allowance.purchases
        stake = Stake.before(plies - 1)
        if_moved = self._trades(*terms, False, stake)
        if_not = self._trades(*terms, allowance.may_move, stake)
        for play in self._plays_of(node.mover, allowance):
            yield play, if_moved if play[2] else if_not

    def _plays_of(self, camp: Camp, allowance: Allowance) -> list[Play]:
        found = self._plays.get((camp, allowance))
        if found is None:
            found = plays(camp[0], allowance.may_move, self._card_plays(camp[1], allowance))
            self._plays[camp, allowance] = found
            self._plays_kept += len(found)
        return found

    def _promote(self, camp: Camp, allowance: Allowance, play: Play) -> None:
        # A new list, because a loop further up the tree may be going through the old one.
        known = self._plays.get((camp, allowance))
        if known and known[0] is not play:
            self._plays[camp, allowance] = [play, *(p for p in known if p[0] != play[0])]

    def _forget(self) -> None:
        self._declarations = Declarations(self._options)
        self._plays: dict[tuple[Camp, Allowance], list[Play]] = {}
        self._plays_kept = 0
        self._results: dict[tuple[Node, int, Allowance], Step | None] = {}
        self._card_plays = cache(card_plays)
        self._trades = cache(trades)


def as_turn(side: Superpower, step: Step) -> Turn:
    (_, _, movement, actions), trade = step
    cities = RING.of[side]
    moves: list[TableMove] = [trade.shift] if trade.shift else []
    if movement:
        moves.append(Relocate(side, cities[movement[0]], cities[movement[1]]))
    for card, place in actions:
        moves.append(Treaty(side, card) if place is None else Build(side, card, cities[place]))
    return (*moves, *trade.buys)


def _all_at_once(options: list[Trade]) -> Trade:
    return options[0]._replace(cards=tuple({card for trade in options for card in trade.cards}))
