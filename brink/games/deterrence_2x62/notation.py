"""What `brink record` and `brink play` add to the lines of Deterrence 2X62."""

from brink.services.recording.notation import Notation, Playing, bare
from referee.deterrence_2x62.notation import GRAMMAR, MOVES

_GOAL = (
    "Win by an attack that gets through and that no retaliation can answer, or on points: at the "
    "end, or at a peace, which takes three treaties and the lead. An attack takes two cards in "
    "each of your cities and no treaty on the table. The city that fires needs a command, missiles "
    "and ranges to aim them. In a turn you may move one card, then play two, then buy."
)

NOTATION = Notation(
    GRAMMAR,
    greeting='First give the deal, as in "hand MM AA M$T CF" and "market CM RR MA $T".',
    playing=Playing(_GOAL, (*MOVES, bare("pass")), ("strike", "batteries", "defend", "win")),
)
