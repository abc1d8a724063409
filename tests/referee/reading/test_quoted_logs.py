"""A log is found in whatever people put round it, and nothing of it is dropped in silence."""

import json
import textwrap
from contextlib import suppress

import pytest

import referee
from referee.reading.files import sources
from referee.twilight_struggle.game import GAME
from referee.writing import as_json

LOG = """SETUP: Red will play as USSR.
Blue will play as USA.
Scenario: Standard
Optional Cards Added
USSR +6 in Poland [0][6]
US +4 in West Germany [4][0]
US +3 in Italy [3][0]

Turn 1, Headline Phase: Socialist Governments & Defectors: USSR Headlines Socialist Governments
US Headlines Defectors
Event: Defectors

Turn 1, USSR AR1: Fidel*: Place Influence (2 Ops):
USSR +2 in Poland [0][8]"""
WON = LOG + "\n\nUSSR wins by Forfeit"
ILLEGAL = LOG.replace("+2 in Poland [0][8]", "+2 in Chile [0][2]")
HEIGHT = LOG.count("\n") + 1

WRAPPINGS = {
    "title": lambda log: f"Spring league, round 3\n\n{log}",
    "title like a log's line": lambda log: f"Event: Spring league\nSetup: as usual\n{log}",
    "dispute": lambda log: f"Turn 1, USSR AR1 is odd\n\n{log}\n\nTurn 1, US AR1 was never played.",
    "hard spaces": lambda log: "Round 3\n" + log.replace("play as", "play\xa0 as"),
    "title in brackets": lambda log: f"[Round 3]\n{log}",
    "fence": lambda log: f"```text\n{log}\n```\n",
    "fence on the lines": lambda log: f"Look: ```{log}``` well?",
    "indented": lambda log: textwrap.indent(log, "    "),
    "quoted twice": lambda log: (
        "Ann wrote:\n" + textwrap.indent(log, "> > ", bool) + "\n\nUS lost."
    ),
    "bbcode": lambda log: f'[quote="Ann"][CODE]{log}[/CODE][/quote]\nTurn 1 was odd, no?',
    "short bbcode": lambda log: f'[q="Ann"][c]{log}[/c][/q]',
    "bold line": lambda log: log.replace("Event: Defectors", "[b]Event: Defectors[/b]"),
    "two fences": lambda log: "```\n" + log.replace("\n\n", "\n``````\n") + "\n```",
    "old mac": lambda log: f"Round 3\n{log}\nThanks!".replace("\n", "\r"),
    "windows": lambda log: f"Round 3\n{log}\nThanks!".replace("\n", "\r\n"),
}


def verdicts(text, tmp_path):
    (tmp_path / "a.txt").write_bytes(text.encode())
    found = []
    for source in sources([str(tmp_path)]):
        try:
            document = source.read()
            found.append(document.place(referee.check(document.record)))
        except referee.Unreadable as error:
            found.append(source.unreadable(error))
    return found


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("log", [LOG, WON], ids=["unfinished", "won"])
def test_what_stands_round_a_log_changes_no_move(log, wrapping):
    wrapped, plain = referee.check(WRAPPINGS[wrapping](log)), referee.check(log)
    assert (wrapped.status, wrapped.winner) == ("legal", plain.winner)
    moves = [
        [move.do for move in referee.parse(text).moves] for text in (WRAPPINGS[wrapping](log), log)
    ]
    assert moves[0] == moves[1]


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_violation_is_on_the_files_own_line(wrapping, tmp_path):
    text = WRAPPINGS[wrapping](ILLEGAL)
    (verdict,) = verdicts(text, tmp_path)
    assert "Fidel" in text.splitlines()[verdict.violations[0].line - 1]


@pytest.mark.parametrize("first", [LOG, WON], ids=["unfinished", "won"])
@pytest.mark.parametrize("joint", ["", "\n", "\n\ufeff", "\n\nGame 2\n======\n", "\n```\n```\n"])
def test_several_logs_in_one_file(first, joint, tmp_path):
    text = joint.join([first, ILLEGAL, first])
    one, two, three = verdicts(text, tmp_path)
    assert (one.status, two.status, three.status) == ("legal", "illegal", "legal")
    assert one.winner == three.winner == referee.check(first).winner
    assert "SETUP" in text.split("\n")[two.line - 1]
    assert "Fidel" in text.split("\n")[two.violations[0].line - 1]
    with pytest.raises(referee.Unreadable, match="more than one game"):
        referee.parse(text)


def test_a_record_whose_notes_quote_a_log_is_no_log():
    record = referee.parse(LOG)
    text = json.dumps(as_json(record) | {"notes": LOG}, indent=1)
    assert referee.parse("\ufeff" + text).notes == LOG


def test_a_file_of_logs_may_pass_the_limit_on_one_record(tmp_path):
    (tmp_path / "a.txt").write_text(f"{WON}\n{'talk ' * 2000}\n" * 500)
    assert [source.fault for source in sources([str(tmp_path)])] == [None] * 500


@pytest.mark.parametrize("at", range(1, HEIGHT))
def test_a_stray_line_within_a_log_is_refused(at, tmp_path):
    lines = LOG.split("\n")
    (verdict,) = verdicts("\n".join(["Title", *lines[:at], "What a move!", *lines[at:]]), tmp_path)
    assert (verdict.status, verdict.line) == ("unreadable", at + 2)


@pytest.mark.parametrize(
    "last", ["USSR +1 in Chile [0][1]", "\nTurn 1, US AR1: Marshall Plan*: Coup (4 Ops):"]
)
def test_a_last_line_that_is_cut_anywhere_never_passes_in_silence(last):
    for length in range(2, len(last)):
        with suppress(referee.Unreadable):
            notes = referee.check(text := f"{LOG}\n{last[:length]}").notes
            assert "passed over" in notes[0] or referee.parse(text) == GAME.read_log(text).record


def test_talk_is_noted_only_where_the_log_might_have_gone_on():
    assert f"line {HEIGHT + 2} on" in referee.check(LOG + "\n\nGood game").notes[0]
    assert referee.check(WON + "\n\nGood game").notes == referee.check(WON).notes


@pytest.mark.parametrize(
    "piece", [LOG[LOG.index("Turn 1") :], "USSR +2 in Polnad [0][8]", '{\n"game": "deterrence"}']
)
@pytest.mark.parametrize("layout", ["Title\n{piece}\n\n{log}", "{log}\n\nAnd:\n{piece}"])
def test_a_piece_of_another_game_gets_a_verdict_of_its_own(piece, layout, tmp_path):
    found = verdicts(layout.format(piece=piece, log=WON), tmp_path)
    assert sorted(verdict.status == "legal" for verdict in found) == [False, True]
