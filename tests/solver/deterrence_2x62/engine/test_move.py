from itertools import pairwise
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

import referee
import solver
from referee import Match
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import successors
from solver.deadline import Deadline
from solver.deterrence_2x62.engine.search import Belief
from solver.deterrence_2x62.search.forcing import ForcedWins
from tests.referee.deterrence_2x62.helpers import (
    ARMED,
    FIXTURES,
    LINES,
    new_game,
    position,
    random_position,
    table_of,
)

# Nothing of the USA's can move, and the USSR fires from Omsk in its next turn.
DOOMED = {**ARMED, "chicago": "AF"}


def advice(record, **options):
    return solver.solve("move", record, **{"effort": 40, **options})


def chances(answer):
    return {each.text: (each.winning_chance, each.proved) for each in answer.candidates}


@pytest.mark.parametrize(
    "options", [{}, {"mode": "general", "retaliation": "combined", "peace_needs": "score"}]
)
@pytest.mark.parametrize("side", ["ussr", "usa"])
def test_it_rates_every_legal_move_and_beats_random_play(options, side):
    match, rng = Match.new("2x62", options), Random(side)
    while match.to_act:
        if match.to_act != side:
            match.push(match.random_action(rng))
            continue
        answer = advice(match.view(side))
        rated = [match.read_action(each.move) for each in answer.candidates]
        assert sorted(map(repr, rated)) == sorted(map(repr, match.legal()))
        unclamped = [each.winning_chance for each in answer.candidates]
        assert unclamped == sorted(unclamped, reverse=True)
        assert all(each.proved == (each.winning_chance in (0, 1)) for each in answer.candidates)
        assert answer.reasons
        match.push(rated[0])
    assert match.verdict().winner == side


def test_the_two_sides_chances_add_up_to_about_one():
    sums = []
    for seed in range(4):
        match, rng, said = Match.new("2x62", {}), Random(seed), []
        while len(match.record().moves) < 20:
            if match.to_act == "chance":
                match.push(match.random_action(rng))
            else:
                said.append(advice(match.view(match.to_act)))
                match.push(match.read_action(said[-1].move))
        sums += [a.winning_chance + b.winning_chance for a, b in pairwise(said) if a.side != b.side]
    assert fmean(sums) == pytest.approx(1, abs=0.1)


def test_other_secrets_give_the_same_answer():
    play = "ussr: build MM omsk, buy deck; usa: build $$ london, build MR chicago, buy deck, buy market CM"
    one = new_game(play, deck="MMR AAAF C$ CR CMF")
    other = new_game(
        play, deck="MMR $$$F C$ MM AR", hands={"ussr": "MM AA M$T CF", "usa": "$$ MR CAT RR"}
    )
    assert advice(one, effort=200) == advice(other, effort=200)
    assert advice(one, effort=200) != advice(one, effort=200, seed=1)


def test_the_hand_that_a_position_lists_for_the_opponent_is_a_secret():
    assert advice(position(ussr="MM $$", usa="CMR AA")) == advice(
        position(ussr="MM $$", usa="$T MA")
    )


def test_a_win_is_taken_by_the_shortest_way():
    answer = advice(position(ARMED, ussr="MM $$", usa=None))
    assert (answer.move, answer.winning_chance, answer.proved) == (
        {"do": "attack", "from": "omsk"},
        1,
        True,
    )
    assert chances(answer)["Build MM in Omsk"] == (1, True)


def test_a_win_in_two_is_proved_only_if_no_unseen_card_could_stop_it():
    slow = {**ARMED, "warsaw": "AA $F", "moscow": "$ $F", "omsk": "CMM RRRF", "beijing": ""}
    slow["chicago"] = "AF"
    assert advice(position(slow, ussr="A A $")).proved
    assert not advice(position(slow, ussr="A A $", usa="?")).proved
    hurried = advice(position(slow, ussr="A A $"), effort=None, think=1e-9)
    assert hurried.winning_chance > 0.9
    assert not hurried.proved


