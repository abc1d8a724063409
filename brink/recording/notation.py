"""What a game's `notation.py` gives to `brink record` and `brink play`: a verb for each line."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from referee.reading.phrase import Words
from referee.reading.spelling import Vocabulary
from referee.record import SUPERPOWERS, Action, AnyRecord

Json = dict[str, Any]


class Draft(Struct):
    """A copy of the file for a verb to change, with the record and state that it held."""

    json: Json
    record: AnyRecord
    state: Any
    spellings: Mapping[str, str]

    def at(self, *path: str) -> Any:
        """The object under some keys, however the file spells them; made if it is not there."""
        node = self.json
        for key in path:
            node = node.setdefault(self.key(node, key), {})
        return node

    def key(self, node: Json, word: str) -> str:
        known = Vocabulary([word], self.spellings)
        return next((key for key in node if key[:1] != "_" and known.find(key, plural=False)), word)

    def put(self, *path: str, value: object) -> None:
        node = self.at(*path[:-1])
        node[self.key(node, path[-1])] = value

    def moves(self) -> list[Json]:
        moves: list[Json] = self.json.setdefault(self.key(self.json, "moves"), [])
        return moves

    def play(self, by: str, do: str, **fields: object) -> None:
        """Add a move. A field that JSON calls `from` is given as `source`."""
        named = {"from" if key == "source" else key: value for key, value in fields.items()}
        self.moves().append({"by": by, "do": do, **named})


class Verb(Struct, frozen=True):
    """`usage` begins with the verb. `completions` are offered for the words after it."""

    usage: str
    example: str
    apply: Callable[[Words, Draft], None]
    completions: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.usage.split()[0]


class Playing(Struct, frozen=True):
    """For a game against the engine. Each verb writes one action of a `Match` as a move."""

    goal: str
    verbs: Sequence[Verb]
    # For actions too many to number: the line that stands in the menu for them all.
    tip_for: Callable[[Action], str | None] = lambda _: None


class Notation(Struct, frozen=True):
    """`blank` is a new file's contents, and `questions` are those that can be asked in passing."""

    blank: Json
    greeting: str
    verbs: Sequence[Verb]
    questions: Sequence[str]
    playing: Playing


def bare(do: str) -> Verb:
    """An action of one word, by whoever keeps the file."""
    return Verb(do, do, lambda _, draft: draft.play(str(draft.record.viewer), do))


def _forfeit(words: Words, draft: Draft) -> None:
    draft.play(words.side(), "forfeit", reason=" ".join([words.take("the reason"), *words.rest()]))


ENDINGS = (
    Verb("resign SIDE", "resign usa", lambda w, draft: draft.play(w.side(), "resign"), SUPERPOWERS),
    Verb("forfeit SIDE REASON", "forfeit usa time", _forfeit, SUPERPOWERS),
    Verb(
        "agree-draw",
        "agree-draw",
        lambda _, draft: draft.play(draft.state.pending().sides[0], "agree-draw"),
    ),
)
