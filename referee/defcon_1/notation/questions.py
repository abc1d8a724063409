"""A question asked in passing, as in "battle usa 2 guatemala" or "wp conquer cuba"."""

from referee.defcon_1.components import BLOCS, Bloc
from referee.defcon_1.notation.line import Line
from referee.defcon_1.notation.moves import Slot, read_slots
from referee.defcon_1.rules.play import settled
from referee.notation.reader import plain_words
from referee.notation.verbs import Draft, Json
from referee.reading.phrase import Words

_SLOTS = {
    "coup": [Slot("area", "area", "in").optional()],
    "battle": [Slot("from_", "area", "from").optional(), Slot("to", "area", "to").optional()],
}


def read_question(question: str, words: Words, draft: Draft) -> tuple[str, Json]:
    """It is asked for the bloc that is named, or the log's own, or else the active one."""
    line = Line(plain_words(" ".join(words.rest())), draft)
    viewer = next((bloc for bloc in BLOCS if bloc == draft.record.viewer), None)
    bloc: Bloc = line.accept_bloc() or viewer or settled(draft.state).queue[0]
    if question in _SLOTS:
        return bloc, read_slots(line, _SLOTS[question], bloc)
    if question == "strike":
        line.accept("against")
        return bloc, {"against": line.rest()}
    line.accept("objective")
    if objective := line.accept_name(line.kit.names.words("objective", bloc)):
        line.finish()
        return bloc, {"objective": objective}
    areas = line.region()
    while line:
        areas += line.region()
    return bloc, {"area": areas}
