"""The lines in which a game is written down, and turns as a player types them in a puzzle."""

import re
from functools import partial

from msgspec import to_builtins
from msgspec.structs import astuple

from referee.deterrence_2x62 import record as do
from referee.deterrence_2x62.components import (
    BOX,
    CITIES,
    HAND,
    LINE_LENGTH,
    LINES,
    MARKET,
    RING,
    City,
    as_card,
)
from referee.deterrence_2x62.record import (
    SPELLINGS,
    LineNumber,
    Record2X62,
    TableMove,
    Turn,
    read_card,
)
from referee.deterrence_2x62.state import LINE_NUMBERS, Table
from referee.errors import Unreadable
from referee.game import AnyGame
from referee.notation.phrase import Words
from referee.notation.verbs import Grammar, Json, RecordDraft, Verb
from referee.record import SUPERPOWERS, Superpower
from referee.words import side_name

VERBS = ("move", "shift", "build", "treaty", "buy", "attack", "peace")

FILLERS = re.compile(r"(?i)\b(in|on|from|to|the|top|end|of|declare|as a treaty|(a )?card)\b|[,.]")
_BEFORE_A_VERB = re.compile(rf"(?i)(?=\b(?:{'|'.join(VERBS)})\b)")


def read_turn(text: str, mover: Superpower) -> Turn:
    """As in "build MM in Omsk, then attack from Omsk"."""
    text = re.sub(r"(?i)\bplay\b", "treaty", FILLERS.sub(" ", text))
    text = re.sub(r"(?i)\b(then|and)\b|;", " ", text)
    moves = []
    for phrase in filter(str.strip, _BEFORE_A_VERB.split(text)):
        words = Words(phrase.split(), SPELLINGS)
        moves.append(read_move(words.expect("move", VERBS), words, mover))
        words.finish()
    return tuple(moves)


def read_move(verb: str, words: Words, mover: Superpower) -> TableMove:
    """A move that names a city is its owner's; any other is the mover's."""
    match verb:
        case "move":
            card = None if words.is_at(CITIES) else _card(words)
            source = _city(words)
            return do.Relocate(RING.owner[source], source, _city(words), card)
        case "shift":
            return do.Shift(mover, _line(words), _line(words))
        case "build":
            card, city = _card(words), _city(words)
            return do.Build(RING.owner[city], card, city)
        case "treaty":
            return do.Treaty(mover, _card(words))
        case "buy":
            return _purchase(words, mover)
        case "attack":
            source = _city(words)
            return do.Attack(RING.owner[source], source)
    return do.Peace(mover)


def _purchase(words: Words, mover: Superpower) -> do.Buy:
    """The card and the place may come in either order: "deck MM", "MM line 2"."""
    from_deck, line, card = False, None, None
    while words:
        # "MA" and "MAR" are cards, so the market is never cut short.
        is_place = words.is_at(("deck", "line"))
        place = words.expect("place", ("deck", "line")) if is_place else words.accept("market")
        if place == "line" or (not place and words.peek().isdecimal()):
            line = _line(words)
        elif place:
            from_deck = place == "deck"
        elif card is None:
            card = _card(words)
        else:
            words.finish()
    return do.Buy(mover, "deck" if from_deck else "market", line, card)


def _card(words: Words) -> str:
    return read_card(words.take("the card"))


def _city(words: Words) -> City:
    return words.expect("city", CITIES)


def _line(words: Words) -> LineNumber:
    words.accept("line")
    number = words.number("a line of the market")
    if number not in LINE_NUMBERS:
        raise Unreadable(f"the market has lines 1, 2 and 3, not {number}")
    return LINE_NUMBERS[number - 1]


def _cards(words: Words) -> list[str | None]:
    cards = []
    while words and words.peek().lower() != "not":
        typed = words.take("a card")
        cards.append(None if typed == "?" else read_card(typed))
    return cards


def _hand(words: Words, draft: RecordDraft) -> None:
    viewer = draft.record.viewer
    side = words.side([viewer] if viewer else SUPERPOWERS)
    cards = _cards(words)
    if len(cards) > HAND or (draft.record.setup and len(cards) < HAND):
        raise Unreadable(f"a hand starts with {HAND} cards, not {len(cards)}")
    draft.put(draft.record.start_key, "hands", side, value=cards)


def _market(words: Words, draft: RecordDraft) -> None:
    cards = _cards(words)
    is_general = len(cards) == LINES * LINE_LENGTH
    if not is_general and (len(cards) > MARKET or (draft.record.setup and len(cards) < MARKET)):
        raise Unreadable(f"the market has {MARKET} cards, or {LINES * LINE_LENGTH} in General Mode")
    lines = [cards[at : at + LINE_LENGTH] for at in range(0, len(cards), LINE_LENGTH)]
    draft.put(draft.record.start_key, "market", value=lines if is_general else cards)
    draft.put("options", "mode", value="general" if is_general else "standard")


def _printed(words: Words, draft: RecordDraft) -> None:
    city = _city(words)
    draft.put(draft.record.start_key, "printed", city, value=read_card(words.take("icons")))


def _begin_position(draft: RecordDraft) -> None:
    """The cards that were given for the deal stay as the position's."""
    if not draft.record.setup:
        return
    if draft.record.moves:
        raise Unreadable("this file starts from a set-up; a position needs a new file")
    table: Json = {"cities": {city: [] for city in CITIES}, "to_move": "ussr", "deck": None}
    draft.put("position", value=table | draft.at("setup"))
    draft.remove("setup")


