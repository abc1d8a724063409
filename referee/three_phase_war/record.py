"""The record of a three-phase war."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import force_setattr, replace

from referee.errors import Unreadable, within
from referee.reading.spelling import Vocabulary, shorthand
from referee.record import COMMON_ENDINGS, AgreeDraw, Claim, Forfeit, Move, Part, Record, Resign
from referee.three_phase_war.components import FACES, Aim, Asset, Holding, Phase
from referee.three_phase_war.dice import is_seed
from referee.three_phase_war.names import Names
from referee.three_phase_war.spellings import SPELLINGS

MOST_SIDES = 100
ENDINGS = ("score", "nuclear-winter", *COMMON_ENDINGS)


def _expand_dice(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return [None if face == "?" else face for face in value.replace(",", " ").split()]


ByGameMaster = Literal["game-master"]
Number = Annotated[int, Meta(ge=0, le=99)]
Count = Annotated[int, Meta(ge=1, le=99)]
Points = Annotated[int, Meta(ge=-9999, le=9999)]
Faces = Annotated[
    list[Annotated[int, Meta(ge=1, le=FACES)] | None],
    shorthand(_expand_dice, {"type": "string", "examples": ["3 6 1", "3 ? 1"]}),
]
Setup = dict[str, Annotated[list[str], Meta(max_length=99)]]


class Options(Part, frozen=True):
    """Our readings that a record may change."""

    abm_rolls: Literal["per-warhead", "per-system"] = "per-warhead"
    score_regions: Literal["captured", "held"] = "captured"


class Region(Part, frozen=True):
    """What stands in a region. `population` counts agglomerations."""

    population: Number
    abm: Number = 0
    silos: Number = 0
    bases: Number = 0


class Position(Part, frozen=True):
    """The regions of each side, and the score, at the start of a later phase."""

    phase: Literal["nuclear", "post-nuclear"]
    sides: dict[str, dict[str, Region]]
    score: dict[str, Points] = {}


class Order(Move[str], frozen=True):
    """What a player posts. It belongs to one phase, and may be posted ahead of it."""

    phase: ClassVar[Phase] = "pre-nuclear"


class Pass(Order, frozen=True, tag="pass"):
    """Say that one has no order for a phase, so that the game master need not wait."""

    phase: Phase  # type: ignore[misc]  # Any other order's kind tells its phase.


class Relocate(Order, frozen=True, tag="relocate"):
    """Move agglomerations between two of one's own regions, in the open."""

    source: str = field(name="from")
    to: str
    count: Count = 1


class Build(Order, frozen=True, tag="build"):
    """Place ABM systems, silos and bases in a region, at a million each."""

    region: str
    abm: Number = 0
    silos: Number = 0
    bases: Number = 0

    def __post_init__(self) -> None:
        if not self.built.facilities:
            raise ValueError('a build needs a number of "abm", "silos" or "bases"')

    @property
    def built(self) -> Holding:
        return Holding(0, self.abm, self.silos, self.bases)


class Mission(Order, frozen=True, kw_only=True):
    """An order that sends `count` squadrons, missiles or armies to a region."""

    region: str
    count: Count = 1


class Patrol(Mission, frozen=True, kw_only=True, tag="patrol"):
    """Guard a region's airspace."""


class Bomb(Mission, frozen=True, kw_only=True, tag="bomb"):
    """Send bombers, each to destroy one of the declared kind."""

    target: Asset


class Launch(Mission, frozen=True, kw_only=True, tag="launch"):
    """Fire missiles at a region's population or at its facilities."""

    target: Aim
    phase = "nuclear"


class Defend(Mission, frozen=True, kw_only=True, tag="defend"):
    """Guard a region with armies."""

    phase = "post-nuclear"


class Attack(Mission, frozen=True, kw_only=True, tag="attack"):
    """Send armies to capture a region."""

    phase = "post-nuclear"


class Commit(Move[ByGameMaster], frozen=True, tag="commit"):
    """Publish the SHA-256 of a phase's secret seed."""

    phase: Phase
    hash: str

    def __post_init__(self) -> None:
        if not re.fullmatch("[0-9a-fA-F]{64}", self.hash):
            raise ValueError('"hash" is a SHA-256, written as 64 hexadecimal digits')
        force_setattr(self, "hash", self.hash.lower())


class Announced(Part, frozen=True):
    """What the game master says of a region after a phase. What is left out is not checked."""

    population: Number | None = None
    abm: Number | None = None
    silos: Number | None = None
    bases: Number | None = None
    held_by: str | None = None


