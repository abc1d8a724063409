import json
from fractions import Fraction
from random import Random

import pytest

import solver
from referee import Match, Unreadable, parse, to_json
from referee.deterrence import play
from referee.deterrence.components import PIECES
from referee.deterrence.rules.ending import is_ready_for_detente
from scripts.redealing import matches
from solver.deadline import Deadline
from solver.deterrence.engine import advice
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.engine.weights import Policy
from solver.deterrence.model import chance
from solver.deterrence.model.evidence import is_one_of
from solver.deterrence.model.view import View
from solver.engine.best_move import Budget

# Washington aims at Warsaw, and nothing of the USSR's can fire.
CITIES = {
    "san-diego": "R A $ A",
    "omaha": "M A $ $",
    "washington": "$ M R R M",
    "london": "A A $ $",
    "warsaw": "A M/A $ M/$",
    "moscow": "$ M/A A/$ A",
    "omsk": "M M/A A $",
    "vladivostok": "R A A/$ $",
}


def position(to_move, treaties=None, moves=(), **cities):
    cities = CITIES | {city.replace("_", "-"): spaces for city, spaces in cities.items()}
    table = {"cities": cities, "to_move": to_move, "treaties": treaties or {}}
    return {"game": "deterrence", "viewer": to_move, "position": table, "moves": list(moves)}


def move(record, **options):
    return solver.solve("move", record, **{"effort": 300, **options})


def advised(match, **budget):
    side = match.to_act
    return advice.best_move(View(match.view(side), side, Deadline()), Budget(**budget), match.drew)


def decisions(seed, declares=0.05):
    """A match at each decision of a game of random moves."""
    rng, match = Random(seed), Match.new("deterrence")
    while match.to_act:
        if match.to_act != "chance":
            yield match
        action = match.random_action(rng)
        while action.do in ("attack", "detente", "treaty") and rng.random() > declares:
            action = match.random_action(rng)
        match.push(action)


def test_every_option_offered_is_legal_and_every_kind_is_offered():
    kinds = set()
    for seed in 5, 8, 9:
        for match in decisions(seed, declares=0.02):
            if match.to_act and len(match.legal()) > 1:
                answer = advised(match, effort=1)
                offered = [match.read_action(candidate.move) for candidate in answer.candidates]
                assert set(offered) <= set(match.legal())
                assert {it.do for it in offered} == {it.do for it in match.legal()}
                chances = [candidate.winning_chance for candidate in answer.candidates]
                assert chances == sorted(chances, reverse=True)
                assert answer.reasons
                assert json.loads(to_json(answer))["winning_chance"] == chances[0]
                kinds |= {it.do for it in offered}
    assert kinds >= {"build", "redraw", "treaty", "draw", "attack", "pass"}


def test_other_secrets_give_the_same_answer():
    match = next(m for m in decisions(3) if len(m.record().moves) >= 20 and m.drew)
    side, drew = match.to_act, ",".join(match.drew)
    twins = matches(match.view(side), side, Random(1), Deadline(), match.drew)
    records = [match.record(), match.view(side), next(twins).record()]
    assert records[0] != records[2]
    assert len({to_json(move(r, side=side, drew=drew, seed=5)) for r in records}) == 1
    assert move(records[0], side=side, drew=drew, seed=6) != move(records[0], side=side, drew=drew)


