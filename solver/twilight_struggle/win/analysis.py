"""The best chance of winning from the end of a record, and the line that gives it."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import takewhile
from math import inf

from msgspec import Struct

from referee.errors import Unreadable
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, CHINA, Card
from referee.twilight_struggle.progress import require_known
from referee.twilight_struggle.state import Table
from solver.deadline import Deadline, OutOfTime
from solver.twilight_struggle.lines import every_roll
from solver.twilight_struggle.whereabouts import PossibleDeals
from solver.twilight_struggle.win.bounds import NEVER, SURE
from solver.twilight_struggle.win.decisions import Chance, Choice, Realignments, Tree, decision
from solver.twilight_struggle.win.effort import Effort, Postponed
from solver.twilight_struggle.win.line import Win, replay
from solver.twilight_struggle.win.node import Holds, Node
from solver.twilight_struggle.win.search import Search, Value

# Each opening has so many nodes at first, and then so many times as many on each further visit.
FIRST_SHARE, GROWTH = 1500, 6
# Asking for more than this is asking only whether a win is sure.
ALMOST_SURE = SURE - Fraction(1, 6**40)


class Undecided(OutOfTime):
    """Time ran out. The chance is at least that of `best`, and `at_most` so much."""

    def __init__(self, best: Win, at_most: Fraction) -> None:
        super().__init__()
        self.best = best
        self.at_most = at_most


class _Opening(Struct):
    """One way for the asker to begin, with what is proved of it so far."""

    moves: tuple[do.Action, ...]
    node: Node
    tree: Tree
    floor: Value = Value(NEVER)
    ceiling: Fraction = SURE


class Analysis:
    """A side's chances of having won after so many action rounds, from the end of a legal record.

    The round under way is the first, whoever's it is. The side uses the cards that the record shows
    in its hand, and those that are `known` to be there. The record may end inside a round.
    Raises `Unreadable` unless the game is in an action round, on a map that is known.
    To pass `most_nodes` counts as running out of time.
    """

    def __init__(
        self,
        record: do.TwilightRecord,
        side: Superpower,
        plays: int,
        deadline: Deadline,
        known: Collection[Card] = (),
        *,
        known_to_opponent: Collection[Card] = (),
        most_nodes: float = inf,
    ) -> None:
        root = Node.at_end_of(record, side, plays)
        _require_action_round(root.table)
        if known_to_opponent:
            root = root.after(Holds(OPPONENT[side], tuple(known_to_opponent)))
        for holds in [*_holdings(root.table, side, known)]:
            root = root.after(holds)
        self._root = root
        self._search = Search(Effort(deadline, most_nodes))

    @property
    def table(self) -> Table:
        """The table that is asked about, with every card that is sure to be in a hand."""
        return self._root.table

    @property
    def nodes(self) -> int:
        """The work done so far, in a measure that is the same on every machine."""
        return self._search.effort.nodes

    def best(self, *first: do.Action, above: Fraction = NEVER) -> Win:
        """The best chance; or the best after these first moves. Raises `Undecided`.

        A chance that is not `above` the one given is returned as none, which is quicker to prove.
        """
        node = self._after(first)
        if node.is_over:
            return self._confirmed(Value(Fraction(node.succeeds(node.asker)), first))
        openings = sorted(_openings(node, decision(node), first), key=_slowness)
        try:
            self._settle(openings, above)
        except OutOfTime:
            ceiling = max(opening.ceiling for opening in openings)
            raise Undecided(self._best_of(openings), ceiling) from None
        return self._best_of(openings)

    def by_card(self) -> dict[Card, Win]:
        """The best chance with each card that the side may play first. Raises `Undecided`."""
        openings = _openings(self._root, decision(self._root), ())
        plays = (move for each in openings for move in each.moves[:1] if isinstance(move, do.Play))
        return {play.card: self.best(play) for play in dict.fromkeys(plays)}

    def defences(self) -> Iterator[list[do.Action]]:
        """Lines with which the opponent, who is to move, leaves no chance, whatever the dice.

        Each has another card or use, and runs to the end of what counts. Only the cards that are
        known to be in the opponent's hand are put down. Raises `OutOfTime`.
        """
        root, effort = self._root, self._search.effort
        held = {*self.table.deck.hands[root.opponent].known, CHINA, self.table.ask.card}
        waiting = sorted(_openings(root, decision(root), (), root.opponent, held), key=_slowness)
        share = FIRST_SHARE // GROWTH
        while waiting:
            openings, waiting, share = waiting, [], share * GROWTH
            for each in openings:
                effort.limit = effort.nodes + share
                try:
                    value = self._search.tree(
                        each.node, each.tree, root.opponent, ALMOST_SURE, SURE
                    )
                except Postponed:
                    waiting.append(each)
                    continue
                if value.chance == SURE:
                    with effort.unlimited():
                        line = [*each.moves, *value.line()]
                    yield line

    def cases(self, win: Win) -> list[tuple[do.Action, Win]]:
        """The chance after each roll, pick or reply that ends a line, if that is quick to find."""
        sure = [*takewhile(lambda move: move in win.main_line, win.line)]
        node, effort = self._after(sure), self._search.effort
        if node.is_over:
            return []
        if sure == win.line:
            moves = _single_moves(decision(node))
        else:
            moves = every_roll(win.line[-1])
            if isinstance(moves[0], do.Contest):
                moves = _single_moves(decision(node))
        effort.limit = effort.nodes + FIRST_SHARE + effort.nodes // 2
        try:
            values = [self._search.tree(node, move, node.asker, NEVER, SURE) for move in moves]
        except (Postponed, OutOfTime):
            return []
        wins = (self._confirmed(each._replace(first=(*sure, *each.first))) for each in values)
        return [*zip(moves, wins, strict=True)]

    def _after(self, moves: Iterable[do.Action]) -> Node:
        return reduce(Node.after, moves, self._root)

    def _settle(self, openings: Sequence[_Opening], bar: Fraction) -> None:
        """Visit the openings in turn, so that a hard one does not keep a plain win from view."""
        effort, share = self._search.effort, FIRST_SHARE
        while unsettled := [opening for opening in openings if opening.ceiling > bar]:
            for opening in unsettled:
                for alpha in bar, ALMOST_SURE:
                    if opening.ceiling > max(alpha, bar):
                        is_last = len(unsettled) == 1 and opening.ceiling < SURE
                        effort.limit = inf if is_last else effort.nodes + share
                        self._visit(opening, alpha)
                        bar = max(bar, opening.floor.chance)
            share *= GROWTH

    def _visit(self, opening: _Opening, alpha: Fraction) -> None:
        node = opening.node
        try:
            value = self._search.tree(node, opening.tree, node.asker, alpha, SURE)
        except Postponed:
            return
        opening.ceiling = min(opening.ceiling, value.chance)
        if value.chance > alpha:
            opening.floor = value._replace(first=opening.moves + value.first)

    def _best_of(self, openings: Sequence[_Opening]) -> Win:
        floors = (opening.floor for opening in openings)
        return self._confirmed(max(floors, key=lambda each: each.chance, default=Value(NEVER)))

    def _confirmed(self, value: Value) -> Win:
        if not value.chance:
            return Win(NEVER)
        with self._search.effort.unlimited():
            main_line = value.line()
        return replay(self._root.record(), self._root.asker, value.chance, main_line)


def _require_action_round(table: Table) -> None:
    advice = "ask about an action round with --at or --after"
    if table.result or table.final_result:
        raise Unreadable(f"the game is over; {advice}")
    if require_known(table).ask.topic == "unseen":
        raise Unreadable(f"the record breaks off inside a move; {advice}")
    if not table.round or table.may_have_held is not None:
        raise Unreadable(f"the record stops between the action rounds of two turns; {advice}")


def _holdings(table: Table, side: Superpower, known: Collection[Card]) -> Iterator[Holds]:
    """The cards that are given, and the unseen ones that can be in one hand only."""
    deck = table.deck.copy()
    if given := sorted({*known} - deck.hands[side].known - {CHINA}):
        yield Holds(side, tuple(given))
    for card in given:
        deck.see(side, card)
    # With no card out of the pile, each unseen one can still be there.
    if deck.has_hidden_cards() and deck.unseen != deck.pile:
        deals = PossibleDeals(deck)
        for holder in side, OPPONENT[side]:
            if cards := [card for card in deals.unseen if deals.places(card) == [holder]]:
                yield Holds(holder, tuple(cards))


def _openings(
    node: Node,
    tree: Tree,
    moves: tuple[do.Action, ...],
    side: Superpower | None = None,
    cards: Container[Card | None] = CARDS,
) -> Iterator[_Opening]:
    """The first choices of a side, or else of the asker, down to one of the cards and its use."""
    if isinstance(tree, Choice) and tree.side == (side or node.asker):
        for option in tree.options:
            yield from _openings(node, option, moves, side, cards)
    elif isinstance(tree, do.Play) and tree.card not in cards:
        return
    elif isinstance(tree, do.Play) and not (after := node.after(tree)).is_over:
        yield from _openings(after, decision(after), (*moves, tree), side, cards)
    else:
        yield _Opening(moves, node, tree)


def _slowness(opening: _Opening) -> bool:
    return isinstance(opening.tree, Realignments)


def _single_moves(tree: Tree) -> list[do.Action]:
    """Every move of a tree; or none, if it has a choice on the map, with its many forms."""
    leaves: list[Tree] = [tree]
    for leaf in leaves:
        if isinstance(leaf, Choice):
            leaves += leaf.options
        elif isinstance(leaf, Chance):
            leaves += [outcome for _, outcome in leaf.outcomes]
        elif not isinstance(leaf, do.Action):
            return []
    return [leaf for leaf in leaves if isinstance(leaf, do.Action)]
