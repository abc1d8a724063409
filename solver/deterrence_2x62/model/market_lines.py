"""General Mode's market in a CP-SAT model of one side's turns."""

from typing import TYPE_CHECKING, NamedTuple

from referee.deterrence_2x62.components import LINE_LENGTH, as_written
from referee.deterrence_2x62.record import Buy, LineNumber, Shift
from referee.deterrence_2x62.state import LINE_NUMBERS, Table

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

# Any card that is dealt later. No plan knows it, but it can be bought and lengthens its line.
_DEALT = -1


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
