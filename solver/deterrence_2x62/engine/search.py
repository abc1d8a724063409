"""An estimate for each move: that of the best plan for the turn that begins with it."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from referee.deterrence_2x62.components import LAST_TURN, UNSEEN, Card
from referee.deterrence_2x62.deal import Deal, unnamed_cards
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.play import Pass
from referee.deterrence_2x62.record import Options, Record2X62, TableMove, Turn
from referee.deterrence_2x62.state import Table
from referee.record import Superpower
from solver.deterrence_2x62.engine.conversion import as_board, as_numbers, numbered_moves
from solver.deterrence_2x62.engine.kernel.board import SIDES, Board, packed
from solver.deterrence_2x62.engine.kernel.planning import (
    Planner,
    TurnPlan,
    is_hopeless,
    plan_after,
    roll_out,
    wins_now,
)
from solver.engine.best_move import Meter
from solver.engine.layout import blank, blanks, copy_of
from solver.engine.network import Weights, with_weights
from solver.engine.race import Calibration, Heat, Indexes, Numbers, Race

# In a deck that is not known, each card seen counts as so many of the stand-in deck's.
_WEIGHT_OF_A_CARD_SEEN = 2

Choice = TableMove | Pass

# `scripts/train/deterrence_2x62` makes the file.
WEIGHTS = Path(__file__).with_name("weights.npz")
PLANS_FOR_A_MOVE = 4
# The side's own turns that are played out before the network is asked, and how widely both look.
HORIZON, BEAM = 1, 1
# From this turn on, a game is played out to its end.
ENDGAME = LAST_TURN - 5
# By how much the network tends to miss the gap between two plans, in an even game.
PRIOR_ERROR = 0.05
_WORLDS_IN_A_HEAT, _PLANS_IN_A_HEAT = 8, 5
# The rest of the time is for the reasons.
_SHARE_TO_SEARCH = 0.9
# The search is too sure, and favours whichever side asks. Fitted to self-play from deal 5000 on.
CALIBRATION = Calibration(slope=0.9, bias=-0.16)


class Belief(NamedTuple):
    """A side's idea of the whole `deck`, and of the cards that the `unseen` ones come from."""

    deck: list[Card]
    unseen: list[Card]
    note: str | None

    @classmethod
    def of(cls, view: Record2X62) -> "Belief":
        deal = Deal.of(view)
        listed = unnamed_cards(view.options, ())
        built = [card for stack in GAME.start(view).stacks.values() for card in stack]
        seen = Counter(card for card in built + deal.cards if card != UNSEEN)
        if view.options.deck is not None:
            return cls([*listed.elements()], [*deal.unnamed.elements()], None)
        if seen <= listed:
            return cls([*listed.elements()], [*deal.unnamed.elements()], _note("our stand-in deck"))
        blend = [*listed.elements(), *sorted(seen.elements()) * _WEIGHT_OF_A_CARD_SEEN]
        return cls(blend, blend, _note("a blend of the cards seen and our stand-in deck"))

    def worlds(self, rng: np.random.Generator, number: int) -> np.ndarray:
        """Each row is one shuffle of the cards."""
        cards = np.array([packed(card) for card in self.unseen], np.int64)
        return rng.permuted(np.tile(cards, (number, 1)), axis=1)


def _note(source: str) -> str:
    return f'Unseen cards are taken to come from {source}. The option "deck" can list yours.'


class Estimate(NamedTuple):
    """The best plan that begins with a move, and its winning chance.

    `is_lost` if every way to go on lets the opponent win next, with the cards that are known.
    """

    plan: Turn
    chance: float
    margin: float
    is_lost: bool


def new_planner(weights: Weights) -> Planner:
    """`weights` give only what each level of a feature adds to the one below, which packs well."""
    planner = with_weights(Planner, weights)
    planner.network.input_weights.cumsum(axis=1, out=planner.network.input_weights)
    return planner


@cache
def warm_up() -> Planner:
    """The shipped planner, with its code compiled or loaded."""
    with np.load(WEIGHTS) as weights:
        planner = new_planner(weights)
    board, plans = as_board(Table(Options(), None), (), ()), blanks(TurnPlan, 1)
    wins_now(board)
    plan_after(planner, board, plans[0], BEAM)
    roll_out(planner, board, 0, plans, np.zeros((0, 0), np.int64), HORIZON, BEAM, np.zeros((0, 0)))
    return planner


