"""The game tree: can one side, the attacker, force a win within so many plies?

A ply is one side's turn. The last two plies of a line are never expanded, since `Declarations`
and `Defences` answer them. A turn that settled one line is tried first in the next, where it
mostly does so again.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct

from referee.deterrence_2x62.components import (
    HAND,
    LAST_TURN,
    RING,
    TREATY,
    UNSEEN,
    Cards,
    actions_in,
)
from referee.deterrence_2x62.record import Build, Relocate, TableMove, Treaty, Turn
from referee.deterrence_2x62.state import Supply, Table
from referee.record import OPPONENT, Superpower
from solver.deadline import Deadline
from solver.deterrence_2x62.search.declarations import (
    Declarations,
    Defences,
    is_held_off,
    outscores,
    score,
)
from solver.deterrence_2x62.search.turns import (
    EVERY_TURN,
    Allowance,
    Choices,
    Faction,
    FactionCache,
    LaterUse,
    Phases,
    Plays,
    Trade,
    Trades,
    Turns,
    trades,
    treaty_cards,
)

# Threats and results that are kept at one time: about 200 MB.
MOST_REMEMBERED = 200_000
_FACTIONS_KEPT = 2_000
_USUAL_DEFENCES = 5
_TRIES_A_WEIGHING = 1_000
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


class Branch(NamedTuple):
    """A whole turn, as the tree holds it."""

    phases: Phases
    trade: Trade


class TreeSearch:
    """The search of one game's tree, with the results that it remembers.

    The attacker plays no unseen card, except in the last turn, where any card only adds.
    To the defender an unseen card is a blank, unless the search is `wary`. Then having one, in
    the hand or on top of a city, is taken to be a defence.
    """

    def __init__(self, table: Table, deadline: Deadline, *, wary: bool) -> None:
        self.deadline = deadline
        self._wary = wary
        self._options = table.options
        self._factions = FactionCache()
        self._tries = 0
        self._forget()

    def node(self, table: Table) -> Node:
        side, other = table.mover, OPPONENT[table.mover]
        mover, waiting = self._factions.of(table, side), self._factions.of(table, other)
        lead = table.treaties[side] - table.treaties[other]
        return Node(side, mover, waiting, lead, table.supply.in_order(), table.turn)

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
            return node.ends_within(0) and _is_ahead(node.mover, node.other)
        if self.can_declare(node):
            return True
        if plies == 1 and node.turn != LAST_TURN:
            return False
        return self.winning_branch(node, plies, _WHOLE_TURN[actions_in(node.turn)]) is not None

    def holds(self, node: Node, plies: int) -> bool:
        """Whether the attacker wins against all that the defender, who is to move, can do."""
        if plies == 0:
            return node.ends_within(0) and _is_ahead(node.other, node.mover)
        if self.has_unseen_defence(node) or self.can_declare(node):
            return False
        allowance = _WHOLE_TURN[actions_in(node.turn)]
        if plies == 2 and not node.ends_within(plies):
            return not self._has_last_defence(node, allowance)
        return self.escape(node, plies, allowance) is None

    def winning_branch(self, node: Node, plies: int, allowance: Allowance) -> Branch | None:
        """A turn of the attacker, without a declaration, after which every defence loses."""
        if (key := (node, plies, allowance)) in self._results:
            return self._results[key]
        branch = self._results[key] = next(self.winning_branches(node, plies, allowance), None)
        if branch:
            self._choices(node.mover, allowance).promote(branch.phases)
        return branch

    def escape(self, node: Node, plies: int, allowance: Allowance) -> Branch | None:
        """A turn of the defender, without a declaration, after which the attacker has no win."""
        if plies == 4:
            self._promote_sharpest(node, allowance)
        branch = next(self.escapes(node, plies, allowance), None)
        if branch:
            self._choices(node.mover, allowance).promote(branch.phases)
        return branch

    def escapes(self, node: Node, plies: int, allowance: Allowance) -> Iterator[Branch]:
        branches = _likeliest_first(self.choices(node, plies, allowance))
        return (branch for branch in branches if not self.wins(node.after(*branch), plies - 1))

    def winning_branches(self, node: Node, plies: int, allowance: Allowance) -> Iterator[Branch]:
        shuns_unseen = UNSEEN in node.mover.hand and node.turn != LAST_TURN
        is_last_purchase = plies == 3 and not node.ends_within(plies)
        turns = self._hopeful(node, allowance) if is_last_purchase else EVERY_TURN
        if not turns:
            return
        for phases, options in self.choices(node, plies, allowance, turns):
            if shuns_unseen and any(each.card == UNSEEN for each in phases.actions.plays):
                continue
            # No card in hand hinders a declaration, so one try with them all can spare the rest.
            is_choice = is_last_purchase and len(options.each) > 1
            if is_choice and not self.holds(node.after(phases, options.at_once), plies - 1):
                continue
            for trade in options.each:
                if self.holds(node.after(phases, trade), plies - 1):
                    yield Branch(phases, trade)

    def branches(self, node: Node, allowance: Allowance) -> Iterator[Branch]:
        """Each turn of the mover, with one way to buy."""
        return (
            Branch(phases, options.each[0]) for phases, options in self.choices(node, 1, allowance)
        )

    def choices(
        self, node: Node, plies: int, allowance: Allowance, turns: Turns = EVERY_TURN
    ) -> Iterator[tuple[Phases, Trades]]:
        """The mover's ways through both phases, each with the trades that can go with it."""
        self.deadline.remaining()
        if len(self._results) + len(self._declarations) > MOST_REMEMBERED:
            self._forget()
        if_moved = self._trades_of(node, plies, allowance, may_shift=False)
        if_not = self._trades_of(node, plies, allowance, may_shift=allowance.may_move)
        for phases in self._choices(node.mover, allowance).among(turns):
            yield phases, if_moved if phases.movement else if_not

    def _promote_sharpest(self, node: Node, allowance: Allowance) -> None:
        """Put first the defence that leaves the fewest hopeful turns, since it is proved soonest.

        All are weighed only once the usual ones have cost more than that will.
        """
        most: int | None = _USUAL_DEFENCES
        if self._tries > _TRIES_A_WEIGHING:
            most, self._tries = None, 0
        weighed = []
        for phases, options in islice(self.choices(node, 4, allowance), most):
            after = node.after(phases, options.each[0])
            if not self.can_declare(after):
                hopeful = self._hopeful(after, _WHOLE_TURN[actions_in(after.turn)])
                weighed.append((hopeful.bit_count(), phases))
                if not hopeful:
                    break
        if weighed:
            self._choices(node.mover, allowance).promote(min(weighed, key=itemgetter(0))[1])

    def _has_last_defence(self, node: Node, allowance: Allowance) -> bool:
        self._tries += 1
        defender, lead = node.mover, -node.lead
        if is_held_off(lead, node.other.hand, min(allowance.actions, treaty_cards(defender.hand))):
            return True
        if lead > 0:
            # Only a peace is threatened, and against that most hands are alike.
            defender = Faction(defender.cities, self._peaceful(defender.hand))
        return any(self._defences(defender, allowance).against(node.other, lead))

    def _hopeful(self, node: Node, allowance: Allowance) -> Turns:
        """The attacker's last turns but one that neither a treaty nor a declaration answers."""
        on_sale = self._trades_of(node, 3, allowance, may_shift=allowance.may_move).at_once.cards
        treaties = min(2, treaty_cards(node.other.hand))
        plays = self._plays(node.mover.hand, allowance)
        pressing = self._pressing(plays, node.lead, TREATY in "".join(on_sale), treaties)
        if not pressing:
            return 0
        holding = sum(self._defences(node.mover, allowance).against(node.other, -node.lead))
        return holding & self._choices(node.mover, allowance).with_any_movement(pressing)

    def _trades_of(
        self, node: Node, plies: int, allowance: Allowance, *, may_shift: bool
    ) -> Trades:
        wanted = HAND - max(0, len(node.mover.hand) - allowance.actions)
        use = LaterUse.before(plies - 1)
        return self._trades(node.supply, node.side, wanted, allowance.purchases, may_shift, use)

    def _new_choices(self, faction: Faction, allowance: Allowance) -> Choices:
        return Choices(faction.cities, self._plays(faction.hand, allowance))

    def _new_defences(self, faction: Faction, allowance: Allowance) -> Defences:
        return Defences(self._choices(faction, allowance), self._declarations)

    def _forget(self) -> None:
        self._declarations = Declarations(self._options)
        self._results: dict[tuple[Node, int, Allowance], Branch | None] = {}
        self._choices = lru_cache(_FACTIONS_KEPT)(self._new_choices)
        self._defences = lru_cache(_FACTIONS_KEPT)(self._new_defences)
        self._plays = cache(Plays)
        self._pressing = cache(_pressing)
        self._peaceful = cache(_peaceful)
        self._trades = cache(trades)


