from collections import Counter
from random import Random

import solver
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import legal_turns
from referee.deterrence_2x62.record import Build, Treaty
from referee.deterrence_2x62.rules.turn import after_passing
from referee.record import OPPONENT
from tests.referee.deterrence_2x62.helpers import (
    ARMED,
    fixture,
    new_game,
    position,
    random_position,
    table_of,
)
from tests.solver.deterrence_2x62.minimax import forces_win


def test_threats_and_stops_agree_with_minimax():
    rng, seen = Random(0), Counter()
    for _ in range(16):
        turn = rng.choice([{}, {}, {"turn": 22, "to_move": "usa"}])
        record = random_position(rng, fixed=0.8, **turn)
        table, answer = table_of(record), solver.solve("defend", record)
        other = OPPONENT[table.mover]
        assert answer.threatened == forces_win(after_passing(table), other, 1)
        stops = [moves for moves, after in legal_turns(table) if not forces_win(after, other, 1)]
        assert answer.stops == stops
        told = len(stops) if answer.threatened else answer.turns - len(stops)
        assert sum(cause.turns for cause in answer.causes) == told
        assert sum(cause.turns for cause in answer.threat_causes) == len(answer.threats)
        seen[answer.threatened, 0 < len(stops) < answer.turns] += 1
    assert seen[True, True] >= 2


def test_the_only_defence():
    answer = solver.solve("defend", fixture("positions/one-defence"))
    assert (len(answer.threats), answer.turns, len(answer.stops)) == (2, 294, 1)


def causes(record):
    answer = solver.solve("defend", record)
    return [cause.text for cause in answer.threat_causes], {c.text: c.ways for c in answer.causes}


FIXED = {city: cards + "F" for city, cards in ARMED.items()}


def test_stops_are_grouped_by_why_they_hold():
    record = position(FIXED, usa="AT", to_move="usa")
    assert causes(record) == (
        ["Omsk destroys Chicago"],
        {
            "a treaty forbids the attack": ["play AT as a treaty"],
            "batteries shield Chicago": ["build AT in Chicago"],
        },
    )
    assert causes(position(FIXED, usa="MRRRR", to_move="usa"))[1] == {
        "a hit on Chicago draws a retaliation that gets through": ["build MRRRR in Chicago"]
    }


def test_a_peace_is_stopped_by_a_treaty_or_by_investments():
    cities = {"moscow": "$F"}
    assert causes(position(cities, usa="$T", to_move="usa", treaties={"ussr": 3})) == (
        ["the USSR wins at a peace"],
        {
            "the USSR has too few treaties for a peace": ["play $T as a treaty"],
            "the USSR loses its winning lead": ["do anything"],
        },
    )


def test_blunders_are_grouped_by_what_follows():
    record = position({**FIXED, "chicago": "AF A"}, to_move="usa")
    assert causes(record) == (
        [],
        {
            "then Omsk destroys Chicago": [
                "do anything (movement: Chicago to Los Angeles or Chicago to New York)"
            ]
        },
    )


def test_defend_does_not_peek_unless_asked():
    printed = {"printed": {"london": "CR"}}
    play = (
        "ussr: build MM omsk, buy deck; usa: build A london, build A chicago, buy deck, buy deck;"
        "ussr: build AA omsk, build CF moscow, buy deck, buy deck;"
        "usa: build A new-york, build A los-angeles, buy deck, buy deck;"
        "ussr: build $ omsk, build $ moscow, buy deck, buy deck;"
        "usa: build A new-york, build A los-angeles, buy deck, buy deck;"
        "ussr: build $ omsk, build $ moscow, buy deck, buy deck;"
        "usa: build A london, build A chicago, buy deck, buy deck"
    )
    hands = {"ussr": "MM AA $ CF", "usa": "A A A A"}
    record = new_game(play, hands=hands, deck="$ A A $ $ A A $ $ $ $ $ $ M $", **printed)
    closed = solver.solve("defend", record)
    assert (closed.threatened, closed.unseen) == (False, "4 cards in the USA's hand")
    assert closed == solver.solve("defend", GAME.seen_by(record, "ussr"))
    assert solver.solve("defend", record, open_hand=True).threatened


def test_defend_knows_the_hands_of_a_position_but_not_what_the_opponent_draws_later():
    def threatened(hand, deck, **flags):
        cities = {**ARMED, "omsk": "CM RRR"}
        play = "ussr: build $ moscow, build $ warsaw, buy deck"
        record = position(cities, play, ussr=f"$ $ {hand}", usa="$", deck=deck)
        return solver.solve("defend", record, **flags).threatened

    assert threatened("M", "$")
    assert not threatened("$", "M")
    assert threatened("$", "M", open_hand=True)


def test_a_treaty_is_among_the_stops():
    record = position(ARMED, usa="T $", to_move="usa")
    kinds = [{type(move) for move in stop} for stop in solver.solve("defend", record).stops]
    assert {Build, Treaty} in kinds
