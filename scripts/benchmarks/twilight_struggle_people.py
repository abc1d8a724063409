"""The Twilight Struggle engine beside people's games, none of which it was trained on.

Give it the Playdek logs. Intervals are at 95% confidence.
"""

import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import numpy as np

from referee.record import SUPERPOWERS
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.play import TwilightPlay
from scripts.benchmarks.timing import command_seconds, print_machine, share_in_words
from solver.deadline import Deadline
from solver.twilight_struggle.engine.plans import Plan
from solver.twilight_struggle.engine.playouts import favourite
from solver.twilight_struggle.engine.search import results
from solver.twilight_struggle.engine.worlds import Worlds
from solver.twilight_struggle.hindsight import Hindsight
from solver.twilight_struggle.lines import Line, as_planned
from solver.twilight_struggle.review.chances import Chances
from solver.twilight_struggle.review.evidence import Evidence
from solver.twilight_struggle.review.grading import choices
from solver.twilight_struggle.review.history import History
from solver.twilight_struggle.review.reviewer import TwilightReviewer
from solver.twilight_struggle.standpoint import Standpoint

RATED_HIGHER = 0.85
PLACEMENTS = 400
# The most seconds for a review, and for its curve alone.
REVIEW, CURVE = 60, 3
KINDS = {steps.Use: "use", steps.Target: "target", steps.Place: "point of influence"}


def brier(games: Sequence[Evidence]) -> bool:
    """After each phase of the finished games, but for the one that ends the game."""
    boards, engine, wins = [], [], []
    for evidence in games:
        table = evidence.history.table
        if (result := table.result or table.final_result) and result.winner:
            rows = Chances(evidence, worlds=12, seed=0).timeline()
            rows = [it for it in rows if it.move < rows[-1].move and it.winning_chance]
            boards.append(np.array([(1, it.lead, sum(it.regions.values())) for it in rows], float))
            engine.append(np.array([it.winning_chance for it in rows]))
            wins.append(np.full(len(rows), float(result.winner == "usa")))
    ours, fitted = [], []
    for at, won in enumerate(wins):
        others = (np.concatenate([*each[:at], *each[at + 1 :]]) for each in (boards, wins))
        fitted.append(np.mean((_logistic(boards[at] @ _fit(*others)) - won) ** 2))
        ours.append(np.mean((engine[at] - won) ** 2))
    gaps = np.subtract(ours, fitted)
    print(f"Brier score over {len(wins)} finished games: {fmean(ours):.3f}")
    print(f"  A fit of the VP lead and the regions, leaving each game out: {fmean(fitted):.3f}")
    print(f"  The difference: {gaps.mean():+.3f} +/- {1.96 * stdev(gaps) / len(gaps) ** 0.5:.3f}")
    return gaps.mean() <= 0


def _logistic(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds))


def _fit(inputs: np.ndarray, wins: np.ndarray) -> np.ndarray:
    """Logistic regression, by Newton's method."""
    weights = np.zeros(inputs.shape[1])
    for _ in range(10):
        chances = _logistic(inputs @ weights)
        curvature = inputs.T * (chances * (1 - chances)) @ inputs
        weights += np.linalg.solve(curvature, inputs.T @ (wins - chances))
    return weights


def decisions(games: Sequence[Evidence]) -> Iterator[tuple[Standpoint, Line]]:
    for evidence in games:
        for side in SUPERPOWERS:
            yield from ((standpoint, line) for _, standpoint, line in choices(evidence, side))


def placements(games: Sequence[Evidence]) -> bool:
    """Both are rated as a review rates a decision, but with no liking of the policy's counted."""
    rng, higher = Random(0), []
    placing = [it for it in decisions(games) if isinstance(it[1][-1], do.Place)]
    for standpoint, line in rng.sample(placing, len(placing)):
        worlds, side = Worlds.of(standpoint, seed=0), standpoint.side
        [(world, _)] = worlds.deal_for(side, 1)
        at_random = _placed_at_random(Plan(line[:-1]).begin_in(world), rng)
        if at_random and at_random != line[-1]:
            plans = [Plan(line), Plan([*line[:-1], at_random])]
            dealt = worlds.deal_for(side, TwilightReviewer.effort // len(plans))
            real, random = results(plans, dealt, side).mean(axis=0)
            higher.append(0.5 if real == random else float(real > random))
        if len(higher) == PLACEMENTS:
            break
    print(f"A real placement is rated above a random one in {share_in_words(higher)}")
    print(f"  Of {len(higher)} placements; target: {RATED_HIGHER:.0%}")
    return fmean(higher) >= RATED_HIGHER


def _placed_at_random(play: TwilightPlay, rng: Random) -> do.Action | None:
    """None if the influence is an event's, and not bought with Ops."""
    if steps.USE["influence"] not in play.legal():
        return None
    made = len(play.branch.moves)
    play.apply(steps.USE["influence"])
    while play.begun:
        points = [step for step in play.legal() if isinstance(step, steps.Place)]
        play.apply(rng.choice(points) if points else steps.PASS)
    return as_planned(play.branch.moves[made])


def agreement(games: Sequence[Evidence]) -> bool:
    """It has no target. A point agrees if it is one of those that the player had yet to place."""
    agreed, by_chance = defaultdict(list), defaultdict(list)
    for standpoint, line in decisions(games):
        [(play, _)] = Worlds.of(standpoint, seed=0).deal_for(standpoint.side, 1)
        for move in line:
            taken = play.copy().follow(move) if play.to_act == standpoint.side else []
            for at, step in enumerate(taken):
                offer = [it for it in play.legal() if type(it) is type(step)]
                if (kind := KINDS.get(type(step))) and len(offer) > 1:
                    right = {*taken[at:]}.intersection(offer)
                    agreed[kind].append(favourite(play, offer) in right)
                    by_chance[kind].append(len(right) / len(offer))
                play.apply(step)
    for kind, same in agreed.items():
        print(f"The policy's {kind} is the player's in {share_in_words(same)} of {len(same):,}")
        print(f"  By chance: {fmean(by_chance[kind]):.1%}")
    return True


def review_times(log: Path) -> bool:
    whole = command_seconds("review", log.resolve(), repeats=1)
    curve = command_seconds("review", log.resolve(), "--effort", 1)
    print(f"The longest game's review takes {whole:.1f} s (target: {REVIEW} s)")
    print(f"  Its curve alone takes {curve:.1f} s (target: {CURVE} s)")
    return whole < REVIEW and curve < CURVE


ROWS = {"brier": brier, "placements": placements, "agreement": agreement}


def main() -> int:
    parser = ArgumentParser("scripts/bench twilight_struggle_people", description=__doc__)
    parser.add_argument("logs", type=Path, nargs="+")
    parser.add_argument("--rows", choices=[*ROWS, "times"], nargs="+", default=[*ROWS, "times"])
    asked = parser.parse_args()

    print_machine()
    records = {log: GAME.read_log(log.read_text(encoding="utf-8")).record for log in asked.logs}
    games = [Evidence(History(it), Hindsight(it), Deadline(inf)) for it in records.values()]
    longest = max(records, key=lambda log: len(records[log].moves))
    met = [review_times(longest) if it == "times" else ROWS[it](games) for it in asked.rows]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
