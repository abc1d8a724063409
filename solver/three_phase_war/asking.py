"""What the questions share: the game that is asked about, and the checks on their flags."""

from referee.errors import Unreadable
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import WarRecord
from referee.three_phase_war.state import War
from referee.words import describe_result


def open_war(record: WarRecord) -> War:
    war = GAME.replay(record)
    war.require_certainty()
    if war.result:
        raise Unreadable(
            f"the game is over: {describe_result(war.result)}; "
            "ask about an earlier move with --after"
        )
    return war


def require_within(flag: str, number: int, least: int, most: int, why: str = "") -> None:
    if type(number) is not int or not least <= number <= most:
        raise Unreadable(f"{flag} takes a number from {least:,} to {most:,}{why}, not {number}")
