"""What happens in a game as data, and the way from there to English or any other language."""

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


NOUNS = {
    "population": ("agglomeration", "agglomerations"),
    "abm": ("ABM system", "ABM systems"),
    "silos": ("silo", "silos"),
    "bases": ("base", "bases"),
    "squadrons": ("squadron", "squadrons"),
    "missiles": ("missile", "missiles"),
    "armies": ("army", "armies"),
    "points": ("point", "points"),
}

PHRASES = {
    "nothing": "nothing",
    "pre-nuclear": "pre-nuclear",
    "nuclear": "nuclear",
    "post-nuclear": "post-nuclear",
    "population": "population",
    "abm": "ABM systems",
    "silos": "silos",
    "bases": "bases",
    "facilities": "facilities",
    # Orders
    "relocate": "{by} moves {count:population} from {source} to {to}.",
    "build": "{by} builds in {region}: {built}.",
    "patrol": "{by} patrols {region} with {count:squadrons}.",
    "bomb": "{by} bombs the {target:word} of {region} with {count:squadrons}.",
    "launch": "{by} launches {count:missiles} at the {target:word} of {region}.",
    "defend": "{by} defends {region} with {count:armies}.",
    "attack": "{by} attacks {region} with {count:armies}.",
    "pass": "{by} passes in the {phase:word} phase.",
    "too-few-silos": "{side} has {left:silos} left, and so lacks {lapsed:missiles} meant for "
    "{region}.",
    "too-few-bases": "{side} has {left:bases} left, and so lacks {lapsed:armies} meant for "
    "{region}.",
    # What a roll is for
    "patrol-roll": "{guard}'s patrol against {side}'s bomber over {region}",
    "abm-roll": "the ABM defence of {region} against {side}'s warhead",
    "attack-roll": "an army of {side} in round {round} of its battle for {region}",
    "defence-roll": "a defending army in round {round} of {side}'s battle for {region}",
    # Outcomes
    "shot-down": "Roll {number}, {purpose}: {face}, shot down.",
    "missed": "Roll {number}, {purpose}: {face}, a miss.",
    "bombed": "{side}'s bomber destroys {lost} in {region}.",
    "bombed-nothing": "{side}'s bomber finds no {target:word} in {region}.",
    "launched": "{launched:missiles} launched in all; nuclear winter takes {winter}.",
    "winter": "{launched:missiles} launched in all, and {winter} are enough: nuclear winter.",
    "struck": "{side}'s warhead destroys {lost} in {region}.",
    "struck-nothing": "{side}'s warhead finds no {target:word} in {region}.",
    "killed": "{side} gains {gain:points} and {owner} loses {loss:points}.",
    "killed-own": "{owner} loses {loss:points}.",
    "emptied": "{region} has no agglomeration left, and so loses its facilities: {lost}.",
    "battle": "{side} enters {region} with {attackers:armies}, against {defenders:armies}.",
    "round": "Round {round}, rolls {first} to {last}: {side} rolls {attack}; the defence rolls "
    "{defence}. That leaves {attackers:armies} against {defenders}.",
    "repelled": "{side} has no army left at {region}, and does not take it.",
    "captured": "{side} captures {region}.",
    "withdrew": "{side} withdraws from {region}, which {captor} has already captured.",
    "spoils": "{side} gains {gain:points} for {region}: {holding}.",
    "won": "{winners} wins with {score:points}.",
    "shared": "The win is shared, at {score:points}: {winners}.",
}

ENGLISH = Language(PHRASES, NOUNS, lambda number: int(number != 1))
