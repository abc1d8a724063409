"""The Twilight Struggle record. Each move answers one decision: a choice, a die or a card drawn."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from referee.record import AgreeDraw, Forfeit, Move, Part, Record, Resign, Superpower
from referee.twilight_struggle.cards import CARDS, OTHER_NAMES, Card
from referee.twilight_struggle.countries import Country, Region
from referee.twilight_struggle.outcomes import AnyOutcome

SPELLINGS = {
    **OTHER_NAMES,
    "United Kingdom": "uk",
    "Southeast African States": "se-african-states",
    "Spain": "spain-portugal",
    "Laos": "laos-cambodia",
    "Mideast": "middle-east",
    "Space Race": "space",
    "Mil Ops": "military-ops",
}

Count = Annotated[int, Meta(ge=0, le=999)]
Amounts = dict[Country, Count]
Cards = Annotated[list[Card], Meta(max_length=len(CARDS))]
# The fields that a position may give in part or not at all.
Field = Literal[
    "turn",
    "round",
    "defcon",
    "vp",
    "influence",
    "military_ops",
    "space",
    "china",
    "effects",
    "hands",
]
Dice = Annotated[dict[Superpower, Count | None], Meta(min_length=2)]
if TYPE_CHECKING:
    Option = str
else:
    Option = Literal["participate", "boycott", "end-game", "reshuffle", Region, Country]


class Options(Part, frozen=True):
    """The cards and readings in use. `outcomes` is "all" if the `then` lists leave nothing out."""

    optional_cards: bool = True
    event_ops: Literal["modified", "printed"] = "modified"
    flower_power_with_un: bool = False
    shuttle_keeps_adjacency: bool = False
    bury_averted_by: Literal["own-card", "any-un"] = "own-card"
    trapped_scoring: Literal["may-wait", "must-play"] = "may-wait"
    outcomes: Literal["some", "all"] = "some"


class Setup(Part, frozen=True):
    """A new game. `handicap` is a side's extra starting influence, agreed or bid."""

    handicap: dict[Superpower, Count] = {}


class China(Part, frozen=True):
    """Who has the China Card, and whether it can be played this turn."""

    holder: Superpower = "ussr"
    face_up: bool = True


class Position(Part, frozen=True, kw_only=True):
    """A table at the start of an action round; round 0 is the headline phase, cards dealt.

    Of a field in `unknown`, what is not listed has no default: a ruling must hold whatever it is.
    An unknown `turn` or `round` is the earliest that it can be.
    """

    turn: Annotated[int, Meta(ge=1, le=10)]
    round: Annotated[int, Meta(ge=0, le=8)] = 0
    to_move: Superpower = "ussr"
    defcon: Annotated[int, Meta(ge=2, le=5)] = 5
    vp: dict[Superpower, Count] = {}
    influence: dict[Superpower, Amounts] = {}
    military_ops: dict[Superpower, Annotated[int, Meta(ge=0, le=5)]] = {}
    space: dict[Superpower, Annotated[int, Meta(ge=0, le=8)]] = {}
    space_attempts: dict[Superpower, Annotated[int, Meta(ge=0, le=2)]] = {}
    china: China = China()
    effects: dict[Superpower, Cards] = {}
    chernobyl: Region | None = None
    oil_round: bool = False
    hands: dict[Superpower, Annotated[list[Card | None], Meta(max_length=12)] | None] = {}
    discards: Cards | None = None
    removed: Cards = []
    unknown: list[Field] = []


class Action(Move[Superpower], frozen=True, kw_only=True):
    """A move that answers a decision.

    `then` states what followed, to be checked. A null in it means that the rest was not seen.
    `doubt` says why the move may not have been made as written: if it is illegal, nobody is named.
    """

    then: Annotated[list[AnyOutcome | None], Meta(max_length=2000)] | None = None
    doubt: str | None = None


class Timed(Action, frozen=True, kw_only=True):
    """A move that may say when it was made."""

    turn: Count | None = None
    round: Count | None = None


class Headline(Timed, frozen=True, tag="headline"):
    """Choose a headline."""

    card: Card


class Play(Timed, frozen=True, tag="play"):
    """Put a card down. The next move says what for, unless it is a scoring card."""

    card: Card


class Escape(Timed, frozen=True, tag="escape"):
    """Spend a round of Quagmire or Bear Trap: discard a card and roll."""

    card: Card
    die: Count | None


class Pass(Timed, frozen=True, tag="pass"):
    """Decline whatever is on offer, or sit out a round."""


class Event(Action, frozen=True, tag="event"):
    """Play the card for its event; or, if that is the opponent's, let it come before the Ops."""


class Place(Action, frozen=True, tag="place"):
    """Add influence. `partial` says that the record breaks off inside the move."""

    influence: Amounts
    partial: bool = False


class Remove(Action, frozen=True, tag="remove"):
    """Take away the influence that an event lets this side choose."""

    influence: Amounts
    partial: bool = False


class Coup(Action, frozen=True, tag="coup"):
    """Attempt a coup."""

    country: Country | None
    die: Count | None


class Realign(Action, frozen=True, tag="realign"):
    """Make one realignment attempt."""

    country: Country | None
    dice: Dice | None


class Space(Action, frozen=True, tag="space"):
    """Spend the card on the space race."""

    die: Count | None


class War(Action, frozen=True, tag="war"):
    """Roll for a war event."""

    country: Country
    die: Count | None


class Contest(Action, frozen=True, tag="contest"):
    """Roll for the Olympic Games or a Summit. Without the dice, the winner is enough."""

    dice: Dice | None = None
    winner: Literal[Superpower, "tie"] | None = None


class Choose(Action, frozen=True, tag="choose"):
    """Pick one of an event's options."""

    option: Option | None


class SetDefcon(Action, frozen=True, tag="defcon"):
    """Move DEFCON as an event allows."""

    level: Count


class Take(Action, frozen=True, tag="take"):
    """Get a card from the discards or from the opponent's hand."""

    card: Card


class Discard(Action, frozen=True, tag="discard"):
    """Lose cards from one's own hand, whoever picks them; or from the deck, in Tehran."""

    cards: Cards
    partial: bool = False


class Reveal(Action, frozen=True, tag="reveal"):
    """Show the cards that an event asks to see."""

    cards: Cards | None
    partial: bool = False


class Lift(Action, frozen=True, tag="lift"):
    """End the Cuban Missile Crisis with 2 influence from a country, at any moment."""

    country: Country


class Hand(Move[Superpower], frozen=True, tag="hand"):
    """Write down a side's whole hand as it is now. The opponent does not see it."""

    cards: Cards

    is_aside = True


class Hold(Move[Superpower], frozen=True, tag="hold"):
    """Be found with a scoring card at the end of a turn."""

    card: Card | None = None

    is_aside = True


TwilightMove = (
    Headline
    | Play
    | Escape
    | Pass
    | Event
    | Place
    | Remove
    | Coup
    | Realign
    | Space
    | War
    | Contest
    | Choose
    | SetDefcon
    | Take
    | Discard
    | Reveal
    | Lift
    | Hand
    | Hold
    | Resign[Superpower]
    | Forfeit[Superpower]
    | AgreeDraw[Superpower]
)


class TwilightRecord(Record[Superpower], frozen=True, kw_only=True, tag="twilight-struggle"):
    """A game of Twilight Struggle."""

    options: Options = Options()
    setup: Setup | None = None
    position: Position | None = None
    moves: list[TwilightMove] = []

    endings = (
        "victory-points",
        "europe-control",
        "final-scoring",
        "wargames",
        "defcon",
        "cuban-missile-crisis",
        "held-scoring-card",
    )
