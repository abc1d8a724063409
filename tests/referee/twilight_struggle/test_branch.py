from random import Random

import pytest
from msgspec.structs import replace

from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.game import GAME


def everything(table):
    deck = table.deck
    own = {"script", "deck", "notes", "outcomes", "mentions", "ask"}
    if table.ask.topic == "headline":
        own.add("footholds")  # They are fixed anew for each headline.
    cards = {side: (deck.possible_hand(side), len(hand)) for side, hand in deck.hands.items()}
    piles = deck.unseen, deck.pile, deck.size, deck.discards, deck.removed
    return {key: it for key, it in vars(table).items() if key not in own}, cards, piles, table.ask


@pytest.mark.parametrize("viewer", [None, "usa"])
def test_a_game_that_is_copied_at_every_move_is_the_same_game(viewer):
    record = GAME.simulate(Random(1), {})
    record = GAME.seen_by(record, viewer) if viewer else record
    table, branch = GAME.start(record), Branch(GAME, replace(record, moves=[]))
    for move in record.moves:
        before, branch = branch, branch.copy()
        branch.make(move)
        assert everything(before.table) == everything(table)
        GAME.play(table, [move])
    assert everything(branch.table) == everything(table)
    assert branch.record() == record
