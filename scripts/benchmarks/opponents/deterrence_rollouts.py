"""An opponent for benchmarks: every option is played out many times by a hand-set policy.

It sees only its own view, and takes the opponent to keep any piece as often as another. Inside a
rollout each side acts on a few guesses at the other's cities, made from its own marks. It borrows
the engine's fast rules and its sampling of worlds, and nothing that self-play has taught.
"""

from collections.abc import Sequence
from typing import Annotated

from referee.deterrence.components import (
    CONSTRUCTIONS_FOR_DETENTE,
    CONSTRUCTIONS_TO_ATTACK,
    LAST_CONSTRUCTION,
    SPACES,
)
from referee.deterrence.play import Attack, Concede, Detente, Place, Retaliate
from solver.deadline import Deadline
from solver.deterrence.engine.afterstate import SampledAfterstate
from solver.deterrence.engine.kernel import game as kernel
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    COMMAND,
    COMMAND_CENTRE,
    FINANCIAL_CENTRE,
    KINDS,
    MISSILE,
    MONEY,
    NONE,
    RANGE,
    RANGES_NEEDED,
    SIDES,
    USA,
    USSR,
    Power,
    Table,
    can_fire,
    can_strike,
    defence,
    draw,
    drawn,
    finish_construction,
    give_up,
    has_command,
    hits,
    may_attack,
    may_declare_detente,
    opponent,
    place,
    put_back,
    richer,
    roll,
    strike_wins,
    target_of,
    wealth,
)
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.engine.weights import Policy
from solver.deterrence.model.view import View
from solver.engine.compiling import compiled, inner
from solver.engine.layout import blanks

ROLLOUTS = 7000
FIRST_COUNTER_ESPIONAGE = 12
_UNTAUGHT = Policy.of({"placing": 1, "showing": 1})
# A side declares if that wins against nearly all its guesses.
GUESSES, CONVINCING = 6, 5
# What the policy gives for each purpose that a piece may serve. A die of NOISE faces is added.
AIMING, ARMING, COMMANDING, SHIELDING, RESCUING, SAVING, FILLING, NOISE = (
    60,
    55,
    50,
    45,
    80,
    25,
    8,
    12,
)
# By city: the fewest ranges that reach an enemy.
FIRST_AIM = RANGES_NEEDED.min(axis=1)


class Rollout:
    table: Table
    # By side: what it takes the other side's cities to hold.
    guesses: Annotated[Sequence[Power], SIDES, GUESSES]


