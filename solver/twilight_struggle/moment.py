"""From a question's flags to the table, the side and the Ops that it is about."""

from collections.abc import Iterable

from msgspec.structs import replace

from referee.errors import Illegal, Unreadable
from referee.reading.spelling import Vocabulary
from referee.record import Superpower, superpower
from referee.twilight_struggle.asks import Grant
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card, card_name
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.moments import require_known
from referee.twilight_struggle.record import Hand, TwilightRecord
from referee.twilight_struggle.rules.cardplay import GRANTS
from referee.twilight_struggle.state import Table
from solver.inquiry import Inquiry

Asked = Inquiry[TwilightRecord]
# Stands for any card that has no bonus of its own.
PLAIN_CARD = "nuclear-test-ban"


def table_at(record: TwilightRecord, side: str | None, at: str | None) -> Table:
    """The table at the record's end, or just before the side's move in "TURN.ROUND"."""
    after = None if at is None else GAME.moves_before(record, str(at), side)
    return require_known(GAME.replay(record, after))


def mover(inquiry: Asked, at: str | None) -> tuple[Table, Superpower]:
    """A copy of an unfinished game's table, and who asks: by default, the side to move."""
    table = table_at(inquiry.record, inquiry.side, at)
    require_unfinished(table)
    side = superpower(inquiry.side or table.ask.side or inquiry.asker)
    copy = table.copy()
    if table.ask.grant and table.ask.side == side:
        copy.footholds = table.footholds
    else:
        copy.phasing = side
    return copy, side


def require_unfinished(table: Table) -> None:
    if table.result is not None:
        raise Unreadable("the game is over; ask about an earlier point with --at or --after")


def grant_of(
    table: Table, side: Superpower, ops: int | None, card: str | None, default: int | None = None
) -> Grant:
    """The Ops that the flags name; or else those that the side is about to spend."""
    if ops is not None and card is not None:
        raise Unreadable("give --ops or --card, not both")
    if card is not None:
        named = card_named(card)
        if named in SCORING:
            raise Unreadable(f"{card_name(named)} has no Ops")
        return GRANTS[named]
    if ops is None and table.ask.grant and table.ask.side == side:
        return table.ask.grant
    ops = default if ops is None else ops
    if type(ops) is not int or not 1 <= ops <= 4:
        raise Unreadable("give a card's printed Ops, 1 to 4, with --ops; or name it with --card")
    return Grant(PLAIN_CARD, ops, is_from_event=False)


def card_named(typed: str) -> Card:
    return Vocabulary(CARDS, GAME.spellings).read(typed, "card")


def own_view(
    inquiry: Asked, at: str | None, hand: Iterable[str] | None
) -> tuple[Table, Superpower]:
    """The table as the asker knows it, with the hand that it says it holds."""
    side = superpower(inquiry.asker)
    record = GAME.seen_by(inquiry.record, side)
    if hand is None:
        return table_at(record, side, at), side
    typed = [hand] if isinstance(hand, str) else hand
    cards = [card_named(name) for entry in typed for name in entry.split(",") if name.strip()]
    cards = [card for card in cards if card != CHINA]
    position = record.position
    try:
        if position and not record.moves and position.hands.get(side) is None:
            hands = position.hands | {side: [*cards]}
            return table_at(
                replace(record, position=replace(position, hands=hands)), side, at
            ), side
        table = table_at(record, side, at)
        GAME.play(table, [Hand(side, cards)])
    except Illegal as illegal:
        raise Unreadable(f"--hand does not fit the game. {illegal.message}") from None
    return table, side
