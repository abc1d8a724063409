"""A side's view of a game as the engine holds it, and the options of the decision that is due."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from types import NoneType
from typing import Any

import numpy as np

from referee.deterrence.arsenal import retaliations
from referee.deterrence.components import BOX, COUNTER_ESPIONAGE_TOKENS, PIECES, Piece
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
from solver.deterrence.engine.kernel.dealing import prepare
from solver.deterrence.engine.kernel.game import Game, Option
from solver.deterrence.engine.kernel.options import list_options
from solver.deterrence.engine.kernel.table import CITY_NAMES, NONE
from solver.deterrence.engine.weights import Policy, opponent_models
from solver.deterrence.engine.worlds import SIDE_NUMBERS, KnownSpace, by_kind, known_spaces, sample
from solver.deterrence.model.afterstate import learn_draw
from solver.deterrence.model.view import View
from solver.deterrence.questions.retaliate import city_hit
from solver.engine.layout import blank, blanks


class SearchRoot:
    """The kernel's game as a side sees it, with sampled worlds for what it does not.

    The `mover` is the side itself, unless another is named.
    """

    def __init__(
        self,
        view: View,
        drew: Sequence[Piece],
        redrew: Sequence[Piece],
        policy: Policy,
        seed: int,
        mover: Superpower | None = None,
    ) -> None:
        self.view, self.drew, self.network = view, drew, policy.network
        self.side, self.enemy = SIDE_NUMBERS[view.side], SIDE_NUMBERS[view.opponent]
        self.models = opponent_models([policy.weights])
        self.games = blanks(Game, 1)
        self.game = self.games[0]
        self.game.side = SIDE_NUMBERS[mover or view.side]
        self.game.phase = _phase(view, mover or view.side, drew)
        self.hit = city_hit(view) if view.table.phase.retaliator else None
        if drew:
            learn_draw(view, tuple(drew), redrew)
        bag, theirs = view.evidence.bag, list(known_spaces(view, view.opponent))
        draw = bag.draws[-1] if drew else bag.upcoming()
        self.sample = sample(view, theirs, self.models[0].habits, draw, seed)
        self._lay_out_table()
        self._lay_out_knowledge(theirs)
        prepare(self.game, self.side, self.models[0])

    def actions(self) -> dict[DeterrenceAction, int]:
        """The side's own, each with its place among the kernel's options, or NONE.

        It leaves out the treaties and uses of counter-espionage that add nothing.
        """
        if self.hit:
            answers = retaliations(self.view.table.arsenals(), self.hit)
            return dict.fromkeys([*(Retaliate(it.source) for it in answers), Concede()], NONE)
        list_options(self.game)
        options = enumerate(self.game.options[: self.game.choices])
        actions = {action: at for at, option in options if (action := self._action(option))}
        if Draw() in actions or not actions:
            self.require_a_build(self.view.side)
        return actions

    def require_a_build(self, side: Superpower) -> None:
        if not self.view.table.roomy_cities(side) or self.sample.bags[0].sum() < DRAWN:
            raise Unreadable(f"the {side_name(side)} cannot build: no real game gets this far")

    def option(self, action: DeterrenceAction | None) -> Option:
        """An action, or none, as the compiled code takes it."""
        option = blank(Option)
        option.action, option.shown = _NUMBERS[type(action)], NONE
        if isinstance(action, Attack):
            option.city = CITY_NAMES[self.side].index(action.source)
        if isinstance(action, Place | Treaty):
            option.city = CITY_NAMES[self.side].index(action.city)
        if isinstance(action, Treaty):
            option.piece, option.space = PIECES.index(action.piece), action.space - 1
        elif isinstance(action, Place):
            option.piece = PIECES.index(action.placed)
            option.shown = PIECES.index(action.spied) if action.spied else NONE
        return option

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
            case kernel.ATTACK:
                return Attack(city)
            case kernel.DETENTE:
                return Detente()
        return None

    def _may_redraw_for_ever(self, kind: int) -> bool:
        bags = self.sample.bags
        sizes = bags.sum(axis=1)
        return bool(((bags[:, kind] == sizes) & (sizes + DRAWN > FEW_LEFT)).any())

    def _lay_out_table(self) -> None:
        """The opponent's pieces are left for each world to deal."""
        table: Any = self.game.table
        seen = self.view.table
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
        game: Any = self.game
        knowledge, spaces = game.knowledge, game.table.powers[self.side].cities["spaces"]
        appearances, marks = knowledge["appearances"], knowledge["belief"]["cities"]["marks"]
        for space in theirs:
            appearances[self.enemy, space.city, space.index] = space.appearance
            marked = space.odds, space.rivals, space.shown, space.era, True
            marks[self.side, space.city, space.index] = marked
        for space in known_spaces(self.view, self.view.side):
            appearances[self.side, space.city, space.index] = space.appearance
            marks["shown"][self.enemy, space.city, space.index] = space.shown
            marks["era"][self.enemy, space.city, space.index] = space.era
            spaces[space.city, space.index] = np.argmax(space.odds)
        knowledge["belief"]["bag"] = self.sample.bags.mean(axis=0)


_NUMBERS: dict[type, int] = {
    NoneType: NONE,
    Draw: kernel.DRAW,
    Treaty: kernel.TREATY,
    Place: kernel.BUILD,
    Redraw: kernel.REDRAW,
    Pass: kernel.PASS,
    Attack: kernel.ATTACK,
    Detente: kernel.DETENTE,
}


def _phase(view: View, side: Superpower, drew: Sequence[Piece]) -> int:
    table, phase = view.table, view.table.phase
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
