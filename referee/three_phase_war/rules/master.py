"""The game master's moves: publishing a hash, resolving a phase and announcing what it did."""

from collections.abc import Iterable
from itertools import repeat

from referee.errors import Illegal, Unreadable
from referee.record import Claim
from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.components import ASSETS, GAME_MASTER, PHASES, Phase
from referee.three_phase_war.dice import Dice, faces_of, hash_of, rehearsal_seed
from referee.three_phase_war.language import ENGLISH
from referee.three_phase_war.record import Announced, Commit, Resolve
from referee.three_phase_war.rules import phases
from referee.three_phase_war.state import War
from referee.verdict import Result
from referee.words import counted, side_name

_STEPS = {
    "pre-nuclear": phases.resolve_raids,
    "nuclear": phases.resolve_strikes,
    "post-nuclear": phases.resolve_battles,
}
_REHEARSAL_HASHES = {hash_of(rehearsal_seed(phase)) for phase in PHASES}


def commit(war: War, move: Commit) -> None:
    phase = move.phase
    if phase not in war.phases_left:
        raise Illegal(rule.COMMIT, f"The {phase} phase is over, so its hash comes too late.")
    if phase in war.hashes:
        war.foul(rule.COMMIT, f"A hash for the {phase} phase has already been published.")
    elif phase in war.first_order:
        war.foul(
            rule.COMMIT,
            f"The hash for the {phase} phase comes after an order of that phase, at move "
            f"{war.first_order[phase]}, so the seed may have been chosen to suit the orders.",
        )
    _bind(war, phase, move.hash)


def _bind(war: War, phase: Phase, digest: str) -> None:
    """A seed that serves twice shows the dice of the later phase before its orders."""
    for other, known in war.hashes.items():
        if other != phase and known == digest:
            message = f"The seeds of the {other} and {phase} phases have the same hash."
            war.foul(rule.COMMIT, message)
    if digest in _REHEARSAL_HASHES and _REHEARSAL_HASHES.isdisjoint(war.hashes.values()):
        war.notes.append(
            "This war has the rehearsal's seeds, which are no secret: anyone could know the dice "
            "in advance."
        )
    war.hashes[phase] = digest


def resolve(war: War, move: Resolve) -> None:
    if move.phase != war.phase:
        message = f"The {war.phase} phase is the one to resolve, not the {move.phase} phase."
        raise Illegal(rule.PHASE_ORDER, message)
    _check_seed(war, move)
    dice = Dice(faces_in(war, move))
    carry_out(war, dice)
    _refuse_spare_dice(war, dice, move.dice or [])
    if war.move == war.doubtful_from:
        war.explain(rule.DICE, "What happens from here on turns on dice that are unknown.")
    check_announcement(war, move)
    close_phase(war)


def faces_in(war: War, move: Resolve) -> Iterable[int]:
    """A die that is unknown has the face that the seed gives, or else one that fits the record."""
    others = faces_of(move.seed) if move.seed else war.assumed_faces.get(move.phase, repeat(1))
    if move.dice is None:
        return others
    return [face or other for face, other in zip(move.dice, others, strict=False)]


def carry_out(war: War, dice: Dice) -> None:
    _STEPS[war.phase](war, dice)


def close_phase(war: War) -> None:
    if war.phase == PHASES[-1]:
        phases.declare_winners(war)
    elif war.result is None:
        war.phase = war.phases_left[1]


