"""A choice that is made in a few taps, such as a piece and then a city.

A `Dialogue` asks its questions in plain order, and returns what the answers mean. It is run again
at every tap, with the taps made so far for answers, and stops at the first question left open.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

SURE = "yes"
# In the order in which `menu` offers them. A "picture" shows only its icon.
Look = Literal["main", "picture", "plain", "grave", "quiet"]
_LOOKS = get_args(Look)


class Tap(Struct, frozen=True):
    """One answer. `on` selects what on the board gives it too. In a `menu`, `then` comes next."""

    key: str
    label: str
    icon: Markup = Markup()
    on: str = ""
    then: str = ""
    look: Look = "plain"
    # Whether two quick taps mean it twice, as for points of influence.
    repeats: bool = False


class Button(Struct, frozen=True):
    """A tap with all the `keys` up to it. One that ends the dialogue has its `meaning`."""

    tap: Tap
    keys: list[str]
    meaning: str | None


class Prompt(Struct, frozen=True):
    """A question that a dialogue asked after `keys`, which had put together the `icons`."""

    dialogue: "Dialogue"
    question: str
    taps: list[Tap]
    keys: list[str]
    icons: Markup

    @property
    def is_for_a_city(self) -> bool:
        return all(tap.on == f"[data-city={tap.key}]" for tap in self.taps)

    def buttons(self) -> list[Button]:
        ways = ((tap, [*self.keys, tap.key]) for tap in self.taps)
        return [Button(tap, keys, Wizard(self.dialogue, keys).meaning) for tap, keys in ways]


class _UnansweredError(Exception):
    """The taps ran out before the dialogue ended."""


class Wizard:
    """One run of a dialogue, which puts its questions to it. They are answered from `keys`.

    If those are enough, the run has a `meaning`. If not, the last of its `prompts` is open.
    """

    def __init__(self, dialogue: "Dialogue", keys: Sequence[str]) -> None:
        self._dialogue, self._keys = dialogue, list(keys)
        self.prompts: list[Prompt] = []
        self.icons = Markup()
        self.meaning: str | None = None
        with suppress(_UnansweredError):
            self.meaning = dialogue(self)

    def __call__(self, question: str, taps: Iterable[Tap]) -> str:
        """The key of the tap that was made."""
        offered, at = list(taps), len(self.prompts)
        self.prompts.append(Prompt(self._dialogue, question, offered, self._keys[:at], self.icons))
        if at == len(self._keys) or all(tap.key != self._keys[at] for tap in offered):
            raise _UnansweredError
        return self._keys[at]

    def unless_forced(self, question: str, taps: Iterable[Tap]) -> str:
        offered = list(taps)
        return offered[0].key if len(offered) == 1 else self(question, offered)


Dialogue = Callable[[Wizard], str]
# The taps that lead to a meaning.
Way = tuple[Sequence[Tap], str]


def menu(ways: Sequence[Way]) -> Dialogue:
    """The dialogue that picks one of these ways."""

    def dialogue(ask: Wizard) -> str:
        left, question = ways, ""
        while not left or left[0][0]:
            firsts = {taps[0].key: taps[0] for taps, _ in left}
            key = ask(question, sorted(firsts.values(), key=lambda tap: _LOOKS.index(tap.look)))
            left = [(taps[1:], meaning) for taps, meaning in left if taps[0].key == key]
            question = firsts[key].then
        return left[0][1]

    return dialogue


class Refused(NamedTuple):
    """A tap that is not offered, and why."""

    tap: Tap
    reasons: list[str]


def refused_at(prompt: Prompt, barred: Iterable[Way]) -> list[Refused]:
    """The taps by which ways that are barred would leave this prompt. Each way means its reason."""
    at, offered = len(prompt.keys), {tap.key for tap in prompt.taps}
    found: dict[str, Refused] = {}
    for taps, reason in barred:
        keys = [tap.key for tap in taps]
        if keys[:at] == prompt.keys and keys[at:] and keys[at] not in offered:
            reasons = found.setdefault(keys[at], Refused(taps[at], [])).reasons
            reasons += [reason] * (reason not in reasons)
    return list(found.values())


def confirmed(deed: object, *taps: Tap, warning: str = "This cannot be taken back.") -> list[Tap]:
    """The taps and one more, for what cannot be taken back."""
    last = replace(taps[-1], then=warning)
    return [*taps[:-1], last, Tap(SURE, f"Yes, {deed}", look="main")]


def quiet(key: str, label: str = "") -> Tap:
    """A tap for what is seldom needed."""
    return Tap(key, label or key.capitalize(), look="quiet")
