"""How DEFCON 1 is typed in."""

from brink.games.notation import Notation
from referee.defcon_1.notation.grammar import GRAMMAR, read_question
from referee.defcon_1.state import CAVEAT

NOTATION = Notation(
    GRAMMAR,
    'Begin with "pack FILE" and "blocs AA WP", or play five blocs on the stand-in. '
    '"position PHASE" starts in mid-game.',
    said_once=(CAVEAT,),
    read_question=read_question,
)
