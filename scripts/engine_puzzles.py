"""Strike and bag puzzles from the engine's own games, in which the strongest strike is a trap."""

from collections import Counter

import numpy as np

from referee.deterrence.arsenal import strikes_of, wins
from referee.deterrence.components import LAST_CONSTRUCTION, PIECES
from referee.deterrence.record import Build, DeterrenceRecord, Options, Treaty
from referee.deterrence.rules.ending import is_ready_to_attack
from scripts.train.deterrence.games import DeterrenceGames
from solver.deadline import Deadline
from solver.deterrence.engine import weights
from solver.deterrence.engine.kernel.features import Decision
from solver.deterrence.engine.kernel.game import BUILD, OVER, REDRAW, TREATY
from solver.deterrence.engine.kernel.table import CITY_NAMES, NONE, opponent
from solver.deterrence.engine.worlds import SIDE_NUMBERS
from solver.deterrence.puzzles.common import moments_of
from solver.deterrence.questions.strike import first_strikes
from solver.engine.layout import blanks
from solver.engine.policy import draw_by_shares
from solver.puzzles.generate import mine

SIDES = {number: side for side, number in SIDE_NUMBERS.items()}
_THE_ONLY = np.zeros(1, np.int64)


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
    """A game of the engine against itself, with quirks and without search or declarations."""
    games = DeterrenceGames([weights.load().weights], 1, seed)
    games.play_oddly(_THE_ONLY, until=LAST_CONSTRUCTION)
    games.start()
    setup = {
        city: tuple(PIECES[kind] for kind in games.pieces[0, side, at])
        for side, row in enumerate(CITY_NAMES)
        for at, city in enumerate(row)
    }
    moves = [*_moves(games, np.random.default_rng(seed))]
    return DeterrenceRecord(options=Options(int(games.max_treaties[0])), setup=setup, moves=moves)


def _moves(games, rng):
    game, decisions, redrew = games.games[0], blanks(Decision, 1), []
    while game.phase != OVER:
        games.observe(_THE_ONLY, decisions)
        choices = draw_by_shares(weights.load().network.judge(decisions).shares, rng.random(1))
        side, drew = int(game.side), tuple(PIECES[kind] for kind in game.table.drew)
        action, at, kind, space, shown = game.options[choices[0]].tolist()
        before = game.table.powers[side].cities[at].spaces.tolist()
        games.act(_THE_ONLY, choices)
        by, city, piece = SIDES[side], CITY_NAMES[side][at], PIECES[kind]
        if action == TREATY:
            yield Treaty(by, city, space + 1, piece)
        elif action == REDRAW:
            redrew.append(piece)
        elif action == BUILD:
            marks = game.knowledge[opponent(side)].belief.cities[at].marks[before.index(NONE)]
            (spied,) = Counter(drew) - Counter([piece, PIECES[marks.rivals[kind]]])
            yield Build(by, drew, piece, city, spied, tuple(redrew), shown != NONE)
            redrew = []
