"""A decision as the network reads it. Nothing in it is a secret from the side that decides."""

from collections.abc import Sequence
from math import log
from typing import Annotated

import numpy as np

from referee.deterrence.components import (
    CONSTRUCTIONS_FOR_DETENTE,
    CONSTRUCTIONS_TO_ATTACK,
    COUNTER_ESPIONAGE_TOKENS,
    LAST_CONSTRUCTION,
    SPACES,
)
from referee.deterrence.rules.bag import DRAWN
from solver.deterrence.engine.kernel.beliefs import Belief, CityBelief, detente_chance, expected
from solver.deterrence.engine.kernel.dealing import DECLARATIONS
from solver.deterrence.engine.kernel.game import (
    ATTACK,
    BUILD,
    BUILDING,
    CLOSING,
    DETENTE,
    MOST_OPTIONS,
    TREATY,
    Game,
    Knowledge,
    Option,
)
from solver.deterrence.engine.kernel.options import is_declaration
from solver.deterrence.engine.kernel.outlook import (
    AS_IT_IS,
    ON_MONEY,
    SUMMARY,
    VARIANTS,
    size_up,
)
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    COMMAND,
    KINDS,
    MISSILE,
    MONEY,
    NONE,
    RANGE,
    USSR,
    Power,
    drawn,
    may_attack,
    opponent,
    pieces_short,
    wealth,
)
from solver.engine.compiling import compiled, inner
from solver.engine.layout import Floats, Ints, Shorts
from solver.engine.policy import NOT_OFFERED

FEATURES = 424
# How an option changes the summary of the outlook. Or a declaration's chance, and its log-odds.
TRAITS = SUMMARY + 2
# The winning chance, and that of each declaration. Marks overrate a strike, since a good opponent
# prepares for the very one that they suggest.
FORECASTS = 1 + DECLARATIONS
# An option has two tags. One is its action with its city and piece. The other, for a build, is its
# piece with what the spy is shown, and else its action.
_BUILDS, _TREATIES, _ATTACKS, _SHOWINGS, _ACTIONS, TAGS = (
    np.cumsum([0, CITIES * KINDS, CITIES * 2, CITIES, KINDS * (KINDS + 1), DETENTE + 1])
).tolist()

# With nothing to choose between them, a side seldom spends a token or a treaty, or declares.
_RELUCTANCE = -2.5
# A change in a chance is small beside the log-odds of choosing it.
_MAGNIFICATION = 4.0
_DOUBT = 0.002
_SMALLEST_CITY = 2


class Decision:
    """A `solver.engine.policy.Decisions` of Deterrence, and how many features are written."""

    features: Annotated[Floats, FEATURES]
    traits: Annotated[Floats, MOST_OPTIONS, TRAITS]
    tags: Annotated[Shorts, MOST_OPTIONS, 2]
    offsets: Annotated[Floats, MOST_OPTIONS]
    guesses: Annotated[Floats, FORECASTS]
    written: int


@compiled
def observe(games: Sequence[Game], which: Ints, decisions: Sequence[Decision]) -> None:
    """Describe the decision that is due in each of these games."""
    for at in range(len(which)):
        game, decision = games[which[at]], decisions[at]
        known = game.knowledge[game.side]
        size_up(known.outlook, game.table, game.side, known.belief)
        _write_features(decision, game)
        _describe_options(decision, game)


@inner
def forecast_of(source: int) -> int:
    """Its place, for a strike from a city or with NONE a Détente."""
    return 1 + source % DECLARATIONS


@inner
def log_odds_of(chance: float) -> float:
    return log((chance + _DOUBT) / (1 - chance + _DOUBT))


@inner
def _write_features(decision: Decision, game: Game) -> None:
    """The summary of the outlook comes first, where the traits look for it."""
    table, side, known = game.table, game.side, game.knowledge[game.side]
    power, enemy = table.powers[side], table.powers[opponent(side)]
    decision.written = 0
    for figure in range(SUMMARY):
        _write(decision, known.outlook.summary[figure])
    _write_moment(decision, game)
    _write_bag(decision, known.belief)
    _write_standing(decision, power, enemy)
    _write_standing(decision, enemy, power)
    _write_steps(decision, power.treaties - enemy.treaties + 3, 6)
    money = wealth(power)
    for more in range(-3, 4):
        _write(decision, detente_chance(known.belief, side, money + more))
    for city in range(CITIES):
        _write_own_city(decision, power, city, known)
        _write_prospects(decision, city, known)
        _write_enemy_city(decision, known.belief.cities[city])
        _write_steps(decision, enemy.cities[city].occupied - _SMALLEST_CITY, 6)


@inner
def _write_moment(decision: Decision, game: Game) -> None:
    rounds_left = (LAST_CONSTRUCTION - 1 - game.table.constructions) // 2
    _write(decision, game.side == USSR)
    _write(decision, game.phase == BUILDING)
    _write(decision, game.phase == CLOSING)
    _write(decision, rounds_left / 10)
    _write_steps(decision, rounds_left, 16)
    for kind in range(KINDS):
        _write_steps(decision, drawn(game.table, kind) * (game.phase == BUILDING), DRAWN - 1)


@inner
def _write_bag(decision: Decision, belief: Belief) -> None:
    in_bag = 0.0
    for kind in range(KINDS):
        in_bag += max(belief.bag[kind], 0)
    for kind in range(KINDS):
        _write(decision, 3 * max(belief.bag[kind], 0) / max(in_bag, 1))
        _write(decision, belief.bag[kind] / 10)


