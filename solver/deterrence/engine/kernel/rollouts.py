"""The compiled heart of the search: options tried in sampled worlds.

Once a world is dealt, both sides play on by their own marks, so neither gains from its secrets.
"""

from collections.abc import Sequence
from typing import Annotated

from referee.deterrence.components import SPACES
from solver.deterrence.engine.kernel.beliefs import OpponentModel, count_money, infer, mark
from solver.deterrence.engine.kernel.features import encode_background
from solver.deterrence.engine.kernel.game import CLOSING, OPENING, OVER, Game, Option, play
from solver.deterrence.engine.kernel.network import winning_chance
from solver.deterrence.engine.kernel.policy import (
    Menu,
    Policy,
    choose,
    corrected,
    encode_option,
    is_declaration,
    list_options,
    suppose,
)
from solver.deterrence.engine.kernel.table import (
    CITIES,
    KINDS,
    NONE,
    SIDES,
    USSR,
    Table,
    can_strike,
    opponent,
    richer,
    roll,
    strike_wins,
)
from solver.engine.compiling import compiled, inner
from solver.engine.layout import Flags, Floats, Ints

# A strike from each city, and last of all, where NONE points, the Détente.
DECLARATIONS = CITIES + 1
# Far more than any rollout takes, unless a side redraws for ever from a bag of one kind.
_MOST_DECISIONS = 200
_FINE_DIE = 1 << 20


class World:
    """All that the asking side cannot see, and the luck to come."""

    spaces: Annotated[Ints, CITIES, SPACES]
    pieces: Annotated[Ints, CITIES, KINDS]
    bag: Annotated[Ints, KINDS]
    rejects_return: bool
    seed: int


@compiled
def prepare(game: Game, model: OpponentModel, menu: Menu) -> None:
    """Work out the belief of the side to move, and list its options."""
    _infer_all(game, game.side, model)
    _complete_appearances(game, game.side)
    list_options(game, menu)


@compiled
def evaluate(game: Game, option: Option, policy: Policy, declarations: Floats) -> float:
    """The chance of playing on after an option. Those of the `declarations` are corrected."""
    known = game.knowledge[game.side]
    encode_background(known.encoder, game.table, game.side, known.belief)
    suppose(game, option, 1)
    encode_option(game, option)
    chance = winning_chance(policy.positions, known.positions, known.encoder.features)
    for source in range(NONE, CITIES):
        declarations[source] = corrected(game, policy, source, float(declarations[source]))
    suppose(game, option, -1)
    return chance


@compiled
def roll_out(
    games: list[Game],
    worlds: Sequence[World],
    options: Sequence[Option],
    policy: Policy,
    horizon: int,
    results: Floats,
) -> None:
    """Try each option in each world. `games` has the game as it is seen, and two to spare."""
    seen, dealt, trial = 0, 1, 2
    for row in range(len(worlds)):
        games[dealt] = games[seen]
        _deal(games[dealt], worlds[row], policy.model)
        for column in range(len(options)):
            games[trial] = games[dealt]
            results[row, column] = _play_on(games[trial], options[column], policy, horizon)


@compiled
def declare_everywhere(table: Table, side: int, worlds: Sequence[World], wins: Flags) -> None:
    """Whether each side's each declaration would win in each world, were it allowed."""
    unseen = table.powers[opponent(side)]
    for at in range(len(worlds)):
        for city in range(CITIES):
            for kind in range(KINDS):
                unseen.cities[city].pieces[kind] = worlds[at].pieces[city, kind]
        wins[richer(table), NONE, at] = True
        for attacker in range(SIDES):
            power, enemy = table.powers[attacker], table.powers[opponent(attacker)]
            for city in range(CITIES):
                wins[attacker, city, at] = can_strike(power, city) and strike_wins(
                    power, city, enemy
                )


@inner
def _play_on(game: Game, option: Option, policy: Policy, horizon: int) -> float:
    """The result, or the side's own estimate when it declares or has made so many constructions."""
    side, last = game.side, game.table.constructions + horizon
    play(game, option, policy.model)
    if game.phase == CLOSING:
        # The declarations that may follow this build are weighed over all the worlds at once.
        game.side, game.phase = USSR, OPENING
    for _ in range(_MOST_DECISIONS):
        if game.phase == OVER:
            return 1.0 if game.winner == side else 0.0
        best = choose(game, policy)
        if policy.menu.length == 0:
            break
        is_far_enough = game.phase == OPENING and game.table.constructions >= last
        if game.side == side and (is_far_enough or is_declaration(best)):
            return best.winning_chance
        play(game, best, policy.model)
    return 1.0 if richer(game.table) == side else 0.0


@inner
def _deal(game: Game, world: World, model: OpponentModel) -> None:
    table, enemy = game.table, opponent(game.side)
    table.rejects_return, table.rng_state = world.rejects_return, world.seed
    for city in range(CITIES):
        hidden = table.powers[enemy].cities[city]
        for space in range(SPACES):
            hidden.spaces[space] = world.spaces[city, space]
        for kind in range(KINDS):
            hidden.pieces[kind] = world.pieces[city, kind]
            table.unplaced[kind] -= world.pieces[city, kind]
    for kind in range(KINDS):
        table.bag[kind] = world.bag[kind]
    _complete_appearances(game, enemy)
    _deal_marks(game)
    _infer_all(game, enemy, model)
    table.seed = table.rng_state


@inner
def _deal_marks(game: Game) -> None:
    """What the opponent's spy may have noted about the side's own pieces."""
    appearances, spy = game.knowledge[game.side].appearances, game.knowledge[opponent(game.side)]
    for city in range(CITIES):
        for space in range(SPACES):
            piece = game.table.powers[game.side].cities[city].spaces[space]
            if piece == NONE:
                continue
            # Half of a space's appearance is its piece, and the other half is the spy's doubt.
            doubt, rival = roll(game.table, _FINE_DIE) / _FINE_DIE / 2, piece
            for kind in range(KINDS):
                doubt -= appearances[city, space, kind] - (0.5 if kind == piece else 0.0)
                if doubt < 0:
                    rival = kind
                    break
            marks = spy.belief.cities[city].marks[space]
            mark(marks, piece, rival, marks.era)


@inner
def _complete_appearances(game: Game, side: int) -> None:
    """What the draws leave of a space's appearance goes to the piece that is there."""
    known = game.knowledge[side]
    for city in range(CITIES):
        for space in range(SPACES):
            piece = game.table.powers[side].cities[city].spaces[space]
            if piece == NONE:
                continue
            rest = 1.0
            for kind in range(KINDS):
                rest -= known.appearances[city, space, kind]
            known.appearances[city, space, piece] += rest
            for kind in range(KINDS):
                known.encoder.appearance[city, kind] += known.appearances[city, space, kind]


@inner
def _infer_all(game: Game, side: int, model: OpponentModel) -> None:
    belief = game.knowledge[side].belief
    for city in range(CITIES):
        infer(belief.cities[city], city, model)
    count_money(belief)
