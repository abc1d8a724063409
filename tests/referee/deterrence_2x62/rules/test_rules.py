import pytest

import referee
from referee.deterrence_2x62.catalogue import RULES
from referee.deterrence_2x62.game import GAME
from referee.errors import Illegal
from referee.judge import judge
from referee.state import Trace
from tests.referee.deterrence_2x62.helpers import ARMED, LINES, broken, new_game, position, table_of

FIRST = "ussr: build MM omsk, buy deck;"
HAND = "MM AA M$T CF"
ATTACK = "ussr: attack omsk"


def general(play, **fields):
    fields = {"market": LINES, "deck": "MA RR C", **fields}
    return position((), play, ussr=HAND, usa=HAND, options={"mode": "general"}, **fields)


def peace(ussr, usa, treaties=3, **options):
    cities = {**dict(zip(["warsaw", "moscow", "omsk"], ussr.split(), strict=False)), "london": usa}
    return position(cities, "ussr: peace", treaties={"ussr": treaties}, options=options)


def totals(icons, cards):
    return {"icons": icons, "cards": cards}


ILLEGAL = [
    (new_game("usa: build $$ london"), 1, "turn.order"),
    (position(turn=2), 0, "turn.order"),
    (position(treaties={"ussr": 1, "usa": 1}), 0, "treaty.elimination"),
    (new_game("ussr: build MM omsk, build AA moscow"), 2, "turn.actions"),
    (new_game(FIRST + "usa: build $$ london, buy deck"), 4, "turn.actions"),
    (new_game(FIRST + "usa: build $$ london; ussr: build AA omsk"), 4, "turn.actions"),
    (new_game("ussr: build MM omsk; usa: build $$ london"), 2, "buy.hand"),
    (new_game("ussr: build MM omsk, buy deck, buy deck"), 3, "turn.order"),
    (position(ARMED, "usa: build M london", usa="A"), 1, "play.hand"),
    (new_game("ussr: build MM london"), 1, "city.own"),
    (new_game("ussr: build RR omsk"), 1, "play.hand"),
    (new_game("ussr: treaty MM"), 1, "treaty.icon"),
    (new_game(FIRST + "usa: build $$ london, build MR london"), 4, "play.city"),
    (new_game("ussr: build MM omsk, buy market AAA"), 2, "buy.source"),
    (new_game("ussr: build MM omsk, buy deck AAA"), 2, "buy.source"),
    (new_game("ussr: build MM omsk, buy 1"), 2, "buy.source"),
    (new_game("ussr: shift 1 2"), 1, "move.shift"),
    (new_game("ussr: move omsk moscow"), 1, "move.top"),
    (position(ARMED, "ussr: move omsk moscow CMM"), 1, "move.top"),
    (position(ARMED, "ussr: move omsk warsaw"), 1, "move.neighbour"),
    (position(ARMED, "ussr: move warsaw london"), 1, "city.own"),
    (position({"omsk": "M AF"}, "ussr: move omsk moscow"), 1, "move.fixed"),
    (position(ARMED, "ussr: build A omsk, move omsk moscow", ussr="A A"), 2, "move.phase"),
    (position(ARMED, "ussr: move omsk moscow, move omsk moscow", ussr="A"), 2, "move.phase"),
    (general("ussr: shift 1 1"), 1, "move.shift"),
    (general("ussr: shift 1 2", market=[["M"], ["A"], []]), 1, "move.shift"),
    (general("ussr: shift 3 2", market=[["M"], ["A"], []]), 1, "move.shift"),
    (general("ussr: shift 1 2, shift 1 2"), 2, "move.phase"),
    (general("ussr: build MM omsk, build AA moscow, buy deck"), 3, "buy.line"),
    (general("ussr: build MM omsk, build AA moscow, buy 1 AR"), 3, "buy.line"),
    (
        general("ussr: shift 1 2, treaty M$T, build AA omsk, buy 3", market=[["M", "A"], [], []]),
        4,
        "buy.line",
    ),
    (position({**ARMED, "moscow": "$"}, ATTACK, printed={"moscow": "C"}), 1, "attack.cards"),
    (position(ARMED, ATTACK, treaties={"ussr": 1}), 1, "attack.treaties"),
    (position(ARMED, ATTACK, treaties={"usa": 1}), 1, "attack.treaties"),
    (position({**ARMED, "omsk": "MM RRR"}, ATTACK), 1, "attack.launch"),
    (position({**ARMED, "omsk": "C RRR"}, ATTACK), 1, "attack.launch"),
    (position({**ARMED, "omsk": "CMM R"}, ATTACK), 1, "attack.aim"),
    (position({**ARMED, "chicago": "AA"}, ATTACK), 1, "attack.hit"),
    (position({**ARMED, "chicago": "MMRR"}, ATTACK), 1, "attack.retaliation"),
    (position({**ARMED, "los-angeles": "CMMR"}, ATTACK), 1, "attack.retaliation"),
    (new_game("ussr: build MM omsk, attack omsk"), 2, "turn.actions"),
    (peace("$$", "$", treaties=2), 1, "peace.treaties"),
    (peace("$$", "$$"), 1, "peace.lead"),
    (peace("$$ $$", "$$$", peace_needs="score"), 1, "peace.lead"),
    (position({"omsk": "MM"}, ussr="MM", options={"deck": "MM A A"}), 0, "cards.list"),
    (position({"omsk": "M"}, treaties={"usa": 2}, options={"deck": "M T"}), 0, "cards.list"),
    (position({"omsk": "M " * 20, "london": "A " * 20}, deck="? " * 9), 0, "cards.box"),
    (
        position({"omsk": totals("M", 22), "london": totals("A", 22)}, ussr=HAND, usa="M"),
        0,
        "cards.box",
    ),
    (position(deck="M " * 42, treaties={"usa": 3}, market=HAND), 0, "cards.box"),
    (position({"omsk": totals("M", 0)}), 0, "cards.box"),
    (position({"omsk": totals("MMFFF", 2)}), 0, "cards.box"),
    (position({"omsk": "M"}, turn=1), 0, "cards.played"),
    (position({"omsk": "M"}, treaties={"ussr": 1}, turn=3), 0, "cards.played"),
    (position({"london": "M M M"}, turn=3), 0, "cards.played"),
    (position(treaties={"usa": 23}), 0, "cards.played"),
    (position(ussr=HAND, usa=HAND, deck="M M", turn=21), 0, "cards.played"),
    (general("", market=[[*line, "M"] for line in LINES]), 0, "buy.refill"),
]


