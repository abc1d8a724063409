"""How Twilight Struggle is typed in."""

from typing import Any

from brink.games.notation import Notation
from brink.games.twilight_struggle.playing import PLAYING
from brink.games.twilight_struggle.questions import QUESTIONS
from brink.games.typed_flags import read_flags
from referee.errors import Unreadable
from referee.notation.phrase import Words
from referee.notation.verbs import RecordDraft
from referee.twilight_struggle.notation import names
from referee.twilight_struggle.notation.grammar import GRAMMAR


def _read_question(name: str, words: Words, draft: RecordDraft) -> tuple[str, dict[str, Any]]:
    """It is asked for the side that is named, or the log's own, or else the one to move.

    A number, a card or a region that comes first needs no flag's name: "win 2", "coup? Decol".
    """
    question = next(question for question in QUESTIONS if question.name == name)
    flags = [flag.name for flag in question.flags]
    side = names.accept_side(words) or draft.record.viewer or draft.state.ask.side
    if side is None:
        raise Unreadable(f'say who asks, as in "usa {name}?"')
    counts = [flag.name for flag in question.flags if flag.type is int]
    spelt = counts[:1] if words.peek().isdecimal() else []
    while words:
        if (word := words.peek().lower()) in flags:
            spelt.append(words.take("a flag").lower())
        elif "region" in flags and (area := names.accept_area(words)):
            spelt += [area] if spelt[-1:] == ["region"] else ["region", area]
        elif not word[0].isdecimal() and (card := names.accept_card(words)):
            is_flagged = spelt[-1:] == ["card"] or "hand" in spelt
            spelt += [card] if is_flagged else ["hand" if "hand" in flags else "card", card]
        else:
            spelt.append(words.take("a value"))
    return side, read_flags(question, Words(spelt, {}))


NOTATION = Notation(
    GRAMMAR,
    'Begin with the set-up, as in "ussr places poland 4 EG 1 austria 1". For a dispute, give what '
    'you know, such as "defcon 2", and the plays. For a whole table, begin with "position".',
    playing=PLAYING,
    said_once=("were not recorded", "The ruling holds"),
    read_question=_read_question,
)
