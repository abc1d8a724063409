"""A pack: the map, tracks, boards and cards, which the rulebook leaves to the components."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, defstruct, field
from msgspec.structs import fields

from referee.defcon_1.components import (
    PRICES,
    Ability,
    Bloc,
    Bomb,
    Count,
    Deed,
    Name,
    Piece,
    Priced,
    Resource,
    RewardKind,
    Satellite,
    Special,
    Unit,
)
from referee.record import Part

_FEW = Meta(max_length=20)
NameList = Annotated[list[Name], Meta(max_length=300)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Text = Annotated[str, Meta(max_length=1000)]
Amounts = dict[Resource, Count]
ConditionKind = Literal["control", "occupy", "technology", "resource", "unit", "program", "action"]

# The field without which a condition or reward of each kind says nothing.
_CONDITION_NEEDS = {"control": "areas", "occupy": "areas"}
_REWARD_NEEDS = ("resource", "unit", "technology")
# The fields that each kind heeds. Any other would be a part of the card that nobody checks.
_CONDITION_TAKES: dict[ConditionKind, tuple[str, ...]] = {
    "control": ("areas", "count"),
    "occupy": ("areas", "count"),
    "technology": ("technology",),
    "resource": ("resource", "count", "areas"),
    "unit": ("unit", "count", "areas"),
    "program": ("program",),
    "action": ("action", "areas", "unit", "bomb", "technology"),
}
_PLACES = ("areas", "struck")
_REWARD_TAKES: dict[RewardKind, tuple[str, ...]] = {
    "resource": ("resource", "count"),
    "space": ("count",),
    "technology": ("technology",),
    "draw": (),
    "unit": ("unit", *_PLACES),
    "take-control": ("red", *_PLACES),
    "attack": ("red", *_PLACES),
}
_PASSIVE_TAKES = {
    "strength": ("change", "unit", "when"),
    "cost": ("change", "action", "resource", "unit"),
    "income": ("change", "resource"),
    "range": ("change", "unit", "reach", "areas"),
}
_BY_A_UNIT: tuple[Priced, ...] = ("attack", "bomb", "upgrade")


def _refuse_strays(part: "Condition | Reward | Passive", what: str, takes: tuple[str, ...]) -> None:
    for key in part.__struct_fields__:
        value = getattr(part, key)
        if value and key not in ("kind", *takes) and (key, value) != ("count", 1):
            raise ValueError(f'a {what} of the kind "{part.kind}" takes no "{key}"')


class Entry(Part, frozen=True, kw_only=True):
    """Facts with their source. `given` names the fields of a made-up entry that are true."""

    source: Literal["owner", "rulebook", "made-up"] = "owner"
    given: NameList = []

    def __post_init__(self) -> None:
        if strays := [key for key in self.given if key not in self.__struct_encode_fields__]:
            raise ValueError(f'"given" names "{strays[0]}", which is not a key of this entry')

    def makes_up(self, key: str | None = None) -> bool:
        return self.source == "made-up" and key not in self.given


class Area(Entry, frozen=True):
    """A land area. Its territory is its name without the numeral, unless one is given."""

    territory: Name | None = None
    main: Bloc | None = None
    core: bool = False
    resources: Annotated[list[Resource], Meta(max_length=9)] = []
    factory: Literal["operational", "non-operational"] | None = None
    influence: Annotated[list[Bloc], Meta(max_length=5)] = []
    silo: bool = False
    reach: NameList = []
    starts_unstable: bool = False
    if_unplayed: Unit | None = None


class Sea(Entry, frozen=True):
    """A sea, with its icons of oil."""

    oil: Annotated[int, Meta(ge=0, le=9)] = 0


class Link(Entry, frozen=True):
    """Borders, coasts or sea lanes from one territory or sea to others. They run both ways."""

    origin: Name = field(name="from")
    to: NameList
    strait: bool = False


class DefconTrack(Entry, frozen=True):
    """The number of spaces at each level, from DEFCON 5 to DEFCON 1."""

    spaces: tuple[Positive, Positive, Positive, Positive, Positive]


class Program(Entry, frozen=True):
    """A box of the space race. Its technology is one of its owner's."""

    name: Name
    owner: Bloc
    technology: Name | None = None
    satellite: bool = False


