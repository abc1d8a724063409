"""What a game's `notation.py` gives to `brink record`: a verb for each kind of line."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, fold, quoted
from referee.record import SUPERPOWERS, AnyRecord, Superpower, superpower

Json = dict[str, Any]


class Words:
    """The words of a line after its verb, taken from the left."""

    def __init__(self, words: Iterable[str], spellings: Mapping[str, str]) -> None:
        self._words = deque(words)
        self._spellings = spellings

    def __bool__(self) -> bool:
        return bool(self._words)

    def take(self, what: str) -> str:
        if not self._words:
            raise Unreadable(f"{what} is missing")
        return self._words.popleft()

    def rest(self) -> list[str]:
        return [self._words.popleft() for _ in range(len(self._words))]

    def accept(self, *options: str) -> str | None:
        """Take the next word, or two as in "san diego", if it is one of these."""
        known = Vocabulary(options, self._spellings)
        for length in 2, 1:
            typed = list(self._words)[:length]
            if (
                len(typed) == length
                and all(map(fold, typed))
                and (word := known.find(" ".join(typed)))
            ):
                for _ in typed:
                    self._words.popleft()
                return word
        return None

    def expect(self, what: str, options: Sequence[str]) -> str:
        if word := self.accept(*options):
            return word
        return Vocabulary(options, self._spellings).read(self.take(f"the {what}"), what)

    def accept_number(self) -> int | None:
        if self._words and self._words[0].isdecimal() and len(self._words[0]) < 9:
            return int(self._words.popleft())
        return None

    def number(self, what: str) -> int:
        if (number := self.accept_number()) is None:
            raise Unreadable(f"expected {what}, found {quoted(self.take(what))}")
        return number

    def side(self, only: Sequence[Superpower] = SUPERPOWERS) -> Superpower:
        """The side that is named, which may be left out if `only` one can be meant."""
        if len(only) == 1:
            return superpower(self.accept(*SUPERPOWERS) or only[0])
        return superpower(self.expect("side", SUPERPOWERS))

    def finish(self) -> None:
        if self._words:
            raise Unreadable(f"did not expect {quoted(' '.join(self._words))}")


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
