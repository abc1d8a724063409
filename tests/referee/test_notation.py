from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.deterrence import notation
from referee.deterrence.components import LETTERS
from referee.deterrence.game import GAME
from referee.deterrence.record import Build
from referee.deterrence_2x62 import notation as card_notation
from referee.deterrence_2x62.game import GAME as CARD_GAME
from referee.errors import Unreadable
from referee.notation.parser import LineParser
from referee.reading.files import sources
from referee.reading.split import log_game
from referee.writing import as_json

PLAIN = """as ussr
setup warsaw A A moscow $ M omsk M A vladivostok R A
setup san-diego R ? omaha M ? washington $ ? london A ?
build moscow drew $ $ M placed M
build london drew A R C spied C counter
reveal omaha M ? -
player usa Red Fox, jr. #2
"""
ON_A_PHONE = """\ufeff# Friday’s game

Deterrence, as USSR
S war AA mos $m oms ma vla ra.
Setup: San Diego R? oma M? was $? lon A?
1. B mos $$M M  // I think
2) B\u00a0Lon arc c counter.
• Reveal oma M ? –
Player USA Red Fox, jr. #2
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_phones_text_means_what_the_plain_lines_do(tmp_path, encoding):
    (tmp_path / "note.txt").write_text(ON_A_PHONE, encoding, newline="\r\n")
    (record,) = referee.read(tmp_path)
    assert record == referee.parse(PLAIN)
    assert record.players == {"usa": "Red Fox, jr. #2"}
    assert record.moves[1] == Build(
        "usa", ("antimissile", "range", "command"), None, "london", "command", (), True
    )


@pytest.mark.parametrize(
    ("old", "new", "line", "status"),
    [
        ("Lon arc", "Oms arc", 7, "illegal"),
        ("oma M? was", "oma M$ was", 5, "illegal"),
        ("Lon arc", "Om arc", 7, "unreadable"),
        ("# Friday", "Friday", 1, "unreadable"),
    ],
)
def test_a_fault_is_cited_by_its_line(tmp_path, old, new, line, status):
    (file := tmp_path / "note.txt").write_text(ON_A_PHONE.replace(old, new), "utf-8")
    (source,) = sources([str(file)])
    if status == "unreadable":
        with pytest.raises(Unreadable) as refusal:
            source.read()
        assert refusal.value.line == line
    else:
        document = source.read()
        assert document.place(solver.check(document.record)).violations[0].line == line


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("b mos $$M M", "placed or spied"),
        ("b mos $$", "three pieces"),
        ("b mos $$M M $ A", "at most two"),
        ("b om $$M", '"omaha" or "omsk"'),
        ("position omsk M A; b oms MMM", "first give the position of San Diego"),
        ("position omsk M A", "first give the position of San Diego"),
        ("b mos $$M; game 3", "a title needs #"),
        ("detente?", "no part of a record"),
    ],
)
def test_what_leaves_doubt_is_refused(line, cause):
    with pytest.raises(Unreadable, match=cause):
        referee.parse(f"deterrence\nplayer usa Red Fox\n{line}")


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("B mos $$M M", "deterrence"),
        ("setup omsk M A", "deterrence"),
        ("Game: Deterrence 2X62\nb MM oms", "deterrence-2x62"),
        ("Deterrence\ndate 2026-04-18\nforfeit usa absent", "deterrence"),
        ("Deterrence # Friday\n\n# the final\n1. Event: Cup", "deterrence"),
        ("> 2X62\r\n> result usa", "deterrence-2x62"),
        ("Deterrence\nagree-draw", "deterrence"),
        ("Our games:\n- Deterrence\n- 2X62\nBring snacks", None),
        ("hand MM AA M$T CF\nb MM oms", "deterrence-2x62"),
        ("We played Deterrence on Friday.\nBuild Moscow a market\nHand a card at random", None),
    ],
)
def test_the_game_is_told_from_the_lines(text, game):
    assert log_game(text.encode()) == game


def test_several_games_in_one_text(tmp_path):
    (file := tmp_path / "two.txt").write_text("deterrence\nresign usa\n\ndeterrence\nresign ussr")
    assert [solver.check(record).winner for record in referee.read(file)] == ["ussr", "usa"]


def test_a_start_from_a_position():
    cities = "san R M/A oma M ? - A was $ A lon A M\npos war A A mos $ M oms M A vla R A"
    record = referee.parse(f"as ussr\npos {cities}\ntreaties usa M\nturn usa\nb oma MAR R")
    assert record.position.cities["san-diego"] == ["range", ["missile", "antimissile"]]
    assert (record.position.treaties, solver.check(record).status) == (
        {"usa": ["missile"]},
        "legal",
    )
    cards = "2x62 as usa\npos oms MM CR la A\nhand MM A\nmarket R $\nturn usa\ndeck 5"
    table = CARD_GAME.replay(referee.parse(f"{cards}\nb MM chi; b A ny; buy R; d M; d C not M"))
    assert (table.stacks["omsk"], sorted(table.supply.market)) == (("MM", "CR"), ["$", "C"])


@pytest.mark.parametrize("viewer", ["ussr", "usa", None])
@pytest.mark.parametrize(
    ("game", "grammar"), [(GAME, notation.GRAMMAR), (CARD_GAME, card_notation.GRAMMAR)]
)
def test_each_move_is_read_back_from_its_line(game, grammar, viewer):
    record, reader = game.simulate(Random(3), {}), LineParser(game, grammar)
    record = replace(game.seen_by(record, viewer) if viewer else record, result=None)
    json = as_json(replace(record, moves=[]))
    for move in record.moves:
        json = reader.apply(reader.line_of(move, viewer), json)
    assert referee.parse(json).moves == record.moves


def test_short_lines_take_under_half_the_keys():
    log = GAME.seen_by(GAME.simulate(Random(1), {}), "ussr")
    builds = [move for move in log.moves if isinstance(move, Build) and not move.redrew]
    for move in builds:
        drew, seen = [LETTERS[piece] for piece in move.drew], LETTERS[move.placed or move.spied]
        word = "placed" if move.placed else "spied"
        long = f"build {move.city} drew {' '.join(drew)} {word} {seen}\n"
        short = f"b {move.city[:3]} {''.join(drew)} {seen}\n"
        assert referee.parse(f"as ussr\n{short}") == referee.parse(f"as ussr\n{long}")
        assert 2 * len(short) < len(long)
    assert builds


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u2009", "\u3000", "\t", " \xa0", "\u200b "])
@pytest.mark.parametrize(
    "text",
    [
        "Deterrence as USSR\nplayer ussr Red Fox\nb mos MAR R",
        "setup omsk M A",
        "Deterrence 2X62\ndate 18 April\nforfeit usa did not come",
        "hand usa MM AA M$T CF",
    ],
)
def test_odd_spaces_do_no_harm(text, space):
    assert referee.parse(text.replace(" ", space)) == referee.parse(text)


@pytest.mark.parametrize(
    "lines", ["b mos MAR R;b lon $$A A;" * 501, "s " + "mos MA " * 15_000], ids=["many", "long"]
)
def test_one_line_cannot_get_round_the_limits(lines):
    with pytest.raises(Unreadable, match="at most 1,000 lines"):
        referee.parse(f"Deterrence\n{lines}")


@pytest.mark.parametrize(
    "text", ["Deterrence\nFox won", "Last night\nforfeit usa absent", "DEFCON 1\nAA attack CUBA"]
)
def test_a_text_that_may_be_a_record_is_named(text, tmp_path, brink):
    (tmp_path / "note.txt").write_text(text)
    (tmp_path / "snacks.txt").write_text("Bring snacks to Deterrence")
    said = brink("check", tmp_path).prose
    assert ("note.txt" in said, "snacks.txt" in said) == (True, False)
