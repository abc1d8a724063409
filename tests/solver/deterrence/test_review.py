"""Missed wins against brute force over matches, and grades that rest on what was known."""

from collections import Counter
from itertools import combinations_with_replacement, islice, product
from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee import Match
from referee.deterrence import play
from referee.deterrence.components import PIECES, RING
from referee.deterrence.game import GAME
from referee.deterrence.record import Build
from referee.record import OPPONENT, AgreeDraw
from scripts.redealing import matches
from solver.deadline import Deadline
from tests.referee.deterrence.helpers import build, fixture, move, position, treaty, whole_game

TABLES = 30
ARMED = {"vladivostok": "R M M M C", "san_diego": "R M A $"}
STRIKE = move("ussr", "attack", "vladivostok")
# Washington aims at Moscow, which stops two missiles. So does Omsk, one range further.
READY = "$ M M M R R R"
NEARLY = {"washington": "$ M M R R R", "omsk": "M A A $"}
USSR_BUILDS = build("ussr", "omsk", "$AR")


def findings(record):
    return [(f.move, f.by, f.kind) for f in solver.review_game(record, effort=0).findings]


def graded(record, **options):
    return solver.review_game(record, effort=40, time_limit=600, **options)


def test_a_review_judges_on_what_was_known():
    assert findings(fixture("disputes/wrong-mark")) == [(3, "usa", "gamble")]
    sure = {"vladivostok": "R M M M C"}
    assert findings(position(STRIKE, **sure)) == []
    assert findings(position(build("ussr", "omsk"), **sure)) == [(1, "ussr", "missed-win")]
    assert findings(position(STRIKE | {"missiles": 1}, **sure)) == [
        (1, "ussr", "missed-win"),
        (1, "ussr", "gamble"),
    ]
    assert findings(position(STRIKE, move("usa", "concede"), **ARMED)) == [
        (1, "ussr", "gamble"),
        (2, "usa", "missed-win"),
    ]


def test_a_retaliation_that_was_given_up_is_named():
    record = position(STRIKE, move("usa", "concede"), **ARMED)
    *_, found = solver.review_game(record, effort=0).findings
    assert found.text == (
        "A retaliation from San Diego got through in 1 of the 1 worlds that fitted; "
        "what was done, in 0."
    )


def test_a_review_needs_somebodys_view():
    with pytest.raises(referee.Unreadable, match="neither"):
        findings(position(omsk="M/A", omaha="M/A"))


def test_the_usa_can_miss_a_win_by_its_build():
    record = position(build("usa", "omaha", "$MA"), **NEARLY, to_move="usa")
    (found,) = solver.review_game(record, effort=0).findings
    assert (found.move, found.kind) == (1, "missed-win")
    assert "Placing a missile in Washington, and then an attack from Washington" in found.text
    assert findings(position(build("usa", "omaha", "$RA"), **NEARLY)) == []


def test_the_usa_declares_after_its_build_and_not_before():
    harmless, strike = build("usa", "omaha", "$RA"), move("usa", "attack", "washington")
    won = position(harmless, strike, washington=READY)
    assert findings(won) == []
    assert [grade.loss for grade in graded(won).grades] == [0, 0, 0]
    assert findings(position(harmless, USSR_BUILDS, washington=READY)) == [(2, "usa", "missed-win")]


def test_the_usa_can_miss_a_win_by_treaty():
    table = {"washington": READY, "omaha": "M A A $ $", "treaties": {"ussr": ["missile"]}}
    builds = build("usa", "omaha", "$RA")
    (found,) = solver.review_game(position(builds, USSR_BUILDS, **table), effort=0).findings
    assert (found.move, found.text[:8]) == (1, "A treaty")
    assert findings(position(treaty("usa", "omaha", 2, "antimissile"), builds, **table)) == []


