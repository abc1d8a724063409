"""Two careless accounts of one game: every difference, and what the differences come to."""

from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from brink.services.examples import FIXTURES
from referee import registry
from referee.accounts.merge import merge
from referee.deterrence.view import as_position
from referee.deterrence_2x62 import view as cards
from referee.record import Resign
from solver.deadline import Deadline
from solver.rulings.accounts import GIVEN_TWICE, Dispute, rule_on_both
from tests.referee.deterrence.helpers import build, move, opening, position

DETERRENCE = registry.load("deterrence")
STRIKE = move("ussr", "attack", "vladivostok")
games = pytest.mark.parametrize("name", registry.GAMES)


def simulated(name, seed=3):
    options = {"blocs": "aa,wp", "turns": "2"} if name == "defcon-1" else {}
    return registry.load(name).simulate(Random(seed), options)


def views(game):
    return [DETERRENCE.seen_by(game, side) for side in ("ussr", "usa")]


def with_moves(record, *runs):
    return replace(record, moves=[each for run in runs for each in run])


def moves_of(ruling):
    return [conflict.move for conflict in ruling.conflicts]


@games
def test_a_skipped_round_is_one_difference_and_the_rest_is_in_step(name):
    game = simulated(name)
    game = with_moves(game, [each for each in game.moves if not each.is_aside])
    skipping = with_moves(game, game.moves[:6], game.moves[8:])
    for accounts in (game, skipping), (skipping, game):
        merged = merge(*accounts)
        assert len(merged.conflicts) == 1
        assert merged.record.moves == accounts[0].moves
        assert merged.origins[-1] == tuple(len(account.moves) for account in accounts)


@pytest.mark.parametrize("seed", range(4))
def test_every_difference_between_two_players_logs_is_listed(seed):
    game = simulated("deterrence", seed)
    ussr, usa = views(game)
    moves = usa.moves.copy()
    late = next(at for at in range(12, 20) if moves[at].do == "build")
    moves[late] = replace(moves[late], counter_espionage=not moves[late].counter_espionage)
    careless = with_moves(usa, moves[:6], moves[4:])
    ruling = solver.adjudicate(ussr, careless)
    doubled, flag = ruling.conflicts
    assert (doubled.about, doubled.moves[0]) == ("a repeated entry", None)
    assert (flag.about, flag.moves) == ('"counter_espionage"', (late + 1, late + 3))
    assert (flag.move, flag.subject) == (late + 1, "the use of counter-espionage")
    assert "In every mix of the two that the rules allow" in ruling.upshot
    assert ruling.versions[0].winner == referee.check(game).winner


def tables(first, second):
    armed = {"vladivostok": "R M M C", "san_diego": "R A $ $"}
    return solver.adjudicate(position(STRIKE, **armed | first), position(STRIKE, **armed | second))


def test_differences_that_do_not_matter():
    ruling = tables(
        {"omsk": "M A $ A", "warsaw": "A A $ $"}, {"omsk": "M M $ A", "warsaw": "A A A $"}
    )
    assert [conflict.about for conflict in ruling.conflicts] == ["Warsaw's line 3", "Omsk's line 2"]
    assert ruling.upshot.startswith("The USSR wins either way, in every mix of the two accounts.")
    assert (ruling.status, ruling.winner) == ("illegal", None)


def test_accounts_that_agree_on_the_winner_are_not_said_to_do_so_in_every_mix():
    ruling = tables({"vladivostok": "R M M C $"}, {"vladivostok": "R M $ C M"})
    assert [version.winner for version in ruling.versions] == ["ussr", "ussr"]
    assert "either way" not in ruling.upshot
    assert "but not by every mix" in ruling.upshot


def test_the_one_difference_that_decides_names_the_piece():
    ruling = tables({"omsk": "M A $ A"}, {"omsk": "M M $ A", "san_diego": "R A $ A"})
    assert [each.about for each in ruling.conflicts if each.decides] == ["San Diego's line 4"]
    assert ruling.upshot.endswith("Turn over San Diego's line 4.")


def test_a_clash_in_a_city_keeps_that_citys_other_secrets():
    ruling = tables(
        {"san_diego": "R A/$ $ R"}, {"vladivostok": "R M/A M C", "san_diego": "R $ $ $"}
    )
    assert [each.about for each in ruling.conflicts] == ["San Diego's line 4"]
    assert [version.winner for version in ruling.versions] == ["ussr", "ussr"]


def test_every_contradiction_is_listed():
    builder = opening(build("ussr", "omsk", spied=None), build("usa", "omaha", spied=None))
    spy = opening(
        build("ussr", "omsk", placed=None, spied="missile"),
        build("usa", "omaha", placed=None, spied="missile"),
    )
    assert moves_of(solver.adjudicate(builder, spy)) == [1, 2]


