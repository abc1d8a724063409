"""A position as its link holds it: for each place, a few words in the record's shorthand."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from brink.games.ring.overlay import Overlay
from brink.web.app.taps import Tap
from referee import parse
from referee.game import StateT
from referee.record import AnyRecord, Superpower

Words = tuple[str, ...]


class Sketch(Struct, frozen=True):
    side: Superpower
    places: Mapping[str, Words]
    options: Mapping[str, str] = {}

    def __getitem__(self, place: str) -> Words:
        return self.places.get(place, ())

    def changed(self, place: str, words: Words) -> Self:
        return replace(self, places={**self.places, place: words})

    def parameters(self) -> dict[str, str]:
        places = {place: " ".join(words) for place, words in self.places.items()}
        return {"as": self.side, **self.options, **places}


class Place(Struct, frozen=True):
    """Room for so many words, each of which is a `unit`.

    `on` selects it on the board, and `within` one of its words, given that word's number.
    """

    name: str
    label: str
    room: int
    unit: str = ""
    on: str = ""
    within: str = ""


class Key(NamedTuple):
    """A button that leaves these words in the place, and the cursor at this number, from 1."""

    tap: Tap
    words: Words
    number: int


class Sketcher(ABC, Generic[StateT]):
    """One game's way from taps to a record, and back."""

    game: str
    # The game's options that a link may set.
    options: Sequence[str]
    # The questions, in the groups in which they are answered: the quickest first.
    stages: Sequence[Sequence[str]]
    blank: Mapping[str, Words] = {}

    @abstractmethod
    def places(self, sketch: Sketch) -> Sequence[Place]: ...

    @abstractmethod
    def keys(self, sketch: Sketch, place: Place, number: int) -> Sequence[Key]: ...

    @abstractmethod
    def position(self, sketch: Sketch) -> dict[str, Any]: ...

    @abstractmethod
    def words_of(self, state: StateT, side: Superpower) -> Mapping[str, Words] | None:
        """None if a sketch cannot say all that matters in it."""

    @abstractmethod
    def laid_out(self, record: AnyRecord) -> StateT:
        """The table of a position, to be drawn even if it cannot be true."""

    @abstractmethod
    def doubts(self, sketch: Sketch) -> list[str]:
        """Why no real game has this table, so that it may be only partly entered."""

    def surplus(self, state: StateT) -> Overlay:
        """The pieces of which the box has too few."""
        return Overlay()

    def record(self, sketch: Sketch) -> AnyRecord:
        heading = {"game": self.game, "viewer": sketch.side, "options": dict(sketch.options)}
        return parse({**heading, "position": self.position(sketch)})

    def options_of(self, record: AnyRecord) -> dict[str, str]:
        written = to_builtins(record.options)
        return {name: str(written[name]) for name in self.options if name in written}


def put(words: Words, number: int, word: str) -> Words:
    return (*words[: number - 1], word, *words[number:])


def removal(words: Words, number: int) -> list[Key]:
    """Of the word at the cursor, or else of the last."""
    at = min(number, len(words))
    remove = Tap("remove", "Remove", look="quiet")
    return [Key(remove, (*words[: at - 1], *words[at:]), at)] if words else []
