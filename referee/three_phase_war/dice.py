"""The dice of one phase."""

from collections.abc import Iterable

from referee.errors import Illegal
from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.english import ENGLISH
from referee.three_phase_war.language import Event
from referee.words import counted


class Dice:
    """Hands out faces in order, and remembers them and what the last one was for."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)
        self.rolled: list[int] = []
        self.last_purpose: Event | None = None

    def roll(self, purpose: Event) -> int:
        face = next(self._faces, None)
        if face is None:
            given = counted(len(self.rolled), "die", "dice")
            raise Illegal(
                rule.DICE,
                f"The record has {given} for this phase, so roll {len(self.rolled) + 1} "
                f"is missing: {ENGLISH.say(purpose)}.",
            )
        self.rolled.append(face)
        self.last_purpose = purpose
        return face