def board_of(record, after):
    table = DETERRENCE.replay(record, after)
    return replace(record, setup=None, position=as_position(table), moves=record.moves[after:])


@pytest.mark.parametrize("seed", range(6))
def test_one_players_log_and_the_others_board_give_the_whole_games_ruling(seed):
    game = simulated("deterrence", seed)
    log, other = views(game)
    built = max(at for at, each in enumerate(game.moves, 1) if each.do == "build")
    board = board_of(other, built)
    for accounts in (log, board), (replace(board, moves=[]), log):
        ruling = solver.adjudicate(*accounts)
        assert (ruling.status, ruling.conflicts) == ("legal", [])
        assert ruling.winner == referee.check(game).winner


def test_a_board_that_differs_from_the_log_in_one_piece():
    log = position(build("ussr", "omsk"), build("usa", "omaha"), to_move="ussr")
    board = board_of(referee.parse(log), 2)
    assert solver.adjudicate(log, board).conflicts == []
    board.position.cities["omsk"][4] = "money"
    (conflict,) = solver.adjudicate(log, board).conflicts
    assert (conflict.move, conflict.about) == (2, "Omsk's line 5")


def test_a_log_and_a_board_of_the_card_game():
    name = "deterrence-2x62"
    game, rules = simulated(name), registry.load(name)
    after = next(at for at in range(12, 20) if rules.replay(game, at).may_move)
    table = cards.as_position(rules.replay(game, after))
    board = replace(game, setup=None, position=table, moves=game.moves[after:])
    ruling = solver.adjudicate(rules.seen_by(with_moves(game, game.moves[:after]), "usa"), board)
    assert (ruling.conflicts, ruling.winner) == ([], referee.check(game).winner)


@games
def test_a_board_of_another_game_conflicts_with_a_log(name):
    board = referee.parse((FIXTURES / name / "templates/position.json").read_text())
    log = simulated(name)
    log = replace(log, players={registry.load(name).start(log).sides[0]: "Red Fox"})
    ruling = solver.adjudicate(log, board)
    assert ruling.violations[0].rule == "game.accounts"
    assert ruling.conflicts
    assert solver.adjudicate(board, log).conflicts


def test_the_same_record_twice_is_said_to_be_one_account():
    record = opening(build("ussr", "omsk"))
    assert GIVEN_TWICE in solver.adjudicate(record, record).notes
    assert GIVEN_TWICE not in solver.adjudicate(record, opening()).notes


@games
def test_each_account_has_the_other_resign(name):
    game = simulated(name)
    start = game.moves[:4]
    sides = registry.load(name).start(game).sides[:2]
    ruling = solver.adjudicate(*(with_moves(game, start, [Resign(side)]) for side in sides))
    assert moves_of(ruling) == [5]
    assert "either way" not in ruling.upshot


def test_a_side_given_to_two_players_is_remarked_on_and_goes_unnamed():
    ussr, usa = views(simulated("deterrence"))
    ruling, agreed = rule_on_both(
        replace(ussr, players={"ussr": "Red Fox", "usa": "Blue Jay"}),
        replace(usa, players={"ussr": "Grey Owl", "usa": "blue jay"}),
        (),
        Deadline(),
    )
    assert (ruling.status, agreed.players) == ("legal", {"usa": "Blue Jay"})
    assert ruling.notes[-1] == (
        'The accounts differ on who played USSR: "Red Fox" in the first account, '
        'and "Grey Owl" in the second account.'
    )


def test_the_winner_is_named_even_if_only_the_second_account_names_the_players():
    armed = {"vladivostok": "R M M C", "san_diego": "R A $ $"}
    first, second = (position(STRIKE, **armed, omsk=omsk) for omsk in ("M A $ A", "M M $ A"))
    ruling = solver.adjudicate(first, second | {"players": {"ussr": "red fox", "usa": "Blue Jay"}})
    assert ruling.upshot == "red fox (USSR) wins either way. The accounts conflict at the start."


def test_a_difference_in_a_position_is_told_in_words_and_without_what_agrees():
    def table(**influence):
        start = {"turn": 1, "influence": {"usa": {"iran": 1, **influence}, "ussr": {"iraq": 1}}}
        return {"game": "twilight-struggle", "position": start}

    (conflict,) = solver.adjudicate(table(south_korea=2), table()).conflicts
    assert conflict.subject == "the influence"
    assert conflict.says == ("USA South Korea 2", "USA South Korea none")


@games
def test_each_version_goes_on_to_the_end_of_its_account(name):
    game = simulated(name)
    skipping = with_moves(game, game.moves[:6], game.moves[8:])
    dispute = Dispute(skipping, game, ("a", "b"), Deadline())
    ruling, _ = dispute.ruling(())
    version = dispute.versions[1]
    assert version.record.moves == game.moves
    assert version.move_of(ruling.conflicts[0], 1) == ruling.conflicts[0].moves[1]
