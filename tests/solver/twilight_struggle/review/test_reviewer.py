import re
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.twilight_struggle.cards import SCORING
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import Hand
from tests.referee.twilight_struggle.app import simulated_log
from tests.referee.twilight_struggle.helpers import (
    FIXTURES,
    SU,
    US,
    choose,
    coup,
    decline,
    escape,
    event,
    headline,
    idle,
    move,
    place,
    play,
    position,
    reveal,
    space,
    take,
)
from tests.solver.twilight_struggle.review.helpers import proved

OWN_LOG = (FIXTURES / "simulated-playdek-log.txt").read_text()
HEADER = re.compile(r"^Turn (\d+), (?:Headline Phase|(US|USSR) AR(\d))", re.MULTILINE)


def found(record):
    return [(each.by, each.kind, each.move) for each in proved(record).findings]


def text_of(record):
    (finding,) = proved(record).findings
    return finding.text


@pytest.mark.parametrize("seed", [None, *range(6)])
def test_the_timeline_agrees_with_the_score_lines_of_the_log(seed):
    log = OWN_LOG if seed is None else simulated_log(seed)[0]
    timeline = proved(GAME.read_log(log).record).timeline
    starts = [at for at, row in enumerate(timeline) if row.phase in ("headline", "action-round")]
    _, *parts = HEADER.split(log)
    entries = zip(*[iter(parts)] * 4, strict=True)
    lead = 0
    for (turn, side, number, body), at, end in zip(
        entries, starts, [*starts[1:], None], strict=True
    ):
        row = timeline[at]
        by = side and {"US": US, "USSR": SU}[side]
        assert (row.turn, row.round, row.by) == (int(turn), int(number or 0), by)
        for leader, points in re.findall(r"Score is (even|USSR|US) ?(\d*)", body):
            lead = int(points or 0) * (1 if leader == "US" else -1)
        assert timeline[at:end][-1].lead == lead
    assert sum(row.change for row in timeline) == lead


def test_the_end_of_a_turn_has_a_row_of_its_own():
    record = position(event(US, "duck-and-cover"), round=7, defcon=4, military_ops={US: 3})
    rows = [(r.move, r.turn, r.phase, r.lead, r.defcon) for r in proved(record).timeline]
    assert rows == [(2, 8, "action-round", 2, 3), (2, 8, "end-of-turn", 5, 3)]


def test_the_biggest_swings_are_on_the_track_and_on_the_map():
    moves = idle(SU), play(US, "abm-treaty", place(US, chile=3)), event(SU, "south-america-scoring")
    review = proved(position(*moves, usa={"peru": 1}))
    assert [(swing.move, swing.vp) for swing in review.swings] == [(5, 3)]
    assert [(s.move, s.vp, s.region) for s in review.map_swings] == [(4, 3, "south-america")]


def test_military_ops_are_totals_and_no_finding():
    record = position(idle(US), round=7, defcon=3, military_ops={US: 2}, ussr={"kenya": 1})
    review = proved(record)
    assert (review.military_ops_missed, review.findings) == ({SU: 3, US: 1}, [])
    assert review.points == {"military-ops": 2}


def test_the_points_are_told_apart_by_their_source():
    record = position(
        event(SU, "southeast-asia-scoring"),
        event(US, "duck-and-cover"),
        event(SU, "africa-scoring"),
        event(US, "europe-scoring"),
        turn=10,
        round=6,
        military_ops={US: 5, SU: 5},
        usa={"kenya": 2},
        ussr={"thailand": 2},
    )
    # Europe's card is worth nothing, and is not given the final scoring that follows it.
    points = {"asia": -2 - 4, "events": 1, "africa": 1 + 1, "china-card": -1}
    assert proved(record).points == points


EUROPE = {"france": 3, "italy": 2, "west-germany": 4, "east-germany": 3, "uk": 5}


def test_the_move_that_took_europe_for_good_is_found():
    moves = [
        play(US, "nato", place(US, poland=3)),
        play(SU, "comecon", place(SU, poland=1)),
        play(US, "arms-race", place(US, poland=1)),
        idle(SU, "junta"),
        event(US, "europe-scoring"),
    ]
    taken = proved(position(*moves, usa=EUROPE)).europe
    assert (taken.side, taken.move, taken.row, taken.gained) == (US, 6, 2, ["poland"])
    assert proved(position(*moves[:2], usa=EUROPE)).europe is None
    assert proved(position(moves[-1], usa=EUROPE | {"poland": 3})).europe is None