@inner
def _write_standing(decision: Decision, power: Power, enemy: Power) -> None:
    _write(decision, may_attack(power, enemy))
    _write_steps(decision, power.treaties_left, 4)
    _write_steps(decision, power.tokens, COUNTER_ESPIONAGE_TOKENS)
    _write_steps(decision, pieces_short(power, CONSTRUCTIONS_TO_ATTACK), 5)
    _write_steps(decision, pieces_short(power, CONSTRUCTIONS_FOR_DETENTE), 6)


@inner
def _write_own_city(decision: Decision, power: Power, city: int, known: Knowledge) -> None:
    pieces = power.cities[city].pieces
    _write_steps(decision, pieces[MISSILE], 5)
    _write_steps(decision, pieces[RANGE], 5)
    _write_steps(decision, known.outlook.defences[city], 5)
    _write_steps(decision, pieces[MONEY], 2)
    _write_steps(decision, pieces[COMMAND], 1)
    _write_steps(decision, power.cities[city].occupied - _SMALLEST_CITY, 5)
    _write(decision, pieces[ANTIMISSILE] / 3)
    for kind in range(KINDS):
        seeming = np.float32(0)
        for space in range(SPACES):
            seeming += known.appearances[city, space, kind]
        _write(decision, seeming - pieces[kind])


@inner
def _write_prospects(decision: Decision, city: int, known: Knowledge) -> None:
    outlook = known.outlook
    for variant in range(VARIANTS):
        _write(decision, outlook.strikes[city, variant])
        _write(decision, outlook.exposures[city, variant])
        _write(decision, outlook.plain_exposures[city, variant])
    _write(decision, outlook.lands[city])
    _write(decision, outlook.enemy_lands[city])
    _write(decision, outlook.unanswered[city])
    _write(decision, outlook.unanswered[city] * outlook.exposures[city, AS_IT_IS])


@inner
def _write_enemy_city(decision: Decision, enemy_city: CityBelief) -> None:
    for number in range(5):
        _write(decision, enemy_city.falls[number + 1])
        _write(decision, enemy_city.holds[MISSILE, number])
    for number in range(6):
        _write(decision, enemy_city.holds[RANGE, number])
    for kind in range(KINDS):
        _write(decision, expected(enemy_city, kind) / 2)
        _write(decision, enemy_city.plain_pieces[kind] / 2)
    _write(decision, enemy_city.has_command)
    _write(decision, enemy_city.surprise / 4)


@inner
def _write_steps(decision: Decision, number: int, steps: int) -> None:
    """A count is shown as a row of steps: at least 1, at least 2, and so on."""
    for step in range(steps):
        _write(decision, number > step)


@inner
def _write(decision: Decision, feature: float) -> None:
    decision.features[np.uint64(decision.written)] = feature
    decision.written += 1


@inner
def _describe_options(decision: Decision, game: Game) -> None:
    outlook = game.knowledge[game.side].outlook
    for source in range(NONE, CITIES):
        chance = outlook.summary[ON_MONEY] if source == NONE else outlook.strikes[source, AS_IT_IS]
        decision.guesses[forecast_of(source)] = log_odds_of(chance)
    decision.offsets.fill(NOT_OFFERED)
    for at in range(game.choices):
        option = game.options[at]
        decision.tags[at, 0], decision.tags[at, 1] = _tags_of(option)
        is_costly = option.shown != NONE or option.action == TREATY or is_declaration(option)
        decision.offsets[at] = _RELUCTANCE * is_costly
        _describe(decision, at, game)


@inner
def _tags_of(option: Option) -> tuple[int, int]:
    action, city, piece = option.action, option.city, option.piece
    if action == BUILD:
        return _BUILDS + city * KINDS + piece, _SHOWINGS + piece * (KINDS + 1) + option.shown + 1
    if action == TREATY:
        return _TREATIES + city * 2 + piece, _ACTIONS + action
    return (_ATTACKS + city if action == ATTACK else _ACTIONS + action), _ACTIONS + action


@inner
def _describe(decision: Decision, at: int, game: Game) -> None:
    option, known, traits = game.options[at], game.knowledge[game.side], decision.traits
    for trait in range(TRAITS):
        # A build with counter-espionage follows the same build without it.
        traits[at, trait] = 0 if option.shown == NONE else traits[at - 1, trait]
    if is_declaration(option):
        log_odds = decision.guesses[forecast_of(option.city)]
        traits[at, SUMMARY] = _MAGNIFICATION * (np.tanh(log_odds / 2) - 0.5)
        traits[at, SUMMARY + 1] = log_odds / 2
    elif option.shown == NONE and (option.action == BUILD or option.action == TREATY):
        _suppose(game, option, 1)
        size_up(known.outlook, game.table, game.side, known.belief)
        _suppose(game, option, -1)
        for figure in range(SUMMARY):
            change = known.outlook.summary[figure] - decision.features[figure]
            traits[at, figure] = _MAGNIFICATION * change


@inner
def _suppose(game: Game, option: Option, sign: int) -> None:
    """Change the side's own totals as a build or a treaty would, or with -1 change them back."""
    power = game.table.powers[game.side]
    city, added = power.cities[option.city], sign if option.action == BUILD else -sign
    city.pieces[option.piece] += added
    city.occupied += added
    power.treaties += sign * (option.action == TREATY)