def as_turn(side: Superpower, branch: Branch) -> Turn:
    cities, trade = RING.of[side], branch.trade
    moves: list[TableMove] = [trade.shift] if trade.shift else []
    if movement := branch.phases.movement:
        moves.append(Relocate(side, cities[movement.source], cities[movement.to]))
    for play in branch.phases.actions.plays:
        if play.place is None:
            moves.append(Treaty(side, play.card))
        else:
            moves.append(Build(side, play.card, cities[play.place]))
    return (*moves, *trade.buys)


def _likeliest_first(choices: Iterator[tuple[Phases, Trades]]) -> Iterator[Branch]:
    """A purchase seldom saves a poor turn, so past the usual defences all but one trade wait."""
    for phases, options in islice(choices, _USUAL_DEFENCES):
        yield from (Branch(phases, trade) for trade in options.each)
    waiting = []
    for phases, options in choices:
        yield Branch(phases, options.each[0])
        waiting.append((phases, options.each[1:]))
    yield from (Branch(phases, trade) for phases, rest in waiting for trade in rest)


def _pressing(plays: Plays, lead: int, buys_treaty: bool, enemy_treaties: int) -> Turns:
    """The action phases after which treaties alone are no defence."""
    bought = (TREATY,) if buys_treaty else ()
    return sum(
        1 << number
        for number, way in enumerate(plays.ways)
        if not is_held_off(lead + way.treaties, way.hand_left + bought, enemy_treaties)
    )


def _peaceful(hand: Cards) -> Cards:
    """The cards with their investments and treaties alone."""
    return tuple(sorted("".join(icon for icon in card if icon in "$T") for card in hand))


def _is_ahead(faction: Faction, enemy: Faction) -> bool:
    return outscores(faction.cities, score(faction.cities), score(enemy.cities))
