from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("command", "place"),
    [
        (["record", "deterrence", "game.json"], "-:2: "),
        (["resolve", "war.json", "--players", "mine.txt"], "mine.txt:2: "),
        (["standings", ".", "--organiser", "mine.txt"], "mine.txt:2: "),
    ],
)
def test_a_letter_in_a_code_page_is_placed(brink, tmp_path, monkeypatch, command, place):
    monkeypatch.chdir(tmp_path)
    text = "# Friday\nnote José\n".encode("cp1252")
    Path("mine.txt").write_bytes(text)
    run = brink(*command, stdin=text)
    assert (run.status, f"{place}the text is not UTF-8" in run.err) == (2, True)