def move(view, side, drew=(), *, seed=0, rollouts=ROLLOUTS):
    """The action of a side in a `Match`, from `match.view(side)` and `match.drew`."""
    root = SearchRoot(View(view, side, Deadline()), drew, (), _UNTAUGHT, seed)
    now, worlds = SampledAfterstate(root), root.sample.worlds
    actions = [action for action in root.actions() if _is_usual(action, root)]
    if len(actions) == 1:
        return actions[0]

    def chance(action):
        match action:
            case Concede():
                return -1
            case Retaliate(source):
                return root.sample.fillings.meet(now.board.hits_somewhere(source)).mean()
            case Attack() | Detente():
                return now.chance(side, action)
        number = max(rollouts // len(actions), 1)
        return _play_out(root.game, root.option(action), worlds, blanks(Rollout, 1), number)

    return max(actions, key=chance)


def _is_usual(action, root):
    """Late in the game, when it places one of a pair, it has the spy see the other."""
    if not isinstance(action, Place):
        return True
    table = root.view.table
    is_late = FIRST_COUNTER_ESPIONAGE <= table.constructions < LAST_CONSTRUCTION - 2
    hides = is_late and table.has_token(root.view.side) and root.drew.count(action.placed) == 2
    return action.counter_espionage == hides


@compiled
def _play_out(game, option, worlds, room, number):
    wins, rollout = 0, room[0]
    for at in range(number):
        rollout.table = game.table
        _deal(rollout, game, worlds, at)
        wins += _winner(rollout, game.side, option) == game.side
    return wins / number


@inner
def _deal(rollout, game, worlds, at):
    table, side, world = rollout.table, game.side, worlds[at % len(worlds)]
    table.rng_state = table.seed = max(world.seed - at // len(worlds), 1)
    table.rejects_return = world.rejects_return
    for kind in range(KINDS):
        table.bag[kind] = world.bag[kind]
    for city in range(CITIES):
        hidden = table.powers[opponent(side)].cities[city]
        for space in range(SPACES):
            hidden.spaces[space] = world.spaces[city, space]
        for kind in range(KINDS):
            hidden.pieces[kind] = world.pieces[city, kind]
            table.unplaced[kind] -= world.pieces[city, kind]
    for guess in range(GUESSES):
        another = worlds[roll(table, len(worlds))]
        for city in range(CITIES):
            ours = rollout.guesses[side, guess].cities[city].pieces
            theirs = rollout.guesses[opponent(side), guess].cities[city].pieces
            for kind in range(KINDS):
                ours[kind], theirs[kind] = another.pieces[city, kind], 0
            for space in range(SPACES):
                if table.powers[side].cities[city].spaces[space] != NONE:
                    theirs[
                        _by_appearance(table, game.knowledge[side].appearances[city, space])
                    ] += 1


@inner
def _by_appearance(table, appearance):
    luck = roll(table, 1000) / 1000
    for kind in range(KINDS):
        luck -= appearance[kind]
        if luck < 0:
            return kind
    return COMMAND


@inner
def _winner(rollout, side, option):
    table = rollout.table
    if option.action == kernel.TREATY:
        _give_up(rollout, side, option.city, option.space)
    elif option.action == kernel.REDRAW:
        put_back(table)
    if option.action == kernel.BUILD:
        _build(rollout, side, option.city, option.piece)
    elif option.action != kernel.PASS:
        _draw_and_build(rollout, side)
    has_passed = option.action == kernel.PASS
    while table.constructions < LAST_CONSTRUCTION:
        if side == USA:
            winner = NONE if has_passed else _declare(rollout, USA)
            winner = _declare(rollout, USSR) if winner == NONE else winner
            if winner != NONE:
                return winner
        side, has_passed = opponent(side), False
        _consider_treaty(rollout, side)
        _draw_and_build(rollout, side)
    return richer(table)


@inner
def _declare(rollout, side):
    """The winner, if the side declares."""
    power, enemy = rollout.table.powers[side], rollout.table.powers[opponent(side)]
    if may_declare_detente(power):
        ahead = 0
        for guess in rollout.guesses[side]:
            ahead += wealth(power) + (side == USSR) > wealth(guess)
        if ahead >= CONVINCING:
            return richer(rollout.table)
    source = _convincing_strike(rollout, side) if may_attack(power, enemy) else NONE
    if source == NONE:
        return NONE
    return side if strike_wins(power, source, enemy) else opponent(side)


@inner
def _convincing_strike(rollout, side):
    power = rollout.table.powers[side]
    for city in range(CITIES):
        if can_strike(power, city):
            wins = 0
            for guess in rollout.guesses[side]:
                wins += strike_wins(power, city, guess)
            if wins >= CONVINCING:
                return city
    return NONE


@inner
def _is_threatened(rollout, side):
    threats = 0
    for guess in rollout.guesses[side]:
        for city in range(CITIES):
            threats += can_strike(guess, city) and strike_wins(
                guess, city, rollout.table.powers[side]
            )
    return 2 * threats >= GUESSES


@inner
def _consider_treaty(rollout, side):
    """Give up an idle missile, to be allowed a good strike or to put off the enemy's."""
    power, enemy = rollout.table.powers[side], rollout.table.powers[opponent(side)]
    if power.treaties_left <= 0:
        return
    to_strike = power.treaties < enemy.treaties and _convincing_strike(rollout, side) != NONE
    if not (to_strike or (may_attack(enemy, power) and _is_threatened(rollout, side))):
        return
    for city in range(CITIES):
        for space in range(SPACES):
            if power.cities[city].spaces[space] == MISSILE and not can_strike(power, city):
                _give_up(rollout, side, city, space)
                return


@inner
def _give_up(rollout, side, city, space):
    power = rollout.table.powers[side]
    piece = power.cities[city].spaces[space]
    give_up(power, power.cities[city], space)
    for guess in rollout.guesses[opponent(side)]:
        guess.cities[city].pieces[piece] = max(guess.cities[city].pieces[piece] - 1, 0)


@inner
def _draw_and_build(rollout, side):
    table, power, guess = rollout.table, rollout.table.powers[side], rollout.guesses[side, 0]
    draw(table)
    feared = NONE
    for city in range(CITIES):
        if can_strike(guess, city) and hits(guess, city, power):
            feared = target_of(city, guess.cities[city].pieces[RANGE])
    best, best_city, best_piece = -1, 0, 0
    for piece in range(KINDS):
        for city in range(CITIES):
            if drawn(table, piece) and power.cities[city].occupied < SPACES:
                merit = _merit(table, power, city, piece, feared) + roll(table, NOISE)
                if merit > best:
                    best, best_city, best_piece = merit, city, piece
    _build(rollout, side, best_city, best_piece)


@inner
def _merit(table, power, city, piece, feared):
    pieces, size = power.cities[city].pieces, power.cities[city].occupied
    merit = FILLING * ((size < CONSTRUCTIONS_TO_ATTACK) + (size < CONSTRUCTIONS_FOR_DETENTE))
    if piece == MONEY:
        earns_bonus = city == FINANCIAL_CENTRE and pieces[MONEY] < 2
        return merit + SAVING + 3 * table.constructions // 2 + FILLING * earns_bonus
    if table.constructions >= LAST_CONSTRUCTION - 2:
        return merit
    if piece == ANTIMISSILE:
        return merit + (RESCUING if city == feared else SHIELDING // (1 + defence(city, pieces)))
    if piece == RANGE and pieces[RANGE] < FIRST_AIM[city]:
        return merit + (AIMING if has_command(city, pieces) else AIMING // 2)
    if piece == MISSILE and (city == COMMAND_CENTRE or target_of(city, pieces[RANGE]) != NONE):
        return merit + (ARMING if has_command(city, pieces) else ARMING // 2) - 4 * pieces[MISSILE]
    if piece == COMMAND and not has_command(city, pieces) and can_fire(power, city):
        return merit + COMMANDING
    return merit


@inner
def _build(rollout, side, city, piece):
    table = rollout.table
    place(table, table.powers[side].cities[city], piece)
    one, other = kernel.rejected(table, piece)
    unseen = one if roll(table, 2) else other
    for guess in rollout.guesses[opponent(side)]:
        guess.cities[city].pieces[piece if roll(table, 2) else unseen] += 1
    finish_construction(table)
