"""How the puzzles are answered on the map."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from brink.games.app import Attempt, PuzzleControls, not_open
from brink.games.taps import Tap, Way, quiet
from brink.games.twilight_struggle.app.cards import card_ways
from brink.games.twilight_struggle.app.stepping import Stepper
from referee import IllegalAction
from referee.record import OPPONENT, Superpower, superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card, card_name
from referee.twilight_struggle.events.registry import HAZARDS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.rules.cardplay import UN
from referee.twilight_struggle.rules.hands import rounds_left
from referee.twilight_struggle.rules.rounds import TRAPS, is_trapped
from referee.twilight_struggle.state import Table
from solver.twilight_struggle.puzzles.plays import typed_play
from solver.twilight_struggle.puzzles.survive import Survive
from solver.twilight_struggle.puzzles.winning import BestPlay
from solver.twilight_struggle.survival.plays import PlannedPlay, Use

_USES: dict[Use, str] = {
    "headline": "Headline",
    "ops": "For Ops",
    "event": "As an event",
    "space": "Space race",
    "un-intervention": "With UN Intervention",
    "escape": "Discard to escape",
}


def _best_play(posed: BestPlay, parts: Sequence[str]) -> Attempt:
    """One play, up to its first die or choice of the opponent."""
    record = posed.shown()
    stepper = Stepper.on(Branch(GAME, record))
    play, side = stepper.play, record.viewer or stepper.play.table.phasing

    def goes_on() -> bool:
        has_begun = len(play.branch.moves) > len(record.moves)
        return play.to_act == side and not (
            has_begun and play.table.ask.topic in ("round", "headline")
        )

    for part in parts:
        if not goes_on():
            raise not_open(part)
        try:
            stepper.take(part)
        except IllegalAction:
            raise not_open(part) from None
    moves = _with_dice_rolled(play, side).moves[len(record.moves) :]
    text = typed_play(it for it in moves if isinstance(it, do.Action))
    if not goes_on():
        return Attempt("", stepper.table(), [], text)
    advice = stepper.question() if parts else "Tap the card, and play it up to its first die."
    return Attempt(
        advice,
        stepper.table(),
        stepper.ways(),
        text,
        stepper.overlay(),
        lacks=f"The play is not finished. {stepper.question()}",
        barred=stepper.barred_ways(),
    )


def _with_dice_rolled(play: TwilightPlay, side: Superpower) -> Branch:
    """Any dice will do to finish the side's last move, since a typed play names none."""
    play, is_own = play.copy(), play.table.ask.side != OPPONENT[side]
    while is_own and play.begun and isinstance(roll := play.legal()[0], steps.Roll):
        play.apply(roll)
    return play.branch


def _survive(posed: Survive, parts: Sequence[str]) -> Attempt:
    """A card and its use for each round. No use is left out for being fatal or barred."""
    table = GAME.replay(posed.record)
    side = posed.record.viewer or superpower(str(table.ask.side))
    last = table.rounds(side)
    rounds = [0] * (not table.round) + [*range(last - rounds_left(table, side) + 1, last + 1)]
    order: list[PlannedPlay] = []

    def open_plays() -> dict[str, PlannedPlay]:
        plays = _plays(table, side, order, rounds[len(order)]) if len(order) < len(rounds) else ()
        return {f"{play.card}.{play.use}": play for play in plays}

    for part in parts:
        if part not in (plays := open_plays()):
            raise not_open(part)
        order.append(plays[part])
    text = "; ".join(play.in_words() for play in order)
    if not (plays := open_plays()):
        return Attempt("", table, [], text)
    when = f"round {rounds[len(order)]}" if rounds[len(order)] else "the headline"
    so_far = f"So far: {text}. " if order else ""
    advice, lacks = f"{so_far}Tap the card for {when}.", f"The order has no card for {when}."
    return Attempt(advice, table, [*_ways(table, plays)], text, lacks=lacks)


def _plays(
    table: Table, side: Superpower, order: Sequence[PlannedPlay], number: int
) -> Iterator[PlannedPlay]:
    cards = set(table.deck.hands[side].known)
    if table.china_holder == side and table.china_face_up:
        cards.add(CHINA)
    events = (play.card for play in order if play.use in ("event", "headline"))
    for hazard in (HAZARDS[str(card)] for card in events):
        if hazard.other_card == "takes-discard":
            cards |= table.deck.discards - SCORING.keys()
        if hazard.takes_china == "face-up":
            cards.add(CHINA)
    cards -= {play.card for play in order} | {UN for play in order if play.use == "un-intervention"}
    may_be_trapped = is_trapped(table, side) or any(play.card == TRAPS[side] for play in order)
    for card in cards:
        is_the_opponents = CARDS[card].side == OPPONENT[side]
        has_ops = bool(number) and card not in SCORING
        uses: dict[Use, bool] = {
            "headline": not number,
            "ops": has_ops,
            "event": bool(number) and card != CHINA and not is_the_opponents,
            "space": has_ops,
            "un-intervention": has_ops and is_the_opponents and UN in cards,
            "escape": has_ops and may_be_trapped and card != CHINA,
        }
        yield from (PlannedPlay(number, card, use) for use, is_meant in uses.items() if is_meant)
    if number:
        yield PlannedPlay(number, None, "pass")


def _ways(table: Table, plays: dict[str, PlannedPlay]) -> Iterator[Way]:
    cards: set[Card] = {play.card for play in plays.values() if play.card}
    taken_back = cards & table.deck.discards
    to_card = {
        card: taps
        for taps, card in (
            *card_ways(cards - taken_back, str),
            *card_ways(taken_back, str, quiet("discards", "A card taken from the discards")),
        )
    }
    for card, (*first, last) in to_card.items():
        taps = [*first, replace(last, then=f"How is {card_name(card)} played?")]
        for key, play in plays.items():
            if play.card == card:
                yield [*taps, Tap(play.use, _USES[play.use])], key
    yield from (([quiet("pass")], key) for key, play in plays.items() if play.card is None)


PUZZLES: dict[str, PuzzleControls] = {"win": _best_play, "chance": _best_play, "survive": _survive}
