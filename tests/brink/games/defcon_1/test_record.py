import json
from random import Random

import pytest

import referee
from brink.cli.dialogue import _completions
from brink.services.recording.session import RecordingSession
from referee.defcon_1.game import GAME
from referee.defcon_1.notation.grammar import GRAMMAR
from referee.notation.parser import LineParser
from referee.notation.verbs import RecordDraft
from referee.writing import as_json
from tests.referee.defcon_1.helpers import ALL, FIXTURES, contents, m, new_game

READER = LineParser(GAME, GRAMMAR)
DUEL = """blocs aa wp
position ground wp
wp has technologies launchers 2 oil 1 launcher 3 influence
aa has 1 launcher missions M4 ? technologies launchers
place venezuela wp armored brasil 2 aa mech cuba i-2
"""


@pytest.fixture
def record(brink, tmp_path):
    def run(lines):
        file = tmp_path / "game.json"
        done = brink("record", "defcon-1", file, stdin=lines)
        return done, next(iter(referee.read(file)))

    return run


def test_every_move_is_read_back_from_its_line():
    ruling = m(
        "FR ruling",
        "Note: all of it, at once",
        areas={"SAHARA": "FR legion I-2", "CUBA": {"bloc": "WP", "missiles": 2}, "MM": ""},
        strength={"USA I": -1},
        resources={"AA": {"research": 1}},
        special={"FR": {"legion-etrangere": 1, "13e-rdp": -1}},
        blocs={"AA": {"draws": ["M4", None], "loses": ["CIA"], "defcon_score": 2}},
        defcon=1,
        defcon_space=1,
        space_race=0,
        adjustments=2,
        cancel=True,
    )
    exchange = m("AA exchange", card="M4", drew=[None] * 3, kept=None)
    games = [*referee.read(FIXTURES / "examples"), GAME.simulate(Random(1), {"turns": "3"})]
    for game in [*games, referee.parse(new_game(ALL, ruling, exchange))]:
        draft = RecordDraft(GAME, as_json(game) | {"moves": []}, game)
        for move in game.moves:
            verb, rest = READER.split(READER.line_of(move, None))
            READER._carry_out(READER.verbs[verb], rest, draft)
        assert referee.parse(draft.json).moves == game.moves


def test_a_fight_is_recorded_from_a_position_and_asked_about(record):
    lines = "battle venezuela brasil 2\nattack brasil ii from venez\npass\n"
    done, game = record(
        DUEL + lines + "ruling Jungle: brasil 2 +1\npass\nengage\npass\npass\nadvance"
    )
    assert (done.status, done.err) == (0, "")
    assert "VENEZUELA against BRASIL II: certain." in done.prose
    assert [move.by for move in game.moves] == ["WP", "WP", "WP", "AA", "WP", "AA", "WP", "WP"]
    assert contents(GAME.replay(game), "BRASIL II") == "WP armored"


def test_a_question_is_never_played(record):
    done, game = record(DUEL + "position coups wp\nwp coup? cuba\ncoup cuba?\nstrike?\n")
    assert "CUBA: certain" in done.prose
    assert (done.status, game.moves) == (2, [])


def test_a_question_in_a_fight_can_follow_the_advice_to_ask_about_another_move(record):
    done, _ = record(DUEL + "attack venezuela brasil 2\nbattle venezuela brasil 2\n")
    assert 'ask about another move, by ending the question with "after N"' in done.prose
    done, game = record("battle venezuela brasil 2 --after 0\n")
    assert (done.status, "BRASIL II" in done.prose, len(game.moves)) == (0, True, 1)


def test_a_question_does_not_turn_on_how_the_file_spells_its_keys(record, tmp_path):
    record(DUEL + "attack venezuela brasil 2\n")
    clean, _ = record("battle after 0\n")
    file = tmp_path / "game.json"
    file.write_text(file.read_text().replace('"moves"', '"Moves"'))
    done, _ = record("battle after 0\n")
    assert (done.status, done.out) == (0, clean.out)


def test_a_pack_file_stays_a_file(record, tmp_path):
    (tmp_path / "my.pack.json").write_text('{"areas": {"OZ": {"influence": ["AA"]}}}')
    record("pack my.pack.json\nblocs aa wp\nposition coups\naa has 1 influence\n")
    done, game = record("destabilize oz\n")
    assert (done.status, contents(GAME.replay(game), "OZ")) == (0, "instability-1")
    assert json.loads((tmp_path / "game.json").read_text())["pack"] == "my.pack.json"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("attack venezuela brasil", '"brasil" could be "BRASIL I" or "BRASIL II"'),
        ("attack venezuela", "the area is missing"),
        ("ruling brasil 2 +1", "then a colon"),
        ("ruling Gift: aa 1 oil", 'as in "AA +1 oil"'),
        ("fr has 1 oil", "FR is not played"),
        ("pack nowhere.json", "no such file"),
    ],
)
def test_a_line_in_doubt_changes_nothing(record, line, words):
    done, game = record(DUEL + line)
    assert (done.status, game.moves) == (2, [])
    assert words in " ".join(done.err.split())


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("wp destab", ["destabilize"]),
        ("wp coup alg", ["algerie-i", "algerie-ii"]),
        ("use ci", ["cia"]),
    ],
)
def test_completion_knows_the_pack(typed, offered, tmp_path):
    session = RecordingSession(GAME, tmp_path / "game.json")
    *earlier, begun = typed.split()
    assert [it for it in _completions(session, earlier) if it.startswith(begun)] == offered


def test_a_locked_unit_is_refused_with_what_unlocks_it(record):
    lines = "blocs aa fr\nposition ground fr\nruling Drop: {}sahara holds fr legion i-2\n"
    done, _ = record(lines.format(""))
    assert "Completing LÉGION ÉTRANGÈRE would add to it." in " ".join(done.err.split())
    done, game = record(lines.format("fr develops legion, "))
    assert (done.status, GAME.replay(game).legions) == (0, {"SAHARA"})
