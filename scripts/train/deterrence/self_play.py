"""Games of the engine against itself, without search, and the training samples that they give."""

from collections.abc import Sequence
from typing import Annotated

import numba
import numpy as np

from referee.deterrence.components import (
    BOX,
    COUNTER_ESPIONAGE_TOKENS,
    FIRST_PIECES,
    LAST_CONSTRUCTION,
    PIECES,
    SECOND_PIECES_OF_A_KIND,
    STAND_IN_FIRST_PIECES,
)
from solver.deterrence.engine.kernel.beliefs import (
    HABITS_SHAPE,
    SET_UP,
    SITUATIONS,
    count_money,
    era_of,
    infer,
    mark,
)
from solver.deterrence.engine.kernel.game import (
    ATTACK,
    BUILD,
    OPENING,
    OVER,
    TREATY,
    guess_bag,
    play,
    winner_of_war,
)
from solver.deterrence.engine.kernel.network import FEATURES
from solver.deterrence.engine.kernel.policy import appraise, choose, is_declaration
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    CITY_NAMES,
    COMMAND,
    KINDS,
    MISSILE,
    NONE,
    RANGE,
    RNG_MODULUS,
    SIDES,
    USA,
    USSR,
    drawn,
    opponent,
    place,
    refill,
    richer,
)
from solver.engine.compiling import inner
from solver.engine.layout import Floats

GAMES_A_ROUND = 256
MOST_DECISIONS = 4 * LAST_CONSTRUCTION
# How much of what follows a decision is taken from the play itself, and not from the next estimate.
TD_LAMBDA = 0.8
# How often a side builds at random, or lets a declaration go by, to learn what that is worth.
RANDOM_BUILDS, SKIPPED_DECLARATIONS = 0.015, 0.04
# So many of the sides have quirks, so that the engine also meets players unlike itself.
QUIRKY = 0.3

IN_BOX = np.array([BOX[piece] for piece in PIECES])


class ExplorationNoise:
    """What one side of one game adds to its estimates: noise, and its likes and dislikes."""

    blur: float
    for_piece: Annotated[Floats, KINDS]
    for_city: Annotated[Floats, CITIES]
    for_size: float
    for_treaty: float


class Sample:
    features: Annotated[Floats, FEATURES]
    side: int
    target: float
    # Whether it is the side's last decision in its game.
    is_last: bool


class Samples:
    decisions: Annotated[Sequence[Sample], GAMES_A_ROUND * MOST_DECISIONS]
    decided: int
    declarations: Annotated[Sequence[Sample], GAMES_A_ROUND * MOST_DECISIONS]
    declared: int
    # How often each build was possible, and how often it was made, in the shape of the habits.
    offered: Annotated[Floats, *HABITS_SHAPE]
    made: Annotated[Floats, *HABITS_SHAPE]


def deal(rng, games):
    """The two pieces of each city. The real board's first pieces are not known, so they vary."""
    stand_ins = [[PIECES.index(STAND_IN_FIRST_PIECES[c]) for c in row] for row in CITY_NAMES]
    firsts = rng.choice(KINDS, (games, SIDES, CITIES), p=[0.26, 0.26, 0.2, 0.22, 0.06])
    for city, piece in FIRST_PIECES.items():
        firsts[:, USA, CITY_NAMES[USA].index(city)] = PIECES.index(piece)
    board = rng.choice(["stand-in", "mirrored", "any"], games, p=[0.4, 0.3, 0.3])
    firsts[board == "mirrored", USSR] = firsts[board == "mirrored", USA]
    passes_the_box = (firsts == COMMAND).sum(axis=(1, 2)) > IN_BOX[COMMAND]
    firsts[(board == "stand-in") | passes_the_box] = stand_ins
    pool = np.tile([MISSILE, ANTIMISSILE], (games, SIDES, SECOND_PIECES_OF_A_KIND))
    return np.stack([firsts, rng.permuted(pool, axis=2)[..., :CITIES]], axis=3)


def draw_noise(rng, noises):
    sides = len(noises)
    quirk = rng.random(sides) * (rng.random(sides) < QUIRKY)
    noises.blur = rng.choice([0, 0.002, 0.005], sides) + 0.02 * quirk
    noises.for_piece = rng.normal(0, 0.04, (sides, KINDS)) * quirk[:, None]
    noises.for_city = rng.normal(0, 0.02, (sides, CITIES)) * quirk[:, None]
    noises.for_size = rng.uniform(-0.04, 0.005, sides) * quirk
    noises.for_treaty = rng.uniform(-0.2, 0.02, sides) * quirk


@numba.njit(error_model="numpy")
def play_round(games, deals, noises, policy, samples, seed):
    np.random.seed(seed)
    samples.decided = samples.declared = 0
    for number in range(len(games)):
        max_treaties = 4 if number % 4 == 0 else 3
        set_up(games[number], deals[number], max_treaties, policy.model)
        _play_game(games[number], noises[SIDES * number :], policy, samples)


