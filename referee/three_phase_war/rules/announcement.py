"""Checking the outcomes and the score that the game master announced."""

from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.components import ASSETS
from referee.three_phase_war.english import ENGLISH
from referee.three_phase_war.record import Announced, Resolve
from referee.three_phase_war.state import War
from referee.words import side_name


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