def test_the_last_row_is_the_final_scoring():
    record = position(idle(US), turn=10, round=7, military_ops={US: 5, SU: 5}, usa={"peru": 2})
    *_, last = proved(record).timeline
    assert (last.phase, last.change) == ("final-scoring", 1)


def test_a_coup_counts_its_bonus_and_star_wars_the_card_that_it_takes():
    record = position(
        play(SU, "china-card", coup(SU, "burma", 1)),
        event(US, "star-wars", take(US, "duck-and-cover")),
        usa={"burma": 1},
        space={US: 1},
        discards=["duck-and-cover"],
    )
    review = proved(record)
    assert [(each.use, each.ops) for each in review.ops] == [("coup", 5)]
    assert (review.plays[-1].card, review.plays[-1].use) == ("duck-and-cover", "event")


def test_ops_are_counted_as_spent_and_each_card_once():
    record = position(
        play(SU, "china-card", place(SU, thailand=4)),
        event(US, "fidel", coup(US, "cuba", 1)),
        event(SU, "un-intervention", *play(SU, "nato", place(SU, poland=4))),
        play(US, "opec", space(US, 6)),
        ussr={"vietnam": 1},
        usa={"thailand": 2},
    )
    review = proved(record)
    assert {(e.side, e.use, e.region): e.ops for e in review.ops} == {
        (SU, "influence", "asia"): 5,
        (SU, "influence", "europe"): 4,
        (US, "coup", "central-america"): 2,
        (US, "space", None): 3,
    }
    assert [(each.card, each.use) for each in review.plays] == [
        ("china-card", "ops"),
        ("fidel", "ops"),
        ("un-intervention", "event"),
        ("nato", "un-intervention"),
        ("opec", "space"),
    ]


def test_a_needless_coup_at_defcon_2():
    record = position(play(SU, "fidel", coup(SU, "mexico", 1)), usa={"mexico": 1}, defcon=2)
    assert found(record) == [(SU, "lost-by-defcon", 2)]
    assert "coup in Mexico took DEFCON to 1" in text_of(record)


def cia(hand, *earlier, **start):
    moves = event(SU, "cia-created", *[reveal(SU, *hand)] * bool(hand), coup(US, "cuba", 1))
    start = {"round": 7, "china": {"holder": US}, "hands": {SU: [None] * (len(hand) + 1)}, **start}
    return position(*earlier, moves, ussr={"cuba": 3}, defcon=2, **start)


def test_a_fatal_card_where_the_hand_that_it_revealed_had_another():
    assert found(cia(["fidel"])) == [(SU, "lost-by-defcon", 1)]
    assert "could instead play Fidel for Ops" in text_of(cia(["fidel"]))
    assert "safe order for the whole turn: Fidel, for Ops" in text_of(cia(["fidel"]))


def test_no_card_is_advised_that_only_puts_off_the_fatal_one():
    hand = ["duck-and-cover", "un-intervention", "nato", None]
    start = {"china": {"holder": US}, "space_attempts": {SU: 1}}
    record = position(event(SU, "duck-and-cover"), defcon=2, hands={SU: hand}, **start)
    assert text_of(record) == (
        "The USSR's Duck and Cover took DEFCON to 1, and lost the game. It could instead play "
        "Duck and Cover with UN Intervention for Ops, spending none. The USA then "
        "has no win in its next round with the cards that it surely held. "
        "That it could have got through the whole turn is not proved."
    )


def test_a_hand_with_no_way_out_is_not_blamed_for_its_last_card():
    assert found(cia([])) == [(SU, "no-way-out", 1)]
    assert found(cia(["fidel"], round=6)) == [(SU, "no-way-out", 1)]


def test_the_round_that_closed_the_way_is_named():
    earlier = play(SU, "un-intervention", decline(SU)), idle(US)
    record = cia(["fidel"], *earlier, round=5, hands={SU: [None] * 3})
    assert found(record) == [(SU, "no-way-out", 5)]
    assert text_of(record).startswith(
        "The USSR's UN Intervention in round 5 left it no way through the turn. Until then it had "
        "a safe order: Fidel, for Ops; CIA Created, with UN"
    )
    earlier = play(SU, "china-card", decline(SU)), event(US, "terrorism")
    lost = move(SU, "discard", cards=["fidel"])
    record = cia([], *earlier, lost, round=6, hands={SU: [None] * 2}, china={"holder": SU})
    assert text_of(record).startswith("The USA's Terrorism in round 6 left the USSR no way")