@inner
def set_up(game, pieces, max_treaties, model):
    table = game.table
    table.has_history = True
    table.rng_state = table.seed = np.random.randint(1, RNG_MODULUS)
    for kind in range(KINDS):
        table.unplaced[kind] = IN_BOX[kind]
    for side in range(SIDES):
        power, known, spy = table.powers[side], game.knowledge[side], game.knowledge[opponent(side)]
        power.treaties_left, power.tokens = max_treaties, COUNTER_ESPIONAGE_TOKENS
        for city in range(CITIES):
            power.cities[city].spaces.fill(NONE)
            first, enemy_city = pieces[side, city, 0], spy.belief.cities[city]
            for space, (one, other) in enumerate([(first, first), (MISSILE, ANTIMISSILE)]):
                place(table, power.cities[city], pieces[side, city, space])
                mark(enemy_city.marks[space], one, other, SET_UP)
                for kind in one, other:
                    known.appearances[city, space, kind] += 0.5
                    known.encoder.appearance[city, kind] += 0.5
            infer(enemy_city, city, model)
        count_money(spy.belief)
    refill(table)
    guess_bag(game)
    game.side, game.phase = USSR, OPENING


@inner
def _play_game(game, noises, policy, samples):
    first = samples.decided
    for _ in range(MOST_DECISIONS):
        option = _explore(game, choose(game, policy), policy.menu, noises[game.side])
        _try_declarations(game, policy, samples)
        # The USA's build is learnt from when it passes.
        if not (is_declaration(option) or (option.action == BUILD and game.side == USA)):
            _note_sample(game, option, policy, samples.decisions[samples.decided])
            samples.decided += 1
        if option.action == BUILD:
            _count_choice(game, option, samples)
        play(game, option, policy.model)
        if game.phase == OVER:
            _note_result(samples.decisions[first : samples.decided], game.winner)
            return
    samples.decided = first  # A side redraws without end, from a bag of one kind.


@inner
def _explore(game, best, menu, noise):
    luck = np.random.random()
    if is_declaration(best):
        return menu.options[0] if luck < SKIPPED_DECLARATIONS else best
    if best.action == BUILD and luck < RANDOM_BUILDS:
        return menu.options[np.random.randint(menu.length)]
    highest = -np.inf
    for option in menu.options[: menu.length]:
        liking = option.winning_chance + noise.blur * 3 * (np.random.random() - 0.5)
        if option.action == BUILD:
            size = game.table.powers[game.side].cities[option.city].occupied
            liking += noise.for_piece[option.piece] + noise.for_city[option.city]
            liking += noise.for_size * size
        elif option.action == TREATY:
            liking += noise.for_treaty
        if liking > highest:
            best, highest = option, liking
    return best


@inner
def _try_declarations(game, policy, samples):
    """How a declaration would turn out is known without making it, so each one open is a sample."""
    for option in policy.menu.options[: policy.menu.length]:
        if is_declaration(option) and 0.001 < option.winning_chance < 0.9999:
            sample = samples.declarations[samples.declared]
            samples.declared += 1
            _note_sample(game, option, policy, sample)
            is_attack = option.action == ATTACK
            winner = winner_of_war(game, option.city) if is_attack else richer(game.table)
            sample.target = winner == game.side


@inner
def _note_sample(game, option, policy, sample):
    sample.side = game.side
    appraise(game, option, policy)
    for feature in range(FEATURES):
        sample.features[feature] = game.knowledge[game.side].encoder.features[feature]


@inner
def _count_choice(game, option, samples):
    table, era = game.table, era_of(game.table.constructions)
    for city in range(CITIES):
        pieces = table.powers[game.side].cities[city].pieces
        situation = SITUATIONS[pieces[MISSILE], pieces[ANTIMISSILE], pieces[RANGE]]
        for piece in range(KINDS):
            for rival in range(KINDS):
                if drawn(table, piece) and drawn(table, rival) > (rival == piece):
                    habit = city, era, piece, rival, situation
                    samples.offered[habit] += 1
                    samples.made[habit] += city == option.city and piece == option.piece


@inner
def _note_result(decisions, winner):
    for side in range(SIDES):
        is_last = True
        for sample in decisions[::-1]:
            if sample.side == side:
                sample.target, sample.is_last, is_last = side == winner, is_last, False


@numba.njit
def trace_back(decisions, estimates):
    """Work back from each result, mixing each later estimate into the targets before it."""
    following = np.zeros(SIDES)
    for at in range(len(decisions) - 1, -1, -1):
        sample = decisions[at]
        if not sample.is_last:
            sample.target = following[sample.side]
        following[sample.side] = TD_LAMBDA * sample.target + (1 - TD_LAMBDA) * estimates[at]
