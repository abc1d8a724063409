"""A puzzle's title, and the page that can be sent."""

import json

import pytest

from brink.services.examples import PUZZLES, shipped_puzzle
from referee import read, to_json
from solver.deadline import Deadline
from solver.puzzles.generate import pose, title_of

FIRST_OF_A_KIND = {
    record.puzzle.kind: number for number, record in reversed([*enumerate(read(PUZZLES), 1)])
}
TITLE = "[red]The <b>Omsk</b> gambit"


def test_a_puzzle_shows_its_own_title_as_text_or_else_that_of_its_kind(brink, tmp_path):
    assert brink("puzzle", "try", 1).out.startswith("Find the safe strike\n")
    record = json.loads(to_json(shipped_puzzle(1)))
    record["puzzle"]["title"] = TITLE
    typed, page = json.dumps(record), tmp_path / "puzzle.html"
    assert brink("puzzle", "try", "-", "--html", page, stdin=typed).out.startswith(TITLE)
    assert "<h1>[red]The &lt;b&gt;Omsk&lt;/b&gt; gambit</h1>" in page.read_text(encoding="utf-8")
    assert brink("puzzle", "try", "-", "--json", stdin=typed).json[0]["title"] == TITLE


def test_the_page_replaces_only_a_page(brink, tmp_path):
    page, notes = tmp_path / "puzzle.html", tmp_path / "notes.html"
    notes.write_text("mine")
    for number in 1, 2:
        run = brink("puzzle", "try", number, "--html", page)
        assert (run.status, "Type your answer" in run.out) == (0, False)
    assert brink("puzzle", "try", 1, "--html", notes).status == 2
    assert notes.read_text() == "mine"


@pytest.mark.parametrize("number", FIRST_OF_A_KIND.values(), ids=FIRST_OF_A_KIND)
def test_the_page_has_the_board_and_hides_the_answer_until_asked(number, brink, browser, tmp_path):
    record, file = shipped_puzzle(number), tmp_path / "puzzle.html"
    posed = pose(record, Deadline())
    (solution,) = posed.solutions()
    brink("puzzle", "try", number, "--html", file)
    with browser.new_context(viewport={"width": 390, "height": 800}, offline=True) as phone:
        page = phone.new_page()
        page.goto(file.as_uri())
        assert page.inner_text("h1") == title_of(record)
        assert page.locator(".drawing").is_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        hint, why = posed.hints(solution)[0], posed.explanation(solution)[0]
        assert not any(secret in page.inner_text("body") for secret in (hint, why, "solution"))
        page.click("text=Hint 1 of")
        assert hint in page.inner_text("body")
        page.click("text=Show the answer")
        assert solution in page.inner_text("#answer")
        assert why in page.inner_text("#answer")
