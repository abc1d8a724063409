"""A three-phase war in progress."""

from collections import Counter
from copy import copy
from typing import Any, NamedTuple

from referee.errors import Illegal, Unreadable, UsageError
from referee.record import Forfeit, Resign
from referee.rule import WITHDRAWAL, Rule
from referee.state import PendingDecision, State, Trace
from referee.three_phase_war.components import PHASES, SQUADRONS, Holding, Phase, total
from referee.three_phase_war.language import ENGLISH, Event
from referee.three_phase_war.record import Mission, Options
from referee.verdict import Result
from referee.words import describe_result, side_name


class PostedMission(NamedTuple):
    """A mission that waits for the dice. One that was posted ahead of its phase `may_lapse`."""

    order: Mission
    may_lapse: bool


class War(State):
    """The regions, the score, and the missions of the phases that are still to be resolved.

    Relocations and builds take effect as they are posted, since no other order comes before them.
    """

    def __init__(
        self,
        regions_of: dict[str, list[str]],
        holdings: dict[str, Holding],
        options: Options,
        trace: Trace | None,
    ) -> None:
        super().__init__(tuple(regions_of), trace)
        self.regions_of = regions_of
        self.owner = {region: side for side, own in regions_of.items() for region in own}
        self.holdings = holdings
        self.options = options
        self.phase: Phase = PHASES[0]
        self.score = dict.fromkeys(self.sides, 0)
        self.captor: dict[str, str] = {}
        self.withdrawn: set[str] = set()
        self.missions: dict[Phase, list[PostedMission]] = {phase: [] for phase in PHASES}
        self.spent: Counter[str] = Counter()
        # How many squadrons, missiles or armies each side has given orders to.
        self.sent: Counter[tuple[Phase, str]] = Counter()
        self.first_order: dict[Phase, int] = {}
        self.posted: set[tuple[Phase, str]] = set()
        # In one side's view, the others may have posted in secret.
        self.viewer: str | None = None
        # Where dice are unknown: faces that fit the record, every way in which it may end, and
        # the move from which other faces that fit would have left another board.
        self.assumed_faces: dict[Phase, list[int]] = {}
        self.endings_after: dict[int, list[Result]] = {}
        self.doubtful_from: int | None = None
        # Of the seeds that were committed to, or revealed without that.
        self.hashes: dict[Phase, str] = {}
        # Whoever wants to know what happens puts a list here.
        self.events: list[Event] | None = None

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(side for side in self.sides if side not in self.withdrawn)

    @property
    def phases_left(self) -> tuple[Phase, ...]:
        return () if self.result else PHASES[PHASES.index(self.phase) :]

    @property
    def is_in_doubt(self) -> bool:
        return self.doubtful_from is not None and self.move >= self.doubtful_from

    @property
    def awaited(self) -> tuple[str, ...]:
        """The sides that could give an order in this phase, and have neither done so nor passed."""
        if self.result:
            return ()
        silent = (side for side in self.playing if (self.phase, side) not in self.posted)
        return tuple(side for side in silent if self.forces(side, self.phase))

    def require_open(self, advice_if_over: str) -> None:
        if self.is_in_doubt:
            raise Unreadable(
                f"the board turns on the unknown dice of move {self.doubtful_from}; "
                "fill them in, or announce what they did"
            )
        if self.result:
            raise UsageError(
                f"the game is over: {describe_result(self.result)}", f"; {advice_if_over}"
            )

    def turn_reached(self) -> int:
        return PHASES.index(self.phase) + 1

    def pending(self) -> PendingDecision:
        sides = self.playing if self.viewer else self.awaited
        if not sides:
            return PendingDecision(("the game master",), f"resolve the {self.phase} phase")
        return PendingDecision(
            sides, f"post {self.phase} orders, until the game master resolves the phase"
        )

    def assets(self, side: str) -> Holding:
        return total(self.holdings[region] for region in self.regions_of[side])

    def forces(self, side: str, phase: Phase) -> int:
        """The squadrons, missiles or armies that a side has for a phase, as things stand."""
        if phase == "pre-nuclear":
            return SQUADRONS
        assets = self.assets(side)
        return assets.silos if phase == "nuclear" else assets.bases

    def holder(self, region: str) -> str:
        return self.captor.get(region, self.owner[region])

    def tell(self, rule: Rule, event: Event) -> None:
        if self.events is not None:
            self.events.append(event)
        if self.trace is not None and not self.is_in_doubt:
            self.explain(rule, ENGLISH.say(event))

    def copy(self) -> "War":
        """A silent copy, in which phases can be carried out without touching this game."""
        copied = copy(self)
        copied.holdings, copied.score = self.holdings.copy(), self.score.copy()
        copied.captor = self.captor.copy()
        copied.trace = copied.events = None
        return copied

    def withdraw(self, move: Resign[Any] | Forfeit[Any]) -> None:
        """The side cannot win and posts no more. Its regions and its orders stay."""
        self.require_playing(move.by, WITHDRAWAL)
        self.withdrawn.add(move.by)
        left = self.playing
        if len(left) == 1:
            self.result = Result("win", left, move.do)
        sequel = f"Only {side_name(left[0])} is left" if self.result else f"{len(left)} play on"
        self.explain(WITHDRAWAL, f"{side_name(move.by)} {move.do}s, and so loses. {sequel}.")

    def require_playing(self, side: str, rule: Rule) -> None:
        if side in self.withdrawn:
            raise Illegal(rule, f"{side_name(side)} has already left the game.")
        super().require_playing(side, rule)
