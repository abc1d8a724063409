"""A CP-SAT model of one side's turns up to a winning strike, while the opponent stands still."""

from typing import TYPE_CHECKING, NamedTuple

from referee.deterrence_2x62.components import (
    CARDS_TO_ATTACK,
    HAND,
    LINE_LENGTH,
    RING,
    TREATY,
    UNSEEN,
    Card,
    City,
    Icons,
    actions_in,
    as_written,
    can_move,
    icons_of,
)
from referee.deterrence_2x62.forces import heaviest_waves, strength
from referee.deterrence_2x62.record import (
    Attack,
    Build,
    Buy,
    LineNumber,
    Relocate,
    Shift,
    TableMove,
    Treaty,
    Turn,
)
from referee.deterrence_2x62.state import LINE_NUMBERS, Table
from referee.record import OPPONENT
from solver import cpsat
from solver.deadline import Deadline

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

# Any card that is dealt later. No plan knows it, but it can be bought and lengthens its line.
_DEALT = -1


class TurnBudget(NamedTuple):
    """The cards that a turn plays and buys. The last plays at most so many, and then attacks."""

    plays: int
    purchases: int


class PlannedCard:
    """A card that may take part: from the hand, from the market, or near the top of a city."""

    def __init__(self, card: Card, city: City | None = None, depth: int = 0) -> None:
        self.card, self.city, self.depth = card, city, depth
        # By turn, and then by city or pair of cities.
        self.bought: list[IntVar] = []
        self.signed: list[IntVar] = []
        self.built: list[dict[City, IntVar]] = []
        self.moved: list[dict[tuple[City, City], IntVar]] = []
        self.at: dict[City, LinearExpr | int] = {}
        # When it came to its city. The latest to come is on top.
        self.since: LinearExpr | int = -depth


