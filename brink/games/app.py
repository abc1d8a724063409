"""The interface between one game and the browser app, which itself names no game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self

from markupsafe import Markup, escape
from msgspec import Struct, to_builtins
from msgspec.structs import replace

from brink.document.model import Document, Inline, Span
from brink.games.coaching import Coach
from brink.games.drawing.picture import NOTHING, Overlay
from brink.games.screens import OwnScreens
from brink.games.taps import Tap, Way, Wizard
from referee import parse
from referee.errors import Unreadable
from referee.game import StateT
from referee.play import AnyPlay, PartialMove
from referee.reading.spelling import quoted
from referee.record import SUPERPOWERS, Action, AnyRecord, Superpower
from referee.verdict import CitedFact, Verdict
from referee.words import cite, side_name
from solver.inquiry import Answer

Words = tuple[str, ...]


class PositionDraft(Struct, frozen=True):
    """A position as its link holds it: for each place, a few words in the record's shorthand."""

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
    """A part of the table, with room for so many words, each of which is a `unit`.

    `on` selects it on the board, and `within` one of its words, given that word's number.
    """

    name: str
    label: str
    room: int
    unit: str = ""
    on: str = ""
    within: str = ""
    is_city: bool = False
    # It is no part of the position, as a draw that is still in the hand.
    is_aside: bool = False
    # The words of its button among the controls, if it is needed so often.
    shortcut: str = ""


class Key(NamedTuple):
    """A button that leaves these words in the place, and the cursor at this number, from 1."""

    tap: Tap
    words: Words
    number: int


class Finding(Struct, frozen=True):
    """An answer on the board. Its `overlay` is drawn when it is open, and else its `glance`.

    `details` can be opened in turn. A `lead` is said without being asked for. One that
    `is_decisive` gives a proved win, so it is also the best move.
    """

    document: Document
    overlay: Overlay = NOTHING
    glance: Overlay = NOTHING
    details: Mapping[str, "Finding"] = {}
    lead: Inline = ""
    is_decisive: bool = False


class PositionEditor(ABC, Generic[StateT]):
    """One game's way from taps to a record, and back."""

    game: str
    # The game's options that a link may set.
    options: Sequence[str]
    # The questions with their labels, in the groups in which they are answered: the quickest first.
    stages: Sequence[Mapping[str, str]]
    # What to do with a board that is still `blank`.
    invitation: str
    example: PositionDraft | None = None
    blank: Mapping[str, Words] = {}

    def openings(self) -> Mapping[str, PositionDraft]:
        """The answers to "Which side are you?", each with the board that it leads to."""
        return {side_name(side): PositionDraft(side, self.blank) for side in SUPERPOWERS}

    @abstractmethod
    def places(self, draft: PositionDraft) -> Sequence[Place]: ...

    @abstractmethod
    def keys(self, draft: PositionDraft, place: Place, number: int) -> Sequence[Key]: ...

    @abstractmethod
    def position(self, draft: PositionDraft) -> dict[str, Any]: ...

    @abstractmethod
    def words_of(self, state: StateT, side: Superpower) -> Mapping[str, Words] | None:
        """None if a draft cannot say all that matters in it."""

    @abstractmethod
    def laid_out(self, record: AnyRecord) -> StateT:
        """The table of a position, to be drawn even if it cannot be true."""

    @abstractmethod
    def doubts(self, draft: PositionDraft) -> list[str]:
        """Why no real game has this table, so that it may be only partly entered."""

    @abstractmethod
    def finding(self, document: Document, answer: Answer, waiting: str) -> Finding:
        """`waiting` is what that method says."""

    @abstractmethod
    def waiting(self, state: StateT, draft: PositionDraft) -> str:
        """Why the side may not declare at this moment of the round, if it may not."""

    @abstractmethod
    def inquiry(
        self, question: str, record: AnyRecord, state: StateT, draft: PositionDraft
    ) -> tuple[AnyRecord, dict[str, Any]]:
        """The record and the options with which to put a question."""

    def unknown(self, draft: PositionDraft) -> str:
        """What the side must enter of its own pieces before anything can be answered."""
        return ""

    def edited(self, draft: PositionDraft, place: str, words: Words) -> PositionDraft:
        """The draft with these words in the place, and without what that puts out of date."""
        return draft.changed(place, words)

    def icon(self, place: Place, word: str) -> Markup:
        return escape(word)

    def surplus(self, state: StateT) -> Overlay:
        """The pieces of which the box has too few."""
        return Overlay()

    def record(self, draft: PositionDraft) -> AnyRecord:
        heading = {"game": self.game, "viewer": draft.side, "options": dict(draft.options)}
        return parse({**heading, "position": self.position(draft)})

    def to_go_on_from(self, draft: PositionDraft) -> AnyRecord:
        """The position as the start of a record."""
        return self.record(draft)

    def options_of(self, record: AnyRecord) -> dict[str, str]:
        written = to_builtins(record.options)
        return {name: str(written[name]) for name in self.options if name in written}


