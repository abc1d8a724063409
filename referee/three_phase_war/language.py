"""What happens in a game as data, and the way from there to a sentence in any language."""

from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any

from referee.three_phase_war.components import ASSETS, Holding
from referee.words import side_name


class Event:
    """The name of a phrase, and the facts that fill it in."""

    __slots__ = ("facts", "kind")

    def __init__(self, kind: str, **facts: Any) -> None:
        self.kind = kind
        self.facts = facts


class Language(Formatter):
    """The phrases and nouns of one language.

    Phrases are format strings, in which `{count:silos}` counts a noun, `{phase:word}` is a phrase
    itself, and other text is a name unless it is `{seed:verbatim}`. A fact may also be a holding, a
    list or another event. `form_for` picks which of a noun's forms goes with a number.
    """

    def __init__(
        self,
        phrases: Mapping[str, str],
        nouns: Mapping[str, Sequence[str]],
        form_for: Callable[[int], int],
    ) -> None:
        self.phrases = phrases
        self.nouns = nouns
        self._form_for = form_for

    def with_phrases(self, more: Mapping[str, str]) -> "Language":
        return Language({**self.phrases, **more}, self.nouns, self._form_for)

    def say(self, event: Event) -> str:
        return self.vformat(self.phrases[event.kind], (), event.facts)

    def counted(self, number: int, noun: str) -> str:
        return f"{number} {self.nouns[noun][self._form_for(abs(number))]}"

    def format_field(self, value: Any, format_spec: str) -> str:
        match value:
            case str() if format_spec == "verbatim":
                return value
            case str():
                return self.phrases[value] if format_spec == "word" else side_name(value)
            case int():
                return self.counted(value, format_spec) if format_spec else str(value)
            case Event():
                return self.say(value)
            case Holding():
                parts = [self.counted(n, noun) for noun, n in zip(ASSETS, value, strict=True) if n]
                return ", ".join(parts) or self.phrases["nothing"]
        return ", ".join(self.format_field(item, format_spec) for item in value)
