import json
import re
from random import Random

import pytest

import referee
from referee.deterrence.game import GAME
from referee.deterrence.record import Build, Launch, Treaty
from referee.deterrence.view import seen_by

SETUP = "setup warsaw A M moscow $ A omsk M M vladivostok R A\n"
FIRST = "build omsk drew M A R placed M\n"


def lines_of(log):
    for city, pieces in log.setup.items():
        yield f"setup {city} {' '.join(piece or '?' for piece in pieces)}"
    for move in log.moves:
        match move:
            case Build():
                redrew = "".join(f" redrew {kind}" for kind in move.redrew)
                seen = f"placed {move.placed or '?'} spied {move.spied or '?'}"
                yield (
                    f"build {move.city}{redrew} drew {' '.join(move.drew)} {seen}"
                    + " counter" * move.counter_espionage
                )
            case Treaty():
                yield f"treaty {move.city} {move.space} {move.piece}"
            case Launch():
                yield f"{move.do} {move.source}"
            case _:
                yield f"{move.do} {move.by}"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize(("seed", "side"), [(1, "ussr"), (2, "usa"), (5, "usa")])
def test_a_whole_game(seed, side, brink, file):
    log = seen_by(GAME.simulate(Random(seed), {}), side)
    run = brink("record", "deterrence", file, "--as", side, stdin="\n".join(lines_of(log)))
    (saved,) = referee.read(file)
    assert (run.status, saved.setup, saved.moves, saved.viewer) == (0, log.setup, log.moves, side)


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("build omsk drew M A R placed M", 1, "Refused. The USSR may not build now"),
        ("build San Diego drew M A R", 2, '"spied" is missing'),
        ("build omaha drew M A", 2, "a piece is missing"),
        ("bild omaha", 2, 'did you mean "build"?'),
        ("treaty omha 2 M", 2, 'did you mean "omaha"?'),
        ("setup omsk M $", 1, "second piece is money"),
        ("reveal omaha has 3 missiles", 1, "holds from 0 to 2"),
        ("reveal omaha has 1 A 2 A", 2, "two numbers"),
        ("resign", 2, "the side is missing"),
        ("undo twice", 2, 'did not expect "twice"'),
    ],
)
def test_a_refused_line_says_why_and_changes_nothing(line, status, words, brink, file):
    brink("record", "deterrence", file, "--as", "ussr", stdin=SETUP + FIRST)
    before = file.read_bytes()
    run = brink("record", "deterrence", file, stdin=line)
    assert (run.status, file.read_bytes()) == (status, before)
    assert words in run.prose


def test_undo_also_after_resuming(brink, file):
    brink("record", "deterrence", file, "--as", "ussr", stdin=SETUP + FIRST + "resign usa\nundo")
    assert len(next(referee.read(file)).moves) == 1
    run = brink("record", "deterrence", file, stdin="undo\nundo")
    assert (next(referee.read(file)).moves, "nothing to undo" in run.err) == ([], True)


def test_questions_are_answered_and_play_no_move(brink, file):
    run = brink(
        "record",
        "deterrence",
        file,
        "--as",
        "ussr",
        stdin=SETUP + "strike\ndefend\ndetente?\nboard\nhelp",
    )
    assert (run.status, next(referee.read(file)).moves) == (0, [])
    for words in (
        "Omsk lacks a command",
        "may not declare Détente yet",
        "as USSR sees it",
        "treaty CITY LINE",
    ):
        assert words in run.prose


def test_a_files_own_notes_and_spelling_survive(brink, file):
    brink("record", "deterrence", file, stdin=SETUP + FIRST)
    value = json.loads(file.read_text())
    value["Moves"] = [value.pop("moves")[0] | {"_why": "a hunch"}]
    file.write_text(json.dumps({"$schema": "s.json", **value}), encoding="utf-16")
    assert brink("record", "deterrence", file, stdin="resign usa\r\n".encode("utf-16")).status == 0
    value = json.loads(file.read_text())
    assert (value["$schema"], value["Moves"][0]["_why"], value["Moves"][1]["do"]) == (
        "s.json",
        "a hunch",
        "resign",
    )


@pytest.mark.parametrize("content", ["my shopping list", '{"game": "deterrence",', "{}\n{}", "[]"])
def test_a_file_that_cannot_be_read_is_left_alone(content, brink, file):
    file.write_text(content)
    assert brink("record", "deterrence", file, "--as", "usa", stdin=SETUP).status == 2
    assert file.read_text() == content


