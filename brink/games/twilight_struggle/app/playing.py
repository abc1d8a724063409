"""A seat at a game of Twilight Struggle, which is played by the map's own taps."""

from collections.abc import Iterator, Sequence
from typing import Any

from brink.games.app import Offer, PlayControls, Variant
from brink.games.coaching import Alert, Coach
from brink.games.drawing.picture import Badge, Overlay
from brink.games.twilight_struggle.app.odds import losing_coups
from brink.games.twilight_struggle.app.stepping import Stepper
from brink.games.twilight_struggle.playing import USUAL_EXTRA
from referee.play import AnyPlay
from referee.record import Superpower
from referee.twilight_struggle.cards import CARDS, SCORING, card_name
from referee.twilight_struggle.events.registry import EVENT_RULES
from referee.twilight_struggle.game import GAME, USA_EXTRA
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.record import Headline, TwilightMove, TwilightRecord
from referee.twilight_struggle.rules.hands import rounds_left
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.steps import step_of
from referee.words import listed

EXTRA_INFLUENCE = Variant(
    USA_EXTRA, "Extra influence for the USA", {USUAL_EXTRA: "2, as usual", "0": "None"}
)


class MapControls(PlayControls, frozen=True):
    """The match tells which steps are open. The cards that are drawn are those of the view."""

    def offer(self, play: AnyPlay, state: Any, side: Superpower) -> Offer:
        assert isinstance(play, TwilightPlay)
        stepper = Stepper(play)
        table = stepper.table()
        table.deck = state.deck
        losing = losing_coups(state) if stepper.is_aiming_a_coup else []
        badges = [Badge(country, "loses", "bad") for country in losing]
        return Offer(
            stepper.question(),
            [(taps, str(step_of(key))) for taps, key in stepper.ways()],
            stepper.barred_ways(),
            table,
            Overlay(cities=stepper.overlay().cities, badges=badges),
            " ".join(_card_in_play(state)),
        )


def _card_in_play(table: Table) -> Iterator[str]:
    if (card := table.ask.card) in EVENT_RULES and card:
        yield f"{CARDS[card].name}: {EVENT_RULES[card].text}"


def _scoring_cards_due(view: TwilightRecord, side: Superpower) -> Alert | None:
    table = GAME.replay(view)
    held = table.deck.known_among(side, SCORING)
    if table.ask.topic != "round" or len(held) < rounds_left(table, side) or not held:
        return None
    cards = listed(map(card_name, held), "or")
    return Alert("Score now.", f"You lose if the turn ends with {cards} in your hand.")


def _news_begins(moves: Sequence[TwilightMove], side: Superpower | None) -> int:
    """With the side's own last move, for its die. Both headlines are turned up together."""
    own = (at for at, move in enumerate(moves) if move.by == side and not move.is_aside)
    last = max(own, default=0)
    are_headlines = last and all(isinstance(it, Headline) for it in moves[last - 1 : last + 1])
    return last - bool(are_headlines)


def _news(moves: Sequence[TwilightMove]) -> str:
    return " ".join(GAME.describe(move) for move in moves if not move.is_aside)


CONTROLS = MapControls(coach=Coach(news=_news, news_begins=_news_begins, alert=_scoring_cards_due))