def _check_seed(war: War, move: Resolve) -> None:
    phase, seed, published = move.phase, move.seed, war.hashes.get(move.phase)
    if seed is None and published:
        raise Unreadable(
            f'move {war.move} has null for its "seed", so its dice cannot be held to the hash '
            "that was published; fill it in"
        )
    if not seed:
        if published:
            war.foul(
                rule.SEED, f"A hash was published for the {phase} phase, but no seed is given."
            )
        return
    if published is None:
        _bind(war, phase, hash_of(seed))
        war.notes.append(
            f"No hash was published for the {phase} phase, so nothing shows that its seed was "
            "chosen before the orders."
        )
    elif (actual := hash_of(seed)) != published:
        war.foul(rule.SEED, f"The seed has the hash {actual}, but {published} was published.")
    else:
        war.explain(rule.SEED, f"The seed has the hash that was published for the {phase} phase.")
    for number, (face, due) in enumerate(zip(move.dice or (), faces_of(seed), strict=False), 1):
        if face not in (None, due):
            war.foul(rule.SEED, f"Roll {number} is given as {face}, but the seed gives {due}.")
            break


def _refuse_spare_dice(war: War, dice: Dice, given: list[int | None]) -> None:
    used = len(dice.rolled)
    if len(given) <= used:
        return
    needed = "the phase calls for no roll"
    if dice.last_purpose:
        needed = f"the phase ends with roll {used}, {ENGLISH.say(dice.last_purpose)}"
    face = f", a {given[used]}," if given[used] else ""
    war.foul(
        rule.DICE,
        f"The record has {counted(len(given), 'die', 'dice')}, but {needed}. "
        f"Roll {used + 1}{face} is for nothing.",
    )


def check_announcement(war: War, move: Resolve) -> None:
    """If a wrong announcement is let stand, the game goes on from what was announced."""
    for region, said in move.regions.items():
        for fault in faults_in(war, region, said):
            war.foul(rule.OUTCOME, fault)
        war.holdings[region] = war.holdings[region]._replace(**_numbers(said))
        if said.held_by == war.owner[region]:
            war.captor.pop(region, None)
        elif said.held_by:
            war.captor[region] = said.held_by
    for side, points in move.score.items():
        if points != war.score[side]:
            war.foul(
                rule.SCORE,
                f"The game master gives {side_name(side)} {ENGLISH.counted(points, 'points')} "
                f"after the {move.phase} phase, but the orders and dice give {war.score[side]}.",
            )
            war.score[side] = points


def faults_in(war: War, region: str, said: Announced) -> list[str]:
    faults = [
        f"The game master says that {region} has {ENGLISH.counted(number, asset)}, "
        f"but the orders and dice leave {actual}."
        for asset, number in _numbers(said).items()
        if number != (actual := getattr(war.holdings[region], asset))
    ]
    if said.held_by and said.held_by != war.holder(region):
        faults.append(
            f"The game master says that {side_name(said.held_by)} holds {region}, "
            f"but the orders and dice leave it to {side_name(war.holder(region))}."
        )
    return faults


def _numbers(said: Announced) -> dict[str, int]:
    return {asset: number for asset in ASSETS if (number := getattr(said, asset)) is not None}


def commitment(phase: Phase, seed: str) -> Commit:
    return Commit(GAME_MASTER, phase, hash_of(seed))


def uncommitted(war: War) -> list[Phase]:
    """The phases that have no hash, and for which it is not too late to publish one."""
    return [phase for phase in war.phases_left if phase not in {*war.hashes, *war.first_order}]


def resolution(war: War, seed: str) -> Resolve:
    """The move that resolves the open phase: the dice, what they changed, and the score."""
    after, dice = war.copy(), Dice(faces_of(seed))
    carry_out(after, dice)
    if after.result:
        return Resolve(GAME_MASTER, war.phase, seed, [*dice.rolled])
    changed = {
        region: Announced(*holding)
        for region, holding in after.holdings.items()
        if holding != war.holdings[region]
    }
    captured = {region: Announced(held_by=side) for region, side in after.captor.items()}
    return Resolve(GAME_MASTER, war.phase, seed, [*dice.rolled], changed | captured, after.score)


def claim_of(result: Result) -> Claim[str]:
    return Claim(
        winners=list(result.winners),
        outcome=result.outcome,
        ended_by=result.ended_by,
        score=result.score,
    )
