from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

import solver
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import legal_moves, legal_turns
from referee.record import OPPONENT
from solver.deadline import Deadline
from solver.deterrence_2x62.engine import search
from solver.deterrence_2x62.engine.conversion import numbered_moves
from solver.deterrence_2x62.review import Reviewer2X62
from solver.engine.best_move import Budget
from tests.referee.deterrence_2x62.helpers import (
    ARMED,
    new_game,
    position,
    random_position,
    table_of,
)
from tests.solver.deterrence_2x62.minimax import forces_win


def findings(record):
    return [
        (each.move, each.by, each.kind) for each in solver.review_game(record, effort=0).findings
    ]


def expected_findings(record):
    """Minimax on the true table. The USA's hand is empty, or the USSR's is the one blanked."""
    start, end = GAME.start(record), table_of(record)
    side, other = start.mover, OPPONENT[start.mover]
    found = []
    if forces_win(start, side, 2) and not forces_win(end, side, 1):
        found.append("missed-win")
    is_lost = forces_win(end, other, 1) and not (found and end.result)
    if is_lost and not all(forces_win(after, other, 1) for _, after in legal_turns(start)):
        found.append("gamble")
    return [(1, side, kind) for kind in found]


def test_a_review_agrees_with_minimax_where_nothing_is_hidden():
    rng, kinds = Random(4), Counter()
    for _ in range(50):
        record = random_position(rng, fixed=0.75, usa="")
        moves = rng.choice(list(legal_turns(table_of(record)))).moves
        record = replace(record, moves=list(moves))
        assert findings(record) == expected_findings(record)
        kinds.update(kind for _, _, kind in findings(record))
    assert min(kinds["missed-win"], kinds["gamble"]) >= 2


def test_a_review_does_not_change_with_the_opponents_secrets():
    game = GAME.simulate(Random(32), {})
    whole = solver.review_game(game, effort=0).findings
    assert whole
    for side in ("ussr", "usa"):
        own = solver.review_game(GAME.seen_by(game, side), effort=0)
        assert own.sides == [side]
        assert own.findings == [finding for finding in whole if finding.by == side]


def test_a_win_in_two_is_missed_only_if_the_opponents_hand_was_known():
    cities = {**{c: cards + "F" for c, cards in ARMED.items()}, "beijing": ""}
    waste = "ussr: build A warsaw, build A moscow"
    assert findings(position(cities, waste, ussr="A A A A")) == [(1, "ussr", "missed-win")]
    assert findings(position(cities, waste, ussr="A A A A", usa="$")) == []


def test_a_card_bought_in_the_open_makes_a_gamble_and_a_drawn_one_does_not():
    cities = {**ARMED, "chicago": "AA", "los-angeles": "AAA", "new-york": "AAAF"}
    cities = {city: cards.removesuffix("F") + "F" for city, cards in cities.items()}
    careless = "; usa: build A london, build $ chicago"
    seen = position(cities, "ussr: buy market M" + careless, usa="A $", market="M")
    drawn = position(cities, "ussr: buy deck" + careless, usa="A $", deck="M")
    assert findings(seen) == [(2, "usa", "gamble")]
    assert findings(drawn) == []


def test_resigning_with_a_win_in_hand_misses_it():
    assert findings(position(ARMED, "ussr: resign")) == [(1, "ussr", "missed-win")]
    assert findings(position(ARMED, "usa: resign")) == []


def test_a_finding_says_how_soon_the_win_was_and_what_the_gamble_cost():
    def texts(record):
        return [each.text for each in solver.review_game(record, effort=0).findings]

    assert texts(position(ARMED, "ussr: resign")) == [
        "The USSR could have won in this turn: attack from Omsk."
    ]
    cities = {**{city: cards + "F" for city, cards in ARMED.items()}, "beijing": ""}
    (slow,) = texts(position(cities, "ussr: build A warsaw, build A moscow", ussr="A A A A"))
    assert slow.startswith("The USSR could have won in 2 turns, against every defence: ")
    cities = {
        "warsaw": "$$F",
        "moscow": "$$F",
        "omsk": "$$F",
        "beijing": "$F",
        "chicago": "$$$$$$F",
    }
    (rash,) = texts(position(cities, "ussr: peace", ussr="A A", treaties={"ussr": 3}))
    assert rash.startswith("This turn lost the game: USA wins on a declared peace")


def test_a_turn_after_a_pass_is_graded():
    record = position({}, "usa: build A london", usa="A M")
    review = solver.review_game(record, effort=5, time_limit=600)
    assert [(grade.move, grade.by) for grade in review.grades] == [(1, "usa")]


def test_a_move_from_a_hand_with_an_unnamed_card_is_not_graded():
    record = new_game(
        "ussr: build MM omsk, buy deck; usa: build $$ london, build MR chicago, buy deck, buy deck; ussr: build AA moscow",
        deck=None,
    )
    review = solver.review_game(record, effort=5, time_limit=600)
    assert (7, "ussr", "the record does not name every card in its hand") in [
        (each.move, each.by, each.reason) for each in review.ungraded
    ]


@pytest.mark.parametrize("mode", ["standard", "general"])
def test_grades_rest_on_the_players_own_view(mode):
    game = GAME.simulate(Random(32), {"mode": mode})
    game = replace(game, moves=game.moves[:16])
    whole = solver.review_game(game, effort=5, time_limit=600)
    assert [grade.move for grade in whole.grades] == list(range(1, len(game.moves) + 1))
    for side in ("ussr", "usa"):
        own = solver.review_game(GAME.seen_by(game, side), effort=5, time_limit=600)
        assert own.grades == [grade for grade in whole.grades if grade.by == side]


def test_the_move_played_runs_in_every_heat_however_poor(monkeypatch):
    game = GAME.simulate(Random(32), {})
    game, heats = replace(game, moves=game.moves[:6], result=None), []
    table = GAME.replay(game)
    meant, moves = numbered_moves(table), legal_moves(table)
    search.warm_up()

    def roll_out(planner, board, side, plans, *rest, honest=search.roll_out):
        heats.append({meant.get(number) for plan in plans for number in plan.moves[: plan.length]})
        honest(planner, board, side, plans, *rest)

    monkeypatch.setattr(search, "roll_out", roll_out)
    assert len(moves) > 10
    for move in moves:
        played = replace(game, moves=[*game.moves, move])
        *_, last = Reviewer2X62(played, solver.check(played), Deadline()).decisions(move.by)
        heats.clear()
        last.compare(Budget(effort=200), Deadline())
        assert {move in heat for heat in heats} == {True}
