"""The names of sides and regions, which each record chooses for itself."""

from collections.abc import Iterable, Mapping
from typing import TypeVar
from unicodedata import category

from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, fold, quoted
from referee.record import SUPERPOWERS
from referee.three_phase_war.components import GAME_MASTER

T = TypeVar("T")

LONGEST_NAME = 60


class Names:
    """The sides or the regions of one game, under any spelling that leaves no doubt."""

    def __init__(self, kind: str, names: Iterable[str]) -> None:
        self._kind = kind
        self._declared: dict[str, str] = {}
        for name in names:
            if fault := _fault_in(name):
                raise Unreadable(f"the name of the {kind} {quoted(name)} {fault}")
            if twin := self._declared.get(fold(name)):
                raise Unreadable(
                    f"the {kind}s {quoted(twin)} and {quoted(name)} have the same name, apart "
                    "from case, accents and punctuation; give each a name of its own"
                )
            self._declared[fold(name)] = name

    def find(self, typed: str) -> str | None:
        return self._declared.get(fold(typed)) or self._same_superpower(typed)

    def read(self, typed: str) -> str:
        """The name as it was declared. Raises `Unreadable`, with the nearest one."""
        declared = self._declared.values()
        return self.find(typed) or Vocabulary(declared).read(typed, self._kind, plural=False)

    def read_at(self, typed: str, *path: str | int) -> str:
        try:
            return self.read(typed)
        except Unreadable as error:
            raise Unreadable(error.cause, path=path) from None

    def read_keys(self, entries: Mapping[str, T], *path: str | int) -> dict[str, T]:
        read: dict[str, T] = {}
        for typed, value in entries.items():
            if typed.lstrip().startswith("_"):
                # The reader then tidies the record, and drops the key.
                raise Unreadable(f"{quoted(typed)} is a comment, not a name", path=path)
            name = self.read_at(typed, *path, typed)
            if name in read:
                raise Unreadable(f"there are two entries for {quoted(name)}", path=(*path, typed))
            read[name] = value
        return read

    def _same_superpower(self, typed: str) -> str | None:
        """A side that was declared as "USA" may be written "США", and the other way round."""
        powers = Vocabulary(SUPERPOWERS)
        power = powers.find(typed)
        same = [name for name in self._declared.values() if power and powers.find(name) == power]
        return same[0] if len(same) == 1 else None


def _fault_in(name: str) -> str | None:
    if len(name) > LONGEST_NAME:
        return f"is longer than {LONGEST_NAME} characters"
    if not fold(name):
        return "needs a letter or a digit"
    if any(category(letter) in ("Cc", "Zl", "Zp") for letter in name):
        return "has a line break or a control code in it"
    if name != name.strip() or name.startswith("_") or name.lower() == "$schema":
        return 'may not begin with a blank or "_", nor end with a blank'
    if fold(name) == fold(GAME_MASTER):
        return "is kept for the game master"
    return None