def put(words: Words, number: int, word: str) -> Words:
    return (*words[: number - 1], word, *words[number:])


def removal(words: Words, number: int) -> Key:
    """Of the word at the cursor, or else of the last."""
    at = min(number, len(words))
    left = (*words[: at - 1], *words[at:])
    return Key(Tap("remove", "Remove", look="quiet"), left, len(left) + 1)


def clash(verdict: Verdict) -> Finding:
    """Why a position cannot be true."""
    fault = verdict.violations[0]
    facts = [cite(fact) for fact in fault.conflict or ()]
    document = Document(fault.message, Span("impossible", "bad"), reasons=facts)
    return Finding(document, Overlay(clash=spaces_of(fault.conflict)))


def spaces_of(facts: Iterable[CitedFact] | None) -> list[tuple[str, int]]:
    return [fact.space for fact in facts or () if fact.space]


class Variant(Struct, frozen=True):
    """One of the record's `options` that a new game is asked for. The first value is the usual."""

    option: str
    question: str
    labels: Mapping[str, str]


class Offer(NamedTuple):
    """What the side to act is shown. The `ways` mean steps in words, and the `barred` reasons."""

    task: str
    ways: Sequence[Way]
    barred: Iterable[Way]
    state: Any
    overlay: Overlay = NOTHING
    detail: str = ""


class PlayControls(Struct, frozen=True, kw_only=True):
    """How a seat plays.

    `seen` tells the other side of a partial move, after "Waiting for the USA, who".
    """

    coach: Coach = Coach()
    seen: Callable[[PartialMove], str] = lambda _: ""

    def offer(self, play: AnyPlay, state: Any, side: Superpower) -> Offer:
        """The `state` is that of the side's own view."""
        raise NotImplementedError


class StepControls(PlayControls, frozen=True):
    """Controls that know each step's taps by the step alone. `task` is the heading.

    `barred` are the steps that a player might try and may not take.
    """

    task: Callable[[Any, Superpower, PartialMove], str]
    taps_for: Callable[[Action], list[Tap]]
    barred: Callable[[Any, Superpower, PartialMove], Iterable[Way]]

    def offer(self, play: AnyPlay, state: Any, side: Superpower) -> Offer:
        begun, ways = play.partial_move(), [(self.taps_for(it), str(it)) for it in play.legal()]
        return Offer(self.task(state, side, begun), ways, self.barred(state, side, begun), state)


class RecorderControls(Struct, frozen=True):
    """How a game is recorded by taps. `compose` spells the next line, given a record and state.

    `opening` gives the lines that begin a record with these options.
    """

    compose: Callable[[Any, Any, Wizard], str]
    opening: Callable[[Mapping[str, str]], list[str]] = lambda _: []


class Attempt(Struct, frozen=True):
    """An answer to a puzzle, so far. `ways` lead to a further part; with none, it is complete.

    While it `lacks` something, which is a sentence, it cannot be graded.
    """

    advice: str
    state: Any
    ways: Sequence[Way]
    text: str
    overlay: Overlay = NOTHING
    lacks: str = ""
    barred: Sequence[Way] = ()


# How one kind of puzzle is answered: it takes a puzzle and the parts tapped so far.
PuzzleControls = Callable[[Any, Sequence[str]], Attempt]


def not_open(part: str) -> Unreadable:
    return Unreadable(f"{quoted(part)} is not open in this puzzle")


class OwnBoard(Struct, frozen=True):
    """A screen of the game's own that a ruling leads to, for a record that it `takes`.

    At `path` it is given a `file` and the move `after`, or the parameters of a bare `position`.
    A tap on the ruling's board leads there too, with the value of the attribute `place` as `at`.
    """

    path: str
    place: str
    invitation: str
    takes: Callable[[AnyRecord], bool]
    position: Callable[[AnyRecord], Mapping[str, str]]


class GameApp(Struct, frozen=True, kw_only=True):
    """What a game brings to the app. It is offered on each screen that it has a part for."""

    variants: Sequence[Variant] = ()
    play: PlayControls | None = None
    recorder: RecorderControls | None = None
    editor: PositionEditor[Any] | None = None
    puzzles: Mapping[str, PuzzleControls] = {}
    board: OwnBoard | None = None
    screens: OwnScreens | None = None
    # A sentence, or markup, with the game's shorthand drawn.
    illustrated: Callable[[str], Markup] = escape
    # For a newcomer, on the first page.
    welcome: Callable[[], Markup] = Markup
