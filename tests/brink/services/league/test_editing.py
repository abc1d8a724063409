import re
from random import Random

import pytest

from brink.services.league.editing import OrganiserFile
from brink.services.league.history import History
from brink.services.league.model import RecordSummary
from brink.services.league.organiser import entries_in
from referee.errors import Unreadable
from referee.verdict import Verdict

BY_HAND = '''\
# Spring league

[Aliases]  # handles
"Gray Owl" = "Grey Owl"  # a slip
fox = "Red # Fox"

# The final
[[Decision]]
Record = "a.json"  # from the forum
Winner = "usa"  # on time
reason = """Asked twice.
[[not a table]]"""

[[_result]]
winner = "Switched off"

# At the club
[[result]]
players = [
  "Red Fox",  # came late
  "Blue Jay",
]
winner = "Red Fox"

# Nobody named
[[Decision]]
record = "all.zip/b.jsonl:7"
[Decision.players]
ussr = "Blue Jay"  # by mail
usa = "Snow Hare"
# The end
'''
INLINE = """\
aliases = {fox = "Red Fox"}  # short
decision = [{record = "a.json", winner = "usa", date = 2026-04-26}]  # one
"""
SECTIONS = "aliases", "decision", "result", "dismissal"


def record(path):
    verdict = Verdict.of(None, "legal")
    verdict.file = str(path)
    return [RecordSummary(verdict)]


def comments(text):
    return sorted(re.findall(r"# [^\"\n]*$", text, re.MULTILINE))


@pytest.fixture
def file(tmp_path):
    return OrganiserFile(tmp_path / "league.toml", BY_HAND)


def test_only_the_line_that_is_changed_changes(file, tmp_path):
    assert file.text == BY_HAND
    file.decide(record(tmp_path / "a.json"), winner="ussr")
    assert file.text == BY_HAND.replace('Winner = "usa"', 'winner = "ussr"')


def test_what_is_added_and_taken_back_leaves_no_trace(file, tmp_path):
    file.decide(record(tmp_path / "c.json"), outcome="void")
    file.set_alias("jay", "Blue Jay")
    assert entries_in(file.text).decision[2].record == "c.json"
    file.decide(record(tmp_path / "c.json"), outcome=None)
    file.entries("aliases")[-1].remove()
    assert file.text == BY_HAND


@pytest.mark.parametrize("text", [BY_HAND, INLINE, "", "# Only this"])
@pytest.mark.parametrize("seed", range(10))
def test_no_run_of_changes_loses_a_comment_or_breaks_the_file(tmp_path, text, seed):
    rng, before = Random(seed), comments(text)
    names = ["Red Fox", 'a "b" \\', "Лис\u2028\x7f", "_x", "😀"]
    for _ in range(12):
        file = OrganiserFile(tmp_path / "league.toml", text)
        entries, name = file.entries(*SECTIONS), rng.choice(names)
        values = [entry.value for entry in entries]
        match rng.randrange(5):
            case 0 if entries:
                entries[at := rng.randrange(len(entries))].remove()
                assert [it.value for it in file.entries(*SECTIONS)] == values[:at] + values[
                    at + 1 :
                ]
            case 1:
                file.set_alias(name, "Blue Jay")
                assert entries_in(file.text).aliases[name] == "Blue Jay"
            case 2:
                players = {"ussr": name, "usa": "Blue Jay"}
                file.decide(record(tmp_path / rng.choice(["a.json", "c.json"])), players=players)
                assert players in [it.players for it in entries_in(file.text).decision]
            case 3:
                file.set_tie_break("opponents")
                assert entries_in(file.text).tie_break == "opponents"
            case _:
                file.add("result", players=[name, "Blue Jay"], winner=name)
                assert entries_in(file.text).result[-1].winner == name
        text = file.text
        assert comments(text) == before


def test_a_subtable_is_replaced_whole(file):
    file.entries("decision")[1].set(players=["A", "B"])
    assert entries_in(file.text).decision[1].players == ["A", "B"]
    assert comments(file.text) == comments(BY_HAND)


def test_entries_follow_a_renamed_file_and_no_other(file):
    file.follow_renaming("all.zip", "may.zip")
    file.follow_renaming("a.js", "wrong.js")
    assert [it.record for it in entries_in(file.text).decision] == ["a.json", "may.zip/b.jsonl:7"]


@pytest.mark.parametrize(
    "fault",
    [
        '[[decision\nrecord = "c.json"\n',
        '[[Decision]]\nrecord = “c.json”\nwinner = "usa"\n',
        '[[Decision]]\nrecord = "a.json"\noutcome = "void"\n',
        '[[result]]\nplayers = ["A",\nwinner = "A"\n',
        '[[result]]\nplayers = ["A", "B"]\nwiner = "A"\n',
        '[Aliases]\nhare = "Snow Hare"\n',
    ],
)
def test_only_what_is_faulty_is_set_aside(tmp_path, fault):
    text = BY_HAND.replace("# At the club", f"{fault}# At the club")
    file = OrganiserFile(tmp_path / "league.toml", text)
    assert file.set_aside_faults() == [fault]
    assert entries_in(file.text) == entries_in(BY_HAND)
    assert "".join(f"# {line}\n" for line in fault.splitlines()) in file.text


def test_a_deeper_file_is_taken_in_once_with_its_comments(tmp_path):
    file = OrganiserFile(tmp_path / "league.toml", '[[decision]]\nrecord = "z"\noutcome = "void"')
    for _ in range(2):
        file.take_in(OrganiserFile(tmp_path / "may.zip/logs/league.toml", BY_HAND))
    found = entries_in(file.text)
    records = ["z", "may.zip/logs/a.json", "may.zip/logs/all.zip/b.jsonl:7"]
    assert [it.record for it in found.decision] == records
    assert (found.aliases, found.result) == (
        entries_in(BY_HAND).aliases,
        entries_in(BY_HAND).result,
    )
    assert {*comments(file.text)} == {*comments(BY_HAND)}


def test_undo_never_overwrites_a_later_change_by_hand(tmp_path):
    history, path = History(tmp_path), tmp_path / "league.toml"
    change = history.make("Settled.", {"league.toml": (None, b"# ours")})
    path.write_bytes(b"# theirs")
    with pytest.raises(Unreadable, match="has changed since"):
        history.undo(change.number)
    with pytest.raises(Unreadable, match="has just been changed"):
        history.make("Settled again.", {"league.toml": (b"# ours", b"")})
    assert path.read_bytes() == b"# theirs"