def test_a_failed_save_loses_nothing(brink, file, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    brink("record", "deterrence", file, stdin=SETUP)
    before = file.read_bytes()
    monkeypatch.setattr("os.fsync", full_disk)
    assert "cannot be saved" in brink("record", "deterrence", file, stdin=FIRST).err
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


ROUND = "b mos $$M M\nb lon AAR R\n"


def entered(brink, file, lines):
    run = brink("record", "deterrence", file, "--as", "ussr", stdin=lines)
    return run, [(move.city, move.placed or move.spied) for move in next(referee.read(file)).moves]


def test_a_slip_is_named_when_a_true_line_is_refused_and_one_line_mends_it(brink, file):
    slip = "b mos CCM M\nb lon CCA A\nb war C$R R\nb oma CAR R\n"
    run, moves = entered(brink, file, slip + "accept 99")
    assert (len(moves), "there is no suspect 99" in run.prose) == (3, True)
    number = re.search(r"\[(\d+)\] If move 1 drew", run.prose)[1]
    run, moves = entered(brink, file, f"b oma CAR R\naccept {number}\nundo\nredo")
    assert (len(moves), next(referee.read(file)).moves[0].drew.count("command")) == (4, 1)
    assert 'Taken back: "b oma CAR R", and its correction' in run.prose


def test_a_move_that_was_left_out_is_put_in_when_accepted(brink, file):
    run = brink(
        "record", "deterrence", file, stdin="s oms MA\nb oms MR$ $ M\nrev oms M $\naccept 2"
    )
    assert "[2] If move 1 followed a move that was left out" in run.prose
    assert [move.do for move in next(referee.read(file)).moves] == ["treaty", "build", "reveal"]


def test_any_move_can_be_fixed_put_in_or_deleted(brink, file):
    lines = "fix 1 b oms $$M $\ninsert 2 b oma MAR A; b war MMA A\nfix 3\nmoves"
    run, moves = entered(brink, file, ROUND + lines)
    assert moves == [
        ("omsk", "money"),
        ("omaha", "antimissile"),
        ("warsaw", "antimissile"),
        ("london", "range"),
    ]
    assert (run.status, "fix 3 build warsaw MMA A" in run.prose) == (0, True)
    run, _ = entered(brink, file, "delete 2")
    assert "Move 3 could not stand then." in run.prose
    assert "[1] If moves 2 and 3 are deleted together" in run.prose
    assert entered(brink, file, "delete 2-3")[1] == [("omsk", "money"), ("london", "range")]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fix 3 b mos MMM M", "there is no move 3: the record has 2 moves"),
        ("fix", "say which move"),
        ("fix 1 note hello", "that line is no move"),
        ("insert 1 b oms MAR M", "give them all at once"),
        ("delete 1 2", 'did not expect "2"'),
        ("redo", "nothing to redo"),
        ("as usa", "the log of USSR"),
        ("position omsk M A", "a position needs a new file"),
        ("strike brief loudly", 'did not expect "loudly"'),
        ("strike after 3", "no move 3 to stop after"),
        ("move think soon", '"think" takes a number'),
    ],
)
def test_a_correction_that_fails_changes_nothing(line, words, brink, file):
    _, before = entered(brink, file, ROUND)
    run, after = entered(brink, file, line)
    assert (after, words in run.prose, bool(run.status)) == (before, True, True)


def test_a_question_about_an_earlier_move_gets_the_answer_of_that_time(brink, file):
    entered(brink, file, SETUP)
    then, _ = entered(brink, file, "deduce")
    entered(brink, file, ROUND)
    (now, _), (again, _) = entered(brink, file, "deduce"), entered(brink, file, "deduce after 0")
    assert again.out == then.out != now.out


def test_undo_names_what_it_took_back_and_an_answer_says_what_is_missing(brink, file):
    run, _ = entered(brink, file, SETUP + "s oma M? lon A?\nb lon MAR M\nundo\nstrike")
    assert 'Taken back: "s oma M? lon A?"' in run.prose
    assert "Warning: This rests on a set-up that lacks Omaha and London." in run.prose


def test_a_short_line_says_what_it_leaves_out(brink, file):
    run, moves = entered(brink, file, "b mos $$M\nb lon M/A\nb oms drew ? ? ? placed R")
    assert moves == [("moscow", None), ("london", None), ("omsk", "range")]
    assert (run.status, run.prose.count("does not say")) == (0, 1)


def test_players_result_and_notes(brink, file):
    lines = "player usa Red Fox\nnote One; two, #3.\nnote Four\nresign usa\nresult usa"
    run, record = brink("record", "deterrence", file, stdin=lines), next(referee.read(file))
    assert (record.players, record.notes) == ({"usa": "Red Fox"}, ["One; two, #3.", "Four"])
    assert (record.result.winner, "claim" in run.prose) == ("usa", True)


def test_a_text_record_is_never_overwritten(brink, file):
    file.write_text(SETUP)
    run = brink("record", "deterrence", file, stdin=FIRST)
    assert (run.status, file.read_text(), "brink convert" in run.prose) == (2, SETUP, True)


def test_a_hint_is_the_advice_of_the_engine_for_the_draw_that_is_named(brink, file):
    run = brink("record", "deterrence", file, "--as", "ussr", stdin=SETUP + "hint MMM effort 1\n")
    assert run.status == 0
    assert re.search("Place a missile in|Put the three back", run.prose)
    assert "The winning chance of the USSR is about" in run.prose
    assert [record.moves for record in referee.read(file)] == [[]]
