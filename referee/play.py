"""What a game implements so that it can be played step by step, behind `Match`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Final, Generic, Literal, Self, TypeVar

from referee.record import Action, AnyRecord, Superpower

CHANCE: Final = "chance"
Actor = Superpower | Literal["chance"]
# Words by name. The game's `solve move` takes each name as an option, to go on from there.
PartialMove = Mapping[str, tuple[str, ...]]

ActionT = TypeVar("ActionT", bound=Action)


class Play(ABC, Generic[ActionT]):
    """A game in progress, with every secret. It trusts its caller, as `Match` does the refusing."""

    # None once the game is over, which is when the verdict on `record()` says so.
    to_act: Actor | None

    def partial_move(self) -> PartialMove:
        """What the side to act knows of a move that is begun, and so is in no record yet."""
        return {}

    def steps_to(self, move: Mapping[str, Any]) -> Sequence[ActionT]:
        """What the side to act does to make a `move` of `solve move`."""
        return [self.read_action(move)]

    def record_for(self, side: Superpower) -> AnyRecord:
        """The record that a side's view is made from, where only the table tells what it saw."""
        return self.record()

    @abstractmethod
    def legal(self) -> Sequence[ActionT]:
        """The choices of the side to act, each once, in an order that tells no secret."""

    @abstractmethod
    def odds(self) -> Mapping[ActionT, int]:
        """What may happen at a chance step, each with its positive number of equal ways."""

    @abstractmethod
    def apply(self, action: ActionT) -> None:
        """Take a step that `legal` or `odds` lists."""

    @abstractmethod
    def objection(self, action: Action) -> str | None:
        """Why a step is not listed, if the rules have more to say than that it is not open."""

    @abstractmethod
    def read_action(self, move: Mapping[str, Any]) -> ActionT:
        """The action that is written so in JSON. Raises `Unreadable`."""

    @abstractmethod
    def copy(self) -> Self:
        """A game that goes on independently of this one."""

    @abstractmethod
    def record(self) -> AnyRecord:
        """The finished moves, with `null` for what is still to be dealt."""


AnyPlay = Play[Any]
