"""Each question against brute force."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import count
from math import comb, prod

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.deterrence.arsenal import (
    first_strike,
    has_command,
    interceptors,
    retaliations,
    salvo,
    wins,
)
from referee.deterrence.components import RING, SPACES
from referee.deterrence.game import GAME
from referee.deterrence.record import Attack, Reveal
from referee.deterrence.rules.ending import count_money
from referee.record import OPPONENT
from solver.deadline import Deadline
from solver.deterrence.model.view import View
from tests.referee.deterrence.helpers import fixture, position
from tests.solver.deterrence.brute_force import CASES, likelihood, position_case, record_case

cases = pytest.mark.parametrize(("make", "seed"), CASES)


@cache
def worlds_of(make, seed):
    return [table.arsenals() for table in make(seed).tables]


def wins_from(arsenals, source, target=None):
    strike = first_strike(arsenals, source)
    return bool(strike) and target in (None, strike.target) and wins(arsenals, strike)


def with_more(arsenals, city, field, number):
    held = getattr(arsenals[city], field)
    return arsenals | {city: arsenals[city]._replace(**{field: held + number})}


def fewest_antimissiles(case, worlds, is_enough):
    """City by city, the least number for which `is_enough(arsenals, city)` in every world."""
    add = {
        city: next(
            n
            for n in count()
            if all(is_enough(with_more(w, city, "antimissiles", n), city) for w in worlds)
        )
        for city in RING.of[case.side]
    }
    if any(sum(worlds[0][city]) + number > SPACES for city, number in add.items()):
        return None, None
    return sum(add.values()), {city: number for city, number in add.items() if number}


@cases
@pytest.mark.parametrize("engine", ["cp-sat", "enumerate"])
def test_strike(make, seed, engine):
    case, worlds = make(seed), worlds_of(make, seed)
    answer = solver.solve("strike", case.record, engine=engine)
    ready = [city for city in RING.of[case.side] if first_strike(worlds[0], city)]
    assert answer.worlds == len(worlds)
    assert {row.source: row.wins for row in answer.strikes} == {
        city: sum(wins_from(arsenals, city) for arsenals in worlds) for city in ready
    }
    assert set(answer.lacks) == set(RING.of[case.side]) - set(ready)
    assert all((row.verdict == "safe") == (row.defeat is None) for row in answer.strikes)


def test_the_cases_cover_every_verdict_and_the_counts_bite():
    answers = [solver.solve("strike", make(seed).record, brief=True) for make, seed in CASES]
    assert {row.verdict for a in answers for row in a.strikes} == {"safe", "risky", "losing"}
    views = [View(make(seed).record, make(seed).side, Deadline()) for make, seed in CASES]
    assert sum(view.worlds < prod(map(len, view.marks)) for view in views) >= 20


@cases
@pytest.mark.parametrize("engine", ["cp-sat", "enumerate"])
def test_batteries(make, seed, engine):
    case, worlds = make(seed), worlds_of(make, seed)
    for plan in solver.solve("batteries", case.record, engine=engine).plans:

        def is_enough(arsenals, city, plan=plan):
            answers = (
                retaliations(arsenals, plan.target) if salvo(arsenals, plan.source).hits else []
            )
            return not any(answer.hits and answer.target == city for answer in answers)

        hits = {salvo(arsenals, plan.source).hits for arsenals in worlds}
        assert plan.hits == (
            "sometimes" if len(hits) == 2 else "always" if True in hits else "never"
        )
        assert (plan.minimum, plan.add) == fewest_antimissiles(case, worlds, is_enough)


@cases
def test_defend(make, seed):
    case, worlds = make(seed), worlds_of(make, seed)
    enemies = RING.of[OPPONENT[case.side]]
    answer = solver.solve("defend", case.record)
    threats = Counter(
        (city, salvo(w, city).target) for w in worlds for city in enemies if wins_from(w, city)
    )
    assert {(threat.source, threat.target): threat.wins for threat in answer.threats} == threats
    assert (answer.minimum, answer.add) == fewest_antimissiles(
        case, worlds, lambda w, own: not any(wins_from(w, city, own) for city in enemies)
    )


@cases
def test_detente(make, seed):
    case = make(seed)
    results = [count_money(table, "detente") for table in case.tables]
    theirs = [result.score[OPPONENT[case.side]] for result in results]
    answer = solver.solve("detente", case.record)
    assert answer.wins == sum(result.winner == case.side for result in results)
    assert (answer.opponent_least, answer.opponent_most) == (min(theirs), max(theirs))
    assert answer.money == results[0].score[case.side]


@cases
def test_deduce(make, seed):
    tables, worlds = make(seed).tables, worlds_of(make, seed)
    for enemy in solver.solve("deduce", make(seed).record).cities:
        city = enemy.city
        for line in enemy.lines:
            held = Counter(table.cities[city][line.line - 1] for table in tables)
            assert {mark.piece: mark.worlds for mark in line.marks if mark.worlds} == held
            assert all(mark.reason for mark in line.marks if not mark.worlds)
        assert enemy.commands == sum(has_command(city, w[city]) for w in worlds)
        assert {aim.target for aim in enemy.aims} == {
            salvo(w, city).target for w in worlds if salvo(w, city)
        }
        for aim in enemy.aims:
            armed = [
                w[city] for w in worlds if salvo(w, city) and salvo(w, city).target == aim.target
            ]
            most = max(arsenal.missiles for arsenal in armed)
            left = [interceptors(city, arsenal) for arsenal in armed if arsenal.missiles == most]
            assert (aim.worlds, aim.missiles) == (len(armed), most)
            assert (aim.fewest_antimissiles, aim.most_antimissiles) == (min(left), max(left))


@pytest.mark.parametrize("seed", range(24))
def test_chances_are_the_likelihood_of_the_draws(seed):
    case = record_case(seed)
    weighted = list(zip(map(likelihood, case.fillings), case.tables, strict=True))

    def chance(test):
        return sum(w for w, table in weighted if test(table)) / sum(w for w, _ in weighted)

    for enemy in solver.solve("deduce", case.record).cities:
        for line in enemy.lines:
            for mark in line.marks:
                space = enemy.city, line.line - 1, mark.piece
                assert Fraction(mark.chance or 0) == chance(
                    lambda t, s=space: t.cities[s[0]][s[1]] == s[2]
                )
    for row in solver.solve("strike", case.record).strikes:
        assert Fraction(row.chance) == chance(
            lambda t, row=row: wins_from(t.arsenals(), row.source)
        )


@pytest.mark.parametrize("seed", range(12))
def test_build(seed):
    case = record_case(seed, after=28)
    table, drew = case.tables[0], ("missile", "antimissile", "range")
    drew = tuple(piece if table.bag[piece] else max(table.bag, key=table.bag.get) for piece in drew)
    worlds = [t.arsenals() for t in case.tables if not Counter(drew) - Counter(t.bag)]
    answer = solver.solve("build", case.record, drew=",".join(drew))
    assert answer.worlds == len(worlds)
    for placement in answer.placements:
        field = "money" if placement.piece == "money" else f"{placement.piece}s"
        after = [with_more(w, placement.city, field, 1) for w in worlds]
        own, enemies = RING.of[case.side], RING.of[OPPONENT[case.side]]
        strikes = [sum(wins_from(w, city) for w in after) for city in own]
        threats = [sum(wins_from(w, city, at) for w in after) for city in enemies for at in own]
        assert (placement.then.strike_wins, placement.then.threat_wins) == (
            max(strikes),
            max(threats),
        )
    assert len(answer.placements) == len(set(drew)) * len(table.roomy_cities(case.side))
    chances = [placement.option.winning_chance for placement in answer.placements]
    assert chances == sorted(chances, reverse=True)


def test_retaliate():
    asked = 0
    for seed in range(80):
        case = position_case(seed)
        attacker, first = OPPONENT[case.side], case.tables[0].arsenals()
        for strike in filter(None, (first_strike(first, city) for city in RING.of[attacker])):
            attack = [Attack(attacker, strike.source, first[strike.source].missiles, strike.target)]
            legal = [
                f
                for f in case.fillings
                if referee.check(replace(f, moves=attack)).status == "legal"
            ]
            worlds = [GAME.replay(filling).arsenals() for filling in legal]
            if strike.hits:
                answer = solver.solve("retaliate", replace(case.record, moves=attack))
                assert (answer.hit, answer.worlds) == (strike.target, len(worlds))
                assert {row.source: row.wins for row in answer.retaliations} == {
                    option.source: sum(salvo(w, option.source).hits for w in worlds)
                    for option in retaliations(first, strike.target)
                }
                asked += bool(answer.retaliations)
    assert asked >= 10


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("question", ["strike", "batteries", "defend", "detente"])
def test_redrawing_the_secrets_never_changes_advice(question, seed):
    case = record_case(seed)
    answers = []
    for full in case.fillings[0], case.fillings[-1], case.record:
        unrevealed = [move for move in full.moves if not isinstance(move, Reveal)]
        answers.append(solver.solve(question, replace(full, moves=unrevealed), side=case.side))
    assert case.fillings[0] != case.fillings[-1]
    assert answers[0] == answers[1] == answers[2]


def test_the_tip_on_moscow():
    moscow = solver.solve("deduce", fixture("rulebook/tip-on-moscow")).cities[1]
    london = next(aim for aim in moscow.aims if aim.target == "london")
    assert (moscow.city, london.missiles, london.most_antimissiles) == ("moscow", 3, 0)


def test_the_set_up_draw_counts_only_without_a_treaty():
    seconds = {"san_diego": "R M/A", "omaha": "M M/A", "washington": "$ M/A", "london": "A M/A"}
    assert solver.solve("strike", position(**seconds), side="ussr").worlds == 14
    disarmed = position(treaties={"usa": ["missile"]}, **seconds)
    assert solver.solve("strike", disarmed, side="ussr").worlds == 16


def test_counts_are_exact_past_64_bits():
    blind = position(**dict.fromkeys(["san_diego", "omaha", "washington", "london"], "? " * 10))
    # Arrangements of 38 pieces with at most so many of each kind, one kind at a time.
    ways = {0: 1}
    for left in 17, 20, 13, 15, 5:
        ways = {
            n: sum(ways.get(n - k, 0) * comb(n, k) for k in range(min(n, left) + 1))
            for n in range(39)
        }
    assert solver.solve("strike", blind, side="ussr").worlds == ways[38] > 2**64
    with pytest.raises(referee.Unreadable, match="enumerating engine stops"):
        solver.solve("strike", blind, side="ussr", engine="enumerate")


@pytest.mark.parametrize("engine", ["cp-sat", "enumerate"])
def test_marks_that_nothing_fits_are_an_error(engine):
    record = position(omsk="C C C C C", omaha="R/C " + "R " * 9, london="R R R")
    with pytest.raises(solver.IllegalRecord) as refusal:
        solver.solve("strike", record, side="ussr", engine=engine)
    assert [fact.text for fact in refusal.value.verdict.violations[0].conflict] == [
        "Omaha's line 1 is a range or a command.",
        "Omaha's line 1 cannot be a range: all 15 have been seen elsewhere.",
        "Omaha's line 1 cannot be a command: all 5 have been seen elsewhere.",
    ]


@pytest.mark.parametrize(
    ("question", "options", "words"),
    [
        ("strike", {}, "say whose question"),
        ("strike", {"side": "usa"}, "not the view of the USA"),
        ("strike", {"side": "ussr", "after": 1}, "no move 1"),
        ("retaliate", {"side": "ussr"}, "no hit to answer"),
        ("build", {"side": "ussr"}, "three pieces drawn"),
        ("build", {"side": "ussr", "drew": "C,C,C"}, "cannot give"),
        ("defend", {"side": "ussr", "engine": "enumerate"}, "does not answer"),
        ("coup", {"side": "ussr"}, "has no question"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(question, options, words):
    with pytest.raises(referee.Unreadable, match=words):
        solver.solve(question, position(omaha="M/A", omsk="C C C"), **options)


def test_no_time_is_no_answer():
    with pytest.raises(solver.OutOfTime):
        solver.solve("strike", fixture("first-strike"), time_limit=0)
