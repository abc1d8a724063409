"""The moves of a DEFCON 1 record."""

import re
from typing import Annotated, Any, Literal, get_args

from msgspec import UNSET, Meta, UnsetType, field

from referee.defcon_1.components import (
    BLOCS,
    MOST,
    SPELLINGS,
    Bloc,
    Bomb,
    Count,
    Marker,
    Name,
    Phase,
    Piece,
    Resource,
    RewardKind,
    Special,
    Unit,
    is_unit,
)
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, shorthand
from referee.record import AgreeDraw, Forfeit, Move, Part, Resign

_FEW = Meta(max_length=9)
Change = Annotated[int, Meta(ge=-MOST, le=MOST)]
# Not null when left out, since null is for what the writer did not see.
Silo = Annotated[str, Meta(max_length=60)]
Targets = Annotated[list[Name], Meta(min_length=1, max_length=9)]
Cards = Annotated[list[Name | None], Meta(min_length=1, max_length=9)]


_CONTENTS = {"bloc": BLOCS, "unit": get_args(Unit), "marker": get_args(Marker)}
CONTENT_KEYS: dict[str, str] = {word: key for key, words in _CONTENTS.items() for word in words}
_LEGION = re.compile(r"(?i)l[eé]gion[ _-]*[eé]trang[eè]re")


def _expand_contents(value: Any) -> Any:
    if isinstance(value, dict) and _LEGION.fullmatch(str(value.get("unit"))):
        return {key: item for key, item in value.items() if key != "unit"} | {"legion": True}
    if not isinstance(value, str):
        return value

    vocabulary = Vocabulary([*CONTENT_KEYS, "legion", "neutral", "empty"], SPELLINGS)
    contents: dict[str, Any] = {}
    for word in map(vocabulary.read, _LEGION.sub("legion", value).replace(",", " ").split()):
        add_content(contents, word)
    return contents


def add_content(contents: dict[str, Any], word: str) -> None:
    """Put a bloc, a unit, a marker or the Légion into an area's fields. Other words add nothing."""
    if word == "legion":
        contents[word] = True
    elif (key := CONTENT_KEYS.get(word)) and contents.setdefault(key, word) != word:
        raise Unreadable(f"an area has one {key}, not {contents[key]} and {word}")


class Contents(Part, frozen=True):
    """What is in an area or sea. Without `bloc`, a main area is its own bloc's."""

    bloc: Bloc | UnsetType | None = UNSET
    unit: Unit | UnsetType | None = UNSET
    marker: Marker | UnsetType | None = UNSET
    missiles: Count = 0
    activated: bool = False
    nuked: bool = False
    legion: bool = False


_AS_WORDS = shorthand(_expand_contents, {"type": "string", "examples": ["AA mechanized"]})
Layout = dict[Name, Annotated[Contents, _AS_WORDS]]


class End(Move[Bloc], frozen=True, tag="end"):
    """End one's part of a phase. `phase` is checked if given."""

    phase: Phase | None = None


class Draw(Move[Bloc], frozen=True, tag="draw"):
    """Refill the hand at the start of a turn."""

    cards: Cards


class SideWith(Move[Bloc], frozen=True, tag="side-with"):
    """The toss that gives a divided bloc its ally for the turn."""

    bloc: Bloc


class Develop(Move[Bloc], frozen=True, tag="develop"):
    """Pay for the next step of a technology."""

    technology: Name


class Use(Move[Bloc], frozen=True, tag="use"):
    """Trigger a technology's action."""

    technology: Name


class Activate(Move[Bloc], frozen=True, tag="activate"):
    """Make a factory operational."""

    area: Name


class Space(Move[Bloc], frozen=True, tag="space"):
    """Move the marker of the space race."""

    boxes: Literal[1, 2] = 1


class Exchange(Move[Bloc], frozen=True, tag="exchange"):
    """By satellite, discard a card and keep one of three. The rest go under the deck in order."""

    card: Name | None
    drew: Cards
    kept: Name | None

    def __post_init__(self) -> None:
        if self.kept is None and any(self.drew):
            raise ValueError('whoever saw the cards in "drew" must say which was "kept"')


class Spy(Move[Bloc], frozen=True, tag="spy"):
    """By satellite, make an opponent discard."""

    bloc: Bloc


class Coup(Move[Bloc], frozen=True, tag="coup"):
    """Attempt a coup in an unstable area."""

    area: Name


class Contest(Move[Bloc], frozen=True, tag="contest"):
    """Enter the power struggle for a neutral area."""


class Bid(Move[Bloc], frozen=True, tag="bid"):
    """Bid in a power struggle; 0 gives it up."""

    influence: Count


class Pass(Move[Bloc], frozen=True, tag="pass"):
    """Decline to contest a coup, to bid, or to engage support."""


class Garrison(Move[Bloc], frozen=True, tag="garrison"):
    """Place a motorized division in the area just won by a coup or struggle."""


class Destabilize(Move[Bloc], frozen=True, tag="destabilize"):
    """Put Instability I in an area."""

    area: Name


class Produce(Move[Bloc], frozen=True, tag="produce"):
    """Make a unit, which goes `to` an area or sea unless it is a special unit."""

    unit: Piece
    factory: Name
    to: Name | None = None

    def __post_init__(self) -> None:
        if is_unit(self.unit) != (self.to is not None):
            raise ValueError('a unit for the map needs "to", and a special unit takes none')