def test_nobody_is_blamed_on_cards_that_the_record_does_not_show():
    record = position(event(SU, "duck-and-cover"), defcon=2, china={"holder": US})
    record["position"]["space_attempts"] = {SU: 1}
    assert found(record) == []


def test_a_fatal_headline_is_said_to_be_blind():
    moves = headline(SU, "we-will-bury-you"), headline(US, "duck-and-cover")
    record = position(*moves, round=0, defcon=3, hands={US: ["duck-and-cover", "truman-doctrine"]})
    assert "Truman Doctrine would have left DEFCON alone. It chose without" in text_of(record)


def test_a_held_scoring_card():
    start = {"round": 7, "military_ops": {US: 5, SU: 5}}
    record = position(idle(US), hands={US: ["arms-race", "asia-scoring"]}, **start)
    assert found(record) == [(US, "held-scoring-card", 1)]
    assert "holding Asia Scoring" in text_of(record)


def test_a_held_card_that_was_not_shown_is_named_if_only_one_is_left():
    gone = [card for card in SCORING if card != "asia-scoring"]
    start = {"round": 7, "military_ops": {US: 5, SU: 5}, "hands": {US: [None] * 2, SU: []}}
    assert "holding Asia Scoring" in text_of(
        position(idle(US), move(US, "hold"), discards=gone, **start)
    )
    assert "holding a scoring card" in text_of(position(idle(US), move(US, "hold"), **start))


@pytest.mark.parametrize(
    ("start", "is_missed"),
    [
        ({}, True),
        ({"vp": {US: 6}}, False),
        ({"defcon": 3}, False),
        ({"effects": {SU: ["we-will-bury-you"]}}, False),
    ],
)
def test_wargames_is_known_to_have_been_held_from_its_later_play(start, is_missed):
    moves = idle(US), idle(SU, "junta"), idle(US, "wargames"), idle(SU, "summit")
    record = position(*moves, **{"vp": {US: 7}, "defcon": 2, **start})
    assert found(record) == [(US, "missed-win", 1)] * is_missed
    assert not is_missed or text_of(record).endswith("That card also won in round 2.")


@pytest.mark.parametrize(
    "moves",
    [
        play(US, "wargames"),
        event(US, "wargames", choose(US, "end-game")),
        [escape(US, "junta", 6), *idle(SU)],
    ],
)
def test_wargames_is_not_missed_when_it_is_taken_or_cannot_be(moves):
    effects = {SU: ["quagmire"]} if moves[0]["do"] == "escape" else {}
    start = {"hands": {US: ["wargames", "junta"]}, "effects": effects}
    assert found(position(moves, vp={US: 7}, defcon=2, **start)) == []


def test_a_scoring_card_that_would_have_won():
    start = {"hands": {US: ["arms-race", "asia-scoring"]}, "usa": {"japan": 4}}
    assert found(position(idle(US), vp={US: 16}, **start)) == [(US, "missed-win", 1)]
    assert found(position(idle(US), vp={US: 15}, **start)) == []


def test_a_missed_win_says_whether_that_side_won_later():
    start = {"hands": {US: ["arms-race", "asia-scoring"]}, "usa": {"japan": 4}, "vp": {US: 16}}
    assert not text_of(position(idle(US), idle(SU, "junta"), **start)).endswith("all the same.")
    won = position(idle(US), idle(SU, "junta"), event(US, "asia-scoring"), **start)
    assert proved(won).findings[0].text.endswith("It won later all the same.")


@pytest.mark.parametrize("seed", range(8))
def test_what_is_found_without_the_hands_is_found_with_them(seed):
    whole = GAME.simulate(Random(seed), {})
    secret = replace(whole, moves=[each for each in whole.moves if not isinstance(each, Hand)])

    def kinds(record):
        findings = proved(record).findings
        same = {"no-way-out": "lost-by-defcon"}
        # A defence is against the cards that the winner surely held, so more cards may undo it.
        sure = (each for each in findings if each.kind != "missed-defence")
        return Counter((each.by, same.get(each.kind, each.kind), each.turn) for each in sure)

    assert kinds(secret) <= kinds(whole)


def test_the_review_stops_at_an_unseen_die():
    record = position(idle(SU), play(US, "junta", space(US, None)), idle(SU, "summit"))
    review = proved(record)
    assert "stops after move 4" in review.notes[-1]
    assert (review.luck, [row.by for row in review.timeline]) == ([], [SU, US])


def test_an_illegal_game_is_not_reviewed():
    with pytest.raises(solver.IllegalRecord):
        proved(next(referee.read(FIXTURES / "illegal-overspent.json")))
