"""Dice that anyone can verify. Published games rest on `faces_of`: it must never change."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count

from referee.errors import Illegal
from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.language import ENGLISH, Event
from referee.words import counted


def rehearsal_seed(phase: str) -> str:
    """The seed with which the manual's war is played, and so no secret."""
    return f"rehearsal-{phase}"


def is_seed(text: str) -> bool:
    """Only what survives a forum, a shell and any encoding unchanged."""
    return re.fullmatch("[A-Za-z0-9_-]{1,128}", text) is not None


def hash_of(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def faces_of(seed: str) -> Iterator[int]:
    """Roll n, from 1, is 1 plus the remainder by 6 of the SHA-256 of "<seed>:<n>" as a number."""
    return (int(hash_of(f"{seed}:{number}"), 16) % 6 + 1 for number in count(1))


class Dice:
    """The dice of one phase: faces in order, those rolled, and what the last one was for."""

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