class Resolve(Move[ByGameMaster], frozen=True, tag="resolve"):
    """Close a phase: its dice or their seed or both, and any outcomes that were announced."""

    phase: Phase
    seed: str | UnsetType | None = UNSET
    dice: Faces | None = None
    regions: dict[str, Announced] = {}
    score: dict[str, Points] = {}

    def __post_init__(self) -> None:
        if self.seed in (None, UNSET) and self.dice is None:
            raise ValueError('a resolution needs "dice" (an empty list for no roll) or "seed"')
        if isinstance(self.seed, str) and not is_seed(self.seed):
            raise ValueError('"seed" is 1 to 128 Latin letters, digits, "-" or "_"')


WarMove = (
    Relocate
    | Build
    | Patrol
    | Bomb
    | Launch
    | Defend
    | Attack
    | Pass
    | Commit
    | Resolve
    | Resign[str]
    | Forfeit[str]
    | AgreeDraw[str]
)


class WarRecord(Record[str], frozen=True, kw_only=True, tag="three-phase-war"):
    """A three-phase war. `setup` gives each side the names of its three regions."""

    options: Options = Options()
    setup: Setup | None = None
    position: Position | None = None
    moves: list[WarMove] = []

    def __post_init__(self) -> None:
        """Spell every name as the start declares it, so that all later code can compare them."""
        super().__post_init__()
        sides, regions = self._declared_names()
        moves = [
            _respell_move(move, sides, regions, "moves", index)
            for index, move in enumerate(self.moves)
        ]
        force_setattr(self, "moves", moves)
        if self.viewer is not None:
            force_setattr(self, "viewer", sides.read_at(self.viewer, "viewer"))
        if isinstance(self.players, dict):
            force_setattr(self, "players", sides.read_keys(self.players, "players"))
        if self.position:
            score = sides.read_keys(self.position.score, "position", "score")
            force_setattr(self, "position", replace(self.position, score=score))
        if self.result:
            force_setattr(self, "result", _respell_claim(self.result, sides))

    @property
    def regions_of(self) -> dict[str, list[str]]:
        start: Mapping[str, Any] = self.position.sides if self.position else self.setup or {}
        return {side: list(regions) for side, regions in start.items()}

    @property
    def resolved(self) -> list[Phase]:
        return [move.phase for move in self.moves if isinstance(move, Resolve)]

    @property
    def since_last_roll(self) -> list[WarMove]:
        rolls = (at for at, move in enumerate(self.moves, 1) if isinstance(move, Resolve))
        return self.moves[max(rolls, default=0) :]

    def _declared_names(self) -> tuple[Names, Names]:
        declared = self.regions_of
        with within("position", "sides") if self.position else within("setup"):
            if len(declared) > MOST_SIDES:
                raise Unreadable(f"a record may have at most {MOST_SIDES} sides")
            regions = (region for own in declared.values() for region in own)
            return Names("side", declared), Names("region", regions)


def _respell_move(move: WarMove, sides: Names, regions: Names, *at: str | int) -> WarMove:
    if isinstance(move, Commit):
        return move
    if isinstance(move, Resolve):
        announced = move.regions.copy()
        for region, said in announced.items():
            if said.held_by is not None:
                holder = sides.read_at(said.held_by, *at, "regions", region, "held_by")
                announced[region] = replace(said, held_by=holder)
        announced = regions.read_keys(announced, *at, "regions")
        return replace(move, regions=announced, score=sides.read_keys(move.score, *at, "score"))
    names = {"by": sides.read_at(move.by, *at, "by")}
    if isinstance(move, Relocate):
        names["source"] = regions.read_at(move.source, *at, "from")
        names["to"] = regions.read_at(move.to, *at, "to")
    elif isinstance(move, Build | Mission):
        names["region"] = regions.read_at(move.region, *at, "region")
    return replace(move, **names)


def _respell_claim(claim: Claim[str], sides: Names) -> Claim[str]:
    read: dict[str, Any] = {}
    if claim.winner is not None:
        read["winner"] = sides.read_at(claim.winner, "result", "winner")
    if claim.winners:
        read["winners"] = [sides.read_at(side, "result", "winners") for side in claim.winners]
    if claim.score:
        read["score"] = sides.read_keys(claim.score, "result", "score")
    if claim.ended_by is not None:
        with within("result", "ended_by"):
            read["ended_by"] = Vocabulary(ENDINGS, SPELLINGS).read(claim.ended_by, "ending")
    return replace(claim, **read)
