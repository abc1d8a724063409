from random import Random
from typing import get_args, get_origin

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.errors import Unreadable
from referee.notation.parser import LineParser
from referee.reading.split import log_game
from referee.record import AgreeDraw, Forfeit, Resign
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.countries import COUNTRIES
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.notation.grammar import GRAMMAR
from tests.referee.twilight_struggle.helpers import FIXTURES

READER = LineParser(GAME, GRAMMAR)
OPENING = """ussr places poland 4 EG 1 austria 1
usa places WG 4 italy 3
ussr headlines Nasser
usa headlines Containment
"""


def typed(lines):
    return referee.parse("Twilight Struggle\n" + lines.replace(" / ", "\n"))


def lines_of(record, *, sides):
    """Without `sides`, only the moves that either side might make name theirs."""
    yield from (f"handicap {side} {points}" for side, points in record.setup.handicap.items())
    for move in record.moves:
        line = READER.line_of(move, None)
        is_due = isinstance(move, do.Action) and not isinstance(move, do.Headline)
        yield line.removeprefix(f"{move.by} ") if is_due and not sides else line


@pytest.mark.parametrize("seed", range(4))
def test_a_simulated_game_is_read_back_from_its_lines(seed):
    record = GAME.simulate(Random(seed), {})
    read = typed("\n".join(lines_of(record, sides=seed % 2)))
    assert read == replace(record, format=1, result=None)


EVERY_KIND = [
    do.Headline("usa", "defectors", turn=4, round=0),
    do.Play("ussr", "china-card", round=3),
    do.Escape("usa", "u-2-incident", 2, turn=5),
    do.Escape("usa", "cambridge-five", None),
    do.Pass("usa", turn=9, round=8),
    do.Event("ussr"),
    do.Place("usa", {"spain-portugal": 2, "uk": 1}, partial=True),
    do.Place("usa", {}),
    do.Remove("ussr", {"se-african-states": 3}),
    do.Coup("ussr", None, None),
    do.Coup("ussr", None, 4),
    do.Realign("usa", "cuba", {"ussr": None, "usa": 6}),
    do.Realign("usa", None, None),
    do.Space("usa", None),
    do.War("usa", "india", 1),
    do.Contest("usa"),
    do.Contest("usa", None, "ussr"),
    do.Contest("usa", None, "tie"),
    do.Contest("ussr", {"ussr": 3, "usa": None}, "usa"),
    *(do.Choose("usa", option) for option in [None, "reshuffle", "end-game", "asia", "japan"]),
    do.SetDefcon("ussr", 1),
    do.Take("usa", "us-japan-mutual-defense-pact"),
    do.Discard("usa", ["che", "un-intervention"], partial=True),
    do.Discard("usa", []),
    do.Reveal("ussr", None),
    do.Reveal("ussr", []),
    do.Lift("usa", "turkey"),
    do.Hand("usa", []),
    do.Hand("usa", [*CARDS][:5]),
    do.Hold("ussr"),
    do.Hold("ussr", "asia-scoring"),
    Resign("usa"),
    Forfeit("usa", "time"),
    AgreeDraw("ussr"),
]


def test_every_kind_of_move_is_read_back_from_its_line():
    assert {move.do for move in EVERY_KIND} == {
        (get_origin(kind) or kind).__struct_config__.tag for kind in get_args(do.TwilightMove)
    }
    for move in EVERY_KIND:
        assert typed(OPENING + READER.line_of(move, None)).moves[4:] == [move]


def test_every_card_and_country_is_read_by_its_printed_name():
    cards = ", ".join(face.name for face in CARDS.values())
    assert typed(f"{OPENING}usa reveals {cards}").moves[-1].cards == [*CARDS]
    countries = ", ".join(land.name for land in COUNTRIES.values())
    assert [*typed(f"{OPENING}ussr places {countries}").moves[-1].influence] == [*COUNTRIES]


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("USSR plays Decol and coups Iran, rolling a 4.", "play decolonization / coup iran 4"),
        ("p 5YP for Ops; add 2 in W. Germany, SK", "play five-year-plan / place wg 2 sk 1"),
        ("Soviets: play Fidel, place +1 Afg +1 N Korea", "play fidel / place afghanistan, nk"),
        ("play UN with D&C realign Iran 5-2", "e UN / play duck and cover / r iran us 2 ussr 5"),
        ("spaces Cambridge 5, rolls 3", "play cambridge-five / space 3"),
        ("play CIA / usa coups Iraq 2", "play cia / event / ussr reveals ? / usa coup iraq 2"),
        ("play Olympics / usa boycotts", "play olympic-games / event / usa choose boycott"),
        ("event Korean War / war 5", "play korean war / event / war south-korea 5"),
        ("play Truman event / remove Austria", "event truman / usa remove 1 from austria"),
        ("play Asia Scoring for the event", "ussr play asia-scoring"),
        ("Turn 1, AR1, USSR / DEFCON 5 / play Fidel", "play fidel"),
    ],
)
def test_a_players_words_mean_what_the_plain_lines_do(line, plain):
    assert typed(OPENING + line) == typed(OPENING + plain)


