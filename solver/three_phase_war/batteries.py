"""batteries: where ABM systems save the most points, and how many it takes."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import product

from msgspec import Struct

from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, quoted
from referee.three_phase_war.components import BUDGET, WINTER, Aim, Holding
from referee.three_phase_war.names import Names
from referee.three_phase_war.record import Launch, WarRecord
from referee.three_phase_war.spellings import SPELLINGS
from referee.three_phase_war.state import War
from referee.three_phase_war.view import seen_by
from referee.words import counted, side_name
from solver.deadline import Deadline
from solver.inquiry import Answer, Inquiry, confirm
from solver.three_phase_war.asking import Figure, open_war, require_within
from solver.three_phase_war.network import StepBudget
from solver.three_phase_war.planning import LossModel, best_allocation, score_changes

# The warheads that come at each of the side's regions, in their order.
Raid = dict[str, tuple[Aim, ...]]
Placement = Mapping[str, int]

_VOLLEY = re.compile(r"(?P<region>.+)=\s*(?P<count>[0-9]{1,4})\s*(?::(?P<aim>.+))?")

_WINTER_BEYOND = ", since more bring nuclear winter"
_COUNTED = {
    "captured": "The loss is the point that each dead agglomeration costs.",
    "held": "Held regions score, so the loss is 2 points for each dead agglomeration, "
    "and 1 for each system, silo and base destroyed.",
}


class AbmPlan(Struct):
    """The best placement of so many systems, and its average loss to the missiles in `attack`.

    `aims` are those missiles' targets in each region, in the order of posting.
    """

    systems: int
    placement: dict[str, int]
    loss: Figure
    attack: dict[str, int]
    affordable: bool
    aims: Raid


class Defence(Struct):
    """A plan for each number of systems, and the `fewest` that lose less than `under`, if any."""

    missiles: int
    plans: list[AbmPlan]
    fewest: int | None


class BatteriesAnswer(Answer):
    """The answer to `batteries`: `stated` is for --attack, and `worst` for --missiles."""

    side: str
    under: Figure | None
    stated: Defence | None
    worst: Defence | None


def batteries(
    inquiry: Inquiry[WarRecord],
    attack: Sequence[str] = (),
    missiles: int | None = None,
    under: str | float | None = None,
) -> BatteriesAnswer:
    side = inquiry.asker
    war = open_war(seen_by(inquiry.record, side))
    if war.phase == "post-nuclear":
        raise Unreadable("the nuclear phase is over; ask about an earlier move with --after")
    if not war.assets(side).population:
        raise Unreadable(f"{side_name(side)} has no agglomeration left to defend")
    if not attack and missiles is None:
        raise Unreadable(
            "say what to defend against: --attack REGION=N for a stated attack, "
            "or --missiles N for the worst that N missiles can make"
        )
    limit = None if under is None else _read_limit(str(under))
    planner = _Planner(war, side, inquiry.deadline)
    stated = worst = None
    if attack:
        raid = _read_attack(war, side, [attack] if isinstance(attack, str) else attack)
        stated = planner.defence(sum(map(len, raid.values())), lambda _: raid, limit)
    if missiles is not None:
        require_within("--missiles", missiles, 0, WINTER - 1, _WINTER_BEYOND)
        worst = planner.defence(missiles, partial(planner.worst_raid, missiles), limit)
    figure = None if limit is None else Figure.of(limit)
    notes = _notes(war, side)
    return BatteriesAnswer(side=side, under=figure, stated=stated, worst=worst, notes=notes)


class _Planner:
    """The search for the best placement. Nine systems have only 220, so it tries them all."""

    def __init__(self, war: War, side: str, deadline: Deadline) -> None:
        self._war = war
        self._side = side
        self._deadline = deadline
        self._budget = StepBudget(deadline)
        self._losses = LossModel(war.options, self._budget)

    def defence(
        self, missiles: int, raid_on: Callable[[Placement], Raid], limit: Fraction | None
    ) -> Defence:
        assets = self._war.assets(self._side)
        plans, fewest = [], None
        for systems in range(BUDGET + 1):
            raided = ((placement, raid_on(placement)) for placement in self._placements(systems))
            placement, raid = min(raided, key=lambda pair: self._badness(*pair))
            loss = self._total_loss(placement, raid)
            self._confirm(placement, raid, loss)
            attack = {region: len(aims) for region, aims in raid.items()}
            affordable = systems + assets.silos + assets.bases <= BUDGET
            plans.append(AbmPlan(systems, placement, Figure.of(loss), attack, affordable, raid))
            if fewest is None and limit is not None and loss < limit:
                fewest = systems
        return Defence(missiles, plans, fewest)

    def worst_raid(self, missiles: int, placement: Placement) -> Raid:
        """The attacker knows the placement."""
        volleys = {
            region: self._losses.worst_volleys(holding, missiles)
            for region, holding in self._holdings(placement).items()
        }
        tables = [[volley.loss for volley in worst] for worst in volleys.values()]
        shares = best_allocation(tables, missiles, self._budget).shares
        return {r: volleys[r][share].aims for r, share in zip(placement, shares, strict=True)}

    def _holdings(self, placement: Placement) -> dict[str, Holding]:
        return {r: self._war.holdings[r]._replace(abm=abm) for r, abm in placement.items()}

    def _placements(self, systems: int) -> list[dict[str, int]]:
        """The most even first, so that it wins a tie. An empty region can hold nothing."""
        own, holdings = self._war.regions_of[self._side], self._war.holdings
        room = [range(systems, -1, -1) if holdings[region].population else [0] for region in own]
        fitting = sorted(
            (numbers for numbers in product(*room) if sum(numbers) == systems), key=max
        )
        return [dict(zip(own, numbers, strict=True)) for numbers in fitting]

    def _badness(self, placement: Placement, raid: Raid) -> tuple[Fraction, int]:
        """The loss, and then the systems that would have no warhead to fire at."""
        idle = sum(max(0, abm - len(raid[region])) for region, abm in placement.items())
        return self._total_loss(placement, raid), idle

    def _total_loss(self, placement: Placement, raid: Raid) -> Fraction:
        holdings = self._holdings(placement)
        return sum((self._losses.volley(holdings[r], raid[r]).loss for r in raid), Fraction())

    def _confirm(self, placement: Placement, raid: Raid, loss: Fraction) -> None:
        """A side has nine silos at most, so it takes up to three stand-ins to fire the raid."""
        names = {region: f"home {number}" for number, region in enumerate(placement)}
        home = {names[region]: holding for region, holding in self._holdings(placement).items()}
        sides = {"defender": home}
        warheads = [(names[region], aim) for region, aims in raid.items() for aim in aims]
        launches = [
            Launch(f"enemy {number // BUDGET}", region=region, target=aim)
            for number, (region, aim) in enumerate(warheads)
        ]
        for enemy in range(WINTER // BUDGET + 1):
            sides[f"enemy {enemy}"] = {f"field {enemy}-{n}": Holding(1, silos=3) for n in range(3)}
        expected = score_changes(launches, sides, self._war.options, self._deadline)
        confirm(expected is not None and expected["defender"] == -loss, "the placement's loss")


def _read_attack(war: War, side: str, parts: Sequence[str]) -> Raid:
    names, aims = Names("region", war.owner), Vocabulary(("population", "facilities"), SPELLINGS)
    raid: Raid = dict.fromkeys(war.regions_of[side], ())
    for part in parts:
        if not (typed := _VOLLEY.fullmatch(part)):
            raise Unreadable(
                f"write --attack as REGION=N, or REGION=N:facilities, not {quoted(part)}"
            )
        region = names.read(typed["region"].strip())
        if region not in raid:
            owner = side_name(war.owner[region])
            raise Unreadable(f"{region} belongs to {owner}, not {side_name(side)}")
        is_population = aims.read(typed["aim"] or "population", "target") == "population"
        aim: Aim = "population" if is_population else "facilities"
        raid[region] += (aim,) * int(typed["count"])
    require_within("--attack", sum(map(len, raid.values())), 0, WINTER - 1, _WINTER_BEYOND)
    return raid


def _read_limit(typed: str) -> Fraction:
    if not re.fullmatch(r"[0-9]{1,9}(/[1-9][0-9]{0,8})?|[0-9]{0,9}[.,][0-9]{1,20}", typed.strip()):
        raise Unreadable(f"--under takes points, such as 2, 1.5 or 4/3, not {quoted(typed)}")
    return Fraction(typed.replace(",", "."))


def _notes(war: War, side: str) -> list[str]:
    notes = [f"{_COUNTED[war.options.score_regions]} Bombers and armies are left out."]
    if standing := war.assets(side).abm:
        has = counted(standing, "system")
        notes.append(f"Each plan places all systems afresh; {side_name(side)} now has {has}.")
    return notes
