"""A move or an answer as it is typed, taken apart a word at a time."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, fold, quoted
from referee.record import SUPERPOWERS, Superpower

WordT = TypeVar("WordT", bound=str)


class Words:
    """The words of a line, taken from the left."""

    def __init__(self, words: Iterable[str], spellings: Mapping[str, str]) -> None:
        self._words = deque(words)
        self._spellings = spellings

    def __bool__(self) -> bool:
        return bool(self._words)

    def take(self, what: str) -> str:
        if not self._words:
            raise Unreadable(f"{what} is missing")
        return self._words.popleft()

    def peek(self) -> str:
        """The next word, which stays where it is; "" at the end."""
        return self._words[0] if self._words else ""

    def ahead(self, most: int) -> list[str]:
        """The next few words, which stay where they are."""
        return list(islice(self._words, most))

    def rest(self) -> list[str]:
        return [self._words.popleft() for _ in range(len(self._words))]

    def accept(self, *options: WordT) -> WordT | None:
        """Take the next word, or two as in "san diego", if it is one of these."""
        known = Vocabulary(options, self._spellings)
        for length in 2, 1:
            typed = self.ahead(length)
            if (
                len(typed) == length
                and all(map(fold, typed))
                and (word := known.find(" ".join(typed)))
            ):
                for _ in typed:
                    self._words.popleft()
                return options[options.index(word)]
        return None

    def is_at(self, options: Sequence[str]) -> bool:
        """Whether one of these comes next, or at least its first two letters."""
        ahead = Words(self.ahead(2), self._spellings)
        is_begun = len(fold(self.peek())) > 1 and Vocabulary(options).begun(self.peek())
        return bool(is_begun or ahead.accept(*options))

    def expect(self, what: str, options: Sequence[WordT]) -> WordT:
        """The beginning of a word will do, if no other begins like it."""
        if word := self.accept(*options):
            return word
        typed = Vocabulary(options, self._spellings).complete(self.take(f"the {what}"), what)
        return options[options.index(typed)]

    def accept_number(self) -> int | None:
        if self._words and self._words[0].isdecimal() and len(self._words[0]) < 9:
            return int(self._words.popleft())
        return None

    def number(self, what: str) -> int:
        if (number := self.accept_number()) is None:
            raise Unreadable(f"expected {what}, found {quoted(self.take(what))}")
        return number

    def accept_last(self, name: str) -> int | None:
        """Take a name and its number, as in "after 12", if the line ends with them."""
        ending = Words(list(self._words)[-2:], {})
        if not ending.accept(name) or (number := ending.accept_number()) is None:
            return None
        self._words = deque(self.rest()[:-2])
        return number

    def side(self, only: Sequence[Superpower] = SUPERPOWERS) -> Superpower:
        """The side that is named, which may be left out if `only` one can be meant."""
        if len(only) == 1:
            return self.accept(*SUPERPOWERS) or only[0]
        return self.expect("side", SUPERPOWERS)

    def finish(self) -> None:
        if self._words:
            raise Unreadable(f"did not expect {quoted(' '.join(self._words))}")
