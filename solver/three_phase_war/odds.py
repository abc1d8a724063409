"""odds: what the orders in the record will come to, if no more are posted.

What is too large to give exactly comes from random games, whose dice are the same on every run.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import TypeVar

from msgspec import Struct

from referee.errors import Unreadable
from referee.three_phase_war.components import FACES
from referee.three_phase_war.dice import Dice
from referee.three_phase_war.record import WarRecord
from referee.three_phase_war.rules.master import carry_out, close_phase
from referee.three_phase_war.state import War
from referee.three_phase_war.view import seen_by
from referee.words import listed, side_name
from solver.deadline import Deadline
from solver.inquiry import Answer, Inquiry
from solver.three_phase_war.asking import Figure, open_war, require_within
from solver.three_phase_war.model import Ending, WarModel, chances_to_win, expectations
from solver.three_phase_war.network import StepBudget, TooLarge

# A normal error stays within so many standard deviations 95 times in 100.
_Z = 1.96
_BATCH = 10_000

Weight = TypeVar("Weight", int, Fraction)

# Random games where only the chances to win are sampled, and where everything is.
GAMES_DRAWN, GAMES_PLAYED = 5_000, 2_000
FEWEST_SAMPLES, MOST_SAMPLES = 100, 1_000_000
# Steps of exact work before sampling takes over; a step takes a microsecond or two.
STEPS_FOR_FATES, STEPS_FOR_WINS = 200_000, 150_000
# With --exact, memory is what sets the bound.
MOST_STEPS = 4_000_000


class Playouts:
    """The tallies of games that the referee plays out, for where the model is too large."""

    def __init__(self, war: War, games: int, deadline: Deadline) -> None:
        self.games = games
        self.winters = 0
        self.wins: Counter[str] = Counter()
        self.fates = {region: Counter[Ending]() for region in war.holdings}
        self._scores = {side: Counter[int]() for side in war.sides}
        faces = _random_faces(Random(0))
        for _ in range(games):
            deadline.remaining()
            self._tally(play_out(war, Dice(faces)))

    def chance(self, times: int) -> Figure:
        return _sampled_chance(times, self.games)

    def score(self, side: str) -> Figure:
        scores = list(self._scores[side].elements())
        return Figure(fmean(scores), None, _Z * stdev(scores) / sqrt(self.games))

    def _tally(self, end: War) -> None:
        for side, points in end.score.items():
            self._scores[side][points] += 1
        if not (end.result and end.result.winners):
            self.winters += 1
            return
        self.wins.update(end.result.winners)
        for region, holding in end.holdings.items():
            self.fates[region][end.holder(region), holding] += 1


def _sampled_wins(war: War, model: WarModel, games: int) -> dict[str, Figure]:
    """Drawing from the model's tables is many times faster than playing the games."""
    rng, wins = Random(0), Counter[str]()
    for start in range(0, games, _BATCH):
        for is_winter, gain in model.network.draw(model.winter, min(_BATCH, games - start), rng):
            if not is_winter:
                wins.update(model.winners_with(gain))
    return {side: _sampled_chance(wins[side], games) for side in war.sides}


