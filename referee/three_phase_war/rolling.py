"""Being the game master: the moves that the referee would accept from one."""

from referee.record import Claim
from referee.three_phase_war.components import GAME_MASTER, Phase
from referee.three_phase_war.dice import Dice, faces_of, hash_of
from referee.three_phase_war.record import Announced, Commit, Resolve
from referee.three_phase_war.rules.master import carry_out
from referee.three_phase_war.state import War
from referee.verdict import Result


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
