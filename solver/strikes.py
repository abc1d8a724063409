"""The answers to `strike` and `batteries`, which both Deterrence games give in one shape."""

from typing import Literal

from msgspec import Struct

from referee.verdict import CitedFact
from solver.inquiry import Answer

StrikeVerdict = Literal["safe", "risky", "losing"]
HowOften = Literal["always", "sometimes", "never"]
# JSON says "from", which Python cannot.
FROM = {"source": "from"}


class Defeat(Struct):
    """A board on which a strike loses, and the referee's account of how."""

    cities: dict[str, list[str]]
    steps: list[str]


class Strike(Struct, omit_defaults=True, rename=FROM):
    """Firing all the missiles of one city. `wins` counts the worlds in which that wins."""

    source: str
    target: str
    verdict: StrikeVerdict
    wins: int
    strength: int
    reason: list[CitedFact] | None = None
    defeat: Defeat | None = None
    chance: str | None = None


class StrikeAnswer(Answer):
    """The answer of `strike`: `obstacles` to being `allowed`, and what each idle city `lacks`."""

    side: str
    allowed: bool
    safe: bool
    worlds: int
    strikes: list[Strike]
    obstacles: list[str]
    lacks: dict[str, str]


class BatteryNeed(Struct, rename=FROM):
    """The strongest salvo at one city, which forces what is added there."""

    city: str
    add: int
    source: str
    strength: int
    text: str


class BatteryPlan(Struct, rename=FROM):
    """The fewest antimissiles that stop every retaliation; None where they do not fit."""

    source: str
    target: str
    hits: HowOften
    minimum: int | None
    add: dict[str, int] | None
    needs: list[BatteryNeed]


class BatteriesAnswer(Answer):
    """The answer of `batteries`: a plan for each city that can strike."""

    side: str
    plans: list[BatteryPlan]
    obstacles: list[str]
    lacks: dict[str, str]


def strike_verdict(wins: int, worlds: int) -> StrikeVerdict:
    return "safe" if wins == worlds else "risky" if wins else "losing"
