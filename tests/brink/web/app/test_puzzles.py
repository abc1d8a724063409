import pytest

from brink.services.examples import PUZZLES
from brink.web.app.catalogue import app_of
from referee import read
from scripts.serving import serving
from solver.deadline import Deadline
from solver.puzzles.generate import pose
from tests.brink.web.app.helpers import problem, tap, to_act

# Those on the map are in test_map.py.
PACK = [record for record in read(PUZZLES) if record.game != "twilight-struggle"]
FIRST_OF_A_KIND = {
    record.puzzle.kind: number for number, record in reversed(list(enumerate(PACK, 1)))
}


def attempt_at(posed, parts):
    return app_of(posed.record.game).puzzles[posed.kind](posed, parts)


def parts_of(posed):
    [solution] = posed.solutions()
    if posed.kind == "batteries":
        pairs = (entry.split() for entry in solution.split(", "))
        return [city for city, number in pairs for _ in range(int(number))]
    return solution.split(", then ")


@pytest.mark.parametrize("number", FIRST_OF_A_KIND.values(), ids=FIRST_OF_A_KIND)
def test_each_kind_is_solved_by_the_taps_on_offer_and_explained(client, number):
    posed = pose(PACK[number - 1], Deadline())
    parts, address = parts_of(posed), f"/puzzles/{number}"
    for at, part in enumerate(parts):
        assert part in [offered for _, offered in attempt_at(posed, parts[:at]).ways]
        reply = client.post(address, data={"part": part})
        address = reply.url
    if "Correct." not in reply.text:
        reply = client.post(address, data={"do": "check"})
    assert "Correct." in reply.text
    assert "<li>" in reply.text
    assert "1 of" in client.get("/puzzles").text


def test_progress_outlasts_the_server_and_is_no_game(folder, visitor, brink):
    with serving(folder) as site:
        assert "The solution" in visitor(site).post("/puzzles/1", data={"do": "give-up"}).text
    with serving(folder) as site:
        assert "Go on with puzzle 2" in visitor(site).get("/puzzles").text
    assert "puzzles" not in brink("check", folder).prose.replace(str(folder), "")


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("/puzzles/0", "numbered from 1"),
        ("/puzzles/x", "whole number"),
        (f"/puzzles/{FIRST_OF_A_KIND['build']}?part=x", "not open"),
    ],
)
def test_bad_addresses(client, address, message):
    assert message in problem(client.get(address))


def test_a_wrong_answer_then_the_right_one_on_the_board(phone, audit):
    posed = pose(PACK[0], Deadline())
    [right] = posed.solutions()
    wrong = next(c for _, c in attempt_at(posed, ()).ways if c != right and posed.refute(c).defeat)
    phone.goto("/puzzles")
    audit(phone)
    phone.tap("text=Begin with puzzle 1")
    tap(phone, "#hint")
    audit(phone)
    tap(phone, f".board [data-city={wrong}]")
    assert phone.inner_text("h1") == "Not that one."
    assert phone.locator(".board [data-holds=marks]").count() == 0
    tap(phone, "#again")
    tap(phone, f".board [data-city={right}]")
    assert phone.inner_text("h1") == "Correct."
    audit(phone)
    phone.tap("#next")
    phone.wait_for_selector("text=Puzzle 2")


def test_the_board_gives_the_move_to_the_side_that_is_asked(client):
    for number, record in enumerate(read(PUZZLES), 1):
        if record.puzzle.kind == "bag":
            assert to_act(client.get(f"/puzzles/{number}").text).split()[0] == record.viewer.upper()
