"""A match by taps: what is asked at each step, the taps that answer it, and the map meanwhile.

It knows nothing of where the match comes from, or of who rolls. A tap's meaning is its step's key.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from brink.games.drawing.picture import Overlay
from brink.games.taps import Tap, Way
from brink.games.twilight_struggle.app.cards import card_ways
from referee import Match
from referee.play import CHANCE
from referee.record import OPPONENT, superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import CARDS, CHINA, Card, card_name
from referee.twilight_struggle.countries import COUNTRIES, Country, country_name
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.rules.modifiers import granted
from referee.twilight_struggle.rules.moves import due
from referee.twilight_struggle.rules.placement import unspent
from referee.twilight_struggle.rules.rounds import TRAPS, is_trapped
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.steps import USE, Step, key_of, step_of
from referee.words import capitalised, counted, sentence, side_name, title

_USES: dict[steps.Purpose, str] = {
    "event": "Event",
    "influence": "Influence",
    "coup": "Coup",
    "realignment": "Realign",
    "space": "Space race",
}
# The uses that a decision may accept although they cannot be carried through.
_MOVES: dict[type, steps.Purpose] = {
    do.Event: "event",
    do.Coup: "coup",
    do.Realign: "realignment",
    do.Space: "space",
}
_ON_THE_MAP = (steps.Place, steps.Remove, steps.Target)
# More countries than this are tapped on the map alone.
_MOST_COUNTRY_BUTTONS = 6
_UNSEEN_CARD = Tap("other", "An unseen card", then="Which card?")


def on_the_map(country: Country) -> str:
    return f'[data-country="{country}"]'


class Stepper:
    """The taps for a match, which goes on as they are taken."""

    def __init__(self, play: TwilightPlay) -> None:
        self.play = play
        self._match = Match.of(GAME, play)

    @classmethod
    def on(cls, branch: Branch) -> "Stepper":
        """Unseen cards stay unseen, so a side may play any that it could hold."""
        stepper = cls(TwilightPlay(branch, deals=False))
        stepper._take_formalities()
        return stepper

    def take(self, key: str) -> None:
        """Raises `IllegalAction` with the referee's reason, and changes nothing."""
        self._match.push(step_of(key))
        self._take_formalities()

    @property
    def offer(self) -> list[Step]:
        return [*dict.fromkeys(self.play.legal())]

    @property
    def is_aiming_a_coup(self) -> bool:
        return self.play.begun == [USE["coup"]]

    def question(self) -> str:
        play, ask = self.play, self.play.table.ask
        if play.to_act is None:
            return "The game is over."
        if play.to_act == CHANCE:
            if isinstance(first := self.offer[0], steps.Roll):
                return f"What does the {side_name(first.side)} roll?"
            return "Which card is drawn?"
        who = f"The {side_name(play.to_act)}"
        match play.begun:
            case [steps.Use("influence"), *_]:
                return f"{who} places influence: {counted(self._ops_left(), 'Op')} left."
            case [steps.Use("coup")]:
                return f"{who} attempts a coup. Where?"
            case [steps.Use("realignment")]:
                return f"{who} realigns. Where?"
        if ask.topic == "round":
            trapped = f"{who} is caught in {card_name(TRAPS[play.to_act])}, and discards if it can."
            return trapped if is_trapped(play.table, play.to_act) else f"{who} plays a card."
        if do.Event in ask.accepts and ask.card:
            return f"How does the {side_name(play.to_act)} use {card_name(ask.card)}?"
        so_far = f" So far: {len(play.begun)}." if play.begun else ""
        return (sentence(due(ask)) if ask.picker else f"{who} is to {ask.task}.") + so_far

    def ways(self) -> list[Way]:
        """To each step that is open."""
        offer = self.offer
        with_cards = [step for step in offer if hasattr(step, "card")]
        on_map = [step for step in offer if isinstance(step, _ON_THE_MAP)]
        others = [step for step in offer if not (hasattr(step, "card") or step in on_map)]
        return [
            *self._card_ways(with_cards),
            *_country_ways(on_map),
            *(([self._tap(step)], key_of(step)) for step in others),
        ]

    def barred_ways(self) -> list[Way]:
        """To the steps that a player may well try and are not open. Each means the reason why."""
        play, offer = self.play, self.offer
        ask, tried = play.table.ask, dict[Step, Tap]()
        kinds = {type(step) for step in offer if isinstance(step, _ON_THE_MAP)}
        if len(kinds) == 1:
            kind = kinds.pop()
            tried = {kind(it): _country_tap(kind(it), is_shown=False) for it in COUNTRIES}
        elif ask.topic == "round" and not play.begun:
            cards = play.table.deck.hands[play.table.phasing].known
            cards = cards - {getattr(step, "card", None) for step in offer}
            tried = {
                steps.Play(it): Tap(key_of(steps.Play(it)), card_name(it)) for it in sorted(cards)
            }
        elif not play.begun:
            uses = [USE[purpose] for move, purpose in _MOVES.items() if move in ask.accepts]
            tried = {use: self._tap(use) for use in uses if ask.grant}
        is_open = set(offer)
        barred = {step: tap for step, tap in tried.items() if step not in is_open}
        return [([tap], play.objection(step) or "") for step, tap in barred.items()]

    def table(self) -> Table:
        """With the influence of the move that is begun."""
        table, ask = self.play.table.copy(), self.play.table.ask
        for step in self.play.begun:
            if isinstance(step, steps.Place | steps.Remove):
                sign, country = 1 if isinstance(step, steps.Place) else -1, step.country
                fitting = (it for it in ask.quotas if country in it.limits | it.fixed)
                if quota := next((it for it in fitting if it.sign == sign), None):
                    table.shift(quota.side, country, sign * quota.portion(country))
                else:
                    table.shift(superpower(str(ask.side)), country, 1)
        return table

    def overlay(self) -> Overlay:
        """The countries that may be tapped, or the one for which a die is awaited."""
        aimed_at = [step for step in self.play.begun if isinstance(step, steps.Target)]
        lit = [step for step in aimed_at or self.offer if isinstance(step, _ON_THE_MAP)]
        return Overlay(cities=[step.country for step in lit])

    def _take_formalities(self) -> None:
        """Those steps in which there is nothing to choose."""
        while len(offer := self.offer) == 1 and (
            isinstance(offer[0], steps.Reveal) or self.play.table.ask.topic == "war"
        ):
            self._match.push(offer[0])

    def _ops_left(self) -> int:
        table = self.play.table
        side, grant = table.ask.side, table.ask.grant
        assert side
        assert grant
        placed = Counter(step.country for step in self.play.begun if isinstance(step, steps.Place))
        return unspent(table, side, grant, placed) if placed else granted(table, side, grant)

    def _card_ways(self, offer: Sequence[Any]) -> Iterator[Way]:
        """The cards that are known to be there come first."""
        unseen = self.play.table.deck.unseen
        for kind, first in _by_kind(offer).items():
            keys: dict[Card, str] = {it.card: key_of(it) for it in offer if it.do == kind}
            known = [card for card in keys if card == CHINA or card not in unseen]
            unseen_first = [_UNSEEN_CARD] if known else []
            yield from card_ways(known, keys.__getitem__, *first)
            yield from card_ways(keys.keys() - known, keys.__getitem__, *first, *unseen_first)

    def _tap(self, step: Step) -> Tap:
        tap, play = Tap(key_of(step), capitalised(str(step))), self.play
        ask = play.table.ask
        match step:
            case steps.Use("event") if ask.card and ask.side:
                is_the_opponents = CARDS[ask.card].side == OPPONENT[ask.side]
                return replace(tap, label="Event first" if is_the_opponents else "Event")
            case steps.Use(purpose):
                return replace(tap, label=_USES[purpose])
            case steps.Roll(die=number) | steps.SetDefcon(level=number):
                return replace(tap, label=str(number))
            case steps.Choose("end-game"):
                return replace(tap, label="End the game")
            case steps.Choose(option) if option in COUNTRIES:
                return replace(tap, label=country_name(option), on=on_the_map(option))
            case steps.Choose(option):
                return replace(tap, label=title(option))
            case steps.Pass() if play.begun:
                return replace(tap, label="That is all", look="quiet")
            case steps.Pass():
                return replace(tap, look="quiet")
        return tap


def _by_kind(offer: Sequence[Step]) -> dict[str, list[Tap]]:
    """Each kind of step, with the tap that picks it if there are several kinds."""
    kinds = {step.do: Tap(step.do, step.do.capitalize()) for step in offer}
    return {kind: [tap] if len(kinds) > 1 else [] for kind, tap in kinds.items()}


def _country_ways(offer: Sequence[steps.Place | steps.Remove | steps.Target]) -> Iterator[Way]:
    first, is_shown = _by_kind(offer), len(offer) <= _MOST_COUNTRY_BUTTONS
    for step in offer:
        yield [*first[step.do], _country_tap(step, is_shown=is_shown)], key_of(step)


def _country_tap(step: steps.Place | steps.Remove | steps.Target, *, is_shown: bool) -> Tap:
    """A quiet one is there for the map and the keyboard."""
    name, on = country_name(step.country), on_the_map(step.country)
    repeats = not isinstance(step, steps.Target)
    return Tap(key_of(step), name, on=on, look="plain" if is_shown else "quiet", repeats=repeats)
