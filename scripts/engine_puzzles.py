"""Strike and bag puzzles from the engine's own games, in which the strongest strike is a trap."""

from collections import Counter
from typing import Annotated

import numba
import numpy as np

from referee.deterrence.arsenal import strikes_of, wins
from referee.deterrence.components import PIECES
from referee.deterrence.record import Build, DeterrenceRecord, Options, Treaty
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.rules.ending import is_ready_to_attack
from scripts.train.deterrence.self_play import MOST_DECISIONS, deal, set_up
from solver.deadline import Deadline
from solver.deterrence.engine.advice import warm_up
from solver.deterrence.engine.kernel.game import BUILD, OVER, REDRAW, TREATY, Game, Option, play
from solver.deterrence.engine.kernel.policy import choose, is_declaration
from solver.deterrence.engine.kernel.table import CITIES, CITY_NAMES, KINDS, NONE, opponent
from solver.deterrence.engine.worlds import SIDE_NUMBERS
from solver.deterrence.puzzles.common import moments_of
from solver.deterrence.questions.strike import first_strikes
from solver.engine.layout import Ints, blank, blanks
from solver.puzzles.generate import mine

SIDES = {number: side for side, number in SIDE_NUMBERS.items()}
# How far a side overrates a piece in a city, in winning chance. It makes the games differ.
QUIRK = 0.04


def traps(kind, seed):
    """No two have the same answer and the same strongest city, or one would give the rest away."""
    seen = set()
    for record in mine(_with_a_trap(kind), seed):
        posed = kind(record, Deadline())
        strongest, _ = _by_strength(first_strikes(posed.view))
        if (trap := (strongest[0].source, *posed.solutions())) not in seen:
            seen.add(trap)
            yield record


def _with_a_trap(kind):
    """The kind of puzzle, as mined from the engine's games."""

    class Trap(kind):
        @classmethod
        def candidates(cls, rng):
            for game, table, _ in moments_of(engine_game(rng.getrandbits(31))):
                sides = (side for side in table.phase.declarers if _may_be_a_trap(table, side))
                yield from (cls.posed(game, side) for side in sides)

        def is_worthwhile(self):
            """A weaker strike is safe, and the strongest tempts: it may hit."""
            view, board = self.view, self.view.board
            strongest, weaker = _by_strength(first_strikes(view))
            won = (view.count(board.strike_wins(it.source, it.target)) for it in weaker)
            return (
                any(view.count(board.hits(it.source, it.target)) for it in strongest)
                and view.worlds in won
                and super().is_worthwhile()
            )

    return Trap


def _by_strength(strikes):
    """The strongest, which may tie, and the rest."""
    most = max((strike.strength for strike in strikes), default=0)
    return [s for s in strikes if s.strength == most], [s for s in strikes if s.strength < most]


def _may_be_a_trap(table, side):
    arsenals = table.arsenals()
    _, weaker = _by_strength(strikes_of(arsenals, side))
    return is_ready_to_attack(table, side) and any(wins(arsenals, strike) for strike in weaker)


def engine_game(seed):
    """A game of the engine against itself, without search, in which neither side declares."""
    game, policy = blank(Game), warm_up()
    rng = np.random.default_rng(seed)
    (pieces,), likings = deal(rng, 1), rng.normal(0, QUIRK, (len(SIDES), KINDS, CITIES))
    steps = blanks(Step, MOST_DECISIONS)
    made = _play_in_peace(game, pieces, Options().max_treaties, policy, likings, steps, seed)
    setup = {
        city: tuple(PIECES[kind] for kind in pieces[side, at])
        for side, row in enumerate(CITY_NAMES)
        for at, city in enumerate(row)
    }
    return DeterrenceRecord(setup=setup, moves=list(_moves(steps[:made])))


class Step:
    """A decision, the draw that it was made on, and the reject that the spy did not see."""

    side: int
    option: Option
    drew: Annotated[Ints, DRAWN]
    unseen: int


@numba.njit(error_model="numpy")
def _play_in_peace(game, pieces, max_treaties, policy, likings, steps, seed):
    np.random.seed(seed)
    set_up(game, pieces, max_treaties, policy.model)
    for made, step in enumerate(steps):
        if game.phase == OVER:
            return made
        choose(game, policy)
        options = policy.menu.options[: policy.menu.length]
        for option in options:
            if option.action == BUILD:
                option.winning_chance += likings[game.side, option.piece, option.city]
        best = options[0]
        for option in options:
            if option.winning_chance > best.winning_chance and not is_declaration(option):
                best = option
        step.side, step.option = game.side, best
        for at in range(DRAWN):
            step.drew[at] = game.table.drew[at]
        spaces, space = game.table.powers[step.side].cities[best.city].spaces, 0
        while best.action == BUILD and spaces[space] != NONE:
            space += 1
        play(game, best, policy.model)
        enemy_city = game.knowledge[opponent(step.side)].belief.cities[best.city]
        step.unseen = enemy_city.marks[space].rivals[best.piece]
    return len(steps)


def _moves(steps):
    redrew = []
    for side, (action, city, piece, space, shown, _), drew, unseen in steps.tolist():
        by, city, piece = SIDES[side], CITY_NAMES[side][city], PIECES[piece]
        if action == TREATY:
            yield Treaty(by, city, space + 1, piece)
        elif action == REDRAW:
            redrew.append(piece)
        elif action == BUILD:
            drew = tuple(PIECES[kind] for kind in drew)
            (spied,) = Counter(drew) - Counter([piece, PIECES[unseen]])
            yield Build(by, drew, piece, city, spied, tuple(redrew), shown != NONE)
            redrew = []
