"""The decision that a side faces as the engine holds it, and where each of its options leads."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from referee.deterrence import choices
from referee.deterrence.arsenal import retaliations, wealth
from referee.deterrence.components import (
    BOX,
    COUNTER_ESPIONAGE_TOKENS,
    LAST_CONSTRUCTION,
    PIECES,
    RING,
    City,
    Piece,
)
from referee.deterrence.play import (
    Attack,
    Concede,
    Detente,
    DeterrenceAction,
    Draw,
    Pass,
    Place,
    Redraw,
    Retaliate,
    Treaty,
)
from referee.deterrence.rules.bag import DRAWN, FEW_LEFT
from referee.deterrence.rules.ending import has_run_out
from referee.deterrence.rules.treaty import treaties_left
from referee.deterrence.state import AFTER_BUILD
from referee.errors import Unreadable, WrongMoment
from referee.record import Superpower
from referee.words import side_name
from solver.deterrence.engine.kernel import game as kernel
from solver.deterrence.engine.kernel.game import Game, Option
from solver.deterrence.engine.kernel.policy import (
    DECLARATIONS,
    Menu,
    Policy,
    declare_everywhere,
    prepare,
)
from solver.deterrence.engine.kernel.table import CITIES, CITY_NAMES, NONE, SIDES, Table
from solver.deterrence.engine.worlds import SIDE_NUMBERS, KnownSpace, by_kind, known_spaces, sample
from solver.deterrence.model.afterstate import Afterstate, Declaration, learn_draw
from solver.deterrence.model.conditions import Condition, both, negate
from solver.deterrence.model.view import View
from solver.deterrence.questions.retaliate import city_hit
from solver.engine.layout import Flags, blank, blanks, copy_of
from solver.inquiry import confirm


class SearchRoot:
    """The decision that is searched, with its sampled worlds and the kernel's game.

    `actions` leaves out the treaties and uses of counter-espionage that add nothing.
    """

    def __init__(
        self, view: View, drew: Sequence[Piece], redrew: Sequence[Piece], policy: Policy, seed: int
    ) -> None:
        # The policy has room to work in, which searches in other threads must not share.
        self.view, self.drew, self.policy = view, drew, copy_of(policy)
        self.side, self.enemy = SIDE_NUMBERS[view.side], SIDE_NUMBERS[view.opponent]
        self.phase = _phase(view, drew)
        self.hit = city_hit(view) if view.table.phase.retaliator else None
        if drew:
            learn_draw(view, tuple(drew), redrew)
        bag, theirs = view.evidence.bag, list(known_spaces(view, view.opponent))
        draw = bag.draws[-1] if drew else bag.upcoming()
        self.sample = sample(view, theirs, policy.model.habits, draw, seed)
        # The game as the side sees it, and room for the search to play in.
        self.games = blanks(Game, 3)
        self._lay_out_table()
        self._lay_out_knowledge(theirs)
        self.actions = self._answers() if self.hit else self._actions()

    def option(self, action: DeterrenceAction) -> Option:
        """An action that is no declaration, as the compiled code takes it."""
        option = blank(Option)
        option.action, option.shown = _NUMBERS[type(action)], NONE
        if isinstance(action, Place | Treaty):
            option.city = CITY_NAMES[self.side].index(action.city)
        if isinstance(action, Treaty):
            option.piece, option.space = PIECES.index(action.piece), action.space - 1
        elif isinstance(action, Place):
            option.piece = PIECES.index(action.placed)
            option.shown = PIECES.index(action.spied) if action.spied else NONE
        return option

    def _answers(self) -> list[DeterrenceAction]:
        assert self.hit
        answers = retaliations(self.view.table.arsenals(), self.hit)
        return [*(Retaliate(answer.source) for answer in answers), Concede()]

    def _actions(self) -> list[DeterrenceAction]:
        table, side = self.view.table, self.view.side
        menu = blank(Menu)
        prepare(self.games[0], self.policy.model, menu)
        actions = [a for option in menu.options[: menu.length] if (a := self._action(option))]
        if not self.drew:
            actions += [Attack(move.source) for move in choices.attacks(table, side)]
            if choices.may_declare_detente(table, side):
                actions.append(Detente())
        is_stuck = not table.roomy_cities(side) or self.sample.bags[0].sum() < DRAWN
        if is_stuck and (Draw() in actions or not actions):
            raise Unreadable(f"the {side_name(side)} cannot build: no real game gets this far")
        return actions

    def _action(self, option: Option) -> DeterrenceAction | None:
        city, piece = CITY_NAMES[self.side][option.city], PIECES[option.piece]
        match option.action:
            case kernel.BUILD if option.shown != NONE:
                return Place(piece, city, counter_espionage=True, spied=PIECES[option.shown])
            case kernel.BUILD:
                return Place(piece, city)
            case kernel.TREATY:
                return Treaty(city, int(option.space) + 1, piece)
            case kernel.REDRAW if not self._may_redraw_for_ever(option.piece):
                return Redraw()
            case kernel.DRAW:
                return Draw()
            case kernel.PASS:
                return Pass()
        return None

    def _may_redraw_for_ever(self, kind: int) -> bool:
        bags = self.sample.bags
        sizes = bags.sum(axis=1)
        return bool(((bags[:, kind] == sizes) & (sizes + DRAWN > FEW_LEFT)).any())

    def _lay_out_table(self) -> None:
        """The opponent's pieces are left for each world to deal."""
        game, seen = self.games[0], self.view.table
        game.side, game.phase = self.side, self.phase
        table: Any = game.table
        table.constructions, table.has_history = seen.constructions, seen.has_history
        table.drew[: len(self.drew)] = [PIECES.index(kind) for kind in self.drew]
        for side, number in SIDE_NUMBERS.items():
            power = table.powers[number]
            power.treaties, power.treaties_left = (
                len(seen.treaties[side]),
                treaties_left(seen, side),
            )
            power.tokens = COUNTER_ESPIONAGE_TOKENS - seen.counter_espionage_used[side]
            power.cities["occupied"] = [seen.size(city) for city in CITY_NAMES[number]]
        own = table.powers[self.side].cities
        own["pieces"] = [seen.arsenal(city) for city in CITY_NAMES[self.side]]
        own["spaces"] = NONE
        given_up = by_kind(Counter(chain(*seen.treaties.values())))
        table.unplaced = by_kind(BOX) - given_up - own["pieces"].sum(axis=0)

    def _lay_out_knowledge(self, theirs: list[KnownSpace]) -> None:
        game: Any = self.games[0]
        knowledge, spaces = game.knowledge, game.table.powers[self.side].cities["spaces"]
        appearances, marks = knowledge["appearances"], knowledge["belief"]["cities"]["marks"]
        for space in theirs:
            appearances[self.enemy, space.city, space.index] = space.appearance
            marks[self.side, space.city, space.index] = space.odds, space.rivals, space.era, True
        for space in known_spaces(self.view, self.view.side):
            appearances[self.side, space.city, space.index] = space.appearance
            marks["era"][self.enemy, space.city, space.index] = space.era
            spaces[space.city, space.index] = np.argmax(space.odds)
        knowledge["belief"]["bag"] = self.sample.bags.mean(axis=0)


