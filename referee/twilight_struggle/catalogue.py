"""Every rule of Twilight Struggle that the referee enforces. The ids never change.

Sections are those of the Deluxe rulebook. Each card's event is a rule too: see `events/`.
"""

from referee.rule import Catalogue

RULES = Catalogue("twilight-struggle")
_rule = RULES.add

POSITION = _rule(
    "position", "2", "A position is one that the cards and tracks allow, in a game not yet won."
)
DIE = _rule("die", "2", "A die shows 1 to 6.")
SETUP = _rule(
    "setup",
    "3.2, 3.3",
    "The USSR adds 6 influence in Eastern Europe, then the USA 7 in Western Europe. "
    "A handicap goes where that side already has influence.",
)
TURN_ORDER = _rule(
    "turn.order",
    "4.5",
    "A turn is a headline phase and six action rounds, or seven from turn 4, the USSR first. "
    "Each decision is made in its place, by the side that owes it.",
)
NO_PASSING = _rule(
    "turn.pass",
    "4.5",
    "A side with a card in hand plays in each round; only an eighth is optional.",
)
HEADLINE = _rule(
    "headline",
    "4.5",
    "Each side headlines a card for its event, never the China Card or UN Intervention. "
    "The one with more Ops goes first, and the USA's on a tie.",
)
DECK = _rule(
    "deck",
    "4.1-4.4",
    "Hands are filled to 8 cards, or 9 from turn 4. The Mid War joins the deck on turn 4 and the "
    "Late War on turn 8. Discards return only when the deck runs out, and removed cards never.",
)
HAND = _rule("hand", "5.1", "A side plays, shows and discards only cards that it can be holding.")
EVENTS = _rule(
    "events",
    "5.2",
    "An opponent's card used for Ops sets off its event, before or after. An event that is barred "
    "or lacks its prerequisite does not happen. A starred card is removed once its event has.",
)
OPS = _rule(
    "ops",
    "6, 7.4",
    "A card's Ops buy placements, or realignments, or one coup, or a space attempt. "
    "Modifiers add up, and leave a card worth 1 to 4 before any regional bonus.",
)
REACH = _rule(
    "placement.reach",
    "6.1.1",
    "Ops place influence in or next to a country that held the side's influence when the round "
    "began, or next to its superpower.",
)
COST = _rule(
    "placement.cost", "6.1.2", "A point costs 2 Ops while the enemy controls the country, else 1."
)
TARGET = _rule("target", "6.2, 6.3", "A coup or realignment needs enemy influence in its target.")
REALIGNMENT = _rule(
    "realignment",
    "6.2",
    "For 1 Op both sides roll, with +1 for more influence, for each controlled neighbour and for "
    "an adjacent superpower. The lower roller loses the difference.",
)
COUP = _rule(
    "coup",
    "6.3",
    "What a die plus the Ops makes over twice the stability removes enemy influence, then adds "
    "one's own. Any coup in a battleground degrades DEFCON.",
)
SPACE = _rule(
    "space",
    "6.4",
    "Once a turn a card with enough Ops buys a roll for the next box, and its event is skipped. "
    "A box's ability is the first arrival's until the other side gets there.",
)
WAR = _rule(
    "war",
    "7.6",
    "A war's die loses 1 for each neighbour that the defender controls. "
    "Victory earns VP and turns the defender's influence there into the attacker's.",
)
DEFCON = _rule(
    "defcon", "8.1", "DEFCON improves by 1 each turn, up to 5. At 1 the phasing side loses."
)
CLOSED_REGIONS = _rule(
    "defcon.regions",
    "8.1.5",
    "DEFCON 4 closes Europe to coups and realignments, 3 Asia too, and 2 the Middle East as well.",
)
MILITARY_OPS = _rule(
    "military-ops",
    "8.2",
    "Wars, and coups that are not free, earn Military Ops, up to 5. "
    "At the end of a turn each one short of DEFCON gives the opponent 1 VP.",
)
CHINA_CARD = _rule(
    "china-card",
    "9",
    "The China Card gives 4 Ops, or 5 if all go to Asia, then passes face down for the turn. "
    "It may not crowd out a scoring card, and is worth 1 VP in final scoring.",
)
SCORING = _rule(
    "scoring",
    "10.1",
    "A region scores for presence, domination or control, plus 1 for each battleground "
    "and each country next to the enemy superpower.",
)
HELD_CARD = _rule(
    "scoring.held", "10.1.5", "A side that ends a turn with a scoring card in hand loses."
)
VICTORY = _rule(
    "victory",
    "10.2, 10.3",
    "A lead of 20 VP wins at once, and so does control of Europe when it is scored. "
    "After turn 10 all regions are scored, and the side ahead wins; level is a draw.",
)
OUTCOMES = _rule(
    "outcomes", "The record", "What a record says followed a move is what the rules work out."
)
