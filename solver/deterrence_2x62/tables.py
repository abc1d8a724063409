"""The table that a question is about."""

from referee.deterrence_2x62.components import LAST_TURN, RING, UNSEEN
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.record import Record2X62
from referee.deterrence_2x62.state import Table
from referee.errors import Unreadable, WrongMoment
from referee.record import Superpower, superpower
from referee.words import counted, describe_result, listed, side_name, title
from solver.inquiry import Inquiry

Asked = Inquiry[Record2X62]

MOST_TURNS = (LAST_TURN + 1) // 2
OPEN_HAND = "This is an open-hand analysis: it uses both hands and any deck order in the file."


def table_of(record: Record2X62) -> Table:
    table = GAME.replay(record)
    if table.needs_search:
        raise Unreadable(
            'a card was moved from a city that is given by its totals; name it with "card" in '
            "that move, since the answer depends on it"
        )
    return table


def unfinished(record: Record2X62) -> Table:
    table = table_of(record)
    if table.result:
        raise WrongMoment(
            f"the game is over: {describe_result(table.result)}; ask about an earlier move"
        )
    return table


def asker(inquiry: Asked, table: Table) -> Superpower:
    return superpower(inquiry.side or table.mover)


def require_turns(turns: int) -> None:
    if type(turns) is not int or not 1 <= turns <= MOST_TURNS:
        raise Unreadable(
            f"--turns is from 1 to {MOST_TURNS}, the most that a side has, not {turns}"
        )


def require_mover(inquiry: Asked, table: Table) -> list[str]:
    """Notes for a question that is the mover's, whoever kept the record."""
    if inquiry.side in (None, table.mover):
        return []
    mover = side_name(table.mover)
    if inquiry.side != inquiry.record.viewer:
        raise WrongMoment(f"it is the {mover}'s turn; pick one of the other side's")
    return [f"It is the {mover}'s turn, so the answer is for the {mover}."]


def unseen(table: Table, side: Superpower) -> str | None:
    """Those cards of a side that are not known, in words."""
    parts = []
    if in_hand := table.hands[side].count(UNSEEN):
        parts.append(f"{counted(in_hand, 'card')} in the {side_name(side)}'s hand")
    if piles := [title(city) for city in RING.of[side] if UNSEEN in table.stacks[city]]:
        parts.append(f"the cards that make up the totals of {listed(piles)}")
    return ", and ".join(parts) or None


def missing_hands(record: Record2X62) -> list[str]:
    if record.position is None:
        return []
    return [
        f"The position gives no hand for the {side_name(side)}, so it holds no card. "
        "Write null for a hand that was not seen."
        for side in RING.of
        if side not in record.position.hands
    ]
