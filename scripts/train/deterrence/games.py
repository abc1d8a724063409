"""Games of Deterrence for the learner, in the engine's own fast rules."""

from collections.abc import Sequence
from typing import Any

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
from scripts.train.deterrence.quirks import Quirk, draw_quirks, push
from scripts.train.self_play import NOBODY, Notes
from solver.deterrence.engine.kernel.beliefs import (
    SET_UP,
    SITUATIONS,
    Habits,
    OpponentModel,
    count_money,
    era_of,
    infer,
    mark,
)
from solver.deterrence.engine.kernel.features import FORECASTS, Decision, forecast_of, observe
from solver.deterrence.engine.kernel.game import (
    ATTACK,
    BUILD,
    OPENING,
    OVER,
    Game,
    Option,
    guess_bag,
    rejected,
    winner_of_war,
)
from solver.deterrence.engine.kernel.options import act, go_to_a_choice, is_declaration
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
from solver.deterrence.engine.weights import opponent_models
from solver.engine.compiling import compiled, inner
from solver.engine.layout import Flags, Floats, Ints, blank, blanks
from solver.engine.policy import Weights

IN_BOX = np.array([BOX[piece] for piece in PIECES])
# So many games begin with both sides playing oddly, since people's do.
CARELESS_GAMES, LATEST_CARELESS = 0.12, 30


class Tally:
    """How often each choice was open to the model's opponents, and how often they made it."""

    offered: Habits
    made: Habits


class DeterrenceGames:
    """A `Games`. The model has every seat that is not given away before the `start`."""

    decision, most_decisions = Decision, 3 * LAST_CONSTRUCTION

    def __init__(self, players: Sequence[Weights], number: int, seed: int) -> None:
        self._rng, self._models = np.random.default_rng(seed), opponent_models(players)
        self.games: Any = blanks(Game, number)
        self.pieces = deal(self._rng, number)
        self.seeds = self._rng.integers(1, RNG_MODULUS, number)
        self.max_treaties = np.where(self._rng.random(number) < 0.25, 4, 3)
        self.tally: Any = blank(Tally)
        self._players = self.games["knowledge"]["model"]
        self._quirks: Any = blanks(Quirk, number * SIDES).reshape(number, SIDES)
        self._is_tallied = np.ones((number, SIDES), np.bool_)
        self._sides, self._phases = self.games["side"], self.games["phase"]
        self.winners = self.games["winner"]

    def seat(self, player: int, which: Ints, sides: Ints) -> None:
        self._players[which, sides] = player
        self._is_tallied[which, 1 - sides] = False

    def give_quirks(self, which: Ints, sides: Ints) -> None:
        self._quirks[which, sides] = draw_quirks(self._rng, len(which))
        self._is_tallied[which, 1 - sides] = False

    def open_some_carelessly(self, which: Ints) -> None:
        some = which[self._rng.random(len(which)) < CARELESS_GAMES]
        self.play_oddly(some, until=self._rng.integers(LATEST_CARELESS, size=len(some)))

    def play_oddly(self, which: Ints, until: Ints | int) -> None:
        for side in range(SIDES):
            self._quirks[which, side] = draw_quirks(self._rng, len(which), until)

    def start(self) -> None:
        _set_up_all(self.games, self.pieces, self.max_treaties, self.seeds, self._models)

    def players_to_act(self) -> Ints:
        players = self._players[np.arange(len(self.games)), self._sides]
        return np.where(self._phases == OVER, NOBODY, players)

    def observe(self, which: Ints, decisions: Any) -> Notes:
        observe(self.games, which, decisions)
        truths = np.full((len(which), FORECASTS), np.nan, np.float32)
        is_own = _annotate(self.games, which, self._quirks, decisions, truths)
        remaining = 1 - self.games["table"]["constructions"][which] / LAST_CONSTRUCTION
        return Notes(self._sides[which], is_own, remaining, truths)

    def act(self, which: Ints, choices: Ints) -> None:
        _tally_all(self.games, which, choices, self._is_tallied, self.tally)
        act(self.games, which, choices, self._models)


