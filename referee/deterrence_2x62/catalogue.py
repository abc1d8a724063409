"""Every rule of Deterrence 2X62 that the referee enforces. The ids never change."""

from referee.rule import Catalogue

RULES = Catalogue("deterrence-2x62")
_rule = RULES.add

DECK_LIST = _rule(
    "cards.list",
    "Components",
    "No card appears more often than the deck holds it (option deck).",
)
BOX = _rule(
    "cards.box",
    "Components",
    "The cities, treaties, hands, market and deck hold the box's 48 cards at most, "
    "and the totals of a city fit on its cards.",
)
CARDS_PLAYED = _rule(
    "cards.played",
    "Game Dynamic",
    "Each action so far has played one card, which is no longer in a hand, the market or the deck.",
)
OWN_CITY = _rule(
    "city.own", "City Cards", "A side builds in, moves between and fires from its own cities only."
)
TURN_ORDER = _rule(
    "turn.order", "Game Dynamic", "The USSR takes the first turn, and then the sides alternate."
)
ACTIONS = _rule(
    "turn.actions",
    "Game Dynamic",
    "A turn has two actions, but the first and the last have one. "
    "A side that holds a card must use them all.",
)
MOVEMENT = _rule(
    "move.phase", "Movement Phase", "A turn may have one movement, before its first action."
)
NEIGHBOUR = _rule(
    "move.neighbour", "Movement Phase", "A card moves to a neighbouring city of the same side."
)
TOP_CARD = _rule("move.top", "Movement Phase", "Only the top card of a city can move.")
FIXED = _rule("move.fixed", "Movement Phase", "A fixed structure never leaves its city.")
SHIFT = _rule(
    "move.shift",
    "Movement Phase (General Mode)",
    "In General Mode the movement may instead take the end card of a market line, "
    "unless it is the only one, to the end of another line.",
)
HAND = _rule("play.hand", "Action Phase", "A card is played from the hand.")
ONE_A_CITY = _rule(
    "play.city", "Playing a Construction Card on a City", "A city is played on once a turn at most."
)
TREATY_ICON = _rule(
    "treaty.icon",
    "Playing a Construction Card as a Treaty",
    "Only a card with the treaty icon can be a treaty, and it then gives nothing else.",
)
ELIMINATION = _rule(
    "treaty.elimination",
    "Playing a Construction Card as a Treaty",
    "A treaty that is played while the opponent has one is discarded together with that one.",
)
CONSTRUCTIONS = _rule(
    "attack.cards", "Declaring an Attack", "The attacker has at least two cards in every city."
)
NO_TREATIES = _rule(
    "attack.treaties", "Declaring an Attack", "Nobody attacks while either side has a treaty."
)
LAUNCH = _rule(
    "attack.launch", "Declaring an Attack", "The attacking city has a command centre and a missile."
)
AIM = _rule(
    "attack.aim",
    "The Attack",
    "A city aims one step round the ring for each of its ranges, and only fires at an enemy.",
)
HIT = _rule(
    "attack.hit", "The Attack", "An attack has more missiles than its target has batteries."
)
RETALIATION = _rule(
    "attack.retaliation",
    "Retaliation",
    "No retaliation may get through, from the target or from a neighbour of it that has a "
    "command centre (option retaliation).",
)
VICTORY = _rule(
    "attack.victory", "Declaring an Attack", "An attack that meets every requirement wins the game."
)
PEACE_TREATIES = _rule("peace.treaties", "Declaring Peace", "Peace takes three treaties or more.")
PEACE_LEAD = _rule(
    "peace.lead",
    "Declaring Peace",
    "Peace takes more investments than the opponent has (option peace_needs).",
)
SCORE = _rule(
    "score",
    "Scoring",
    "An investment scores a point, and every three in one city another. "
    "The higher score wins, and a tie goes to the USSR.",
)
REPLENISH = _rule(
    "buy.hand",
    "End of Turn",
    "After its actions a side buys until it holds four cards, or until none is left.",
)
SOURCE = _rule(
    "buy.source",
    "End of Turn",
    "A purchase is the top card of the deck, or a market card, which the deck replaces at once.",
)
LINE_END = _rule(
    "buy.line",
    "Setting Up the World Market (General Mode)",
    "In General Mode a purchase is the end card of a market line, and never from the deck.",
)
REFILL = _rule(
    "buy.refill",
    "Replenishing Market Lines",
    "In General Mode, after a turn's purchases, one card for each is dealt to the deck's side "
    "of the first line that has fewer than three.",
)
LAST_TURNS = _rule("end", "End of the Game", "The score decides the game after turn 23.")