@pytest.mark.parametrize(("record", "move", "rule"), ILLEGAL)
def test_an_illegal_move_is_refused_by_its_own_rule(record, move, rule):
    assert broken(record) == (move, rule)


@pytest.mark.parametrize(("record", "move", "rule"), ILLEGAL)
def test_letting_a_move_stand_lists_it_or_refuses_it_again(record, move, rule):
    trace = Trace(frozenset({move}))
    verdict = judge(record, trace)
    assert move in [at for at, _ in trace.fouls] + [each.move for each in verdict.violations]


@pytest.mark.parametrize(("record", "move"), [case[:2] for case in ILLEGAL if case[1]])
def test_a_refused_move_changes_nothing(record, move):
    table = GAME.replay(record, move - 1)
    before = vars(table.copy())
    with pytest.raises(Illegal):
        GAME.play(table, [record.moves[move - 1]])
    assert vars(table) == before | {"move": move}


@pytest.mark.parametrize(
    "record",
    [
        position({"omsk": "M " * 20, "london": "A " * 20}, deck="? " * 8),
        position({"omsk": "M", "london": "M"}, treaties={"usa": 1}, turn=3),
        position(ussr=HAND, usa=HAND, market="M", turn=21),
        position({"omsk": totals("M", 21), "london": totals("A", 22)}, ussr=None, usa=None),
        position(ussr=None, usa=None, options={"deck": "M M A A R"}),
    ],
)
def test_a_position_may_use_the_whole_box(record):
    assert broken(record) is None