def chance_as_it_stands(
    table: Table, board: Board, side: Superpower, belief: Belief, meter: Meter, seed: int
) -> tuple[float, float]:
    """With its margin. The quick player takes both sides' turns from here."""
    race = Race(np.zeros(1), 1, _heat(table, board, side, blanks(TurnPlan, 1), belief, seed))
    race.run_by_elimination(meter, 1)
    (chance,), (margin,) = race.estimates()
    return CALIBRATION.corrected(float(chance), float(margin))


def _heat(
    table: Table, board: Board, side: Superpower, plans: Any, belief: Belief, seed: int
) -> Heat:
    planner, rng = copy_of(warm_up()), np.random.default_rng(seed)
    turns = LAST_TURN if (table.turn or 0) >= ENDGAME else HORIZON

    def heat(running: Indexes) -> Numbers:
        worlds = belief.worlds(rng, _WORLDS_IN_A_HEAT)
        results = np.zeros((len(worlds), len(running)))
        roll_out(planner, board, SIDES.index(side), plans[running], worlds, turns, BEAM, results)
        return results

    return heat


class PlanSearch:
    """A few plans for each of the mover's choices, to be raced against one another."""

    def __init__(self, table: Table, board: Board, choices: Iterable[Choice]) -> None:
        self._planner, self._table, self._board = copy_of(warm_up()), table, board
        self._meant = numbered_moves(table)
        numbers: dict[Choice, int] = {move: number for number, move in self._meant.items()}
        # Two actions in either order are one plan, which then serves two choices.
        distinct: dict[Hashable, TurnPlan] = {}
        keys: dict[Choice, list[Hashable]] = {}
        for choice in choices:
            plans = self._plans_after(as_numbers(table, numbers.get(choice)))
            keys[choice] = [frozenset(self._as_turn(plan)) for plan in plans]
            distinct |= zip(keys[choice], plans, strict=True)
        place = {key: at for at, key in enumerate(distinct)}
        self._places = {choice: [place[key] for key in own] for choice, own in keys.items()}
        self._plans: Any = blanks(TurnPlan, len(distinct))
        self._plans[:] = list(distinct.values())

    def estimates(
        self, belief: Belief, meter: Meter, seed: int, kept: Choice | None
    ) -> dict[Choice, Estimate]:
        """The best comes first. The choice that is `kept` is searched as long as the best."""
        values, protected = self._plans.value, self._places.get(kept, []) if kept else []
        is_lost = np.array([is_hopeless(value) for value in values])
        chances, margins = np.zeros((2, len(values)))
        if not is_lost.all():
            viable = np.flatnonzero(~is_lost)
            race = self._race(self._plans[viable], belief, seed)
            staying = [at for at, place in enumerate(viable) if place in protected]
            race.run_by_upper_bound(meter, _SHARE_TO_SEARCH, _PLANS_IN_A_HEAT, staying)
            chances[viable], margins[viable] = race.estimates()

        def merit(place: int) -> tuple[bool, float, float]:
            return not is_lost[place], chances[place], values[place]

        best = {choice: max(places, key=merit) for choice, places in self._places.items()}
        return {
            choice: Estimate(
                self._as_turn(self._plans[at]),
                *CALIBRATION.corrected(float(chances[at]), float(margins[at])),
                bool(is_lost[at]),
            )
            for choice, at in sorted(best.items(), key=lambda pair: merit(pair[1]), reverse=True)
        }

    def _race(self, plans: Any, belief: Belief, seed: int) -> Race:
        heat = _heat(self._table, self._board, self._table.mover, plans, belief, seed)
        priors = (1 + np.tanh(plans.value / 2)) / 2
        # The network is surer of a game that is nearly decided.
        doubt = 4 * priors * (1 - priors)
        doubt = np.maximum(doubt, doubt[priors.argmax()])
        return Race(priors, PRIOR_ERROR * np.sqrt(doubt + 0.01), heat)

    def _plans_after(self, numbers: list[int]) -> list[TurnPlan]:
        planner, opening = self._planner, blank(TurnPlan)
        opening.moves[: len(numbers)], opening.length = numbers, len(numbers)
        plan_after(planner, self._board, opening, PLANS_FOR_A_MOVE)
        return planner.plans[: min(planner.found, PLANS_FOR_A_MOVE)].copy()

    def _as_turn(self, plan: TurnPlan) -> Turn:
        numbers = plan.moves[: plan.length].tolist()
        return tuple(self._meant[number] for number in numbers if number in self._meant)
