"""Reading, unseen cards, views and two accounts."""

import re
from random import Random

import pytest
from msgspec.structs import replace

import referee
from referee.accounts.merge import merge
from referee.deterrence_2x62.deal import STAND_IN_DECK
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import after_turn, legal_turns
from referee.deterrence_2x62.record import Record2X62
from referee.deterrence_2x62.view import as_position
from referee.errors import Illegal
from referee.writing import dump_line
from tests.referee.deterrence_2x62.helpers import ARMED, LINES, broken, new_game, position, table_of

GAMES = [GAME.simulate(Random(n), {"mode": ["standard", "general"][n % 2]}) for n in range(24)]
OWN_LOG = {"hands": {"ussr": "MM AA M$T CF", "usa": None}, "deck": None}


def test_random_games_are_legal_and_end_in_all_three_ways():
    verdicts = [referee.check(dump_line(game)) for game in GAMES]
    assert {verdict.status for verdict in verdicts} == {"legal"}
    assert {verdict.ended_by for verdict in verdicts} == {"attack", "peace", "deck"}


def test_a_game_that_ends_on_the_deck_takes_every_card_and_leaves_two_each():
    ends = [table for table in map(table_of, GAMES) if table.result.ended_by == "deck"]
    assert {table.options.mode for table in ends} == {"standard", "general"}
    for table in ends:
        assert [*map(len, table.hands.values())] == [2, 2]
        assert not table.supply.deck + table.supply.on_show


@pytest.mark.parametrize("game", GAMES)
def test_each_view_has_the_same_result_and_the_two_merge(game):
    game = replace(game, options=replace(game.options, deck=STAND_IN_DECK))
    views = [referee.parse(dump_line(GAME.seen_by(game, side))) for side in ("ussr", "usa")]
    merged = merge(*views)
    assert merged.conflict is None
    assert all(referee.check(each) == referee.check(game) for each in (*views, merged.record))
    assert table_of(merged.record).key()[:3] == table_of(game).key()[:3]


def test_a_view_does_not_change_with_the_secrets():
    play = "ussr: build MM omsk, buy market CM; usa: build $$ london, treaty A$T, buy deck {}"
    one = new_game(play.format("AAA"))
    other = new_game(
        play.format("R"), hands={"ussr": "MM AA M$T CF", "usa": "C $$ A$T M"}, deck="MMR R M"
    )
    assert GAME.seen_by(one, "ussr") == GAME.seen_by(other, "ussr")
    assert GAME.seen_by(one, "ussr").setup.deck == ["MMR"]


@pytest.mark.parametrize("game", GAMES[:8])
def test_play_goes_on_alike_from_a_position_written_at_any_turn(game):
    table = GAME.start(game)
    for at, move in enumerate(game.moves):
        if table.may_move:
            rest = Record2X62(
                options=game.options, position=as_position(table), moves=game.moves[at:]
            )
            assert table_of(referee.parse(dump_line(rest))).result == table_of(game).result
        GAME.play(table, [move])


def test_an_unseen_hand_plays_only_as_many_cards_as_it_holds():
    play = "ussr: build MM omsk, build A moscow; usa: build R london; ussr: build RR omsk"
    assert broken(position((), play, ussr="? ? ? A", usa="R")) is None
    assert broken(position((), play, ussr="? AA A", usa="R")) == (4, "play.hand")


def test_a_known_copy_is_played_before_an_unseen_card():
    record = position((), "ussr: build MM omsk, build A moscow", ussr="? MM")
    assert broken(record) is None


def test_a_market_card_that_was_not_noted_is_named_when_it_is_bought():
    play = "ussr: build MM omsk, buy market CM; usa: build R london, build R chicago, buy market {}"
    assert broken(new_game(play.format("MMMM, buy market AAAA"), **OWN_LOG)) is None
    assert table_of(new_game(play.format("MMMM"), **OWN_LOG)).hands["usa"] == ("?", "?", "MMMM")


@pytest.mark.parametrize(
    ("purchases", "fault"),
    [
        ("buy market R", None),
        ("buy market R, buy market AA", None),
        ("buy deck, buy market R", None),
        ("buy deck", (4, "buy.hand")),
        ("buy deck, buy deck, buy deck", (5, "turn.order")),
    ],
)
def test_a_deck_that_was_not_counted_has_any_size_that_fits(purchases, fault):
    play = f"ussr: build M omsk, build M moscow, {purchases}; usa: build A london"
    record = position((), play, ussr="M M M M", usa="A", market="R", deck=None)
    for each in (record, GAME.seen_by(record, "usa")):
        assert broken(referee.parse(dump_line(each))) == fault


