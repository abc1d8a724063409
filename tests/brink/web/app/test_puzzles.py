import pytest

from brink.services.examples import PUZZLES
from brink.web.app.catalogue import app_of
from referee import read
from scripts.serving import serving
from solver.deadline import Deadline
from solver.puzzles.generate import pose
from tests.brink.web.app.helpers import (
    SHORTHAND,
    is_in_sight,
    problem,
    tap,
    tap_quickly,
    to_act,
    words_of,
)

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


@pytest.mark.parametrize("number", FIRST_OF_A_KIND.values(), ids=FIRST_OF_A_KIND)
def test_no_screen_of_a_puzzle_has_shorthand(client, number):
    page = f"/puzzles/{number}"
    for reply in client.get(page, params={"hints": 9}), client.post(page, data={"do": "give-up"}):
        assert SHORTHAND.findall(words_of(reply)) == []


@pytest.mark.parametrize("kind", ["strike", "bag", "build"])
def test_no_hint_only_reads_a_mark_off_the_board(kind):
    posed = pose(PACK[FIRST_OF_A_KIND[kind] - 1], Deadline())
    marks = {fact.text for fact in posed.view.facts if fact.piece is not None}
    hints = posed.hints(*posed.solutions())
    assert marks
    assert hints
    assert marks.isdisjoint(hints)


def test_a_bag_puzzle_gives_the_box(client):
    box = "20 missiles, 25 antimissiles, 15 ranges, 23 money and 5 commands"
    assert box in words_of(client.get(f"/puzzles/{FIRST_OF_A_KIND['bag']}"))


def test_a_solution_is_seen_only_by_giving_up_and_then_does_not_count(client):
    [right] = pose(PACK[0], Deadline()).solutions()
    assert "Strike from" not in client.get("/puzzles/1?show=solution").text
    assert "Strike from" in client.post("/puzzles/1", data={"do": "give-up"}).text
    assert "does not count as solved" in client.post("/puzzles/1", data={"part": right}).text
    assert "0 of" in words_of(client.get("/puzzles"))


def test_an_unfinished_turn_is_not_graded(client):
    number = FIRST_OF_A_KIND["win-in-one"]
    first, *_ = parts_of(pose(PACK[number - 1], Deadline()))
    begun = client.post(f"/puzzles/{number}", data={"part": first})
    assert 'id="check"' not in begun.text
    assert "turn is not over" in problem(client.post(begun.url, data={"do": "check"}))
    assert "Not that one" not in client.get(f"{begun.url}&show=grade").text
    assert "Begin with puzzle 1" in client.get("/puzzles").text


def test_quick_taps_all_count_and_back_takes_one_back(phone, audit):
    number = FIRST_OF_A_KIND["batteries"]
    parts = parts_of(pose(PACK[number - 1], Deadline()))
    cities = [f".board [data-city={city}] .name" for city in (*parts, parts[0])]
    phone.goto(f"/puzzles/{number}?fbclid=x")
    assert is_in_sight(phone, "#asked")
    tap_quickly(phone, *cities)
    assert phone.inner_text("h1") == f"{len(cities)} added"
    phone.go_back()
    phone.wait_for_selector(f"text={len(parts)} added")
    phone.reload()
    audit(phone)
    tap(phone, "#check")
    assert phone.inner_text("h1") == "Correct."
