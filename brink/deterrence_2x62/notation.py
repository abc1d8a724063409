"""The lines that `brink record` and `brink play` understand in Deterrence 2X62."""

from functools import partial

from msgspec import to_builtins

from brink.recording.notation import Draft, Notation, Playing, Verb, bare
from referee.deterrence_2x62.components import CITIES, HAND, LINE, LINES, MARKET
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.record import Buy, Record2X62, Setup, read_card
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.typed import read_move
from referee.errors import Unreadable
from referee.reading.phrase import Words
from referee.record import SUPERPOWERS


def _setup_of(draft: Draft) -> Setup:
    setup: Setup | None = draft.record.setup
    if setup is None:
        raise Unreadable("this file starts from a position; give its cards in the file")
    return setup


def _cards(words: Words) -> list[str | None]:
    return [None if typed == "?" else read_card(typed) for typed in words.rest()]


def _hand(words: Words, draft: Draft) -> None:
    _setup_of(draft)
    viewer = draft.record.viewer
    side = words.side([viewer] if viewer else SUPERPOWERS)
    if len(cards := _cards(words)) != HAND:
        raise Unreadable(f"a hand starts with {HAND} cards, not {len(cards)}")
    draft.put("setup", "hands", side, value=cards)


def _market(words: Words, draft: Draft) -> None:
    _setup_of(draft)
    cards = _cards(words)
    if len(cards) not in (MARKET, LINES * LINE):
        raise Unreadable(f"the market has {MARKET} cards, or {LINES * LINE} in General Mode")
    lines = [cards[at : at + LINE] for at in range(0, len(cards), LINE)]
    draft.put("setup", "market", value=cards if len(cards) == MARKET else lines)
    draft.put("options", "mode", value="standard" if len(cards) == MARKET else "general")


def _printed(words: Words, draft: Draft) -> None:
    _setup_of(draft)
    draft.put(
        "setup", "printed", words.expect("city", CITIES), value=read_card(words.take("icons"))
    )


def _dealt(words: Words, draft: Draft) -> None:
    """Name the cards that last came off the deck into the market."""
    deck, cards = list(_setup_of(draft).deck or []), _cards(words)
    places = _dealt_to_market(draft.record)  # type: ignore[arg-type]
    deck += [None] * (max(places, default=-1) + 1 - len(deck))
    unnamed = [place for place in places if deck[place] is None]
    if not 1 <= len(cards) <= len(unnamed):
        raise Unreadable(f"{len(unnamed)} of the cards dealt to the market have no name yet")
    for place, card in zip(unnamed[-len(cards) :], cards, strict=True):
        deck[place] = card
    draft.put("setup", "deck", value=deck)


def _dealt_to_market(record: Record2X62) -> list[int]:
    """The places in the deck, from its top, of the cards that have gone to the market."""
    table = GAME.start(record)
    size, places = len(table.supply.deck), list[int]()
    for move in record.moves:
        first = size - len(table.supply.deck)
        GAME.play(table, [move])
        if not (isinstance(move, Buy) and move.source == "deck"):
            places += range(first, size - len(table.supply.deck))
    return places


def _move(verb: str, words: Words, draft: Draft) -> None:
    table: Table = draft.state
    draft.moves().append(to_builtins(read_move(verb, words, table.mover)))


def _verb(usage: str, example: str, *completions: str) -> Verb:
    return Verb(usage, example, partial(_move, usage.split()[0]), completions)


_MOVES = (
    _verb("move CITY CITY", "move omsk moscow", *CITIES),
    _verb("shift LINE LINE", "shift 1 3"),
    _verb("build CARD CITY", "build MM omsk", *CITIES),
    _verb("treaty CARD", "treaty M$T"),
    _verb("buy CARD | line N | deck [CARD]", "buy RR", "deck", "line"),
    _verb("attack CITY", "attack omsk", *CITIES),
    _verb("peace", "peace"),
)
_VERBS = (
    Verb("hand [SIDE] CARD CARD CARD CARD", "hand MM AA M$T CF", _hand, SUPERPOWERS),
    Verb("market CARD...", "market CM RR MA $T", _market),
    Verb("printed CITY ICONS", "printed moscow C", _printed, CITIES),
    *_MOVES,
    Verb("dealt CARD...", "dealt MMR", _dealt),
)
_GOAL = (
    "Win by an attack that gets through and that no retaliation can answer, or on points: at the "
    "end, or at a peace, which takes three treaties and the lead. An attack takes two cards in "
    "each of your cities and no treaty on the table. The city that fires needs a command, missiles "
    "and ranges to aim them. In a turn you may move one card, then play two, then buy."
)

NOTATION = Notation(
    blank={"setup": {"hands": dict.fromkeys(SUPERPOWERS), "market": [None] * MARKET}, "moves": []},
    greeting='First give the deal, as in "hand MM AA M$T CF" and "market CM RR MA $T".',
    verbs=_VERBS,
    questions=("strike", "batteries", "defend", "win"),
    playing=Playing(_GOAL, (*_MOVES, bare("pass"))),
)
