"""What is particular to a match of 2X62: its deck, its options and its positions."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

import referee
from referee import IllegalAction, Match
from referee.deterrence_2x62.components import CITIES
from referee.deterrence_2x62.deal import STAND_IN_DECK
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import legal_moves
from referee.deterrence_2x62.play import Draw, Pass
from referee.deterrence_2x62.record import Attack, Build, Buy, Peace, Relocate, Shift, Treaty
from referee.deterrence_2x62.rules.moves import check
from referee.deterrence_2x62.rules.requirement import are_met
from referee.writing import dump_line
from tests.referee.deterrence_2x62.helpers import ARMED, LINES, new_game, position, random_position

OPTIONS = [
    {},
    {"mode": "general"},
    {"retaliation": "combined", "peace_needs": "score"},
    {"mode": "general", "deck": {"RMC": 16, "$T": 16, "A": 16}},
]
OPENING = "ussr: build MM omsk"


def steps(match, rng, most=300):
    """The match before each step of a random game."""
    for _ in range(most):
        if match.to_act is None:
            return
        yield match
        match.push(match.random_action(rng))


def every_move(table):
    side, supply = table.mover, table.supply
    cards = {*table.hands[side], *supply.on_show, "MMMMT"}
    yield from (Peace(side), Buy(side, "deck"))
    yield from (Attack(side, city) for city in CITIES)
    yield from (Relocate(side, *route) for route in product(CITIES, repeat=2))
    yield from (Shift(side, *lines) for lines in product([1, 2, 3], repeat=2))
    for card in cards:
        yield Treaty(side, card)
        yield from (Build(side, card, city) for city in CITIES)
        yield from (Buy(side, "market", line, card) for line in (None, 1, 2, 3))


def test_the_listed_moves_are_those_that_pass_their_checks():
    rng, kinds = Random(0), set()
    for supply in ["none", "standard", "general"] * 20:
        for match in steps(Match(random_position(rng, supply=supply, fixed=0.3)), rng, 10):
            table = match.play.table
            passing = {move for move in every_move(table) if are_met(check(table, move))}
            assert sorted(legal_moves(table), key=repr) == sorted(passing, key=repr)
            kinds |= set(map(type, passing))
    assert len(kinds) == 7


@pytest.mark.parametrize("options", OPTIONS)
def test_a_match_keeps_step_with_its_record(options):
    match = Match.new("2x62", options)
    for _ in steps(match, Random(1)):
        if match.to_act != "chance":
            resumed = Match(dump_line(match.record()))
            assert (resumed.to_act, resumed.legal()) == (match.to_act, match.legal())
            assert resumed.play.table.key() == match.play.table.key()
    verdict = referee.check(dump_line(match.record()))
    assert (verdict.status, verdict.winner) == ("legal", match.play.table.result.winner)


@pytest.mark.parametrize("mode", ["standard", "general"])
def test_a_record_comes_back_as_it_was_given(mode):
    game = GAME.simulate(Random(3), {"mode": mode})
    for record in (game, replace(game, moves=game.moves[:30], result=None), new_game(OPENING)):
        assert Match(record).record() == record


def test_a_listed_card_is_drawn_for_certain_but_never_offered_by_name():
    match = Match(new_game(OPENING))
    assert Buy("ussr", "deck") in match.legal()
    for guess in ("MMR", "AAA"):
        with pytest.raises(IllegalAction, match="face down"):
            match.push(Buy("ussr", "deck", card=guess))
    match.push(Buy("ussr", "deck"))
    assert match.chances() == [(Draw("MMR"), 1)]
    match.push(Draw("MMR"))
    assert match.record().moves[-1] == Buy("ussr", "deck", card="MMR")


def test_an_unlisted_card_is_any_that_the_record_names_nowhere():
    deck = {"M": 12, "A": 33, "R": 3}
    hands = dict.fromkeys(["ussr", "usa"], "M M M M")
    record = new_game(
        "ussr: build M omsk", hands=hands, market="M M M M", deck="? R", options={"deck": deck}
    )
    match = Match(record)
    match.push(Buy("ussr", "deck"))
    assert dict(match.chances()) == {Draw("A"): Fraction(33, 35), Draw("R"): Fraction(2, 35)}


def test_without_a_deck_list_the_stand_in_deck_is_assumed():
    match = Match(new_game(OPENING + ", buy market CM", deck=None))
    assert match.to_act == "chance"
    assert {draw.card for draw, _ in match.chances()} == set(STAND_IN_DECK) - {"RR"}


@pytest.mark.parametrize("mode", ["standard", "general"])
def test_a_game_goes_on_from_a_record_that_lists_no_deck(mode):
    rng, game = Random(4), GAME.simulate(Random(4), {"mode": mode})
    for length in range(0, len(game.moves), 7):
        unlisted = replace(game.starting(deck=[]), moves=game.moves[:length], result=None)
        match = Match(unlisted)
        list(steps(match, rng))
        assert (match.verdict().status, match.verdict().outcome) == ("legal", "win")
        assert match.record().moves[:length] == unlisted.moves


def test_general_mode_deals_after_the_last_purchase():
    options, play = {"mode": "general"}, "ussr: build M omsk, build A moscow, buy 1"
    match = Match(position((), play, ussr="M A R C", market=LINES, deck="R C M", options=options))
    match.push(match.read_action({"do": "buy", "from": "market", "line": 2}))
    for card in ("R", "C"):
        match.push(Draw(card))
    assert match.to_act == "usa"
    assert [line[0] for line in match.play.table.supply.lines] == ["R", "C", "$$"]


def test_a_side_with_nothing_to_play_or_buy_may_pass():
    match = Match(position(ARMED, usa="A"))
    match.push(Pass())
    match.push(Build("usa", "A", "london"))
    assert match.verdict().status == "legal"


def test_every_action_is_read_back_from_its_json():
    for match in steps(Match.new("2x62", {"mode": "general"}), Random(5), 40):
        for action in match.legal() or dict(match.chances()):
            assert match.read_action(to_builtins(action)) == action


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (Build("usa", "$$", "london"), "The USA may not build now"),
        (Build("ussr", "RR", "omsk"), "so it has no RR"),
        (Build("ussr", "MM", "omaha"), "omaha"),
        (Shift("ussr", 4, 1), "no move"),
        (Pass(), "not open to the USSR"),
    ],
)
def test_a_refusal_says_why(action, message):
    with pytest.raises(IllegalAction, match=message):
        Match(new_game()).push(action)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Match(position(ussr="M", usa=None)), "the USA's hand"),
        (
            lambda: Match(
                position({"omsk": {"icons": "MA", "cards": 2}}, "ussr: move omsk moscow")
            ),
            "has unknowns",
        ),
        (lambda: Match.new("2x62", {"deck": "M A"}), "48 cards, not 2"),
    ],
)
def test_a_match_needs_every_secret_and_a_whole_deck(make, message):
    with pytest.raises(ValueError, match=message):
        make()
