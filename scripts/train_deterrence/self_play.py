"""Games of the engine against itself, without search, and the lessons that they give."""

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
from solver.deterrence.engine.kernel.espionage import (
    HABITS_SHAPE,
    SET_UP,
    SITUATIONS,
    count_money,
    era_of,
    mark,
    study,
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
from solver.deterrence.engine.kernel.layout import Floats
from solver.deterrence.engine.kernel.outlook import FEATURES
from solver.deterrence.engine.kernel.policy import appraise, choose, is_declaration
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    CITY_NAMES,
    COMMAND,
    KINDS,
    LUCK_MODULUS,
    MISSILE,
    NONE,
    RANGE,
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

GAMES_A_ROUND = 256
MOST_DECISIONS = 4 * LAST_CONSTRUCTION
# How much of what follows a decision is taken from the play itself, and not from the next estimate.
TRACE = 0.8
# How often a side builds at random, or lets a declaration go by, to learn what that is worth.
WHIMS, HESITATIONS = 0.015, 0.04
# So many of the sides have quirks, so that the engine also meets players unlike itself.
QUIRKY = 0.3

IN_BOX = np.array([BOX[piece] for piece in PIECES])


class Temper:
    """What one side of one game adds to its estimates: noise, and its likes and dislikes."""

    blur: float
    for_piece: Annotated[Floats, KINDS]
    for_city: Annotated[Floats, CITIES]
    for_size: float
    for_treaty: float


class Lesson:
    features: Annotated[Floats, FEATURES]
    side: int
    target: float
    # Whether it is the side's last decision in its game.
    is_last: bool


class Lessons:
    decisions: Annotated[Sequence[Lesson], GAMES_A_ROUND * MOST_DECISIONS]
    decided: int
    declarations: Annotated[Sequence[Lesson], GAMES_A_ROUND * MOST_DECISIONS]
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


def draw_tempers(rng, tempers):
    sides = len(tempers)
    quirk = rng.random(sides) * (rng.random(sides) < QUIRKY)
    tempers.blur = rng.choice([0, 0.002, 0.005], sides) + 0.02 * quirk
    tempers.for_piece = rng.normal(0, 0.04, (sides, KINDS)) * quirk[:, None]
    tempers.for_city = rng.normal(0, 0.02, (sides, CITIES)) * quirk[:, None]
    tempers.for_size = rng.uniform(-0.04, 0.005, sides) * quirk
    tempers.for_treaty = rng.uniform(-0.2, 0.02, sides) * quirk


@numba.njit(error_model="numpy")
def play_round(games, deals, tempers, player, lessons, seed):
    np.random.seed(seed)
    lessons.decided = lessons.declared = 0
    for number in range(len(games)):
        max_treaties = 4 if number % 4 == 0 else 3
        set_up(games[number], deals[number], max_treaties, player.analyst)
        _play_game(games[number], tempers[SIDES * number :], player, lessons)


@inner
def set_up(game, pieces, max_treaties, analyst):
    table = game.table
    table.has_history = True
    table.luck = table.fate = np.random.randint(1, LUCK_MODULUS)
    for kind in range(KINDS):
        table.unplaced[kind] = IN_BOX[kind]
    for side in range(SIDES):
        power, mind, spy = table.powers[side], game.minds[side], game.minds[opponent(side)]
        power.treaties_left, power.tokens = max_treaties, COUNTER_ESPIONAGE_TOKENS
        for city in range(CITIES):
            power.cities[city].spaces.fill(NONE)
            first, dossier = pieces[side, city, 0], spy.intelligence.cities[city]
            for space, (one, other) in enumerate([(first, first), (MISSILE, ANTIMISSILE)]):
                place(table, power.cities[city], pieces[side, city, space])
                mark(dossier.marks[space], one, other, SET_UP)
                for kind in one, other:
                    mind.appearances[city, space, kind] += 0.5
                    mind.outlook.appearance[city, kind] += 0.5
            study(dossier, city, analyst)
        count_money(spy.intelligence)
    refill(table)
    guess_bag(game)
    game.side, game.phase = USSR, OPENING


@inner
def _play_game(game, tempers, player, lessons):
    first = lessons.decided
    for _ in range(MOST_DECISIONS):
        option = _explore(game, choose(game, player), player.menu, tempers[game.side])
        _try_declarations(game, player, lessons)
        # The USA's build is learnt from when it passes.
        if not (is_declaration(option) or (option.action == BUILD and game.side == USA)):
            _note_lesson(game, option, player, lessons.decisions[lessons.decided])
            lessons.decided += 1
        if option.action == BUILD:
            _count_choice(game, option, lessons)
        play(game, option, player.analyst)
        if game.phase == OVER:
            _note_result(lessons.decisions[first : lessons.decided], game.winner)
            return
    lessons.decided = first  # A side redraws without end, from a bag of one kind.


@inner
def _explore(game, best, menu, temper):
    luck = np.random.random()
    if is_declaration(best):
        return menu.options[0] if luck < HESITATIONS else best
    if best.action == BUILD and luck < WHIMS:
        return menu.options[np.random.randint(menu.length)]
    highest = -np.inf
    for option in menu.options[: menu.length]:
        liking = option.winning_chance + temper.blur * 3 * (np.random.random() - 0.5)
        if option.action == BUILD:
            size = game.table.powers[game.side].cities[option.city].occupied
            liking += temper.for_piece[option.piece] + temper.for_city[option.city]
            liking += temper.for_size * size
        elif option.action == TREATY:
            liking += temper.for_treaty
        if liking > highest:
            best, highest = option, liking
    return best


@inner
def _try_declarations(game, player, lessons):
    """How a declaration would turn out is known without making it, so each one open is a lesson."""
    for option in player.menu.options[: player.menu.length]:
        if is_declaration(option) and 0.001 < option.winning_chance < 0.9999:
            lesson = lessons.declarations[lessons.declared]
            lessons.declared += 1
            _note_lesson(game, option, player, lesson)
            is_attack = option.action == ATTACK
            winner = winner_of_war(game, option.city) if is_attack else richer(game.table)
            lesson.target = winner == game.side


@inner
def _note_lesson(game, option, player, lesson):
    lesson.side = game.side
    appraise(game, option, player)
    for feature in range(FEATURES):
        lesson.features[feature] = game.minds[game.side].outlook.features[feature]


@inner
def _count_choice(game, option, lessons):
    table, era = game.table, era_of(game.table.constructions)
    for city in range(CITIES):
        pieces = table.powers[game.side].cities[city].pieces
        situation = SITUATIONS[pieces[MISSILE], pieces[ANTIMISSILE], pieces[RANGE]]
        for piece in range(KINDS):
            for rival in range(KINDS):
                if drawn(table, piece) and drawn(table, rival) > (rival == piece):
                    habit = city, era, piece, rival, situation
                    lessons.offered[habit] += 1
                    lessons.made[habit] += city == option.city and piece == option.piece


@inner
def _note_result(decisions, winner):
    for side in range(SIDES):
        is_last = True
        for lesson in decisions[::-1]:
            if lesson.side == side:
                lesson.target, lesson.is_last, is_last = side == winner, is_last, False


@numba.njit
def trace_back(decisions, estimates):
    """Work back from each result, mixing each later estimate into the targets before it."""
    following = np.zeros(SIDES)
    for at in range(len(decisions) - 1, -1, -1):
        lesson = decisions[at]
        if not lesson.is_last:
            lesson.target = following[lesson.side]
        following[lesson.side] = TRACE * lesson.target + (1 - TRACE) * estimates[at]