def test_three_alike_that_spoil_the_win_can_be_put_back():
    full = dict.fromkeys(["san_diego", "omaha", "london"], "R $ $ A A A A M M M")
    enemy = {"warsaw": "A", "moscow": "$ A", "omsk": "A A A", "vladivostok": "R" + " $" * 9}
    table = {"washington": "$ M M R R R", "to_move": "usa", **full, **enemy}
    record = position(build("usa", "washington", "RRR"), **table)
    assert "Putting the three back" in solver.review_game(record, effort=0).findings[0].text


def wins(worlds, side, seen=frozenset()):
    """Whether the side surely wins before the other's turn, in matches that it cannot tell apart."""
    return any(wins_by(worlds, side, action, seen) for action in useful(worlds[0]))


def useful(match):
    return [action for action in match.legal() if not getattr(action, "counter_espionage", False)]


def wins_by(worlds, side, action, seen=frozenset()):
    if isinstance(action, play.Pass | play.Concede):
        return False
    if isinstance(action, play.Redraw):
        if (drew := worlds[0].drew) in seen:
            return True
        seen |= {drew}
    worlds = [after(world, action) for world in worlds]
    if isinstance(action, play.Draw | play.Redraw):
        return all(wins(alike, side, seen) for alike in after_each_draw(worlds))
    if isinstance(action, play.Place):
        worlds = [after(world, world.chances()[0][0]) for world in worlds]
    if worlds[0].to_act == side:
        return wins(worlds, side, seen)
    return all(is_won(world, side) for world in worlds)


def after_each_draw(worlds):
    for pieces in combinations_with_replacement(PIECES, 3):
        steps = list(map(play.Drawn, pieces))
        giving = [w for w in worlds if all(w.play.table.bag[p] >= pieces.count(p) for p in pieces)]
        if giving:
            yield [after(world, *steps) for world in giving]


def is_won(match, side):
    if match.to_act is None:
        return match.verdict().winner == side
    is_hit = play.Concede() in match.legal()
    return is_hit and all(is_won(after(match, answer), side) for answer in match.legal())


def after(match, *steps):
    match = match.copy()
    for step in steps:
        match.push(step)
    return match


def tense_table(rng):
    """A side's view of a table with wins close by, and the same table in each of its worlds."""
    side = rng.choice(["usa", "usa", "ussr"])
    size = rng.choice([4, 4, 5, 6])
    kinds = {"usa": "MMAAR$C", "ussr": "MAAR$$"}
    if side == "ussr":
        kinds = {"usa": kinds["ussr"], "ussr": kinds["usa"]}
    cities = {}
    for owner, names in RING.of.items():
        for city in names:
            cities[city] = rng.choices(kinds[owner], k=size + rng.choice([0, 0, 1, 2]))
    cities["washington"][0], cities["san-diego"][0] = "$", "R"
    cities[rng.choice(RING.of[side])].pop()
    open_spaces = {city: rng.sample("MAR$", 2) for city in rng.sample(RING.of[OPPONENT[side]], 2)}
    treaties = {OPPONENT[side]: ["missile"] * rng.choice([0, 1])}

    def record(last_pieces):
        typed = {city: " ".join(pieces) for city, pieces in cities.items()}
        for city, piece in zip(open_spaces, last_pieces, strict=True):
            typed[city] = f"{typed[city][:-1]}{piece}"
        return referee.parse(position(treaties=treaties, to_move=side, **typed))

    fillings = map(record, product(*open_spaces.values()))
    worlds = [Match(filling) for filling in fillings if referee.check(filling).status == "legal"]
    return side, record(map("/".join, open_spaces.values())), worlds


def play_a_turn(worlds, side, rng):
    """At random. Gives the moves, and the decisions at which a sure win was let go."""
    missed, is_kept = [], False
    while (match := worlds[0]).to_act == side:
        legal, number = useful(match), len(match.record().moves) + 1
        kind = rng.choice(sorted({action.do for action in legal}))
        action = rng.choice([action for action in legal if action.do == kind])
        if len(legal) > 1:
            is_kept = wins_by(worlds, side, action)
            if not is_kept and wins(worlds, side):
                missed.append((number, kind))
        worlds = [after(world, action) for world in worlds]
        while worlds[0].to_act == "chance":
            luck = worlds[0].random_action(rng)
            worlds = [after(world, luck) for world in worlds if luck in dict(world.chances())]
    moves = worlds[0].record().moves
    if kind == "pass":
        moves = [*moves, AgreeDraw("ussr")]
    return moves, [] if is_kept else missed