def test_every_proof_is_the_exact_solvers():
    rng, proofs = Random(5), []
    for _ in range(40):
        record = random_position(rng, hand=3, usa="", ussr="CMR MR A$T", supply="standard")
        table = table_of(record)
        table.supply = table.supply.face_down()
        answer, side = advice(record), table.mover
        other = "usa" if side == "ussr" else "ussr"
        mine, theirs = (ForcedWins(table, each, Deadline()) for each in (side, other))
        assert (answer.winning_chance == 1) == mine.is_won(table, 2)
        for move, after in successors(table):
            chance, proved = chances(answer)[str(move)[0].upper() + str(move)[1:]]
            assert (chance == 0) == theirs.is_won(after, 1)
            assert chance < 1 or mine.is_won(after, 2)
            proofs += [chance] if proved else []
    assert min(proofs.count(0), proofs.count(1)) > 10


def test_the_one_defence_is_found():
    answer = advice(
        position(DOOMED, usa="$$ $$ $T MM", ussr="", to_move="usa", play="usa: build $$ london")
    )
    assert answer.move == {"do": "treaty", "card": "$T"}
    assert all(each.proved for each in answer.candidates[1:])
    assert "It stops the USSR's threat to win: attack from Omsk." in answer.reasons


def test_a_loss_is_not_proved_while_a_card_of_ones_own_was_not_seen():
    assert chances(advice(position(DOOMED, usa="$$", to_move="usa")))["Build $$ in London"] == (
        0,
        True,
    )
    totals = {**DOOMED, "new-york": {"icons": "AA$", "cards": 2}}
    for record in (
        position(DOOMED, usa="$$ ?", to_move="usa"),
        position(totals, usa="$$", to_move="usa"),
    ):
        answer = advice(record)
        assert not any(each.proved for each in answer.candidates)
        assert any("was not seen" in note for note in answer.notes)


def test_a_peace_that_loses_comes_last():
    cities = {"warsaw": "$$", "moscow": "$$", "omsk": "$$", "beijing": "$F", "london": "$$$$$$F"}
    cities |= {city: f"{cities[city]}F" for city in ("warsaw", "moscow", "omsk")}
    answer = advice(position(cities, ussr="MM", usa=None, treaties={"ussr": 3}))
    assert (answer.candidates[-1].move, answer.candidates[-1].winning_chance) == (
        {"do": "peace"},
        0,
    )


def test_a_side_with_no_card_may_move_pass_or_buy():
    assert set(chances(advice(position({"warsaw": "MM"})))) == {
        "Pass",
        "Move the top card from Warsaw to Moscow",
    }
    answer = advice(position(market=LINES, options={"mode": "general"}))
    assert {each.move["do"] for each in answer.candidates} == {"buy", "shift"}


def test_chances_are_called_rough_when_there_is_nothing_to_buy():
    def is_rough(record):
        return any("chances are rough" in note for note in advice(record).notes)

    assert is_rough(position(ussr="MM $$", usa="?"))
    assert not is_rough(new_game())


def test_after_an_unwritten_pass_it_is_the_other_sides_turn():
    assert advice(position(usa="MM"), side="usa").move["do"] == "build"


@pytest.mark.parametrize(
    ("record", "side", "cause"),
    [
        (new_game(), "usa", "it is not the USA's turn"),
        (position(ussr=None), "ussr", "the USSR's hand was not seen"),
        (position(ARMED, "ussr: attack omsk"), "usa", "the game is over"),
        (
            position({"omsk": "MMMMMMMMMMMM " * 9}, printed={"omsk": "M" * 200}),
            "ussr",
            "too many to play",
        ),
    ],
)
def test_what_cannot_be_answered_is_refused(record, side, cause):
    with pytest.raises(referee.Unreadable, match=cause):
        advice(record, side=side)


def test_unseen_cards_come_from_the_deck_list_or_resemble_those_seen():
    view = GAME.seen_by(replace(GAME.simulate(Random(1), {}), moves=[]), "ussr")
    assert len(Belief.of(view).unseen) == 40
    listed = position({"omsk": "MM"}, ussr="AA", usa="?", options={"deck": "MM AA $$$ $$$"})
    assert Belief.of(listed).unseen == ["$$$", "$$$"]
    assert "MMMMM" in Belief.of(position({"omsk": "MMMMM"})).unseen


def test_in_a_terminal(brink):
    run = brink("solve", "move", FIXTURES / "positions" / "cards-to-strike.json", "--effort", 80)
    assert run.status == 0
    assert "by estimate" in run.prose
    assert "The plan for the turn" in run.prose