_NUMBERS: dict[type, int] = {
    Draw: kernel.DRAW,
    Treaty: kernel.TREATY,
    Place: kernel.BUILD,
    Redraw: kernel.REDRAW,
    Pass: kernel.PASS,
}


def _phase(view: View, drew: Sequence[Piece]) -> int:
    table, side, phase = view.table, view.side, view.table.phase
    if table.result or has_run_out(table):
        raise WrongMoment("the game is over; ask about an earlier move")
    if side == "usa" and phase is AFTER_BUILD["usa"] and not drew:
        return kernel.CLOSING
    if side == phase.retaliator and not drew:
        return kernel.OVER
    if side not in phase.builders:
        who = side_name(phase.decision.sides[0])
        raise Unreadable(
            f"the {side_name(side)} has {'no build to make' if drew else 'nothing to decide'} "
            f"here: the {who} is to {phase.decision.task}"
        )
    if drew:
        return kernel.BUILDING
    return kernel.OPENING if side in phase.treaty_makers else kernel.DRAWING


class SampledAfterstate(Afterstate):
    """An afterstate with sampled worlds. They give chances, and refute most claims at once."""

    def __init__(self, root: SearchRoot) -> None:
        super().__init__(root.view)
        self.root, self._meet = root, root.sample.fillings.meet

    @property
    def money(self) -> int:
        """The side's own, bonus included."""
        return sum(wealth(city, self.table.arsenal(city).money) for city in RING.of[self.view.side])

    def chance(self, side: Superpower, declaration: Declaration) -> float:
        return float(self._wins(side, declaration).mean())

    def chance_to_hit(self, source: City) -> float:
        return float(self._meet(self.board.hits_somewhere(source)).mean())

    def danger(self) -> float:
        """The chance that the opponent has a strike that would win."""
        return float(self._outcomes[self.root.enemy, :CITIES].any(axis=0).mean())

    def is_certain(self, condition: Condition, given: Condition = True) -> bool:
        """The sample is the count's second opinion here, so that CP-SAT need not be loaded."""
        failure = both(given, negate(condition))
        return not self._meet(failure).any() and not self.view.count(failure)

    def surely_wins(
        self, side: Superpower, declaration: Declaration, given: Condition = True
    ) -> bool:
        may_win = self._wins(side, declaration)[self._meet(given)].all()
        return bool(may_win) and super().surely_wins(side, declaration, given)

    def wins_when(self, side: Superpower, declaration: Declaration) -> Condition:
        wins = super().wins_when(side, declaration)
        confirm(
            np.array_equal(self._meet(wins), self._wins(side, declaration)), "the engine's rules"
        )
        return wins

    def outcome(self, declaration: Declaration) -> bool | None:
        """Whether the side's own declaration wins, if that is the same in every world."""
        side = self.view.side
        if self._wins(side, declaration).any():
            return self.surely_wins(side, declaration) or None
        return False if self.is_certain(negate(self.wins_when(side, declaration))) else None

    def sure_threat(self) -> Declaration | None:
        """A declaration of the opponent's coming turn that wins in every world."""
        opponent = self.view.opponent
        if self.table.constructions + (opponent == "usa") >= LAST_CONSTRUCTION:
            return None
        return next(self.sure_declarations(opponent), None)

    def _wins(self, side: Superpower, declaration: Declaration) -> Flags:
        wins: Flags = self._outcomes[SIDE_NUMBERS[side], number_of(declaration)]
        return wins

    def _apply(self, action: Place | Treaty) -> None:
        super()._apply(action)
        vars(self).pop("_outcomes", None)  # They were copied from the state before.

    @cached_property
    def _outcomes(self) -> Flags:
        side, worlds = self.root.side, self.root.sample.worlds
        table: Any = blank(Table)
        table.powers[side].cities["pieces"] = [*map(self.table.arsenal, CITY_NAMES[side])]
        outcomes = np.zeros((SIDES, DECLARATIONS, len(worlds)), np.bool_)
        declare_everywhere(table, side, worlds, outcomes)
        return outcomes


def number_of(declaration: Declaration) -> int:
    """Its place among the `DECLARATIONS`."""
    if isinstance(declaration, Detente):
        return NONE
    return CITY_NAMES[SIDE_NUMBERS[RING.owner[declaration.source]]].index(declaration.source)
