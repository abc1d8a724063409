"""Orders posted ahead, withdrawals, seeds, secrets, rulings and random games."""

from itertools import islice
from random import Random

import pytest

import referee
import solver
from referee.three_phase_war.dice import faces_of, hash_of
from referee.three_phase_war.game import GAME
from referee.writing import dump_line
from solver.asking import cut
from tests.referee.three_phase_war.helpers import (
    FIXTURES,
    NUCLEAR,
    POST,
    PRE,
    attack,
    bomb,
    build,
    game,
    launch,
    patrol,
    position,
    relocate,
    replay,
    resign,
    resolve,
)


def test_the_dice_of_a_seed_never_change():
    assert hash_of("example") == "50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c"
    assert list(islice(faces_of("example"), 10)) == [1, 2, 4, 1, 2, 3, 6, 4, 2, 4]


def test_a_seed_without_a_hash_earns_a_note():
    (note,) = referee.check(game(resolve(PRE, seed="example"))).notes
    assert "No hash was published for the pre-nuclear phase" in note


def test_the_last_orders_posted_ahead_lapse_with_their_silos_and_bases():
    war = replay(
        game(
            build("Red", "R1", silos=3),
            build("Red", "R2", bases=1),
            build("Red", "R3", bases=1),
            launch("Red", "G1"),
            launch("Red", "G2"),
            launch("Red", "G3"),
            attack("Red", "B1"),
            attack("Red", "B2"),
            build("Blue", "B3", silos=1),
            bomb("Blue", "R1", "silos"),
            resolve(PRE),
            launch("Blue", "R2", target="facilities"),
            resolve(NUCLEAR),
            resolve(POST),
        )
    )
    assert [war.holdings[region].population for region in ("G1", "G2", "G3")] == [0, 0, 3]
    assert war.captor == {"B1": "Red"}


def test_launches_that_lapse_do_not_count_towards_winter():
    orders = [
        order
        for side, home, target, silos in (
            ("Red", "R1", "B2", 9),
            ("Blue", "B1", "G2", 9),
            ("Green", "G1", "R2", 4),
        )
        for order in (build(side, home, silos=silos), launch(side, target, silos))
    ]
    closings = (resolve(PRE), resolve(NUCLEAR))
    assert referee.check(game(*orders, *closings)).outcome == "all-lose"
    spared = game(*orders, bomb("Red", "B1", "silos"), *closings)
    assert referee.check(spared).outcome == "unfinished"


def test_the_game_goes_on_without_a_side_whose_orders_stand_but_which_cannot_win():
    closings = map(resolve, (PRE, NUCLEAR, POST))
    verdict = referee.check(game(bomb("Red", "B1"), resign("Red"), *closings))
    assert (verdict.winners, verdict.score) == (["Green"], {"Red": 2, "Blue": -1, "Green": 0})


def test_the_last_side_left_wins():
    verdict = referee.check(game(resign("Red"), {"by": "Green", "do": "forfeit", "reason": "time"}))
    assert (verdict.winner, verdict.ended_by) == ("Blue", "forfeit")


@pytest.mark.parametrize(
    "move", [patrol("Red", "R1"), resign("Red"), {"by": "Red", "do": "agree-draw"}]
)
def test_a_side_that_has_left_does_nothing_more(move):
    assert referee.check(game(move)).status == "legal"
    (violation,) = referee.check(game(resign("Red"), move)).violations
    assert violation.message == "Red has already left the game."


def test_a_side_sees_relocations_its_own_orders_and_resolved_phases():
    moves = [
        relocate("Red", "R1", "R2"),
        build("Red", "R1", silos=1),
        launch("Red", "B1"),
        patrol("Blue", "B1"),
    ]

    def seen(*more):
        return [move.do for move in GAME.seen_by(referee.parse(game(*moves, *more)), "Blue").moves]

    assert seen() == ["relocate", "patrol"]
    assert seen(resolve(PRE)) == ["relocate", "build", "patrol", "resolve"]


def test_a_wrong_announcement_that_stands_is_played_on_from():
    slip = resolve(NUCLEAR, regions={"B1": {"population": 4}}, score={"Blue": 3})
    record = position(NUCLEAR, {"R1": {"bases": 1}}, slip, attack("Red", "B1"), resolve(POST))
    ruling = solver.adjudicate(record, let_stand=[1])
    assert (ruling.status, ruling.score) == ("illegal", {"Red": 4, "Blue": 3, "Green": 0})


def test_an_extra_missile_that_stands_flies():
    record = position(NUCLEAR, {}, launch("Red", "B1"), resolve(NUCLEAR), resolve(POST))
    assert solver.adjudicate(record, let_stand=[1]).score["Red"] == 2


def test_a_ruling_shows_what_the_dice_did_where_the_announcement_is_wrong():
    orders = (bomb("Red", "B1"), patrol("Blue", "B1"), bomb("Green", "B2"))
    ruling = solver.adjudicate(game(*orders, resolve(PRE, 5, score={"Red": 2})))
    assert ruling.instead == [
        "Before the dice, Red has 0 points.",
        "Roll 1, Blue's patrol against Red's bomber over B1: 5, shot down.",
    ]


def test_a_ruling_says_what_a_side_had_left():
    ruling = solver.adjudicate(game(build("Red", "R1", silos=7), build("Red", "R1", abm=3)))
    assert "Red could build up to 2 facilities in R1, R2 or R3." in ruling.instead
    assert "Red could give orders to 7 missiles, ahead of the nuclear phase." in ruling.instead


def test_two_accounts_may_spell_names_differently_and_announce_different_things():
    first = game(bomb("Red", "B1"), resolve(PRE, regions={"B1": {"abm": 0}}, score={"Red": 2}))
    second = game(
        bomb("red", "b1"),
        resolve(PRE, regions={"b1": {"population": 2}}, score={"red": 2, "blue": -1}),
    )
    second["setup"] = {s.lower(): [r.lower() for r in own] for s, own in first["setup"].items()}
    assert solver.adjudicate(first, second).status == "legal"
    second["moves"][1]["score"]["red"] = 4
    assert solver.adjudicate(first, second).violations[0].rule == "game.accounts"


def test_accounts_of_different_tables_conflict_at_the_start():
    other = {**game(), "setup": {"Blue": ["R1", "R2", "R3"], "Black": ["B1", "B2", "B3"]}}
    (violation,) = solver.adjudicate(game(), other).violations
    assert (violation.rule, violation.move) == ("game.accounts", 0)


def test_random_games_are_legal_in_full_and_in_every_view():
    endings = set()
    for number in range(60):
        options = {"abm_rolls": "per-system", "players": "8"} if number % 2 else {}
        record = GAME.simulate(Random(number), options)
        verdict = referee.check(dump_line(record))
        assert (verdict.status, verdict.claim, verdict.notes) == ("legal", None, [])
        endings.add(verdict.ended_by)
        middle = cut(record, len(record.moves) * 3 // 4)
        assert referee.check(GAME.seen_by(middle, "Player 1")).status == "legal"
    assert endings >= {"score", "nuclear-winter"}


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.json")), ids=lambda path: path.name)
def test_fixtures(path):
    expected = "illegal" if "illegal" in path.name else "legal"
    assert referee.check(path.read_bytes()).status == expected