class Schedule:
    """A model of exactly `turns` turns of the mover, which end in an attack from `source`."""

    def __init__(self, table: Table, source: City, turns: int, use_market: bool) -> None:
        self._table, self._source, self._side = table, source, table.mover
        self._cities = RING.of[self._side]
        self._model = cpsat.new_model()
        self._budgets = budgets(table, turns)
        self._new = [PlannedCard(card) for card in table.hands[self._side] if card != UNSEEN]
        self._on_sale = [PlannedCard(card) for card in table.supply.on_show] if use_market else []
        self._new += self._on_sale
        self._lines = MarketModel(self._model, table) if use_market and table.supply.lines else None
        self._shifts: list[IntVar] = []
        self._pieces = [*self._new, *self._movable(turns)]
        for piece in self._pieces:
            piece.at = {city: int(city == piece.city) for city in self._cities}
        for turn in range(turns):
            self._move(turn)
            self._play(turn)
            if turn < turns - 1:
                self._buy(turn)
        self._strike()

    def best(self, deadline: Deadline) -> list[Turn] | None:
        """The fewest cards, then movements, then purchases.

        Purchases of no use are left out, unless they are from General Mode's lines.
        """
        played = sum(self._played(piece) for piece in self._new)
        moved = sum(v for piece in self._pieces for ways in piece.moved for v in ways.values())
        bought = sum(v for piece in self._new for v in piece.bought)
        self._model.minimize(400 * played + 20 * (moved + sum(self._shifts)) + bought)
        solver = cpsat.solve(self._model, deadline, linearization_level=1)
        if solver is None:
            return None
        return [self._read(solver, turn) for turn in range(len(self._budgets))]

    def _movable(self, turns: int) -> list[PlannedCard]:
        """One card moves in a turn, so none deeper than `turns` is ever reached."""
        pieces = []
        for city in self._cities:
            for depth, card in enumerate(self._table.stacks[city][::-1][:turns]):
                if not can_move(card):
                    break
                pieces.append(PlannedCard(card, city, depth))
        return pieces

    def _move(self, turn: int) -> None:
        model, routes = self._model, [(a, b) for a in self._cities for b in RING.neighbours[a]]
        if turn == 0 and not self._table.may_move:
            routes = []
        for piece in self._pieces:
            ways = routes if can_move(piece.card) else []
            piece.moved.append({route: model.new_bool_var("") for route in ways})
        model.add_at_most_one(v for piece in self._pieces for v in piece.moved[turn].values())

        horizon = 2 * len(self._budgets) + 2
        top = {city: model.new_int_var(-horizon, horizon, "") for city in self._cities}
        for piece in self._pieces:
            for city in self._cities:
                is_here = model.new_bool_var("")
                model.add(is_here == piece.at[city])
                model.add(piece.since <= top[city]).only_enforce_if(is_here)
                piece.at[city] = is_here
            for (source, _), moves in piece.moved[turn].items():
                model.add(moves <= piece.at[source])
                model.add(piece.since == top[source]).only_enforce_if(moves)
            for (source, to), moves in piece.moved[turn].items():
                piece.at[source] -= moves
                piece.at[to] += moves
            self._arrive(piece, sum(piece.moved[turn].values()), 2 * turn + 1)

    def _play(self, turn: int) -> None:
        model = self._model
        free = [city for city in self._cities if turn or city not in self._table.built_on]
        for piece in self._new:
            piece.built.append({city: model.new_bool_var("") for city in free})
            piece.signed.append(model.new_int_var(0, int(TREATY in piece.card), ""))
            is_held = sum(piece.bought) if piece in self._on_sale else 1
            model.add(self._played(piece) <= (0 if piece.card == UNSEEN else is_held))
            for city, builds in piece.built[turn].items():
                piece.at[city] += builds
            self._arrive(piece, sum(piece.built[turn].values()), 2 * turn + 2)
        for city in free:
            model.add_at_most_one(piece.built[turn][city] for piece in self._new)
        played = sum(sum(piece.built[turn].values()) + piece.signed[turn] for piece in self._new)
        allowed = self._budgets[turn].plays
        model.add(played <= allowed if turn == len(self._budgets) - 1 else played == allowed)

    def _buy(self, turn: int) -> None:
        model, purchases = self._model, self._budgets[turn].purchases
        for piece in self._on_sale:
            piece.bought.append(model.new_bool_var(""))
            model.add_at_most_one(piece.bought)
        model.add(sum(piece.bought[turn] for piece in self._on_sale) <= purchases)
        if self._lines:
            moved = sum(v for piece in self._pieces for v in piece.moved[turn].values())
            may_shift = 1 - moved if turn or self._table.may_move else 0
            trading = self._lines.add_turn(purchases, may_shift)
            self._shifts += trading.shifted_to.values()
            for place, piece in enumerate(self._on_sale):
                ways = [model.new_bool_var("") for _ in trading.purchases]
                model.add(sum(ways) == piece.bought[turn])
                for taking, is_way in zip(trading.purchases, ways, strict=True):
                    model.add(taking.card == place).only_enforce_if(is_way)

    def _strike(self) -> None:
        model, table, side = self._model, self._table, self._side
        signed = sum(sum(piece.signed) for piece in self._new)
        model.add(signed == table.treaties[OPPONENT[side]] - table.treaties[side])
        model.add(table.treaties[side] == 0)
        for city in self._cities:
            arrived = sum(piece.at[city] - (piece.city == city) for piece in self._pieces)
            model.add(len(table.stacks[city]) + arrived >= CARDS_TO_ATTACK)
        model.add(self._total(self._source, "commands") >= 1)

        lap = len(RING.cities)
        aims = {n: model.new_bool_var("") for n in range(lap) if RING.target(self._source, n)}
        laps = model.new_int_var(0, 200, "")
        model.add_exactly_one(aims.values())
        steps = sum(n * is_aim for n, is_aim in aims.items())
        model.add(self._total(self._source, "ranges") == lap * laps + steps)
        for ranges, is_aim in aims.items():
            target = RING.aim(self._source, ranges)
            missiles = self._total(self._source, "missiles")
            model.add(missiles > table.icons[target].batteries).only_enforce_if(is_aim)
            for city, wave in heaviest_waves(table.icons, target, table.options).items():
                model.add(self._total(city, "batteries") >= strength(wave)).only_enforce_if(is_aim)

    def _arrive(self, piece: PlannedCard, arrivals: "LinearExpr | int", time: int) -> None:
        model = self._model
        arrives, since = model.new_bool_var(""), model.new_int_var(-piece.depth, time, "")
        model.add(arrives == arrivals)
        model.add(since == time).only_enforce_if(arrives)
        model.add(since == piece.since).only_enforce_if(~arrives)
        piece.since = since

    def _played(self, piece: PlannedCard) -> "LinearExpr | int":
        return sum(piece.signed) + sum(sum(cities.values()) for cities in piece.built)

    def _total(self, city: City, resource: str) -> "LinearExpr | int":
        """How many icons of one kind the city ends with."""
        kind = Icons._fields.index(resource)
        changes = (icons_of(p.card)[kind] * (p.at[city] - (p.city == city)) for p in self._pieces)
        return self._table.icons[city][kind] + sum(changes)

    def _read(self, solver: "CpSolver", turn: int) -> Turn:
        side, is_set = self._side, solver.value
        moves: list[TableMove] = [
            Relocate(side, *route)
            for piece in self._pieces
            for route, is_taken in piece.moved[turn].items()
            if is_set(is_taken)
        ]
        for piece in self._new:
            moves += [Build(side, piece.card, c) for c, v in piece.built[turn].items() if is_set(v)]
            if is_set(piece.signed[turn]):
                moves.append(Treaty(side, piece.card))
        if turn == len(self._budgets) - 1:
            return (*moves, Attack(side, self._source))
        if self._lines:
            shifts, buys = self._lines.read(solver, turn)
            return (*shifts, *moves, *buys)
        wanted = [piece.card for piece in self._on_sale if is_set(piece.bought[turn])]
        return (*moves, *(Buy(side, "market", card=card) for card in wanted))