class Tecsat(Entry, frozen=True):
    """The order in which the satellites' tiles become active."""

    order: Annotated[list[Satellite], Meta(max_length=3)]


class Condition(Part, frozen=True):
    """One demand of a mission. Without a `count` it asks for all its areas, or for one thing."""

    kind: ConditionKind
    areas: NameList = []
    count: Positive | None = None
    technology: Name | None = None
    resource: Resource | None = None
    unit: Piece | None = None
    program: Name | None = None
    action: Deed | None = None
    bomb: Bomb | None = None

    def __post_init__(self) -> None:
        key = _CONDITION_NEEDS.get(self.kind, self.kind)
        if not getattr(self, key):
            raise ValueError(f'a condition of the kind "{self.kind}" needs "{key}"')
        _refuse_strays(self, "condition", _CONDITION_TAKES[self.kind])


class Reward(Part, frozen=True):
    """One bonus. `areas` limits where it applies, and `struck` to the last strike's areas."""

    kind: RewardKind
    resource: Resource | None = None
    count: Positive = 1
    unit: Piece | None = None
    technology: Name | None = None
    areas: NameList = []
    red: NameList = []
    struck: bool = False

    def __post_init__(self) -> None:
        if self.kind in _REWARD_NEEDS and getattr(self, self.kind) is None:
            raise ValueError(f'a reward of the kind "{self.kind}" needs "{self.kind}"')
        if self.count > 1 and self.kind not in ("resource", "space"):
            raise ValueError('"count" is for resources and space; use "choose" and "repeat"')
        _refuse_strays(self, "reward", _REWARD_TAKES.get(self.kind, _PLACES))


class Offer(Part, frozen=True):
    """An offer of so many picks among rewards; with `flags`, of one for each flag in play."""

    of: Annotated[list[Reward], Meta(min_length=1, max_length=12)]
    choose: Annotated[int, Meta(ge=1, le=12)] = 1
    repeat: bool = False
    flags: Annotated[list[Bloc], Meta(max_length=5)] = []


Offers = Annotated[list[Offer], Meta(max_length=8)]


class Action(Part, frozen=True):
    """What a technology does once a turn, in the numbered phases: by default in any."""

    rewards: Offers = []
    cost: Amounts = {}
    phases: Annotated[list[Literal[1, 2, 3, 4, 5]], _FEW] = []


class Passive(Part, frozen=True):
    """What a complete technology changes for good: for one class of `unit`, or for all.

    A range is either the steps that units move, or more `reach` for the silos in `areas` or all.
    """

    kind: Literal["strength", "cost", "income", "range"]
    change: Annotated[int, Meta(ge=-9, le=9)] = 0
    unit: Unit | None = None
    when: Literal["attack", "defence"] | None = None
    action: Priced | None = None
    resource: Resource | None = None
    reach: NameList = []
    areas: NameList = []

    def __post_init__(self) -> None:
        _refuse_strays(self, "passive effect", _PASSIVE_TAKES[self.kind])
        if (self.reach or self.areas) and (self.change or self.unit or not self.reach):
            raise ValueError('a range takes "reach" for silos, or else "change" for units')
        needs = {"cost": ("change", "action"), "income": ("change", "resource")}
        for key in needs.get(self.kind, () if self.reach else ("change",)):
            if not getattr(self, key):
                raise ValueError(f'a passive effect of the kind "{self.kind}" needs "{key}"')
        if self.action:
            self._require_payable(self.action)

    def _require_payable(self, action: Priced) -> None:
        paid = PRICES[action]
        if self.resource not in paid and (self.resource or len(paid) > 1):
            raise ValueError(f'the "resource" of "{action}" is {" or ".join(paid)}')
        if self.unit and action not in _BY_A_UNIT:
            raise ValueError(f'no unit takes part in "{action}", so its cost takes no "unit"')


