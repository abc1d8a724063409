"""Small positions, with some steps taken."""

import referee
from referee.record import OPPONENT
from referee.twilight_struggle.game import GAME
from tests.referee.twilight_struggle.helpers import position


def game(side, hand, *steps, **fields):
    """By default the last round of turn 8, at DEFCON 2, with the China Card out of play."""
    fields = {
        "round": 7,
        "defcon": 2,
        "usa": {"panama": 1, "colombia": 1},
        "ussr": {"cuba": 3, "haiti": 1},
        "china": {"holder": OPPONENT[side], "face_up": False},
        "hands": {side: hand, OPPONENT[side]: ["one-small-step"]},
        "discards": [],
    } | fields
    play = GAME.resume(referee.parse(position(to_move=side, **fields)))
    for step in steps:
        assert step in play.legal()
        play.apply(step)
    return play