def test_without_habits_worlds_are_as_likely_as_the_draws_make_them(monkeypatch):
    def choices_by_kind(evidence):
        """The engine takes an opponent to choose among the kinds drawn, not among the pieces."""
        for piece, place in enumerate(evidence.pieces.places):
            if (
                place.move
                and not (build := evidence.record.moves[place.move - 1]).counter_espionage
            ):
                yield piece, {kind: 1 if kind == build.spied else 2 for kind in PIECES}

    monkeypatch.setattr(chance, "_choices", choices_by_kind)
    policy = Policy.of({"placing": 1, "showing": 1})
    match = next(m for m in decisions(4, 0) if len(m.record().moves) >= 36 and not m.drew)
    view = View(match.view(match.to_act), match.to_act, Deadline())
    sample = SearchRoot(view, (), (), policy, seed=0).sample
    assert sample.fillings.meet(view.knowledge).all()
    assert sample.bags.min() >= 0
    assert set(sample.bags.sum(axis=1)) == {sum(match.play.table.bag.values())}
    open_pieces = [piece for piece, marks in enumerate(view.marks) if len(marks) > 1]
    for piece in open_pieces[::3]:
        claim = is_one_of(piece, frozenset({min(view.marks[piece])}))
        exact = float(Fraction(view.chance(claim)))
        assert sample.fillings.meet(claim).mean() == pytest.approx(exact, abs=0.05)


def test_a_sure_build_is_proved_exactly_when_the_exact_solver_finds_one():
    proved = 0
    for seed in range(5, 12):
        for match in decisions(seed, declares=0):
            table = match.play.table
            if match.to_act == "usa" and match.drew and 24 <= table.constructions < 36:
                view = View(match.view("usa"), "usa", Deadline())
                exact = solver.solve("build", match.view("usa"), drew=",".join(match.drew))
                sure = {
                    (p.piece, p.city)
                    for p in exact.placements
                    if p.then.safe
                    or (
                        p.then.detente_wins == exact.worlds
                        and is_ready_for_detente(view.adding(p.city, [p.piece]).table, "usa")
                    )
                }
                answer = advised(match, effort=1)
                wins = [it.move for it in answer.candidates if it.proved and it.winning_chance]
                assert {(it["placed"], it["city"]) for it in wins} == sure
                assert answer.proved == bool(sure)
                proved += bool(sure)
    assert proved


def test_a_build_that_makes_a_strike_safe():
    answer = move(position("usa"), drew="$MA")
    assert answer.move == {"do": "build", "placed": "missile", "city": "washington"}
    assert (answer.winning_chance, answer.proved, answer.near_equal) == (1, True, [])
    assert "attack from Washington at once, and win in every world" in answer.reasons[0]


def test_a_treaty_that_allows_a_safe_strike_whatever_is_drawn():
    answer = move(position("usa", {"ussr": ["missile"]}, washington="$ M R R M M"))
    assert (answer.move["do"], answer.proved) == ("treaty", True)
    # Giving up one of Washington's missiles spoils the strike, and drawing does not allow it.
    unproved = [it.move for it in answer.candidates if not it.proved]
    assert sorted(it.get("city", it["do"]) for it in unproved) == ["draw", "washington"]


def test_a_win_that_needs_one_kind_of_piece_is_not_proved_before_the_draw():
    answer = move(position("usa"))
    assert not answer.proved
    assert 0.5 < answer.winning_chance < 1


def test_an_estimate_is_called_a_chance_and_never_a_share_of_the_worlds():
    reasons = [it for match in decisions(5, 0) for it in advised(match, effort=1).reasons]
    said = [reason for reason in reasons if "%" in reason]
    assert len(said) > 20
    for reason in said:
        is_counted = reason.startswith("The worst threat") or "may declare Détente" in reason
        assert ("world" in reason, "chance" in reason) == (is_counted, not is_counted)


def test_a_strike_that_one_world_in_thousands_stops_is_not_proved():
    rare = "A/$ " * 10
    record = position(
        "ussr",
        london=rare,
        washington="$ A A A",
        moscow="R R M M M M M M M M",
        warsaw="A $ $ $",
        omsk="M A A $",
        vladivostok="R A A $",
    )
    (attack,) = (it for it in move(record).candidates if it.move["do"] == "attack")
    assert 0.5 < attack.winning_chance < 1
    assert not attack.proved


def test_the_only_build_that_stops_a_sure_strike():
    own = {"warsaw": "A M $ $", "moscow": "$ A A A", "omsk": "M A A $", "vladivostok": "R A A $"}
    answer = move(position("ussr", **own), drew="money antimissile money")
    assert (answer.move["placed"], answer.move["city"]) == ("antimissile", "warsaw")
    assert "let the USA attack from Washington, and win in every world" in answer.reasons[-1]