def deal(rng: np.random.Generator, games: int) -> Ints:
    """The two pieces of each city. The real board's first pieces are not known, so they vary."""
    stand_ins = [[PIECES.index(STAND_IN_FIRST_PIECES[c]) for c in row] for row in CITY_NAMES]
    firsts = rng.choice(KINDS, (games, SIDES, CITIES), p=[0.26, 0.26, 0.2, 0.22, 0.06])
    for city, piece in FIRST_PIECES.items():
        firsts[:, USA, CITY_NAMES[USA].index(city)] = PIECES.index(piece)
    board = rng.choice(["stand-in", "mirrored", "any"], games, p=[0.4, 0.15, 0.45])
    firsts[board == "mirrored", USSR] = firsts[board == "mirrored", USA]
    passes_the_box = (firsts == COMMAND).sum(axis=(1, 2)) > IN_BOX[COMMAND]
    firsts[(board == "stand-in") | passes_the_box] = stand_ins
    pool = np.tile([MISSILE, ANTIMISSILE], (games, SIDES, SECOND_PIECES_OF_A_KIND))
    return np.stack([firsts, rng.permuted(pool, axis=2)[..., :CITIES]], axis=3)


@compiled
def _set_up_all(
    games: Sequence[Game],
    pieces: Ints,
    max_treaties: Ints,
    seeds: Ints,
    models: Sequence[OpponentModel],
) -> None:
    for at in range(len(games)):
        games[at].table.rng_state = games[at].table.seed = seeds[at]
        set_up(games[at], pieces[at], max_treaties[at], models)
        go_to_a_choice(games[at], models)


@inner
def set_up(game: Game, pieces: Ints, max_treaties: int, models: Sequence[OpponentModel]) -> None:
    table = game.table
    table.has_history = True
    for kind in range(KINDS):
        table.unplaced[kind] = IN_BOX[kind]
    for side in range(SIDES):
        power, known, spy = table.powers[side], game.knowledge[side], game.knowledge[opponent(side)]
        power.treaties_left, power.tokens = max_treaties, COUNTER_ESPIONAGE_TOKENS
        for city in range(CITIES):
            power.cities[city].spaces.fill(NONE)
            first, enemy_city = pieces[side, city, 0], spy.belief.cities[city]
            for space in range(2):
                one, other = (MISSILE, ANTIMISSILE) if space else (first, first)
                place(table, power.cities[city], pieces[side, city, space])
                mark(enemy_city.marks[space], one, other, SET_UP)
                known.appearances[city, space, one] += 0.5
                known.appearances[city, space, other] += 0.5
            infer(enemy_city, city, models[spy.model])
        count_money(spy.belief)
    refill(table)
    guess_bag(game)
    game.side, game.phase = USSR, OPENING


@compiled
def _annotate(
    games: Sequence[Game], which: Ints, quirks: Any, decisions: Sequence[Decision], truths: Floats
) -> Flags:
    """How a declaration would turn out is known without making it, so each one open is a sample."""
    is_own = np.ones(len(which), np.bool_)
    for at in range(len(which)):
        game = games[which[at]]
        quirk = quirks[which[at], game.side]
        if game.table.constructions < quirk.until:
            is_own[at] = False
            push(decisions[at].offsets, game, quirk)
        for number in range(game.choices):
            option = game.options[number]
            if is_declaration(option):
                is_attack = option.action == ATTACK
                winner = winner_of_war(game, option.city) if is_attack else richer(game.table)
                truths[at, forecast_of(option.city)] = winner == game.side
    return is_own


@compiled
def _tally_all(
    games: Sequence[Game], which: Ints, choices: Ints, is_tallied: Flags, tally: Tally
) -> None:
    for at in range(len(which)):
        game = games[which[at]]
        option = game.options[choices[at]]
        if option.action == BUILD and is_tallied[which[at], game.side]:
            _tally_placing(game, option, tally)
            _tally_showing(game, option, tally)


@inner
def _tally_placing(game: Game, option: Option, tally: Tally) -> None:
    table, era = game.table, era_of(game.table.constructions)
    for city in range(CITIES):
        held = table.powers[game.side].cities[city].pieces
        situation = SITUATIONS[held[MISSILE], held[ANTIMISSILE], held[RANGE], held[COMMAND]]
        for piece in range(KINDS):
            for rival in range(KINDS):
                if drawn(table, piece) and drawn(table, rival) > (rival == piece):
                    habit = city, era, piece, rival, situation
                    tally.offered.placing[habit] += 1
                    tally.made.placing[habit] += city == option.city and piece == option.piece


@inner
def _tally_showing(game: Game, option: Option, tally: Tally) -> None:
    if game.table.powers[game.side].tokens > 0:
        one, other = rejected(game.table, option.piece)
        for rival, shown in ((one, other), (other, one)):
            tally.offered.showing[option.piece, rival, shown] += 1
            tally.made.showing[option.piece, rival, shown] += shown == option.shown
