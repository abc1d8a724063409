"""How Deterrence is shown and typed in."""

from functools import partial

from brink.games.deterrence.questions import QUESTIONS
from brink.games.deterrence.wording import DeterrenceNarrator, board
from brink.games.notation import Notation, PlayNotation, bare
from brink.games.presenter import Presenter, deferred, deferred_value
from referee.deterrence.components import CITIES, PIECES, RING, a_piece
from referee.deterrence.notation import GRAMMAR, TREATY, launch, take_city, take_piece
from referee.deterrence.play import Attack, Place, Retaliate, Treaty
from referee.notation.phrase import Words
from referee.notation.verbs import RecordDraft, Verb
from referee.record import Action
from referee.words import listed, title


def _place(words: Words, draft: RecordDraft) -> None:
    piece, city = take_piece(words), take_city(words)
    shown = {"counter_espionage": True, "spied": take_piece(words)} if words.accept("show") else {}
    draft.play(RING.owner[city], "build", placed=piece, city=city, **shown)


def _row_of(action: Action) -> tuple[str, str]:
    match action:
        case Place():
            return f"place {a_piece(action.placed)} in", title(action.city)
        case Treaty():
            line = f"{title(action.city)}'s line {action.space}"
            return f"make a treaty, giving up {a_piece(action.piece)} from", line
        case Attack() | Retaliate():
            return f"{action.do} from", title(action.source)
    return str(action), ""


def _tip_for(action: Action) -> str | None:
    if isinstance(action, Place) and action.counter_espionage:
        return "To spend a counter-espionage token, type: place PIECE CITY show PIECE"
    return None


_GOAL = (
    "Win by an attack that gets through and draws no retaliation that does, or by having more "
    "money at a Détente. An attack takes four pieces in each of your cities, and as many "
    "treaties as the opponent has. The city that fires needs missiles, ranges to aim them, and "
    "a command unless it is a Command Centre. Declaring Détente takes six pieces in each city."
)

_PLAYING = PlayNotation(
    goal=_GOAL,
    verbs=(
        bare("draw"),
        Verb(
            "place PIECE CITY [show PIECE]",
            "place M omsk show A",
            _place,
            (*PIECES, *CITIES, "show"),
        ),
        bare("redraw"),
        TREATY,
        Verb("attack CITY", "attack omsk", partial(launch, "attack"), CITIES),
        bare("detente"),
        bare("pass"),
        Verb("retaliate CITY", "retaliate omsk", partial(launch, "retaliate"), CITIES),
        bare("concede"),
    ),
    questions=("strike", "batteries", "defend", "deduce", "detente", "retaliate"),
    row_of=_row_of,
    tip_for=_tip_for,
    reminder=lambda begun: f"You drew {listed(begun['drew'])}.",
)

_GREETING = 'First give each city its two pieces, as in "setup omsk M A", with ? for one not seen.'


PRESENTER = Presenter(
    questions=QUESTIONS,
    board=board,
    narrator=DeterrenceNarrator,
    drawing=deferred("brink.games.deterrence.picture:DeterrencePicture"),
    notation=Notation(GRAMMAR, _GREETING, _PLAYING),
    app=deferred_value("brink.games.deterrence.app:APP"),
)