def test_missed_wins_against_brute_force():
    rng, seen = Random(0), Counter()
    for _ in range(TABLES):
        side, view, worlds = tense_table(rng)
        if worlds and worlds[0].to_act:
            moves, missed = play_a_turn(worlds, side, rng)
            found = findings(replace(view, moves=moves))
            own = [number for number, by, kind in found if (by, kind) == (side, "missed-win")]
            assert own == [number for number, _ in missed]
            seen.update((side, kind) for _, kind in missed)
    assert len(seen) >= 3, seen


def test_grades_do_not_change_with_the_opponents_secrets():
    game = whole_game(3)
    game = replace(game, moves=game.moves[:14])
    whole = graded(game)
    for side in ("ussr", "usa"):
        own = [grade for grade in whole.grades if grade.by == side]
        (dealt,) = islice(matches(game, side, Random(1), Deadline()), 1)
        assert dealt.record().moves != game.moves
        assert [grade for grade in graded(dealt.record()).grades if grade.by == side] == own
        assert graded(GAME.seen_by(game, side)).grades == own
    assert {grade.move for grade in whole.grades} == set(range(1, 15))


def test_a_missed_win_and_a_lost_attack_are_blunders():
    record = position(build("usa", "washington", "RMA"), **NEARLY, to_move="usa")
    *_, placing = graded(record).grades
    assert placing.best == {"do": "build", "placed": "missile", "city": "washington"}
    assert placing.winning_chance == 1
    assert (placing.advised.proved, placing.played.proved) == (True, False)

    review = graded(position(STRIKE | {"missiles": 1}, vladivostok="R M M M C"))
    (attack,) = review.grades
    assert (attack.loss, attack.judgement, attack.played.move["missiles"]) == (1, "blunder", 1)
    assert review.turning_points == [attack]


def test_a_poor_move_stays_in_the_race_until_it_is_measured_as_well_as_the_best():
    game = whole_game(3)
    review = solver.review_game(replace(game, moves=game.moves[:20]), effort=400, time_limit=600)
    worst = max(review.grades, key=lambda grade: grade.loss)
    assert worst.loss > 0.05
    assert worst.played.margin < worst.advised.margin + 0.03


def test_redraws_and_resignations_are_graded():
    redrawn = build("ussr", "omsk", redrew=["range"])
    grades = graded(position(redrawn, move("usa", "resign"))).grades
    assert [grade.played.move["do"] for grade in grades] == ["draw", "redraw", "build", "resign"]


def test_counter_espionage_is_part_of_the_move_that_is_graded():
    *_, placing = graded(position(build("ussr", "omsk", counter_espionage=True))).grades
    assert placing.played.move["spied"] == "antimissile"


def test_a_forgotten_draw_is_not_graded():
    forgotten = build("ussr", "omsk") | {"drew": [None] * 3, "spied": None}
    review = graded(position(forgotten))
    assert "build" not in [grade.played.move["do"] for grade in review.grades]
    assert "What was drawn at move 1 is forgotten, so that choice is not judged." in review.notes


def test_a_log_that_lacks_an_own_piece_is_graded_up_to_it():
    log = GAME.seen_by(whole_game(3), "ussr")
    builds = [at for at, m in enumerate(log.moves) if isinstance(m, Build) and m.by == "ussr"]
    moves, gap = log.moves[: builds[3] + 1], builds[2]
    moves[gap] = replace(moves[gap], placed=None)
    review = graded(replace(log, moves=moves))
    assert max(grade.move for grade in review.grades) == gap + 1
    assert review.ungraded[0].move == gap + 1
    assert review.ungraded[-1].move == len(moves)
    assert review.sides == []
    assert "USSR is reviewed only as far as" in " ".join(review.notes)
