"""Every rule of Deterrence that the referee enforces. The ids never change."""

from referee.rule import Catalogue

RULES = Catalogue("deterrence")
_rule = RULES.add

BOX = _rule(
    "box",
    "Components",
    "The box holds 20 missiles, 25 antimissiles, 15 ranges, 23 money and 5 commands.",
)
CITY_FULL = _rule("city.full", "Board", "A city holds at most ten pieces.")
OWN_CITY = _rule(
    "city.own", "The Game", "A side builds in, disarms and fires from its own cities only."
)
FIRST_PIECE = _rule(
    "setup.first-piece", "Setup", "San Diego starts with a range, and Washington with money."
)
SECOND_PIECES = _rule(
    "setup.second-pieces",
    "Setup",
    "A side's four second pieces are drawn from three missiles and three antimissiles.",
)
TURN_ORDER = _rule(
    "turn.order",
    "Turn Order",
    "The USSR may declare, may make one treaty, and builds; "
    "then the USA may make one treaty, builds, and may declare.",
)
TREATY_PIECE = _rule(
    "treaty.piece", "Treaties Phase", "A treaty gives up one missile or one antimissile."
)
TREATY_SPACE = _rule(
    "treaty.space", "Treaties Phase", "The piece given up is the one on the space that is named."
)
TREATY_LIMIT = _rule(
    "treaty.limit", "Treaties Phase", "A side makes at most three treaties (option max_treaties)."
)
DRAW = _rule("bag.draw", "Construction Phase", "The three pieces drawn come from the bag.")
REDRAW = _rule(
    "bag.redraw",
    "Construction Phase",
    "Three identical pieces from the bag may be put back, any number of times.",
)
LAST_ALIKE = _rule(
    "bag.last-alike",
    "Game Progress",
    "If a redraw finds the last three or six pieces all alike, "
    "rejected pieces go back into the bag from then to the end of the pass.",
)
REFILL = _rule(
    "bag.refill", "Game Progress", "After the 24th construction the rejected pieces refill the bag."
)
PLACED = _rule(
    "build.placed",
    "Construction Phase",
    "One of the three pieces drawn goes on the lowest free space of a city.",
)
SPIED = _rule(
    "espionage.spied", "Espionage", "The opponent sees one of the two pieces that were rejected."
)
COUNTER_ESPIONAGE = _rule(
    "espionage.counter",
    "Counter-Espionage",
    "Twice a game, a side may choose which rejected piece the opponent sees.",
)
CONSTRUCTIONS = _rule(
    "attack.constructions", "The Attack", "The attacker has four or more pieces in every city."
)
TREATIES = _rule(
    "attack.treaties", "The Attack", "The attacker has at least as many treaties as the opponent."
)
COMMAND = _rule(
    "attack.command",
    "The Attack",
    "A city attacks only with a command in it, unless it is Moscow or Washington.",
)
MISSILES = _rule(
    "launch.missiles", "The Attack", "A city fires at least one missile, and no more than it has."
)
AIM = _rule(
    "launch.aim",
    "The Attack",
    "All of a city's ranges count, one city each round the ring, and must end on an enemy city.",
)
HIT = _rule(
    "launch.hit",
    "The Attack",
    "One missile more than the target stops destroys it. Omaha and Omsk add one to two or more "
    "missiles, San Diego and Vladivostok add one to two or more antimissiles, "
    "and commands in Moscow and Washington stop missiles too.",
)
RETALIATION_DUE = _rule(
    "retaliation.due",
    "Retaliation",
    "The side that was hit, and only then, retaliates or concedes; play does not go on.",
)
RETALIATOR = _rule(
    "retaliation.city",
    "Retaliation",
    "The city that was hit may retaliate, and so may a neighbour that could command an attack.",
)
WAR = _rule(
    "war.result",
    "Result of the War",
    "The attacker wins if the attack hits and no retaliation does, and otherwise loses.",
)
DETENTE = _rule(
    "detente.constructions", "Détente", "Declaring Détente takes six or more pieces in every city."
)
EMPTY_BAG = _rule("detente.bag", "Détente", "The 40th construction ends the game in Détente.")
MONEY = _rule(
    "detente.money",
    "Détente",
    "The side with more money wins a Détente, the USSR on a tie. "
    "London and Warsaw add one to two or more money.",
)
REVEAL = _rule("reveal", "Construction Phase", "What is shown of a city is what was placed there.")