def test_a_retaliation_is_proved_or_estimated():
    own = {
        "warsaw": "A M R M",
        "moscow": "$ M R R R M",
        "omsk": "M A A $",
        "vladivostok": "R A A $",
    }
    attack = {"by": "usa", "do": "attack", "from": "washington"}
    record = position(None, moves=[attack], washington="$ M R R M A", london="A A/$ M/A $", **own)
    answer = move(record, side="ussr")
    rows = [(it.move.get("from"), it.proved, 0 < it.winning_chance < 1) for it in answer.candidates]
    assert rows == [("moscow", True, False), ("warsaw", False, True), (None, True, False)]

    own["moscow"] = "$ A A A"
    record = position(None, moves=[attack], washington="$ M R R M A", london="A A/$ M/A $", **own)
    answer = move(record, side="ussr")
    counted = solver.solve("retaliate", record, side="ussr")
    share = max(it.wins for it in counted.retaliations) / counted.worlds
    assert answer.winning_chance < share / 2
    assert "only when it trusts its defences" in " ".join(answer.reasons)


def test_only_money_counts_in_the_last_two_constructions():
    asked = 0
    for seed in range(6):
        for match in decisions(seed, declares=0):
            if match.play.table.constructions >= 38 and "money" in match.drew:
                assert advised(match, effort=200).move["placed"] == "money"
                asked += 1
    assert asked > 3


def test_a_draw_that_only_putting_back_the_last_three_explains():
    def last_three_alike():
        for seed in range(200):
            for match in decisions(seed, declares=0):
                if match.play.table.constructions == 23 and len(set(match.drew)) == 1:
                    yield match

    match = next(last_three_alike())
    view, alike = match.view(match.to_act), match.drew[0]
    told, untold = move(view, drew="R$C", redrew=alike), move(view, drew="R$C")
    assert told.move["do"] == untold.move["do"] == "build"
    assert "were put back" in untold.notes[0]


def test_any_legal_option_can_be_compared_with_the_best():
    played = play.Place("money", "omaha", counter_espionage=True, spied="missile")
    drew = ("money", "missile", "range")
    record = parse(position("usa"))
    best, given = advice.compare(View(record, "usa", Deadline()), played, Budget(effort=100), drew)
    assert (best.winning_chance, best.move["city"]) == (1, "washington")
    assert (given.move["spied"], given.proved) == ("missile", False)


@pytest.mark.parametrize(
    ("record", "options", "message"),
    [
        (
            {**position("ussr"), "viewer": "usa"},
            {},
            "the USA has nothing to decide here: the USSR is to",
        ),
        ({**position("ussr"), "viewer": "usa"}, {"drew": "MAR"}, "the USA has no build to make"),
        (position("ussr"), {}, "not the view of the USSR"),
        (position("usa", moves=[{"by": "usa", "do": "resign"}]), {}, "the game is over"),
        (position("usa"), {"drew": "MA"}, "give the three pieces drawn"),
        (position("usa", omaha="C C C $"), {"drew": "CCC"}, "the bag cannot give"),
        (position("usa"), {"redrew": "money"}, "after the redraw, with --drew"),
    ],
)
def test_a_question_that_has_no_answer(record, options, message):
    with pytest.raises(Unreadable, match=message):
        move(record, **options)


@pytest.mark.parametrize(
    "drew", [["missile,range,money"], ["M", "R", "$"], ["mr$"], ["M,", "R,", "$"]]
)
def test_the_draw_is_read_however_it_is_typed(brink, drew):
    run = brink(
        "solve", "move", "--drew", *drew, "-", "--effort", 1, stdin=to_json(position("usa"))
    )
    assert run.out.startswith("Place a missile in Washington.\nIt is proved that the USA wins.")
