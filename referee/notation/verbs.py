"""What a game's `notation.py` is made of: a verb for each kind of line."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import replace

from referee.errors import Illegal
from referee.game import AnyGame
from referee.notation.phrase import Words
from referee.reading.spelling import Vocabulary
from referee.record import AnyRecord
from referee.state import State, Trace

Json = dict[str, Any]


class Replayer:
    """A replayer of records that plays on past an illegal move, since reading is not judging.

    If it `resumes`, a record that only adds moves to the last one takes that one's state further.
    """

    def __init__(self, game: AnyGame, *, resumes: bool = False) -> None:
        self._game, self._resumes = game, resumes
        self._last: tuple[AnyRecord, State] | None = None

    def state_after(self, record: AnyRecord) -> State:
        trace = Trace(frozenset(range(len(record.moves) + 1)))
        last, self._last = self._last, None
        if last and last[0] == replace(record, moves=record.moves[: last[1].move]):
            state = last[1]
            state.trace = trace
        else:
            state = self._game.start(record, trace)
        with suppress(Illegal):
            self._game.play(state, record.moves[state.move :])
            self._last = (record, state) if self._resumes else None
        state.trace = None
        return state


class RecordDraft:
    """A file's JSON for a verb to change, with the record and the state that it held before."""

    def __init__(
        self,
        game: AnyGame,
        json: Json,
        record: AnyRecord,
        replayer: Replayer | None = None,
        read: Callable[[Json], AnyRecord] | None = None,
    ) -> None:
        self.game, self.json, self.record = game, json, record
        self._replayer = replayer or Replayer(game)
        self._read = read or partial(convert, type=game.record_type)

    def reread(self, record: AnyRecord | None = None) -> "RecordDraft":
        """The draft in which a verb goes on from its own change, which has led to this `record`."""
        record = record or self._read(self.json)
        return RecordDraft(self.game, self.json, record, self._replayer, self._read)

    @cached_property
    def state(self) -> Any:
        return self._replayer.state_after(self.record)

    @property
    def spellings(self) -> Mapping[str, str]:
        return self.game.spellings

    def at(self, *path: str) -> Any:
        """The object under some keys, however the file spells them; made if it is not there."""
        node = self.json
        for word in path:
            key = self.key(node, word)
            node[key] = node.get(key) or {}
            node = node[key]
        return node

    def key(self, node: Json, word: str) -> str:
        if word in node:
            return word
        known = Vocabulary([word], self.spellings)
        return next((key for key in node if key[:1] != "_" and known.find(key, plural=False)), word)

    def put(self, *path: str, value: object) -> None:
        node = self.at(*path[:-1])
        node[self.key(node, path[-1])] = value

    def remove(self, word: str) -> None:
        self.json.pop(self.key(self.json, word), None)

    def moves(self) -> list[Json]:
        key = self.key(self.json, "moves")
        moves: list[Json] = self.json.get(key) or []
        self.json[key] = moves
        return moves

    def play(self, by: str, do: str, **fields: object) -> None:
        """Add a move. A field that JSON calls `from` is given as `source`."""
        named = {"from" if key == "source" else key: value for key, value in fields.items()}
        self.moves().append({"by": by, "do": do, **named})


Apply = Callable[[Words, RecordDraft], None]


class Verb(Struct, frozen=True):
    """One kind of typed line, named by the first word of its `usage`.

    `completions` are offered for the words after it. Each word of `short` stands for it, even if
    other verbs begin the same. If it `is_prose`, its words come as typed, punctuation and all.
    """

    usage: str
    example: str
    apply: Apply
    completions: Sequence[str] = ()
    short: str = ""
    is_prose: bool = False

    @property
    def name(self) -> str:
        return self.usage.split()[0]


class Grammar(Struct, frozen=True):
    """A game's own lines. `blank` is what a new record starts with."""

    blank: Json
    verbs: Sequence[Verb]
    # One of the game's own moves as a line, in the log of a side or of nobody.
    line_of: Callable[[Any, str | None], str | None] = lambda move, viewer: None
    # The parts of the start that were never entered, by name.
    unentered: Callable[[Any], Sequence[str]] = lambda record: ()
    # What a move leaves out though the writer of the log will have seen it.
    omission: Callable[[Any, str | None], str | None] = lambda move, viewer: None
    # The sides that a line may begin with, in capitals.
    actors: Sequence[str] = ()
    # What may follow a verb in that record, besides its fixed `completions`.
    names_after: Callable[[str, Any], Sequence[str]] = lambda verb, record: ()
    # Whether the state before the first move is the same whatever moves follow.
    has_fixed_start: bool = False
