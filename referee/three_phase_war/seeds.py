"""Dice that anyone can verify. Published games rest on this derivation: it must never change."""

import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import count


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
