"""The numbers printed round the map: turns, DEFCON, the space race and the scoring values."""

from msgspec import Struct

from referee.twilight_struggle.countries import Region

LAST_TURN = 10
MOST_ROUNDS = 8
WINNING_LEAD = 20
MOST_MILITARY_OPS = 5
PEACE = 5

# At this DEFCON or below, the region is closed to coups and realignments.
CLOSED_AT: dict[Region, int] = {"europe": 4, "asia": 3, "middle-east": 2}

# Presence, domination and control. Control of Europe wins the game instead.
REGION_POINTS: dict[Region, tuple[int, int, int]] = {
    "europe": (3, 7, 0),
    "asia": (3, 7, 9),
    "middle-east": (3, 5, 7),
    "africa": (1, 4, 6),
    "central-america": (1, 3, 5),
    "south-america": (2, 5, 6),
}


class SpaceBox(Struct, frozen=True):
    """What it takes to enter a box, and the VP for the first and the second to do so."""

    ops: int
    highest_roll: int
    points: tuple[int, int]


SPACE_BOXES = {
    1: SpaceBox(2, 3, (2, 1)),
    2: SpaceBox(2, 4, (0, 0)),
    3: SpaceBox(2, 3, (2, 0)),
    4: SpaceBox(2, 4, (0, 0)),
    5: SpaceBox(3, 3, (3, 1)),
    6: SpaceBox(3, 4, (0, 0)),
    7: SpaceBox(3, 3, (4, 2)),
    8: SpaceBox(4, 2, (2, 0)),
}
LAST_BOX = 8
# The boxes whose ability a side has while it alone has got that far.
TWO_ATTEMPTS, SEES_HEADLINE, DISCARDS_HELD_CARD, EIGHT_ROUNDS = 2, 4, 6, 8


def hand_size(turn: int) -> int:
    return 8 if turn <= 3 else 9


def usual_rounds(turn: int) -> int:
    return 6 if turn <= 3 else 7
