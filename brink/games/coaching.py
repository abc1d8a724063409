"""What a newcomer is told during a game: each rule when it first matters, and what is going on."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from brink.games.drawing.picture import NOTHING, Overlay
from referee.play import PartialMove
from referee.record import Action, Superpower

StateT = TypeVar("StateT")


class Choice(Struct, Generic[StateT], frozen=True):
    """A moment at which a side chooses. The `state` is that of its own view."""

    state: StateT
    side: Superpower
    begun: PartialMove
    legal: Sequence[Action]

    def offers(self, kind: type[Action]) -> bool:
        return any(isinstance(action, kind) for action in self.legal)


class Lesson(Struct, Generic[StateT], frozen=True):
    """A rule in a few sentences, and the choices to which it `matters`.

    One that `is_pressing` goes before those that are waiting their turn.
    """

    title: str
    text: str
    matters: Callable[[Choice[StateT]], bool]
    is_pressing: bool = False


class Alert(Struct, frozen=True):
    """Something that the side to act must not miss, with its marks on the board."""

    title: str
    text: str
    overlay: Overlay = NOTHING


class Coach(Struct, frozen=True, kw_only=True):
    """One game's help for the side to act. All of it comes from that side's view.

    `standing` is the score in a line, from a state, and `news` is the moves of one turn in brief.
    It is the opponent's last turn, unless `news_begins` counts the moves that are no longer news.
    `alert` tells from a record what the board does not show. `threat` is how the opponent could
    win next, which is given away only in practice against the engine.
    """

    lessons: Sequence[Lesson[Any]] = ()
    standing: Callable[[Any, Superpower], str] = lambda *_: ""
    news: Callable[[Sequence[Any]], str] | None = None
    news_begins: Callable[[Sequence[Any], Superpower | None], int] | None = None
    alert: Callable[[Any, Superpower], Alert | None] = lambda *_: None
    threat: Callable[[Any, Superpower], Alert | None] = lambda *_: None

    def lesson_for(self, choices: Iterable[Choice[Any]]) -> Lesson[Any] | None:
        """That of the last of a side's choices so far. Each has one at most, and none repeats."""
        untaught, lesson = sorted(self.lessons, key=lambda it: not it.is_pressing), None
        for choice in choices:
            if lesson := next((it for it in untaught if it.matters(choice)), None):
                untaught.remove(lesson)
        return lesson
