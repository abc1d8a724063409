from random import Random

import pytest

from brink.games.twilight_struggle.app.drafts import draft_in, record_of, starting_draft
from brink.games.twilight_struggle.app.setting_up import laid_out, pile_rows
from brink.games.twilight_struggle.app.trials import History
from referee.errors import Unreadable
from referee.twilight_struggle.game import GAME


def facts(table):
    deck = table.deck
    hands = {side: (hand.known, hand.hidden) for side, hand in deck.hands.items()}
    effects = {card: sorted(sides) for card, sides in table.effects.items()}
    rest = table.round, table.china_face_up, table.space_attempts, table.oil_round, table.ask.task
    return GAME.board_facts(table), hands, effects, rest, deck.discards, deck.size


@pytest.mark.parametrize("seed", range(3))
def test_a_link_holds_all_of_the_table_at_the_start_of_a_play(seed):
    record = GAME.simulate(Random(seed), {"optional_cards": "false"} if seed else {})
    history = History(record)
    drafts = {after: draft for after in history.starts[::3] if (draft := history.draft(after))}
    assert drafts
    for after, draft in drafts.items():
        linked = record_of(draft_in(lambda name, draft=draft: draft.get(name, "")))
        assert facts(GAME.start(linked)) == facts(GAME.replay(record, after))
        assert linked.options.optional_cards == record.options.optional_cards


def test_cards_that_are_not_named_are_unseen_and_not_missing():
    draft = {**starting_draft(), "ussr-hand": "fidel"}
    assert record_of(draft).position.hands["ussr"] == ["fidel", *[None] * 6]
    assert record_of({**draft, "ussr-holds": "1"}).position.hands["ussr"] == ["fidel"]


def test_a_card_is_offered_only_where_it_could_lie():
    def offered(pile, initials, **more):
        return {
            key.tap.label
            for key in next(pile_rows({**starting_draft(), **more}, pile, initials)).keys
        }

    assert "Fidel" in offered("usa-hand", "ei")
    assert "Fidel" not in offered("usa-hand", "ei", removed="fidel")
    assert "Junta" in offered("usa-hand", "jn", turn="4") - offered("usa-hand", "jn")
    assert "NATO" in offered("usa-events", "") - offered("ussr-events", "")


def test_a_position_that_cannot_be_true_is_still_drawn():
    table, fault = laid_out(record_of({"turn": "1", "iran": "3-1", "usa-hand": "junta"}))
    assert "the Mid War cards join on turn 4" in fault
    assert table.influence["usa"]["iran"] == 3


@pytest.mark.parametrize(
    ("name", "word", "place"),
    [
        ("defcon", "1", "DEFCON"),
        ("iran", "2", "Iran"),
        ("discards", "joker", "Discards"),
        ("event_ops", "x", "the options"),
    ],
)
def test_a_damaged_link_names_the_place(name, word, place):
    with pytest.raises(Unreadable, match=f'it has "{word}" for {place}'):
        record_of({"turn": "1", name: word})