def _position(words: Words, draft: RecordDraft) -> None:
    _begin_position(draft)
    while True:
        city, cards = _city(words), []
        while words and not words.is_at(CITIES):
            cards.append(read_card(words.take("a card")))
        draft.put("position", "cities", city, value=cards)
        if not words:
            return


def _treaties(words: Words, draft: RecordDraft) -> None:
    _begin_position(draft)
    draft.put("position", "treaties", words.side(), value=words.number("the number of treaties"))


def _turn(words: Words, draft: RecordDraft) -> None:
    _begin_position(draft)
    draft.put("position", "to_move", value=words.side())
    if words:
        draft.put("position", "turn", value=words.number("the turn's number"))


def _deck(words: Words, draft: RecordDraft) -> None:
    _begin_position(draft)
    if (size := words.number("the number of cards")) > BOX:
        raise Unreadable(f"the box holds only {BOX} cards")
    draft.put("position", "deck", value=[None] * size)


def _dealt(words: Words, draft: RecordDraft) -> None:
    """Name the cards that last came off the deck into the market, or rename one."""
    record: Record2X62 = draft.record  # type: ignore[assignment]
    if record.position and not record.position.deck:
        raise Unreadable('first say how many cards the deck held in the position, as in "deck 20"')
    deck, places = list(record.start.deck or []), _dealt_to_market(draft.game, record)
    deck += [None] * (max(places, default=-1) + 1 - len(deck))
    cards = _cards(words)
    if words.accept("not"):
        wrong = as_card(read_card(words.take("the card that was named in its place")))
        places = [place for place in places if as_card(deck[place]) == wrong]
        if len(cards) != 1 or not places:
            raise Unreadable("name one card, and after it one that was dealt to the market")
    else:
        places = [place for place in places if deck[place] is None]
        if not 1 <= len(cards) <= len(places):
            raise Unreadable(f"{len(places)} of the cards dealt to the market have no name yet")
    for place, card in zip(places[-len(cards) :], cards, strict=True):
        deck[place] = card
    draft.put(draft.record.start_key, "deck", value=deck)


def _dealt_to_market(game: AnyGame, record: Record2X62) -> list[int]:
    """The places in the deck, from its top, of the cards that have gone to the market."""
    table = game.start(record)
    size, places = len(table.supply.deck), list[int]()
    for move in record.moves:
        first = size - len(table.supply.deck)
        game.play(table, [move])
        if not (isinstance(move, do.Buy) and move.source == "deck"):
            places += range(first, size - len(table.supply.deck))
    return places


def _move(verb: str, words: Words, draft: RecordDraft) -> None:
    table: Table = draft.state
    draft.moves().append(to_builtins(read_move(verb, words, table.mover)))


def line_of(move: TableMove, viewer: str | None = None) -> str:
    _, *words = astuple(move)
    if isinstance(move, do.Relocate):
        words = [move.card, move.source, move.to]
    elif isinstance(move, do.Buy):
        words = ["deck" if move.source == "deck" else move.line and f"line {move.line}", move.card]
    return " ".join(map(str, filter(None, [move.do, *words])))


def _unentered(record: Record2X62) -> list[str]:
    start, viewer = record.start, record.viewer
    lacks_hand = viewer and start.hands.get(viewer, []) is None
    cards = [card for part in start.market for card in (part if isinstance(part, list) else [part])]
    missing = {
        f"the hand of the {side_name(viewer or '')}": lacks_hand,
        "the market": cards and not any(cards),
    }
    return [name for name, is_missing in missing.items() if is_missing]


def _omission(move: TableMove, viewer: str | None) -> str | None:
    return "which card you drew" if move == do.Buy(move.by, "deck") and move.by == viewer else None


def _verb(usage: str, example: str, *completions: str, short: str = "") -> Verb:
    return Verb(usage, example, partial(_move, usage.split()[0]), completions, short)


MOVES = (
    _verb("move CITY CITY", "m oms mos", *CITIES, short="m"),
    _verb("shift LINE LINE", "s 1 3", short="s"),
    _verb("build CARD CITY", "b MM oms", *CITIES, short="b"),
    _verb("treaty CARD", "t M$T", short="t"),
    _verb("buy CARD | line N | deck [CARD]", "buy RR", "deck", "line"),
    _verb("attack CITY", "a oms", *CITIES, short="a"),
    _verb("peace", "peace"),
)
_VERBS = (
    Verb("hand [SIDE] CARD CARD CARD CARD", "hand MM AA M$T CF", _hand, SUPERPOWERS),
    Verb("market CARD...", "market CM RR MA $T", _market),
    Verb("printed CITY ICONS", "printed moscow C", _printed, CITIES),
    *MOVES,
    Verb("dealt CARD... | CARD not CARD", "d MMR", _dealt, short="d"),
    Verb("position CITY CARD... ...", "pos oms MM CR", _position, CITIES),
    Verb("treaties SIDE N", "treaties usa 2", _treaties, SUPERPOWERS),
    Verb("turn SIDE [N]", "turn usa 12", _turn, SUPERPOWERS),
    Verb("deck N", "deck 20", _deck),
)
_BLANK = {"setup": {"hands": dict.fromkeys(SUPERPOWERS), "market": [None] * MARKET}, "moves": []}
GRAMMAR = Grammar(_BLANK, _VERBS, line_of, _unentered, _omission)