class Technology(Entry, frozen=True):
    """A technology. It `allows` units, and `unlocks` more; `gains` and `rewards` come once.

    `text` is whatever else it does, which the table must rule on.
    """

    steps: Annotated[list[Count], Meta(min_length=1, max_length=2)]
    requires: NameList = []
    grants: Annotated[list[Ability], _FEW] = []
    allows: Annotated[list[Piece], _FEW] = []
    unlocks: dict[Piece, Count] = {}
    gains: Amounts = {}
    rewards: Offers = []
    action: Action | None = None
    passive: Annotated[list[Passive], _FEW] = []
    text: Text = ""


class Mission(Entry, frozen=True):
    """A mission card. The Confrontation mode removes it against the blocs in `not_against`."""

    conditions: Annotated[list[Condition], Meta(min_length=1, max_length=8)]
    rewards: Offers = []
    gains: Amounts = {}
    unlocks: dict[Piece, Count] = {}
    infinity: bool = False
    not_against: Annotated[list[Bloc], _FEW] = []
    text: Text = ""


class Choice(Part, frozen=True):
    """A part of an objective: so many areas out of a list."""

    count: Positive
    among: NameList


class Objective(Entry, frozen=True):
    """An objective card: named areas, and so many more from each list."""

    areas: NameList = []
    choices: Annotated[list[Choice], Meta(max_length=8)] = []
    against: Bloc | None = None


class Board(Entry, frozen=True):
    """One bloc's components. `units` counts those on the map at set-up too."""

    resources: Amounts = {}
    limits: Amounts = {}
    units: dict[Piece, Count] | None = None
    missiles: Count | None = None
    setup: dict[Name, Unit] = {}
    protected: NameList = []
    special: dict[Special, Count] = {}
    technologies: Annotated[dict[Name, Technology], Meta(max_length=60)] = {}
    missions: Annotated[dict[Name, Mission], Meta(max_length=60)] = {}
    objectives: Annotated[dict[Name, Objective], Meta(max_length=30)] = {}


def _amendment(entry: type[Entry]) -> Any:
    """The entry with every field optional, so that a field left out is told from one cleared."""
    optional = [(f.name, f.type | UnsetType, UNSET) for f in fields(entry) if f.name != "given"]
    return defstruct(f"{entry.__name__}Amendment", optional, bases=(Part,), module=__name__)


if TYPE_CHECKING:
    AreaAmendment = Part
    TechnologyAmendment = Part
    MissionAmendment = Part
    ObjectiveAmendment = Part
else:
    AreaAmendment, TechnologyAmendment, MissionAmendment, ObjectiveAmendment = map(
        _amendment, (Area, Technology, Mission, Objective)
    )


class BoardAmendments(Part, frozen=True):
    """Single fields to change in one bloc's technologies and cards."""

    technologies: dict[Name, TechnologyAmendment] = {}
    missions: dict[Name, MissionAmendment] = {}
    objectives: dict[Name, ObjectiveAmendment] = {}


class Amendments(Part, frozen=True):
    """Single fields to change in the entries of an extended pack."""

    areas: dict[Name, AreaAmendment] = {}
    blocs: dict[Bloc, BoardAmendments] = {}


class Pack(Part, frozen=True):
    """The components of DEFCON 1, or as few of them as one dispute needs."""

    format: Literal[1] | None = None
    name: Name | None = None
    notes: str | list[str] | None = None
    extends: Name | None = None
    areas: Annotated[dict[Name, Area], Meta(max_length=300)] = {}
    seas: Annotated[dict[Name, Sea], Meta(max_length=60)] = {}
    links: Annotated[list[Link], Meta(max_length=1500)] = []
    defcon: DefconTrack | None = None
    space: Annotated[list[Program], Meta(max_length=40)] = []
    tecsat: Tecsat | None = None
    blocs: dict[Bloc, Board] = {}
    amend: Amendments | None = None
    unlink: Annotated[list[Link], Meta(max_length=1500)] = []

    def __post_init__(self) -> None:
        if (self.amend or self.unlink) and not self.extends:
            raise ValueError('"amend" and "unlink" change another pack; name it in "extends"')