def test_a_deck_that_is_left_out_is_empty():
    assert broken(position((), "ussr: buy deck", market="R")) == (1, "buy.source")


def test_the_deck_list_catches_a_copy_too_many_from_an_unseen_hand():
    deck = {"MM": 2, "AA": 40, "$MT": 1, "CF": 1, "CM": 1, "RR": 1, "MA": 1, "$T": 1}
    play = "ussr: build MM omsk, buy deck; usa: build MM london, build MM chicago"
    record = new_game(play, options={"deck": deck}, **OWN_LOG)
    assert broken(record) == (4, "cards.list")
    assert "MM appears 3 times, but the deck list has 2" in str(referee.check(record).violations)
    assert broken(new_game(options={"deck": {**deck, "AA": 39}}, **OWN_LOG)) == (0, "cards.list")


def test_cards_are_read_in_any_order_case_and_spacing():
    record = position((), "ussr: treaty t$m", ussr=["$ T+m"])
    assert table_of(record).treaties["ussr"] == 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: new_game("ussr: build MX omsk"), '(move 1): "MX" is not a string of icons'),
        (lambda: new_game("ussr: build ? omsk"), "the record must name it"),
        (lambda: position({"omsk": [None]}), "cities.omsk[0]: this card is open"),
        (lambda: position({"omsk": [""]}), "at least one icon"),
        (lambda: position({"omsk": "M" * 13}), "at most 12 icons"),
        (lambda: position(ussr="M M M M M"), "at most 4 items"),
        (lambda: position(turn=24), "at most 23"),
        (lambda: new_game(hands={"ussr": "M M M", "usa": None}), "hands.ussr: expected 4 cards"),
        (lambda: new_game(deck="M " * 37), "leaves 36 of the 48"),
        (lambda: new_game(market=LINES), '"mode": "general"'),
        (lambda: new_game(options={"mode": "general"}), "3 lines"),
        (lambda: new_game("ussr: resign, buy market"), '(move 2): "card" is missing'),
        (
            lambda: new_game("ussr: buy market M", market=LINES, options={"mode": "general"}),
            '"line" is missing',
        ),
    ],
)
def test_an_unclear_record_is_unreadable(make, message):
    with pytest.raises(referee.Unreadable, match=re.escape(message)):
        referee.check(make())


@pytest.mark.parametrize(
    ("first", "second", "agree"),
    [
        ({"ussr": "MA ? ?"}, {"ussr": "? R AM"}, True),
        ({"ussr": "MA R"}, {"ussr": "? C"}, False),
        ({"market": "M A"}, {"market": "A M"}, True),
        ({"deck": "M ?"}, {"deck": "A ?"}, False),
        ({"deck": "M ?"}, {}, True),
        ({}, {"deck": None}, True),
        ({"treaties": {"usa": 0}}, {}, True),
        ({"treaties": {"usa": 1}}, {}, False),
        ({"printed": {"omsk": "C"}}, {}, False),
        ({"cities": {"omsk": "MA R"}}, {"cities": {"omsk": {"icons": "RAM", "cards": 2}}}, True),
        ({"cities": {"omsk": "MA R"}}, {"cities": {"omsk": "R MA"}}, False),
        ({"play": "ussr: build MA omsk"}, {"play": "ussr: build AM omsk"}, True),
        ({"play": "ussr: build MA omsk"}, {"play": "ussr: build AA omsk"}, False),
    ],
)
def test_accounts_may_differ_in_form_but_not_in_fact(first, second, agree):
    assert (merge(position(**first), position(**second)).conflict is None) == agree


def test_the_number_of_distinct_turns():
    # Six pairs of cards on twelve pairs of cities, and the treaty with three cards on four.
    assert len(list(legal_turns(table_of(position(ussr="M A R T"))))) == 6 * 12 + 3 * 4
    assert len(list(legal_turns(table_of(position(ussr="M M"))))) == 6
    assert len(list(legal_turns(table_of(position(ussr="M M M M", market="A R C"))))) == 6 * 3


def test_half_a_turn_is_no_turn():
    record = position(ARMED, "ussr: build A omsk", ussr="A A")
    with pytest.raises(Illegal, match="not over"):
        after_turn(GAME.start(record), tuple(record.moves))
