"""The decisions that the rules stop for, with what limits the answer."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct

from referee.play import Actor
from referee.record import Superpower
from referee.rule import Rule
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.countries import Country, country_name
from referee.twilight_struggle.record import Action, Coup, Place, Realign


class Objection(Struct, frozen=True):
    """A rule that forbids something. The sentence is built only if somebody is to read it."""

    rule: Rule
    sentence: Callable[[], str]
    # Whether nobody could do it at a table, so that it cannot be let stand either.
    is_impossible: bool = False


class Quota(Struct, frozen=True):
    """Influence of `side` to be added or taken away, as the chooser likes.

    `limits` holds the most for each country allowed. `total` counts points; but if `whole`, it
    counts countries, each of which takes exactly its limit. `fixed` comes on top.
    """

    side: Superpower
    sign: Literal[1, -1]
    limits: dict[Country, int]
    total: int
    where: str
    whole: bool = False
    at_most: bool = False
    fixed: dict[Country, int] = {}

    @property
    def most(self) -> int:
        return min(self.total, len(self.limits) if self.whole else sum(self.limits.values()))

    @property
    def least(self) -> int:
        return 0 if self.at_most else self.most

    def count(self, influence: dict[Country, int]) -> int:
        chosen = [n for country, n in influence.items() if n and country not in self.fixed]
        return len(chosen) if self.whole else sum(chosen)

    def portion(self, country: Country) -> int:
        """The points that one step moves in a country."""
        return self.limits[country] if self.whole else 1

    def room(self, influence: dict[Country, int]) -> list[Country]:
        """Where the next step of an unfinished choice may go. The fixed points come first."""
        if owed := [each for each, n in self.fixed.items() if influence.get(each, 0) < n]:
            return owed
        if self.count(influence) >= self.total:
            return []
        return [each for each, limit in self.limits.items() if influence.get(each, 0) < limit]

    def fault(self, influence: dict[Country, int], *, may_fall_short: bool = False) -> str | None:
        """Why a choice does not meet the quota, if it does not."""
        for country, points in self.fixed.items():
            if influence.get(country, 0) != points:
                return f"{country_name(country)} takes {points}, not {influence.get(country, 0)}"
        for country, points in influence.items():
            limit = self.limits.get(country, 0)
            if not points or country in self.fixed:
                continue
            if not limit:
                return f"{country_name(country)} does not qualify"
            if points > limit or (self.whole and points < limit):
                bound = "exactly" if self.whole else "at most"
                return f"In {country_name(country)} that is {bound} {limit}, not {points}"
        count = self.count(influence)
        if count > self.most or (count < self.least and not may_fall_short):
            return f"The move has {count}"
        return None


class Grant(Struct, frozen=True):
    """Ops to spend, from a card or its event, before modifiers.

    `within` limits the targets. `is_free` Ops ignore DEFCON's closed regions and earn no
    Military Ops.
    """

    card: Card
    printed: int
    uses: tuple[type[Action], ...] = (Place, Coup, Realign)
    within: Sequence[Country] | None = None
    is_free: bool = False
    is_from_event: bool = True


Topic = Literal[
    "setup",
    "headline",
    "round",
    "use",
    "ops",
    "realignment",
    "influence",
    "norad",
    "war",
    "option",
    "contest",
    "defcon",
    "take",
    "fetch",
    "keep",
    "partner",
    "discard",
    "sift",
    "reveal",
    "unseen",
]


class Ask(Struct, frozen=True):
    """A decision: whose it is (None for either side's), and a phrase for "The USA is to ...".

    `choices` are the countries, cards, options or levels on offer, where the rules know them.
    `count` is the fewest and the most cards to name. A card that `is_forced` is for Ops only.
    The `picker` names the cards, if the side that makes the move does not, and each card must be
    worth `price` Ops.
    """

    side: Superpower | None
    topic: Topic
    task: str
    accepts: tuple[type[Action], ...]
    card: Card | None = None
    grant: Grant | None = None
    quotas: Sequence[Quota] = ()
    choices: Sequence[Any] = ()
    count: tuple[int, int] = (1, 1)
    is_forced: bool = False
    picker: Actor | None = None
    price: int = 0


T = TypeVar("T")
# A stretch of the rules: it yields each decision, is sent the move that answers, and returns a T.
Asking = Generator[Ask, Any, T]
Script = Asking[None]
