"""Suspects: the entries whose correction makes an impossible record legal."""

from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee import registry
from referee.accounts.entries import as_json, entries, read_part, with_entry, with_parts
from referee.deterrence.components import PIECES
from solver.deadline import Deadline
from solver.rulings.suspects import suspects

DETERRENCE = registry.load("deterrence")
TABLE = {
    "san-diego": "R A $ A",
    "omaha": "M A $ A",
    "washington": "$ A $ A",
    "london": "A M C A",
    "warsaw": "M M $ $",
    "moscow": "$ A A M",
    "omsk": "M A $ A",
    "vladivostok": "R A A $",
}


def texts(*moves, **cities):
    position = {"cities": TABLE | cities, "to_move": "ussr"}
    record = referee.parse({"game": "deterrence", "position": position, "moves": list(moves)})
    return [suspect.text for suspect in suspects(record, Deadline())]


def build(by, city, drew, placed=None, spied=None):
    return {
        "by": by,
        "do": "build",
        "city": city,
        "drew": drew.split(),
        "placed": placed,
        "spied": spied,
    }


def shown(city, line, piece):
    return {"by": "ussr", "do": "reveal", "city": city, "pieces": [None] * (line - 1) + [piece]}


def test_a_legal_record_has_no_suspects():
    assert texts(build("ussr", "omsk", "money range missile", "money", "range")) == []


def test_either_end_of_a_contradiction_is_suspect():
    drawn = build("ussr", "omsk", "antimissile antimissile range", spied="range")
    latest, earliest = texts(drawn, shown("omsk", 5, "money"))
    assert (
        latest == "If move 2 showed Omsk's line 5 as an antimissile, not money, all the rest fits."
    )
    assert earliest == "If move 1 drew money, not an antimissile, all the rest fits."


def test_the_start_may_be_the_slip():
    assert "If Omsk's line 3 began as a range, not money, all the rest fits." in texts(
        shown("omsk", 3, "range")
    )


def test_a_wrong_city_is_suspect():
    built = build("ussr", "omsk", "money range missile", "money")
    assert "If move 1 was in Moscow, not Omsk, all the rest fits." in texts(
        built, shown("moscow", 5, "money")
    )


def test_slips_of_two_kinds_are_named_by_the_moves_as_written():
    built = build("ussr", "omsk", "money range missile", "money")
    assert texts(built, built, build("usa", "omaha", "money money money", "range"))[0].startswith(
        "If move 2 was written down twice, and move 3 "
    )


@pytest.mark.parametrize(
    ("name", "lost"), [("deterrence", [5]), ("deterrence", [3, 9]), ("deterrence-2x62", [5])]
)
def test_moves_that_were_left_out_are_found(name, lost):
    record = registry.load(name).simulate(Random(2), {})
    record = with_parts(replace(record, moves=record.moves[:16]), dict.fromkeys(lost))
    found = suspects(record, Deadline())
    gaps = [(number - at, True) for at, number in enumerate(lost)]
    assert gaps in [[(c.move, c.inserted) for c in each.corrections] for each in found]
    assert all(solver.check(each.applied_to(record)).status == "legal" for each in found)


def test_a_round_that_was_left_out_is_found():
    built = build("ussr", "omsk", "money range missile", "money")
    (suspect, *_) = texts(built, shown("moscow", 5, "range"), shown("omaha", 5, "range"))
    assert "followed a move that was left out" in suspect
    assert "followed another" in suspect


def test_a_treaty_that_was_left_out_shows_in_a_later_reveal():
    built = build("ussr", "omsk", "money range missile", "money")
    assert (
        'If move 1 followed a move that was left out, such as "The USSR makes a treaty, giving up '
        "an antimissile from Omsk's line 2\", all the rest fits."
    ) in texts(built, shown("omsk", 2, "money"))


def test_no_time_gives_no_suspects_and_no_error():
    record = DETERRENCE.simulate(Random(1), {})
    assert suspects(replace(record, moves=record.moves[1:]), Deadline(0)) == []


@pytest.mark.parametrize("viewer", [None, "usa"])
def test_a_planted_piece_is_among_the_suspects_and_every_suspect_is_legal(viewer):
    tried = 0
    for seed in range(6):
        rng = Random(seed)
        record = DETERRENCE.simulate(rng, {})
        record = DETERRENCE.seen_by(record, viewer) if viewer else record
        move = rng.randint(1, 12)
        json = as_json(record.moves[move - 1])
        path, piece = rng.choice([entry for entry in entries(json) if entry[1] in PIECES])
        json = with_entry(json, path, rng.choice([other for other in PIECES if other != piece]))
        record = with_parts(record, {move: read_part(record, move, json)})
        if solver.check(record).status == "illegal":
            tried += 1
            found = suspects(record, Deadline())
            assert move in [suspect.move for suspect in found]
            assert all(len(suspect.corrections) == 1 for suspect in found)
            assert all(solver.check(each.applied_to(record)).status == "legal" for each in found)
    assert tried >= 2


@pytest.mark.parametrize("name", registry.GAMES)
def test_a_doubled_move_is_found_in_every_game(name):
    record = registry.load(name).simulate(Random(2), {})
    for at, move in enumerate(record.moves):
        doubled = replace(record, moves=[*record.moves[: at + 1], move, *record.moves[at + 1 :]])
        if solver.check(doubled).status == "illegal":
            break
    assert record in [suspect.applied_to(doubled) for suspect in suspects(doubled, Deadline())]