def test_facts_may_be_sentences():
    told = "The USSR is in Bear Trap. / The US is under Red Scare / USSR leads by 7 / US holds CIA"
    plain = "effect usa bear-trap / effect ussr red-scare-purge / vp ussr 7 / usa has cia-created"
    assert typed(told) == typed(plain)


def test_a_country_without_a_number_takes_what_the_event_puts_there():
    record = typed("ussr has 2 in yugo / no other influence / usa event truman / remove yugo")
    assert record.moves[-1].influence == {"yugoslavia": 2}
    assert typed("usa event junta / place chile").moves[-1].influence == {"chile": 2}


def test_a_whole_table_is_an_ordinary_position():
    record = typed(
        "position / turn 9 round 2 usa / defcon 3 / vp ussr +4 / milops usa 2 ussr 5 / box usa 3"
        " / attempts usa 1 / china usa face down / influence Iran 2/1 / usa has 3 in France"
        " / influence cuba ussr 3 / effect NATO, Chernobyl Europe and Red Scare played by USSR"
        " / hand usa Fidel, ? / pile Decol / gone Nasser"
    )
    assert record.position == do.Position(
        turn=9,
        round=2,
        to_move="usa",
        defcon=3,
        vp={"ussr": 4, "usa": 0},
        military_ops={"usa": 2, "ussr": 5},
        space={"usa": 3},
        space_attempts={"usa": 1},
        china=do.China("usa", face_up=False),
        influence={"usa": {"iran": 2, "france": 3}, "ussr": {"iran": 1, "cuba": 3}},
        effects={"usa": ["nato", "chernobyl"], "ussr": ["red-scare-purge"]},
        chernobyl="europe",
        hands={"usa": ["fidel", None]},
        discards=["decolonization"],
        removed=["nasser"],
    )


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("usa plays NATO / place france 2 italy", "give Italy its number too"),
        ("usa plays NATO / place 2 france 1", "the number 1 has no country"),
        ("usa plays NATO / coup ira 3", '"ira" could be "iraq" or "iran"'),
        ("usa plays Lone Gunmen", '"Gunmen" after Lone Gunman'),
        ("usa plays Gunmen", 'did you mean "lone-gunman"'),
        ("defcon 1", "is 2 to 5, not 1"),
        ("vp -7", "name the side that is ahead"),
        ("usa controls Italy", "how much influence"),
        ("effect Red Scare", "say who played"),
        ("defcon 2 / play NATO coup iran 3 / play Fidel / boycott / boycott", "whose move"),
        ("defcon 3 / usa event D&C / defcon 4", "that is not so"),
        ("usa event D&C / defcon 3", 'begin it with "start"'),
        (OPENING + "defcon 4", "at DEFCON 5"),
        (OPENING + "start defcon 4", "starts from the set-up"),
    ],
)
def test_what_leaves_doubt_is_refused(lines, cause):
    with pytest.raises(Unreadable, match=cause):
        typed(lines)


def test_a_fact_after_the_plays_does_not_hide_a_foul_before_it():
    lines = "ussr plays Lone Gunman / usa plays NATO / turn 2"
    verdict = solver.check("Twilight Struggle\n" + (OPENING + lines).replace(" / ", "\n"))
    assert (verdict.violations[0].move, verdict.violations[0].rule) == (5, "twilight-struggle.deck")


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("DEFCON 2\nUS plays Lone Gunman", "twilight-struggle"),
        ("Twilight Struggle\nusa spaces Fidel 3", "twilight-struggle"),
        ("Our games:\n- Twilight Struggle\n- Deterrence\nBring snacks", None),
        ("We reached\nDEFCON 2\nand went home", None),
    ],
)
def test_the_game_is_told_from_the_lines(text, game):
    assert log_game(text.encode()) == game


def test_lines_that_begin_as_a_log_does_are_still_typed():
    record = referee.parse("Turn 5, round 3\nDEFCON 2\nUSA plays Lone Gunman")
    assert (record.position.turn, record.position.round) == (5, 3)


def test_a_log_under_talk_that_looks_typed_is_still_a_log():
    log = (FIXTURES / "simulated-playdek-log.txt").read_text(encoding="utf-8")
    talk = "Twilight Struggle\nDEFCON 2\nUS plays Lone Gunman, and see what happens\n\n"
    assert referee.parse(talk + log) == referee.parse(log)
