"""The table in a game of DEFCON 1."""

from collections.abc import Sequence
from copy import copy
from itertools import islice
from typing import Self

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import (
    HAND_LIMIT,
    PHASE_NUMBERS,
    Ability,
    Bloc,
    Marker,
    Phase,
    Resource,
)
from referee.defcon_1.packs.kit import Kit
from referee.defcon_1.packs.pack import Area, Entry
from referee.defcon_1.parts import Bonus, Conquest, Fight, Force, Power, Struggle
from referee.defcon_1.record import Options, variant_of
from referee.state import PendingDecision, State, Trace

_TASKS: dict[Phase, str] = {
    "research": "play its R&D phase",
    "coups": "make its coups and destabilizations",
    "destabilizations": "finish its destabilizations",
    "production": "play its Production phase",
    "strikes": "make its nuclear strikes",
    "missiles": "play its nuclear production",
    "naval": "play its naval and ground operations",
    "ground": "finish its ground operations",
}
_AREA_FACTS = {
    "main": "the colour of {}",
    "resources": "the resources of {}",
    "factory": "what factory {} has",
    "influence": "the natural influence in {}",
    "silo": "whether {} has a silo",
    "reach": "the reach of the silo in {}",
}
_BOARD_FACTS = {
    "resources": "the starting resources of {}",
    "limits": "the resource limits of {}",
    "units": "the pool of units of {}",
    "missiles": "the number of missiles of {}",
    "setup": "the set-up of {}",
}
_FACTS_NAMED = 6
CAVEAT = "This rests on made-up facts, not on the published game"