@pytest.mark.parametrize(
    ("turn", "to_move", "sizes"), [(21, "ussr", [4, 4]), (22, "usa", [3, 4]), (23, "ussr", [3, 2])]
)
def test_an_unseen_hand_is_as_large_as_the_last_turns_leave_it(turn, to_move, sizes):
    table = table_of(position(ussr=None, usa=None, turn=turn, to_move=to_move))
    assert [*map(len, table.hands.values())] == sizes


def test_every_rule_that_can_be_broken_is_broken_above():
    only_explain = {"attack.victory", "score", "end"}
    ids = {rule.id.removeprefix("deterrence-2x62.") for rule in RULES}
    assert ids - only_explain == {rule for _, _, rule in ILLEGAL}


@pytest.mark.parametrize(
    "record",
    [
        position(ARMED, "ussr: treaty T, attack omsk", ussr="T A", treaties={"usa": 1}),
        position({**ARMED, "los-angeles": "MMR", "london": "CMMMR"}, ATTACK),
        position({**ARMED, "omsk": "MM RRR"}, ATTACK, printed={"omsk": "C"}),
        position({**ARMED, "omsk": "CMM RRRRRRRRRRR"}, ATTACK),
        position({**ARMED, "omsk": {"icons": "CRRRMM", "cards": 2}}, ATTACK),
        position(
            {**ARMED, "moscow": "", "warsaw": "A A A"},
            "ussr: move warsaw moscow, build A moscow, attack omsk",
            ussr="A",
        ),
    ],
)
def test_a_winning_attack(record):
    verdict = referee.check(record)
    assert (verdict.status, verdict.winner, verdict.ended_by) == ("legal", "ussr", "attack")


def test_retaliations_add_up_only_if_the_option_says_so():
    cities = {**ARMED, "chicago": "MRR", "los-angeles": "CMR"}
    assert broken(position(cities, ATTACK)) is None
    combined = position(cities, ATTACK, options={"retaliation": "combined"})
    assert broken(combined) == (1, "attack.retaliation")


@pytest.mark.parametrize(
    ("record", "winner"),
    [
        (peace("$$ $$", "$$$"), "ussr"),
        (peace("$$ $$ $$$", "$$$$$$"), "ussr"),
        (
            position(
                {"omsk": "$$$", "london": "$$", "chicago": "$$"},
                "usa: peace",
                to_move="usa",
                treaties={"usa": 4},
            ),
            "ussr",
        ),
    ],
)
def test_a_tie_goes_to_the_ussr_even_if_the_usa_declares(record, winner):
    verdict = referee.check(record)
    assert (verdict.status, verdict.winner) == ("legal", winner)
    assert len(set(verdict.score.values())) == 1


def test_the_market_is_refilled_before_the_second_purchase():
    play = FIRST + "usa: build $$ london, treaty A$T, buy market RR, buy market AAA"
    assert table_of(new_game(play)).hands["usa"] == ("MR", "AR", "RR", "AAA")


def test_a_shifted_card_can_be_bought_and_short_lines_are_refilled_first():
    table = table_of(general("ussr: shift 1 3, build MM omsk, build AA moscow, buy 3 $T, buy 2"))
    assert table.supply.lines == (("MA", "CM", "AR"), ("RR", "MMR", "A$T"), ("$$", "R$T", "MM"))


def test_a_side_without_cards_passes_or_buys():
    play = "usa: build A london; ussr: move omsk moscow, move moscow omsk, attack omsk"
    assert referee.check(position(ARMED, play, usa="A")).winner == "ussr"
    assert table_of(position(ARMED, "ussr: buy market M", market="M")).mover == "usa"
    assert broken(position(ARMED, "usa: build A london", usa="A", market="M")) == (1, "turn.order")


def test_a_failed_attack_that_stands_wins_nothing():
    record = position({**ARMED, "chicago": "AA"}, ATTACK + ", build A omsk", ussr="A")
    assert judge(record, Trace(frozenset({1}))).outcome == "unfinished"


def test_a_forgotten_purchase_that_stands_hands_the_turn_on():
    record = new_game("ussr: build MM omsk; usa: build $$ london, build MR chicago, buy deck")
    trace = Trace(frozenset({2}))
    assert judge(record, trace).violations == []
    assert [move for move, _ in trace.fouls] == [2]