def by_model(
    table: Table, source: City, within: int, use_market: bool, deadline: Deadline
) -> list[Turn] | None:
    """A further turn never takes fewer cards, so the first number of turns that works is best."""
    for turns in range(1, within + 1):
        if line := Schedule(table, source, turns, use_market).best(deadline):
            return line
    return None


def budgets(table: Table, turns: int) -> list[TurnBudget]:
    """Playing and buying are compulsory, so their numbers do not depend on the plan."""
    hand, supply, made = len(table.hands[table.mover]), table.supply, table.purchases
    on_sale, deck = len(supply.on_show), len(supply.deck)
    # In General Mode the deck comes on sale only after a turn, a card for each that was bought.
    if not supply.lines:
        on_sale, deck = on_sale + deck, 0
    found: list[TurnBudget] = []
    for turn in range(turns):
        actions = actions_in(table.turn and table.turn + 2 * turn) if turn else table.actions_left
        if turn == turns - 1:
            return [*found, TurnBudget(actions - 1, 0)]
        plays = min(actions, hand)
        purchases = min(HAND - hand + plays, on_sale)
        dealt = min(made + purchases, deck)
        hand, on_sale = hand - plays + purchases, on_sale - purchases + dealt
        deck, made = deck - dealt, 0
        found.append(TurnBudget(plays, purchases))
    return found


class Taking(NamedTuple):
    """The end card of at most one line leaves it. `card` is its place in `Supply.on_show`."""

    lines: "dict[LineNumber, IntVar]"
    card: "IntVar"


class MarketTurn(NamedTuple):
    """The variables of one turn at the market."""

    shifted: Taking
    shifted_to: "dict[LineNumber, IntVar]"
    purchases: list[Taking]


