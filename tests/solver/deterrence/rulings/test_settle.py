"""Records with unknowns against brute force."""

import re
from collections import defaultdict
from functools import cache
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.deterrence.components import RING
from referee.deterrence.game import GAME
from referee.deterrence.record import Attack, Build, Concede, Detente, Options, Retaliate, Reveal
from referee.deterrence.simulate import Planner, SelfPlay
from referee.deterrence.view import seen_by
from referee.record import OPPONENT
from tests.referee.deterrence.helpers import move, position, whole_game
from tests.solver.deterrence.brute_force import every_filling, pick_secrets, refill

SEEDS = range(90)


def war_game(seed):
    rng = Random(seed)
    players = SelfPlay(rng, Planner(rng))
    players.attack_chance = 0.5
    return players.play(GAME, Options())


def tampered(game, rng):
    """The game, perhaps with another ending, a false draw or false pieces shown."""
    moves, side = list(game.moves), game.moves[-1].by
    while isinstance(moves[-1], Retaliate | Concede) and rng.random() < 0.6:
        moves.pop()
    if isinstance(moves[-1], Attack) and rng.random() < 0.4:
        defender = OPPONENT[moves[-1].by]
        moves.append(Retaliate(defender, rng.choice(RING.of[defender])))
    elif isinstance(moves[-1], Attack | Detente) and rng.random() < 0.3:
        moves[-1] = Attack(moves[-1].by, rng.choice(RING.of[moves[-1].by]), rng.randint(1, 3))
    for _ in range(rng.choice([0, 0, 2, 4])):
        city, kind = rng.choice(RING.cities), rng.choice(["missile", "antimissile"])
        held = GAME.replay(game).cities[city].count(kind)
        moves.append(Reveal(side, city, counts={kind: max(0, held + rng.choice([-1, 0, 0, 1]))}))
    return replace(game, moves=moves)


@cache
def case(seed):
    """A record with six unknowns, the spaces they are on, and each filling with its verdict."""
    rng = Random(seed)
    game = war_game(seed) if seed % 3 else whole_game(seed // 3)
    salvos = GAME.replay(game).salvos
    cities = [salvos[0].source, *RING.retaliators(salvos[0].target)] if salvos else RING.cities
    secrets = pick_secrets(game, rng, cities, 6)
    game = tampered(game, rng)
    fillings = every_filling(game, list(secrets.values()))
    return refill(game, secrets.values(), [None] * 6), [(f, referee.check(f)) for f in fillings]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_verdict_is_that_of_all_fillings(seed):
    record, fillings = case(seed)
    verdict = solver.check(record)
    legal = [each for _, each in fillings if each.status == "legal"]
    if not legal:
        assert verdict.violations[0].move == max(each.violations[0].move for _, each in fillings)
        return
    winners, scores = {each.winner for each in legal}, {str(each.score) for each in legal}
    is_open = any(each.outcome == "unfinished" for each in legal)
    assert verdict.status == "legal"
    assert verdict.outcome == (
        "unfinished" if is_open else "win" if len(winners) == 1 else "undetermined"
    )
    assert verdict.winner == (legal[0].winner if len(winners) == 1 else None)
    assert verdict.score == (legal[0].score if len(scores) == 1 else None)
    assert bool(verdict.must_show) == (len(winners) > 1)


def test_those_records_reach_every_kind_of_verdict():
    verdicts = [solver.check(case(seed)[0]) for seed in SEEDS]
    assert {verdict.outcome for verdict in verdicts} == {"win", "unfinished", "undetermined"}
    assert sum(bool(v.violations and v.violations[0].conflict) for v in verdicts) >= 5


def spaces_named(names):
    for name in names:
        city, lines = name.split("'s line")
        yield from ((city.lower().replace(" ", "-"), int(n)) for n in re.findall(r"\d+", lines))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_spaces_to_show_decide_it_and_a_ruling_spares_none(seed):
    record, fillings = case(seed)
    worlds = [(GAME.replay(f).cities, v.winner) for f, v in fillings if v.status == "legal"]

    def decides(spaces):
        winners = defaultdict(set)
        for cities, winner in worlds:
            winners[tuple(cities[city][line - 1] for city, line in spaces)].add(winner)
        return all(len(found) == 1 for found in winners.values())

    assert decides(list(spaces_named(solver.check(record).must_show or [])))
    fewest = list(spaces_named(solver.adjudicate(record).must_show or []))
    assert decides(fewest)
    assert not any(decides([other for other in fewest if other != space]) for space in fewest)


@pytest.mark.parametrize("seed", range(18))
@pytest.mark.parametrize("side", ["ussr", "usa", None])
def test_every_view_of_a_legal_game_is_legal(seed, side):
    game = whole_game(seed)
    verdict = solver.check(seen_by(game, side))
    assert verdict.status == "legal"
    assert verdict.winner in (None, referee.check(game).winner)


@pytest.mark.parametrize("seed", range(1, 18))
def test_a_late_draw_is_possible_just_when_some_filling_allows_it(seed):
    game = whole_game(seed)
    builds = [at for at, each in enumerate(game.moves) if isinstance(each, Build)]
    for at in builds[22], builds[23], builds[38]:
        secrets = list(
            pick_secrets(
                replace(game, moves=game.moves[:at]), Random(seed), RING.cities, 4
            ).values()
        )
        for redrew, kind in product([(), ("missile",), ("antimissile",)], ["missile", "range"]):
            last = replace(game.moves[at], redrew=redrew, drew=(kind,) * 3, placed=kind, spied=kind)
            record = replace(game, moves=[*game.moves[:at], last])
            possible = any(
                referee.check(f).status == "legal" for f in every_filling(record, secrets)
            )
            assert (solver.check(refill(record, secrets, [None] * 4)).status == "legal") == possible


SIX_EACH = dict.fromkeys(["moscow", "omsk", "vladivostok"], "M A R M A $") | {
    "warsaw": "M A R M $ $"
}


@pytest.mark.parametrize(
    ("claim", "status", "is_unverified"),
    [
        ({"winner": "usa"}, "legal", True),
        ({"score": {"ussr": 6, "usa": 7}}, "legal", True),
        ({"score": {"ussr": 6, "usa": 9}}, "wrong-result", False),
        ({"winner": "ussr", "score": {"usa": 7}}, "wrong-result", False),
        ({"outcome": "draw"}, "wrong-result", False),
    ],
)
def test_a_claim_is_wrong_only_if_no_filling_bears_it_out(claim, status, is_unverified):
    cities = SIX_EACH | {"omaha": "M M/$ A/$", "san_diego": "R $ $"}
    verdict = solver.check(position(move("ussr", "detente"), extra={"result": claim}, **cities))
    assert (verdict.status, verdict.claim == "unverified") == (status, is_unverified)


def test_running_out_of_time_is_undecided():
    assert solver.check(seen_by(whole_game(0), None), time_limit=0).status == "undecided"
