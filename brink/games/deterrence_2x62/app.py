"""What Deterrence 2X62 brings to the app, and the taps of a record."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from brink.games.app import (
    GameApp,
    RecorderControls,
    Variant,
)
from brink.games.deterrence_2x62.cards import drawn, name_of
from brink.games.deterrence_2x62.editor import ICONS, Editor2X62
from brink.games.deterrence_2x62.playing import CONTROLS, attempt, line_tap, tap_to_buy
from brink.games.ring.app import ask_city, city_tap, ending
from brink.games.ring.picture import card_icon
from brink.games.taps import Tap, Wizard, quiet
from referee.deterrence_2x62.components import (
    CITIES,
    HAND,
    LINE_LENGTH,
    LINES,
    RING,
    UNSEEN,
)
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import legal_moves, purchases
from referee.deterrence_2x62.notation import line_of
from referee.deterrence_2x62.record import (
    MOST_ON_A_CARD,
    Buy,
    Record2X62,
    Relocate,
    Shift,
)
from referee.deterrence_2x62.state import LINE_NUMBERS, Table
from referee.record import SUPERPOWERS, Superpower
from referee.words import side_name, title

_UNSEEN_CARD = quiet(UNSEEN, "Not seen")


def opening(options: Mapping[str, str]) -> list[str]:
    """A market of three lines is what says that a record is in General Mode."""
    return ["market" + " ?" * LINES * LINE_LENGTH] if options["mode"] == "general" else []


def compose(record: Record2X62, table: Table, ask: Wizard) -> str:
    if table.result:
        return ending(ask, record, is_over=True)
    for part in _unnamed(record, table):
        name = "what was turned up" if part == "dealt" else _name_of(part)
        if ask(f"Next, {name}.", [Tap("name", "Enter it", look="main"), quiet("skip")]) == "skip":
            break
        return _deal(ask, table, part)
    side = table.mover
    moves = _on_sale(table) if not table.actions_left else _playable(table)
    match ask(f"The {side_name(side)} is to {table.pending().task}.", [*moves, quiet("more")]):
        case "move":
            source = ask_city(ask, "Tap the city whose top card moves.", RING.of[side])
            target = ask_city(ask, "Tap the city that gets it.", RING.neighbours[source])
            return f"move {source} {target}"
        case "shift":
            line = ask("The end card of which line?", _lines())
            return f"shift {line} {ask('To the end of which?', _lines(but=line))}"
        case "attack":
            return f"attack {ask_city(ask, 'Tap the city that fires.', RING.of[side])}"
        case "more":
            return _more(ask, record, table)
        case key if table.actions_left:
            return _play(ask, side, _card(ask, "the card played") if key == "other" else key)
        case line:
            return _named_purchase(ask, record.viewer, side, line)


def _unnamed(record: Record2X62, table: Table) -> Iterator[str]:
    """The parts of the deal that the writer can see, but has not given yet."""
    if record.setup and not record.moves:
        seen = [record.viewer] if record.viewer else SUPERPOWERS
        yield from (side for side in seen if record.setup.hands[side] is None)
        if set(table.supply.on_show) == {UNSEEN}:
            yield "market"
    elif (record.setup or record.start.deck) and set(table.supply.on_show) > {UNSEEN}:
        yield "dealt"


def _name_of(part: str) -> str:
    return f"the first hand of the {side_name(part)}" if part in SUPERPOWERS else f"the {part}"


def _deal(ask: Wizard, table: Table, part: str) -> str:
    supply = table.supply
    if part in SUPERPOWERS:
        return f"hand {part} {_cards(ask, [f'card {n} of {HAND}' for n in range(1, HAND + 1)])}"
    if part == "dealt":
        number = supply.on_show.count(UNSEEN)
        names = [f"new card {n} of {number}, in the order dealt" for n in range(1, number + 1)]
        return f"dealt {_cards(ask, names if number > 1 else ['the new card'])}"
    if supply.lines:
        places = range(1, LINE_LENGTH + 1)
        names = [f"line {line}, card {n} from the deck" for line in LINE_NUMBERS for n in places]
    else:
        names = [f"card {n} of the market" for n in range(1, len(supply.market) + 1)]
    return f"market {_cards(ask, names)}"


def _cards(ask: Wizard, names: Sequence[str]) -> str:
    return " ".join(_card(ask, name, _UNSEEN_CARD) for name in names)


def _card(ask: Wizard, name: str, *instead: Tap) -> str:
    """A card, from its icons."""
    earlier, card = ask.icons, ""
    while len(card) < MOST_ON_A_CARD:
        others = [Tap("done", "That is the card", look="main")] if card else instead
        key = ask(f"Tap each icon of {name}.", [*ICONS, *others])
        if key == "done":
            break
        card += key
        ask.icons = earlier + card_icon(card, name_of(card))
        if key == UNSEEN:
            break
    return card


def _playable(table: Table) -> Iterator[Tap]:
    side = table.mover
    for card in dict.fromkeys(table.hands[side]):
        on = f"[data-hand={side}] [data-card='{card}']"
        if card != UNSEEN:
            yield Tap(card, f"Play {name_of(card)}", card_icon(card), on, look="picture")
    if UNSEEN in table.hands[side]:
        yield Tap("other", "Play a card", look="main")
    open_now = {type(move) for move in legal_moves(table)}
    yield from (
        quiet(do) for kind, do in ((Relocate, "move"), (Shift, "shift")) if kind in open_now
    )
    yield quiet("attack")


def _play(ask: Wizard, side: Superpower, card: str) -> str:
    ask.icons = card_icon(card, name_of(card))
    treaty = [Tap("treaty", "As a treaty")] * ("T" in card)
    place = ask("Tap the city that got it.", [*map(city_tap, RING.of[side]), *treaty])
    return f"treaty {card}" if place == "treaty" else f"build {card} {place}"


def _on_sale(table: Table) -> Iterator[Tap]:
    """Each has the line of its purchase for a key."""
    for buy in purchases(table.supply, table.mover):
        yield replace(tap_to_buy(buy), key=line_of(buy))


def _named_purchase(ask: Wizard, viewer: str | None, side: Superpower, line: str) -> str:
    is_draw = line == line_of(Buy(side, "deck"))
    if is_draw and viewer in (None, side):
        card = _card(ask, "the card drawn", _UNSEEN_CARD)
        return line if card == UNSEEN else f"{line} {card}"
    return f"buy {_card(ask, 'the card bought')}" if line == f"buy {UNSEEN}" else line


def _lines(but: str = "") -> list[Tap]:
    return [line_tap(number) for number in LINE_NUMBERS if str(number) != but]


def _more(ask: Wizard, record: Record2X62, table: Table) -> str:
    parts = [*([record.viewer] if record.viewer else SUPERPOWERS), "market"] * bool(record.setup)
    anew = (quiet(part, f"Correct {_name_of(part)}") for part in parts)
    taps = [Tap("peace", "Peace"), Tap("result", "Result"), quiet("printed", "A city's own icons")]
    match ask("What else?", [*taps, *anew]):
        case "peace":
            return "peace"
        case "result":
            return ending(ask, record, is_over=False)
        case "printed":
            city = ask_city(ask, "Tap the city whose card has icons printed on it.", CITIES)
            return f"printed {city} {_card(ask, title(city))}"
        case "market":
            return _deal(ask, GAME.start(record), "market")
        case side:
            return _deal(ask, table, side)


APP = GameApp(
    variants=[Variant("mode", "Market", {"standard": "Standard", "general": "General Mode"})],
    play=CONTROLS,
    recorder=RecorderControls(compose, opening),
    editor=Editor2X62(),
    puzzles={
        "win-in-one": attempt,
        "win-in-two": attempt,
        "defend": attempt,
    },
    illustrated=drawn,
)
