from fractions import Fraction
from random import Random

import pytest

import referee
import solver
from solver.three_phase_war import odds
from solver.three_phase_war.asking import Figure
from tests.referee.three_phase_war.helpers import (
    FIXTURES,
    NUCLEAR,
    POST,
    PRE,
    SIDES,
    attack,
    bomb,
    build,
    defend,
    game,
    launch,
    patrol,
    position,
    relocate,
    replay,
    resign,
    resolve,
)
from tests.solver.three_phase_war.helpers import by_enumeration, figures_of, fractions_of


def options_of(rng):
    return {
        "abm_rolls": rng.choice(["per-warhead", "per-system"]),
        "score_regions": rng.choice(["captured", "held"]),
    }


def small_game(seed):
    """All three phases ahead, crowded into few regions so that the orders meet."""
    rng, moves = Random(seed), []
    for side, (home, spare, _) in SIDES.items():
        enemies = [own[0] for other, own in SIDES.items() if other != side]
        silos, bases = rng.randint(1, 2), rng.choice([1, 1, 2])
        moves.append(build(side, home, abm=rng.choice([0, 0, 1, 2]), silos=silos))
        moves.append(build(side, rng.choice([home, spare]), bases=bases))
        moves.append(relocate(side, *rng.sample([home, spare], 2), 2))
        moves.append(bomb(side, rng.choice(enemies), rng.choice(["population", "silos", "bases"])))
        moves += [patrol(side, rng.choice([home, *enemies]))] * (rng.random() < 0.5)
        for _ in range(rng.randint(0, silos)):
            moves.append(
                launch(side, rng.choice(enemies), 1, rng.choice(["population", "facilities"]))
            )
        for _ in range(bases):
            moves.append(rng.choice([defend(side, home), attack(side, rng.choice(enemies))]))
    return game(*moves, *[resign("Red")] * (seed % 7 == 0), options=options_of(rng))


def large_game(seed, launches):
    """Eight sides, whose bombers meet patrols, warheads systems, and attacks defenders."""
    rng, moves = Random(seed), []
    setup = {side: [f"{side}{n}" for n in (1, 2, 3)] for side in "ABCDEFGH"}
    for side, own in setup.items():
        enemies = [regions for other, regions in setup.items() if other != side]
        moves += [build(side, region, abm=1, silos=1, bases=1) for region in own]
        moves += [patrol(side, own[0]), defend(side, own[0])]
        for target in ("silos", rng.choice(["population", "bases"])):
            moves += [
                bomb(side, rng.choice(enemies)[0], target),
                attack(side, rng.choice(enemies)[0]),
            ]
        for aim in rng.choices(["population", "facilities"], k=launches):
            moves.append(launch(side, rng.choice(rng.choice(enemies)), 1, aim))
    return {**game(*moves, options=options_of(rng)), "setup": setup}


WINTER_IN_DOUBT = game(
    *(build(side, own[0], silos=8, bases=1) for side, own in SIDES.items()),
    bomb("Red", "B1", "silos"),
    bomb("Red", "G2"),
    patrol("Blue", "B1"),
    patrol("Green", "G2"),
    launch("Red", "B2", 8),
    launch("Blue", "R2", 7),
    launch("Blue", "R1"),
    launch("Green", "B3", 6),
    attack("Red", "G1"),
    defend("Green", "G1"),
)
PILE_UP = position(
    POST,
    {"R1": {"bases": 2}, "B1": {"bases": 2}, "G1": {"bases": 2}},
    attack("Red", "B1"),
    attack("Green", "B1", 2),
    attack("Red", "B1"),
    defend("Blue", "B1", 2),
)


@pytest.mark.parametrize(
    "record",
    [
        *map(small_game, range(40)),
        WINTER_IN_DOUBT,
        PILE_UP,
        (FIXTURES / "orders-ahead.json").read_text(),
    ],
    ids=lambda _: "",
)
def test_exact_odds_agree_with_enumerating_the_dice(record):
    assert fractions_of(solver.solve("odds", record)) == by_enumeration(replay(record))


def test_odds_that_can_be_worked_out_by_hand():
    duel = position(
        POST, {"R1": {"bases": 1}, "B2": {"bases": 1}}, attack("Red", "B1"), defend("Blue", "B1")
    )
    assert fractions_of(solver.solve("odds", duel))["score", "Red"] == Fraction(1, 3)
    assert solver.solve("odds", WINTER_IN_DOUBT).winter.exact == "2/3"


@pytest.mark.parametrize(("seed", "launches"), [(1, 2), (2, 3)])
def test_exact_odds_agree_with_simulation(seed, launches, monkeypatch):
    record = large_game(seed, launches)
    monkeypatch.setattr(odds, "STEPS_FOR_WINS", 0)
    mixed = solver.solve("odds", record, samples=3000)
    assert (mixed.samples, mixed.sides[0].win.exact) == (3000, None)
    exact = {key: figure for key, figure in figures_of(mixed).items() if key[0] != "win"}
    assert all(figure.exact for figure in exact.values())

    monkeypatch.setattr(odds, "STEPS_FOR_FATES", 0)
    sampled = figures_of(solver.solve("odds", record))
    assert {key for key in sampled if key[0] != "win"} <= exact.keys()
    for row in mixed.sides:
        played = sampled["win", row.side]
        assert abs(row.win.value - played.value) < row.win.error + played.error
    errors = [
        abs(figure.value - exact[key].value) / figure.error
        for key, figure in sampled.items()
        if key in exact
    ]
    assert len(errors) > 60
    assert max(errors) < 2
    assert sum(error <= 1 for error in errors) / len(errors) > 0.9
    assert max(figure.error for key, figure in sampled.items() if key[0] != "score") < 0.023


@pytest.mark.parametrize("record", [*map(small_game, range(4)), WINTER_IN_DOUBT], ids=lambda _: "")
def test_sampled_chances_to_win_agree_with_exact_ones(record, monkeypatch):
    exact = solver.solve("odds", record)
    monkeypatch.setattr(odds, "STEPS_FOR_WINS", 0)
    for sure, sampled in zip(exact.sides, solver.solve("odds", record).sides, strict=True):
        assert abs(sure.win.value - sampled.win.value) < 1.5 * sampled.win.error
    assert solver.solve("odds", record, exact=True) == exact


def test_exact_never_falls_back_on_sampling(monkeypatch):
    monkeypatch.setattr(odds, "MOST_STEPS", 50_000)
    with pytest.raises(referee.Unreadable, match="too large to give the chances to win exactly"):
        solver.solve("odds", large_game(1, 2), exact=True)


def test_the_odds_start_from_the_dice_already_rolled():
    record = game(bomb("Red", "B1"), patrol("Blue", "B1"), resolve(PRE, 1))
    assert solver.solve("odds", record).sides[0].score.exact == "2"
    assert solver.solve("odds", record, after=2).sides[0].score.exact == "2/3"


def test_refusals():
    with pytest.raises(referee.Unreadable, match="the game is over"):
        solver.solve("odds", game(*map(resolve, (PRE, NUCLEAR, POST))))
    with pytest.raises(referee.Unreadable, match="--samples takes a number from 100"):
        solver.solve("odds", game(), samples=0)
    with pytest.raises(solver.OutOfTime):
        solver.solve("odds", game(), time_limit=0)


def test_a_very_long_fraction_can_be_written():
    assert len(Figure.of(Fraction(1, 10**5000)).exact) == 5003
