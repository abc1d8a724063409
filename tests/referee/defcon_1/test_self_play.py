from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.defcon_1.components import NAVY
from referee.defcon_1.game import GAME
from referee.writing import dump_line

MODES = [
    "confrontation",
    "circle-of-death",
    "oil-monopoly",
    "chinese-civil-war",
    "french-communist-party",
    "east-vs-west",
    "1972",
]


@pytest.fixture(scope="module", params=range(3))
def game(request):
    return GAME.simulate(Random(request.param), {})


def assert_invariants(table):
    for place, force in table.forces.items():
        assert (force.unit in NAVY) == (place in table.kit.seas)
        if place in table.kit.areas:
            assert force.bloc == table.owner.get(place)
            assert not table.is_unstable(place)
    on_map = Counter((force.bloc, force.unit) for force in table.forces.values())
    for bloc, power in table.powers.items():
        board = table.kit.boards[bloc]
        assert all(0 <= power.resources[kind] <= most for kind, most in board.limits.items())
        assert power.hand.size <= 3 + (table.to_discard == bloc)
        in_silos = sum(n for area, n in table.missiles.items() if table.owner[area] == bloc)
        assert in_silos + power.aboard <= board.missiles
        owned = Counter(board.units)
        for key in power.developed:
            owned.update(board.technologies[key].unlocks)
        for key in power.completed:
            owned.update(board.missions[key].unlocks)
        used = Counter({unit: n for (whose, unit), n in on_map.items() if whose == bloc})
        used += power.ready + power.spent + power.removed
        del used["satellite"]
        assert used <= owned
    scores = sum(power.score for power in table.powers.values())
    assert table.tension == min(scores, len(table.kit.levels) - 1)


def units(table):
    return Counter((force.bloc, force.unit) for force in table.forces.values())


def test_five_blocs_keep_every_invariant_and_reach_defcon_1(game):
    table = GAME.start(game)
    for move in game.moves:
        before = units(table) if move.do in ("move", "swap", "advance") else None
        GAME.play(table, [move])
        assert before is None or units(table) == before, "two units shared an area"
        assert_invariants(table)
    assert (len(table.powers), table.level) == (5, 1)
    assert all(GAME.describe(move).startswith(move.by) for move in game.moves[:-1])


def test_a_game_is_legal_when_written_and_from_any_seat(game):
    assert referee.check(dump_line(game)).status == "legal"
    assert referee.check(GAME.seen_by(game, "NAM")).status == "legal"


def test_two_accounts_of_a_game_agree():
    game = GAME.simulate(Random(1), {"blocs": "aa,wp", "turns": "3"})
    ruling = solver.adjudicate(GAME.seen_by(game, "AA"), GAME.seen_by(game, "WP"))
    assert (ruling.status, ruling.violations) == ("legal", [])


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_can_be_played(mode):
    game = GAME.simulate(Random(mode), {"mode": mode, "turns": "2"})
    assert (referee.check(game).status, GAME.replay(game).turn) == ("legal", 3)


def test_a_move_out_of_place_gets_a_ruling_and_no_crash():
    rng = Random(5)
    game = GAME.simulate(rng, {"blocs": "AA,WP,FR", "turns": "2"})
    refused = 0
    for _ in range(40):
        cut = rng.randrange(len(game.moves))
        stray = rng.choice([move for move in game.moves if move.by == game.moves[cut].by])
        record = replace(game, moves=[*game.moves[:cut], stray, *game.moves[cut : cut + 3]])
        refused += bool(solver.adjudicate(record, let_stand=[cut + 1]).violations)
    assert refused > 20


def test_an_impossible_table_is_refused():
    with pytest.raises(referee.Unreadable, match="for AA, FR, WP and PRC"):
        GAME.simulate(Random(0), {"mode": "east-vs-west", "blocs": "AA,WP"})


def test_a_game_that_nobody_wins_is_drawn_unless_it_is_cut_short(game):
    assert referee.check(game).outcome in ("win", "draw")
    assert referee.check(GAME.simulate(Random(0), {"turns": "1"})).outcome == "unfinished"