class MarketModel:
    """The market's lines. Every purchase is modelled, since each changes what can be shifted."""

    def __init__(self, model: "CpModel", table: Table) -> None:
        self._model, self._side, supply = model, table.mover, table.supply
        self._on_show = as_written(supply.on_show)
        self._turns: list[MarketTurn] = []
        self._deck: LinearExpr | int = len(supply.deck)
        self._made = table.purchases
        self._sizes: dict[LineNumber, LinearExpr | int] = {
            n: len(supply.line(n)) for n in LINE_NUMBERS
        }
        # From the end that can be bought. All that lies past the last is `_DEALT`, or nothing.
        self._cards: dict[LineNumber, list[IntVar | int]] = {}
        places = iter(range(len(supply.on_show)))
        for line in LINE_NUMBERS:
            self._cards[line] = [next(places) for _ in supply.line(line)]
            self._cards[line].reverse()

    def add_turn(self, purchases: int, may_shift: "LinearExpr | int") -> MarketTurn:
        model = self._model
        shifted = self._take(least=2)
        to = {line: model.new_bool_var("") for line in LINE_NUMBERS}
        model.add(sum(to.values()) == sum(shifted.lines.values()))
        model.add(sum(to.values()) <= may_shift)
        for line, arrives in to.items():
            model.add_at_most_one(arrives, shifted.lines[line])
            cards = self._cards[line]
            self._change(line, arrives, [shifted.card, *cards], [*cards, _DEALT])
            self._sizes[line] = self._sizes[line] + arrives
        bought = [self._take(least=1) for _ in range(purchases)]
        for taking in bought:
            model.add_exactly_one(taking.lines.values())
        self._refill(purchases)
        self._turns.append(MarketTurn(shifted, to, bought))
        return self._turns[-1]

    def read(self, solver: "CpSolver", turn: int) -> tuple[list[Shift], list[Buy]]:
        def chosen(lines: "dict[LineNumber, IntVar]") -> list[LineNumber]:
            return [line for line, is_chosen in lines.items() if solver.value(is_chosen)]

        trading, buys = self._turns[turn], []
        for taking in trading.purchases:
            place = solver.value(taking.card)
            card = None if place == _DEALT else self._on_show[place]
            buys.append(Buy(self._side, "market", chosen(taking.lines)[0], card))
        ways = zip(chosen(trading.shifted.lines), chosen(trading.shifted_to), strict=True)
        return [Shift(self._side, source, to) for source, to in ways], buys

    def _take(self, least: int) -> Taking:
        """From a line of at `least` so many cards."""
        model = self._model
        taking = Taking({line: model.new_bool_var("") for line in LINE_NUMBERS}, self._new_card())
        for line, leaves in taking.lines.items():
            cards = self._cards[line] or [_DEALT]
            model.add(self._sizes[line] >= least * leaves)
            model.add(taking.card == cards[0]).only_enforce_if(leaves)
            self._change(line, leaves, [*cards[1:], _DEALT], cards)
            self._sizes[line] = self._sizes[line] - leaves
        return taking

    def _change(
        self,
        line: LineNumber,
        when: "IntVar",
        then: "list[IntVar | int]",
        otherwise: "list[IntVar | int]",
    ) -> None:
        self._cards[line] = [self._new_card() for _ in then]
        for card, changed, kept in zip(self._cards[line], then, otherwise, strict=True):
            self._model.add(card == changed).only_enforce_if(when)
            self._model.add(card == kept).only_enforce_if(~when)

    def _refill(self, purchases: int) -> None:
        model, due = self._model, self._made + purchases
        self._made = 0
        to_deal: LinearExpr | int = due
        for line in LINE_NUMBERS:
            room, dealt = (
                model.new_int_var(0, LINE_LENGTH, ""),
                model.new_int_var(0, LINE_LENGTH, ""),
            )
            model.add_max_equality(room, [0, LINE_LENGTH - self._sizes[line]])
            model.add_min_equality(dealt, [room, to_deal, self._deck])
            self._sizes[line] = self._sizes[line] + dealt
            to_deal, self._deck = to_deal - dealt, self._deck - dealt

    def _new_card(self) -> "IntVar":
        return self._model.new_int_var(_DEALT, len(self._on_show), "")
