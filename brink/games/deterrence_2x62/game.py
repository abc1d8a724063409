"""How Deterrence 2X62 is shown and typed in."""

from brink.games.deterrence_2x62.questions import QUESTIONS
from brink.games.deterrence_2x62.wording import Narrator2X62, board
from brink.games.notation import Notation, PlayNotation, bare
from brink.games.presenter import Presenter, deferred, deferred_value
from referee.deterrence_2x62.components import card_name
from referee.deterrence_2x62.notation import GRAMMAR, MOVES
from referee.deterrence_2x62.record import Attack, Build, Relocate, Shift
from referee.record import Action
from referee.words import title

_GOAL = (
    "Win by an attack that gets through and that no retaliation can answer, or on points: at the "
    "end, or at a peace, which takes three treaties and the lead. An attack takes two cards in "
    "each of your cities and no treaty on the table. The city that fires needs a command, missiles "
    "and ranges to aim them. In a turn you may move one card, then play two, then buy."
)


def _row_of(action: Action) -> tuple[str, str]:
    match action:
        case Build():
            return f"build {card_name(action.card)} in", title(action.city)
        case Relocate():
            card = action.card or "the top card"
            return f"move {card} from {title(action.source)} to", title(action.to)
        case Shift():
            return f"shift the end card of line {action.source} to", f"line {action.to}"
        case Attack():
            return "attack from", title(action.source)
    return str(action), ""


_NOTATION = Notation(
    GRAMMAR,
    greeting='First give the deal, as in "hand MM AA M$T CF" and "market CM RR MA $T".',
    playing=PlayNotation(
        _GOAL, (*MOVES, bare("pass")), ("strike", "batteries", "defend", "win"), _row_of
    ),
)


PRESENTER = Presenter(
    questions=QUESTIONS,
    board=board,
    narrator=Narrator2X62,
    drawing=deferred("brink.games.deterrence_2x62.picture:Picture2X62"),
    notation=_NOTATION,
    app=deferred_value("brink.games.deterrence_2x62.app:APP"),
)
