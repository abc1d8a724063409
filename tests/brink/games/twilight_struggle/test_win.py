import json

from solver.deadline import OutOfTime
from solver.twilight_struggle.win.effort import Effort
from tests.referee.twilight_struggle.helpers import FIXTURES, SU, US, position


def ask(brink, record, *flags):
    return brink("solve", "win", "-", *flags, stdin=json.dumps(record).encode())


def holding(card, **fields):
    return position(**{"to_move": US, "hands": {US: [card], SU: ["nasser"]}, **fields})


def test_the_json_has_the_chance_the_card_and_the_line(brink):
    found = brink("solve", "win", FIXTURES / "last-rounds.json", "--plays", "2", "--json").json[0]
    assert (found["chance"], found["card"], found["open_hand"]) == ("1/2", "terrorism", True)
    assert found["line"] == [
        {"do": "play", "by": SU, "card": "terrorism"},
        {"do": "event", "by": SU},
    ]


def test_a_die_is_told_by_its_faces(brink):
    prose = ask(brink, holding("nato", vp={US: 18})).prose
    assert "best chance within 1 action round is 1/2 (50%) with NATO" in prose
    assert "the die is 1 to 3 wins by 20 VP" in prose
    assert "unseen die" not in prose


def test_two_dice_are_told_by_their_difference(brink):
    prose = ask(brink, holding("summit", vp={US: 18})).prose
    assert "its die is higher by 1 to 5 wins by 20 VP the dice fall otherwise has no win" in prose


def test_no_win_is_said_plainly(brink):
    assert "The USA has no win within 1 action round" in ask(brink, holding("nato")).prose


def test_a_search_that_runs_out_of_time_gives_bounds_and_no_chance(brink, monkeypatch):
    def spend(effort):
        effort.nodes += 1
        if effort.nodes > 100:
            raise OutOfTime

    monkeypatch.setattr(Effort, "spend", spend)
    record = holding("nato", vp={US: 19})
    record["position"]["hands"][US].append("brush-war")
    found = ask(brink, record, "--json").json[0]
    assert (found["status"], found["at_least"], found["at_most"]) == ("undecided", "1/2", "1")
    assert "chance" not in found
    assert "The USA's chance is at least 1/2 with NATO." in ask(brink, record).prose


def test_an_unseen_hand_is_not_said_to_hold_no_win(brink):
    record = position(turn=10, round=7, to_move=US, vp={US: 15})
    said = ask(brink, record).prose
    assert "No card that the record shows gives the USA a win" in said
    assert "has no win" not in said


def test_the_viewer_may_ask_for_its_own_win_in_the_opponents_round(brink):
    record = position(
        turn=9,
        round=7,
        to_move=SU,
        defcon=2,
        ussr={"cuba": 3},
        china={"holder": US, "face_up": False},
        hands={SU: ["cia-created"], US: ["nato"]},
    ) | {"viewer": US}
    assert "The USA wins within 1 action round" in ask(brink, record, "--as", "usa").prose
    assert "The USSR has no win" in ask(brink, record).prose
