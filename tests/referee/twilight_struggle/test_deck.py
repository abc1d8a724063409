import pytest

from referee.twilight_struggle.cards import CHINA, ERA_OF, SCORING
from tests.referee.twilight_struggle.helpers import (
    SU,
    US,
    decline,
    ending,
    event,
    fault,
    headline,
    idle,
    move,
    place,
    play,
    position,
    reveal,
    table_of,
    take,
    verdict_of,
)

EARLY = [card for card, era in ERA_OF.items() if era == "early" and card != CHINA]


def all_but(*cards):
    return [card for card in EARLY if card not in cards]


@pytest.mark.parametrize(("turn", "card"), [(3, "junta"), (7, "terrorism")])
def test_a_card_waits_for_its_era(turn, card):
    assert fault(position(play(SU, card), turn=turn)) == "deck"
    assert ending(position(play(SU, card), turn=turn + 1))[0] == "unfinished"


def test_a_card_is_not_played_twice():
    assert fault(position(event(SU, "fidel"), play(US, "fidel"))) == "deck"
    assert fault(position(idle(SU, "junta"), play(US, "junta"))) == "deck"


def test_optional_cards_can_be_left_out():
    assert fault(position(play(SU, "che"), options={"optional_cards": False})) == "deck"


def test_a_card_that_was_shown_is_in_that_hand():
    moves = event(US, "cia-created", reveal(SU, "fidel"), decline(US))
    assert fault(position(moves, play(SU, "nasser"), hands={SU: [None]})) == "hand"
    assert (
        fault(position(moves, idle(SU, "fidel"), idle(US), play(SU, "nasser"), hands={SU: [None]}))
        == "hand"
    )


def test_missile_envy_shows_that_there_is_no_higher_card():
    moves = [*event(US, "missile-envy", take(US, "fidel"), decline(US)), *idle(SU, "missile-envy")]
    assert fault(position(moves, idle(US), play(SU, "comecon"))) == "hand"


def end_of_turn_2(*moves, deck):
    hands = {US: ["nato"], SU: []}
    start = {"turn": 2, "round": 6, "hands": hands, "discards": all_but("nato", *deck)}
    return position(idle(US, "nato"), *moves, **start)


def test_discards_come_back_only_when_the_deck_runs_out():
    plenty = [card for card in all_but("nato", "fidel") if card not in SCORING][:17]
    assert fault(end_of_turn_2(headline(SU, "fidel"), deck=plenty)) == "deck"
    for deck in plenty[:16], plenty[:3]:
        assert "fidel" in table_of(end_of_turn_2(deck=deck)).deck.pile
    assert fault(end_of_turn_2(headline(SU, "fidel"), deck=plenty[:16])) == "hand"
    assert ending(end_of_turn_2(headline(SU, "fidel"), deck=plenty[:15]))[0] == "unfinished"


def test_a_card_held_over_cannot_be_of_the_new_era():
    mid = [
        "junta",
        "che",
        "opec",
        "summit",
        "allende",
        "quagmire",
        "abm-treaty",
        "arms-race",
        "ask-not",
    ]
    start = {"turn": 3, "round": 6, "discards": [], "hands": {SU: [None], US: ["nato"]}}
    assert fault(position(idle(US, "nato"), move(SU, "hand", cards=mid), **start)) == "hand"
    fits = position(idle(US, "nato"), move(SU, "hand", cards=[*mid[1:], "fidel"]), **start)
    assert ending(fits)[0] == "unfinished"


def test_a_scoring_card_that_must_have_been_drawn_has_been_held():
    start = {"turn": 3, "round": 6, "discards": all_but("nato", "asia-scoring", "fidel")}
    unknown = position(idle(US, "nato"), hands={SU: [None], US: ["nato", None]}, **start)
    assert ending(unknown) == ("undetermined", "held-scoring-card")
    assert "one side has held it" in verdict_of(unknown).notes[-1]
    known = position(idle(US, "nato"), hands={SU: [None], US: ["nato", "fidel"]}, **start)
    assert ending(known) == (US, "held-scoring-card")


def test_unseen_hands_are_noted():
    moves = play(SU, "fidel", place(SU, poland=2))
    assert "hands are not in the record" in verdict_of(position(moves, discards=[])).notes[0]
    assert verdict_of(position(moves, discards=[], hands={SU: ["fidel"]})).notes == []