def _sampled_chance(times: int, games: int) -> Figure:
    """The error reaches the farther end of Wilson's interval, which holds near 0 and 1 too."""
    share, centre = times / games, (times + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * sqrt(times * (1 - share) + _Z**2 / 4) / (games + _Z**2)
    return Figure(share, None, abs(centre - share) + spread)


def play_out(war: War, dice: Dice) -> War:
    """The end of the game, if no more orders come."""
    end = war.copy()
    while end.result is None:
        carry_out(end, dice)
        close_phase(end)
    return end


def _random_faces(rng: Random) -> Iterator[int]:
    while True:
        yield from rng.choices(range(1, FACES + 1), k=1024)


class Fate(Struct):
    """One way in which a region ends the game."""

    held_by: str
    population: int
    abm: int
    silos: int
    bases: int
    chance: Figure


class RegionOdds(Struct):
    """A region's `fates`, likeliest first. They add up to the chance that there is no winter."""

    region: str
    owner: str
    fates: list[Fate]


class SideOdds(Struct):
    """The expected final score, and the chance to win, alone or shared."""

    side: str
    score: Figure
    win: Figure


class OddsAnswer(Answer):
    """The answer to `odds`. `samples` counts the games behind any figure that is not exact."""

    winter: Figure
    sides: list[SideOdds]
    regions: list[RegionOdds]
    samples: int | None


def odds(
    inquiry: Inquiry[WarRecord], samples: int | None = None, exact: bool = False
) -> OddsAnswer:
    if samples is not None:
        require_within("--samples", samples, FEWEST_SAMPLES, MOST_SAMPLES)
    record, side = inquiry.record, inquiry.side
    # In a side's own file, the others' orders are its guesses and no secret from it.
    if side is None or side == record.viewer:
        return _odds(open_war(record), samples, exact, inquiry.deadline)
    answer = _odds(open_war(seen_by(record, side)), samples, exact, inquiry.deadline)
    answer.notes.insert(0, f"Orders that are still secret from {side_name(side)} are left out.")
    return answer


def _odds(war: War, samples: int | None, exact: bool, deadline: Deadline) -> OddsAnswer:
    try:
        model = WarModel(war, StepBudget(deadline, MOST_STEPS if exact else STEPS_FOR_FATES))
        expected = expectations(war, model)
    except TooLarge:
        _refuse_if_exact(exact, "the odds")
        return _played(war, Playouts(war, samples or GAMES_PLAYED, deadline))
    try:
        model.network.budget = StepBudget(deadline, MOST_STEPS if exact else STEPS_FOR_WINS)
        wins = {side: Figure.of(chance) for side, chance in chances_to_win(war, model).items()}
        games = None
    except TooLarge:
        _refuse_if_exact(exact, "the chances to win")
        model.network.budget, games = StepBudget(deadline), samples or GAMES_DRAWN
        wins = _sampled_wins(war, model, games)
    return OddsAnswer(
        winter=Figure.of(expected.winter),
        sides=[SideOdds(side, Figure.of(expected.scores[side]), wins[side]) for side in war.sides],
        regions=_regions(war, expected.fates, Figure.of),
        samples=games,
        notes=_notes(war, expected.winter > 0),
    )


def _refuse_if_exact(exact: bool, what: str) -> None:
    if exact:
        raise Unreadable(f"this game is too large to give {what} exactly; leave out --exact")


def _played(war: War, playouts: Playouts) -> OddsAnswer:
    sides = [SideOdds(s, playouts.score(s), playouts.chance(playouts.wins[s])) for s in war.sides]
    return OddsAnswer(
        winter=playouts.chance(playouts.winters),
        sides=sides,
        regions=_regions(war, playouts.fates, playouts.chance),
        samples=playouts.games,
        notes=_notes(war, playouts.winters > 0),
    )


def _regions(
    war: War, fates: Mapping[str, Mapping[Ending, Weight]], figure: Callable[[Weight], Figure]
) -> list[RegionOdds]:
    regions = []
    for region, weights in fates.items():
        likeliest = sorted(sorted(weights), key=weights.__getitem__, reverse=True)
        rows = [
            Fate(holder, *holding, figure(weights[holder, holding]))
            for holder, holding in likeliest
        ]
        regions.append(RegionOdds(region, war.owner[region], rows))
    return regions


def _notes(war: War, may_freeze: bool) -> list[str]:
    notes = []
    if idle := [phase for phase in war.phases_left if not war.missions[phase]]:
        notes.append(f"The record sends nothing out in the {listed(idle, 'or')} phase.")
    if may_freeze:
        notes.append("In a nuclear winter nobody wins, and the scores stay as before the launches.")
    return notes
