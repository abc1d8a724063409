"""What a game gives to `brink record` and `brink play`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from referee.notation.phrase import Words
from referee.notation.verbs import Grammar, RecordDraft, Verb
from referee.play import PartialMove
from referee.record import Action


class PlayNotation(Struct, frozen=True):
    """The lines of a game against the engine. Each verb writes one action of a `Match`."""

    goal: str
    verbs: Sequence[Verb]
    # Those that can be asked in passing.
    questions: Sequence[str]
    # An action's row in the menu and its place there, as in "attack from" and "Omsk".
    row_of: Callable[[Action], tuple[str, str]]
    # For actions too many to number: the line that stands in the menu for them all.
    tip_for: Callable[[Action], str | None] = lambda _: None
    # A sentence on the move that the person has begun.
    reminder: Callable[[PartialMove], str] = lambda _: ""
    # The kinds of step that are taken so often that they come first in the menu.
    routine: Sequence[str] = ("draw", "pass")
    # What a state asks of the person, in a game whose moves are told with their consequences.
    task: Callable[[Any], str] | None = None
    usual_options: Mapping[str, str] = {}


class Notation(Struct, frozen=True):
    """The lines in which a game is recorded. `greeting` says how to begin a new record."""

    grammar: Grammar
    greeting: str
    playing: PlayNotation | None = None
    # The beginnings of notes whose details change with every move.
    said_once: tuple[str, ...] = ()
    # Who asks a question and with which flags, where names of several words need the game to tell.
    read_question: Callable[[str, Words, RecordDraft], tuple[str, dict[str, Any]]] | None = None


def bare(do: str) -> Verb:
    """An action of one word, by whoever keeps the file."""
    return Verb(do, do, lambda _, draft: draft.play(str(draft.record.viewer), do))
