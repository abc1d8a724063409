"""Which sheet, row and column holds each part of a pack."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import fields

from referee.defcon_1.components import Bloc, Name
from referee.defcon_1.packs import pack
from referee.record import Part


class About(Part, frozen=True):
    """A row of the first sheet. Each further note takes a row of its own."""

    name: Name | None = None
    format: Literal[1] | None = None
    notes: str = ""


class Column(NamedTuple):
    """A sheet's column, with the key and the type of the field that it holds."""

    title: str
    key: str
    type: Any


class Level(Struct, frozen=True):
    """The entries under one `key`. If they are named or numbered, the column `label` says how."""

    key: str
    entry: type[Struct]
    how: Literal["named", "numbered", "listed", "single"]
    label: str = ""
    prefix: str = ""

    @property
    def label_column(self) -> Column:
        types = {"named": Bloc if self.label == "bloc" else Name, "numbered": pack.Positive}
        return Column(self.label, self.key, types.get(self.how))

    @property
    def columns(self) -> list[Column]:
        """The entry's own fields, with its source last. What it contains has other rows."""
        found = [
            Column(self.prefix + each.encode_name.replace("_", " "), each.encode_name, each.type)
            for each in fields(self.entry)
            if each.encode_name not in _CONTAINED.get(self.entry, ())
        ]
        return sorted(found, key=lambda column: column.key in ("source", "given"))


class Sheet(NamedTuple):
    """A CSV file. Each row describes its `levels`, `within` entries of an earlier sheet."""

    name: str
    levels: tuple[Level, ...]
    within: tuple[Level, ...] = ()

    @property
    def file(self) -> str:
        return f"{self.name}.csv"

    @property
    def labels(self) -> list[Column]:
        return [level.label_column for level in (*self.within, *self.levels) if level.label]

    @property
    def columns(self) -> list[Column]:
        return [*self.labels, *(column for level in self.levels for column in level.columns)]


_CONTAINED: dict[type[Struct], tuple[str, ...]] = {
    pack.Board: ("technologies", "missions", "objectives"),
    pack.Technology: ("rewards", "action", "passive"),
    pack.Action: ("rewards",),
    pack.Mission: ("conditions", "rewards"),
    pack.Offer: ("of",),
    pack.Objective: ("choices",),
}
_BOARD = Level("blocs", pack.Board, "named", "bloc")
_TECHNOLOGY = Level("technologies", pack.Technology, "named", "name")
_ACTION = Level("action", pack.Action, "single", prefix="action ")
_MISSION = Level("missions", pack.Mission, "named", "name")
_OBJECTIVE = Level("objectives", pack.Objective, "named", "name")
_REWARDS = Level("rewards", pack.Offer, "numbered", "offer"), Level("of", pack.Reward, "listed")

SHEETS = (
    Sheet("pack", (Level("about", About, "listed"),)),
    Sheet("areas", (Level("areas", pack.Area, "named", "name"),)),
    Sheet("seas", (Level("seas", pack.Sea, "named", "name"),)),
    Sheet("links", (Level("links", pack.Link, "listed"),)),
    Sheet("defcon", (Level("defcon", pack.DefconTrack, "single"),)),
    Sheet("space", (Level("space", pack.Program, "numbered", "box"),)),
    Sheet("tecsat", (Level("tecsat", pack.Tecsat, "single"),)),
    Sheet("boards", (_BOARD,)),
    Sheet("technologies", (_TECHNOLOGY, _ACTION), (_BOARD,)),
    Sheet("passives", (Level("passive", pack.Passive, "listed"),), (_BOARD, _TECHNOLOGY)),
    Sheet("technology-rewards", _REWARDS, (_BOARD, _TECHNOLOGY)),
    Sheet("action-rewards", _REWARDS, (_BOARD, _TECHNOLOGY, _ACTION)),
    Sheet("missions", (_MISSION,), (_BOARD,)),
    Sheet("conditions", (Level("conditions", pack.Condition, "listed"),), (_BOARD, _MISSION)),
    Sheet("mission-rewards", _REWARDS, (_BOARD, _MISSION)),
    Sheet("objectives", (_OBJECTIVE,), (_BOARD,)),
    Sheet("choices", (Level("choices", pack.Choice, "listed"),), (_BOARD, _OBJECTIVE)),
)
