"""The DEFCON 1 record, with the modes and scenarios that it may choose."""

from typing import Annotated, Any, Literal, Self

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import BLOCS, Bloc, Count, Name, Phase, Special, Unit
from referee.defcon_1.moves import DefconMove, Layout
from referee.defcon_1.packs.loading import kit_of, with_pack_file
from referee.defcon_1.packs.pack import NameList, Pack
from referee.reading.spelling import shorthand
from referee.record import OpenBeside, Part, Record
from referee.rule import Rule

Mode = Literal[
    "strategy",
    "confrontation",
    "circle-of-death",
    "oil-monopoly",
    "chinese-civil-war",
    "french-communist-party",
    "east-vs-west",
    "1972",
    "custom",
]
Cards = Annotated[list[Name | None], Meta(max_length=60)]
Blocs = Annotated[list[Bloc], Meta(max_length=len(BLOCS))]
MAJORS: tuple[Bloc, ...] = ("AA", "WP", "NAM")


def _expand_blocs(value: Any) -> Any:
    if not isinstance(value, list) or not all(isinstance(bloc, str) for bloc in value):
        return value
    return {bloc: {} for bloc in value} if len(set(value)) == len(value) else value


_AS_LIST = shorthand(_expand_blocs, {"type": "array", "items": {"enum": list(BLOCS)}})


class Options(Part, frozen=True):
    """The mode of play, and our readings that a record may change."""

    mode: Mode = "strategy"
    teams: Annotated[list[Blocs], Meta(max_length=len(BLOCS))] = []
    missions: bool = True
    bombing: Literal["per-ship", "per-turn"] = "per-ship"
    neutral_units_adjust: bool = False
    rewards_adjust: bool = True

    def __post_init__(self) -> None:
        if bool(self.teams) != (self.mode == "custom"):
            raise ValueError('"teams" and the mode "custom" go together')


class Deal(Part, frozen=True):
    """The cards that a bloc kept, and the missions that it put aside. Left out, they are unseen."""

    objectives: Cards | None = None
    missions: Cards | None = None
    discarded: Cards | None = None


class Setup(Part, frozen=True):
    """The blocs of a new game, each with its cards."""

    blocs: Annotated[dict[Bloc, Deal], _AS_LIST]


class Holdings(Part, frozen=True):
    """What a bloc has off the map in mid-game."""

    influence: Count = 0
    research: Count = 0
    oil: Count = 0
    uranium: Count = 0
    defcon_score: Annotated[int, Meta(ge=0, le=9999)] = 0
    special: dict[Special, Count] = {}
    spent: dict[Special, Count] = {}
    ssbn_missiles: Count = 0
    removed: dict[Unit, Count] = {}
    technologies: NameList = []
    started: NameList = []
    objectives: Cards = []
    missions: Cards = []
    completed: NameList = []
    discarded: Cards = []


class Position(Part, frozen=True):
    """A table in mid-game, at the start of one bloc's part of a phase."""

    blocs: Annotated[dict[Bloc, Holdings], _AS_LIST]
    phase: Phase
    to_move: Bloc | UnsetType | None = UNSET
    areas: Layout = {}
    from_setup: bool = False
    initiative: Blocs | UnsetType | None = UNSET
    turn: Annotated[int, Meta(ge=1, le=9999)] = 1
    defcon: Literal[1, 2, 3, 4, 5] = 5
    defcon_space: Annotated[int, Meta(ge=1, le=99)] = 1
    space_race: Count = 0
    sides_with: Bloc | UnsetType | None = UNSET


class DefconRecord(Record[Bloc], frozen=True, kw_only=True, tag="defcon-1"):
    """A game of DEFCON 1. `pack` is a shipped pack's name, a file beside this one, or a pack."""

    pack: Annotated[str, Meta(max_length=200)] | Pack
    options: Options = Options()
    setup: Setup | None = None
    position: Position | None = None
    moves: list[DefconMove] = []

    endings = ("objective", "scenario")

    def completed(self, beside: OpenBeside | None) -> Self:
        """The record with its pack file read in, and with each name as the pack spells it."""
        pack = with_pack_file(self.pack, beside)
        names = kit_of(pack).names
        return replace(
            self,
            pack=pack,
            setup=names.spell(self.setup, ("setup",)),
            position=names.spell(self.position, ("position",)),
            moves=names.spell(self.moves, ("moves",)),
        )


class Variant(Struct, frozen=True):
    """A mode or scenario. A scenario has `teams`; its `divided` bloc changes ally each turn."""

    rule: Rule
    objectives: int = 0
    teams: tuple[tuple[Bloc, ...], ...] = ()
    divided: Bloc | None = None

    @property
    def blocs(self) -> list[Bloc]:
        """Those that a scenario is for."""
        divided = [self.divided] if self.divided else []
        return [bloc for team in self.teams for bloc in team] + divided


_VARIANTS: dict[Mode, Variant] = {
    "strategy": Variant(rule.OBJECTIVES, objectives=2),
    "confrontation": Variant(rule.CONFRONTATION, objectives=2),
    "circle-of-death": Variant(rule.CIRCLE, objectives=1),
    "oil-monopoly": Variant(rule.OIL_MONOPOLY, teams=(("FR", "PRC"), ("NAM",))),
    "chinese-civil-war": Variant(rule.CIVIL_WAR, teams=(("AA",), ("WP",)), divided="PRC"),
    "french-communist-party": Variant(rule.COMMUNIST_PARTY, teams=(("AA",), ("WP",)), divided="FR"),
    "east-vs-west": Variant(rule.EAST_WEST, teams=(("AA", "FR"), ("WP", "PRC"))),
    "1972": Variant(rule.NIXON, teams=(("AA", "FR", "PRC"), ("WP", "NAM"))),
}


def variant_of(options: Options) -> Variant:
    if options.mode == "custom":
        return Variant(rule.CUSTOM, teams=tuple(tuple(team) for team in options.teams if team))
    return _VARIANTS[options.mode]