class Upgrade(Move[Bloc], frozen=True, tag="upgrade"):
    """Raise a unit by one class, or put the first in a controlled area."""

    area: Name


class Strike(Move[Bloc], frozen=True, tag="strike"):
    """Fire one missile from a silo or, without one, from an SSBN."""

    bomb: Bomb
    areas: Targets
    silo: Silo = ""


class Arm(Move[Bloc], frozen=True, tag="arm"):
    """Make one missile for a silo or, without one, for an SSBN."""

    silo: Silo = ""


class Passage(Move[Bloc], frozen=True):
    """A move from one area or sea to another."""

    origin: Name = field(name="from")
    to: Name


class Redeploy(Passage, frozen=True, tag="move"):
    """Move a unit; with `satellite`, as its additional redeployment."""

    satellite: bool = False


class Swap(Passage, frozen=True, tag="swap"):
    """Exchange the places of two units."""


class Attack(Passage, frozen=True, tag="attack"):
    """Open a fight on land or at sea."""


class Engage(Move[Bloc], frozen=True, tag="engage"):
    """Add one supporting unit. `missiles` are those aboard an SSBN that is not the only one."""

    unit: Special
    missiles: Count = 0


class Advance(Move[Bloc], frozen=True, tag="advance"):
    """Move into the area just won by an attack."""


class Bombard(Move[Bloc], frozen=True, tag="bomb"):
    """Bomb the coast from a ship."""

    origin: Name = field(name="from")
    areas: Targets


class Discard(Move[Bloc], frozen=True, tag="discard"):
    """Discard missions: for a bonus, or without one when made to. A frigate goes `to` a sea."""

    cards: Cards
    bonus: Literal["research", "frigate"] | UnsetType | None = field(default=UNSET, name="for")
    to: Name | None = None

    def __post_init__(self) -> None:
        if (self.bonus == "frigate") != (self.to is not None):
            raise ValueError('a discard has "to" if it is "for" a frigate, and only then')


class Complete(Move[Bloc], frozen=True, tag="mission"):
    """Play a mission whose conditions are met."""

    card: Name


class TakeReward(Move[Bloc], frozen=True, tag="claim"):
    """Take a reward that is on offer. `number` picks among several that would fit."""

    reward: RewardKind
    resource: Resource | None = None
    unit: Piece | None = None
    technology: Name | None = None
    origin: Name | None = field(default=None, name="from")
    area: Name | UnsetType | None = UNSET
    card: Name | None = None
    number: Count | None = None

    def __post_init__(self) -> None:
        if not self.area and self.reward not in _PLACELESS_REWARDS:
            raise ValueError(f'a claim of "{self.reward}" needs "area"')
        if self.origin is None and self.reward == "attack":
            raise ValueError('a claim of "attack" needs "from"')


_PLACELESS_REWARDS = ("resource", "unit", "technology", "draw", "space")


class Reveal(Move[Bloc], frozen=True, tag="reveal"):
    """Show an objective: to win by it, or after the end for the ranking."""

    objective: Name

    is_aside = True


class Belongings(Part, frozen=True):
    """What a ruling does to one bloc's cards and technologies. `objectives` replaces its own."""

    discards: Annotated[list[Name | None], _FEW] = []
    completes: Annotated[list[Name], _FEW] = []
    draws: Annotated[list[Name | None], _FEW] = []
    recovers: Annotated[list[Name], _FEW] = []
    objectives: Annotated[list[Name | None], _FEW] = []
    develops: Annotated[list[Name], _FEW] = []
    loses: Annotated[list[Name], _FEW] = []
    defcon_score: Change = 0


class Ruling(Move[Bloc], frozen=True, tag="ruling"):
    """An effect that the table agreed on. It is carried out, and not checked.

    `strength` is for the fight under way, or else until the active bloc ends its phase. `cancel`
    calls off the fight or struggle. The markers of the tracks are placed as in a position.
    """

    text: Annotated[str, Meta(min_length=1, max_length=500)]
    areas: Layout = {}
    resources: dict[Bloc, dict[Resource, Change]] = {}
    special: dict[Bloc, dict[Special, Change]] = {}
    adjustments: Count = 0
    strength: dict[Name, Change] = {}
    cancel: bool = False
    blocs: dict[Bloc, Belongings] = {}
    defcon: Literal[1, 2, 3, 4, 5] | None = None
    defcon_space: Annotated[int, Meta(ge=1, le=MOST)] | None = None
    space_race: Count | None = None


DefconMove = (
    End
    | Draw
    | SideWith
    | Develop
    | Use
    | Activate
    | Space
    | Exchange
    | Spy
    | Coup
    | Contest
    | Bid
    | Pass
    | Garrison
    | Destabilize
    | Produce
    | Upgrade
    | Strike
    | Arm
    | Redeploy
    | Swap
    | Attack
    | Engage
    | Advance
    | Bombard
    | Discard
    | Complete
    | TakeReward
    | Reveal
    | Ruling
    | Resign[Bloc]
    | Forfeit[Bloc]
    | AgreeDraw[Bloc]
)