class Table(State):
    """The map, the tracks and the blocs. `queue` lists who has yet to play the `phase`."""

    def __init__(
        self, kit: Kit, options: Options, blocs: Sequence[Bloc], trace: Trace | None
    ) -> None:
        super().__init__(tuple(blocs), trace)
        self.kit = kit
        self.options = options
        self.variant = variant_of(options)
        self.powers = {bloc: Power() for bloc in blocs}
        self.initiative = tuple(blocs)
        self.gone: frozenset[Bloc] = frozenset()
        self.sides_with: Bloc | None = None

        self.owner: dict[str, Bloc] = {}
        self.markers: dict[str, Marker] = {}
        self.forces: dict[str, Force] = {}
        self.missiles: dict[str, int] = {}
        self.activated: frozenset[str] = frozenset()
        self.nuked: frozenset[str] = frozenset()
        # Where a Légion étrangère stands. It is still counted among the special units of FR.
        self.legions: frozenset[str] = frozenset()
        self.tension = self.first_tension = 0
        self.space = 0

        self.turn = 1
        self.phase: Phase = "research"
        self.queue = tuple(blocs)
        self.worked: frozenset[str] = frozenset()
        self.has_bombed = False
        self.last_play = 0

        # Business that comes before the phase goes on, and chances that lapse if not taken.
        self.to_draw: tuple[Bloc, ...] = ()
        self.to_discard: Bloc | None = None
        self.struggle: Struggle | None = None
        self.fight: Fight | None = None
        self.conquest: Conquest | None = None
        self.bonus: Bonus | None = None
        self.excused: frozenset[Bloc] = frozenset()

        # The table under each other assignment of claims to rewards that is still legal.
        self.alternatives: tuple[Table, ...] = ()
        # The last move at which there were too many of them to keep, if any.
        self.lost_count_at = 0
        # The first open fact that the record gives as null.
        self.unseen: str | None = None
        # The places whose "bloc" it gives as null.
        self.unseen_control: frozenset[str] = frozenset()

        self.claimed_score: dict[Bloc, int] = {}
        self.made_up: dict[str, None] = {}
        # The areas whose controller comes from the record, and not from the pack's colours.
        self.stated: frozenset[str] = frozenset()

    def copy(self) -> Self:
        """A table on which to try moves, silently and without alternatives."""
        copied = copy(self)
        for key in ("owner", "markers", "forces", "missiles", "made_up", "_remarks"):
            setattr(copied, key, getattr(self, key).copy())
        copied.powers = {bloc: power.copy() for bloc, power in self.powers.items()}
        copied.trace, copied.alternatives = None, ()
        return copied

    def become(self, other: "Table") -> None:
        """Go on from a copy, with this table's trace and alternatives."""
        for key, value in vars(other).items():
            if key not in ("trace", "alternatives", "lost_count_at"):
                setattr(self, key, value)

    def is_like(self, other: "Table") -> bool:
        """Whether play would go on alike from both."""
        if (self.bonus, self.powers) != (other.bonus, other.powers):
            return False
        notes = {"made_up": None, "_remarks": None, "lost_count_at": None}
        return vars(self) | notes == vars(other) | notes

    def turn_reached(self) -> int:
        return self.turn

    def pending(self) -> PendingDecision:
        return self.interruption() or PendingDecision(self.queue[:1], _TASKS[self.phase])

    def interruption(self) -> PendingDecision | None:
        """What must be settled before the active bloc goes on."""
        if self.to_discard:
            return PendingDecision((self.to_discard,), "discard a mission")
        if struggle := self.struggle:
            task = "bid for {}" if struggle.rival else "contest the coup in {}, or pass"
            return PendingDecision((struggle.owed_by,), task.format(struggle.area))
        if (fight := self.fight) and fight.owed_by:
            return PendingDecision((fight.owed_by,), f"engage support for {fight.target}, or pass")
        if divided := self.undecided_bloc():
            return PendingDecision((divided,), "toss for its ally")
        if self.to_draw:
            return PendingDecision(self.to_draw, f"refill its hand to {HAND_LIMIT} missions")
        return None

    def undecided_bloc(self) -> Bloc | None:
        divided = self.variant.divided
        return divided if self.sides_with is None and divided not in self.gone else None

    @property
    def phase_number(self) -> int:
        return PHASE_NUMBERS[self.phase]

    @property
    def level(self) -> int:
        return self.kit.levels[self.tension]

    def team(self, bloc: Bloc) -> tuple[Bloc, ...]:
        """The bloc and its allies."""
        divided = self.variant.divided
        if divided and self.sides_with and bloc in (divided, self.sides_with):
            return (self.sides_with, divided)
        return next((team for team in self.variant.teams if bloc in team), (bloc,))

    def is_unstable(self, area: str) -> bool:
        return self.markers.get(area, "protected") != "protected"

    def holder(self, place: str) -> Bloc | None:
        """Who controls the area, or occupies the sea."""
        force = self.forces.get(place)
        return force.bloc if force else self.owner.get(place)

    def held_by(self, bloc: Bloc | None) -> list[str]:
        return [place for place in self.kit.region_of if self.holder(place) == bloc]

    def icons(self, place: str) -> list[Resource]:
        return [] if place in self.nuked else self.kit.icons(place)

    def has_factory(self, area: str) -> bool:
        """Whether the area has a factory that is operational."""
        is_built = self.kit.areas[area].factory == "operational" or area in self.activated
        return is_built and area not in self.nuked

    def can(self, bloc: Bloc, ability: Ability) -> bool:
        technologies = self.kit.boards[bloc].technologies
        return any(ability in technologies[key].grants for key in self.powers[bloc].developed)

    def consult(self, area: str, key: str) -> Area:
        """An area's entry, for a ruling that rests on that field of it."""
        entry = self.kit.areas[area]
        self.rely(entry, key, _AREA_FACTS[key].format(area))
        return entry

    def rely_on_board(self, bloc: Bloc, key: str) -> None:
        self.rely(self.kit.boards[bloc], key, _BOARD_FACTS[key].format(bloc))

    def rely_on_objective(self, bloc: Bloc, key: str) -> None:
        objective = self.kit.boards[bloc].objectives[key]
        self.rely(objective, "areas", f"the areas of {bloc}'s objective {key}")

    def rely_on_track_length(self) -> None:
        self.rely(self.kit.track, "spaces", "the length of the DEFCON track")

    def rely_on_track(self, level: int) -> None:
        """Whether that level has been reached since the record began depends on the track."""
        if self.tension > self.first_tension and self.kit.levels[self.first_tension] > level:
            self.rely_on_track_length()

    def rely_on_control(self, place: str) -> None:
        if place in self.kit.areas and place not in self.stated:
            self.consult(place, "main")

    def rely(self, entry: Entry, key: str | None, fact: str) -> None:
        if entry.makes_up(key):
            self.rely_on(fact)

    def rely_on(self, fact: str) -> None:
        """Put a made-up fact first among those that the verdict names."""
        if fact not in self.made_up:
            self.explain(rule.MADE_UP, f"Made up, not from the published game: {fact}.")
        self.made_up.pop(fact, None)
        self.made_up[fact] = None

    def remark(self, note: str) -> None:
        self._remarks[note] = None

    @property
    def notes(self) -> list[str]:
        if not self.made_up:
            return list(self._remarks)
        facts = list(islice(reversed(self.made_up), _FACTS_NAMED))
        if more := len(self.made_up) - len(facts):
            facts.append(f"and {more} more")
        caveat = f"{CAVEAT}: {'; '.join(facts)}."
        return [caveat, *self._remarks]

    @notes.setter
    def notes(self, notes: list[str]) -> None:
        self._remarks = dict.fromkeys(notes)
