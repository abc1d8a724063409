"""Every rule of DEFCON 1 that the referee enforces. The ids never change."""

from referee.rule import Catalogue

RULES = Catalogue("defcon-1")
_rule = RULES.add

BLOCS = _rule("blocs", "A", "Two to five blocs are played, and only they act.")
POOL = _rule(
    "pool",
    "C",
    "A unit or missile comes from its bloc's pool. A destroyed one returns to it, and a removed "
    "one does not.",
)
MAP = _rule(
    "map",
    "D.1 to D.2",
    "An area holds at most one unit, of its own element. Markers, silos and factories are on "
    "land, where the map has them.",
)
MADE_UP = _rule(
    "pack.made-up", "Pack", "A verdict names the made-up facts of its pack on which it rests."
)
RULING = _rule(
    "pack.ruling",
    "Pack",
    "An effect that the pack cannot express is ruled on by the table, and is not checked.",
)
ADJUSTMENT = _rule(
    "defcon.adjustment",
    "F.1",
    "Taking an opponent's area or a neutral main area, or sinking a ship, moves the DEFCON "
    "marker and scores 1.",
)
DEFCON = _rule(
    "defcon.level",
    "F.2",
    "Naval attacks need DEFCON 4, missiles 3, attacks and bombings on a bloc in its main areas "
    "2, and strikes 1.",
)
TRACKS = _rule("position.tracks", "F, 1.6", "The DEFCON and space markers stand on their tracks.")
SETUP = _rule(
    "setup",
    "H",
    "Played blocs start with their main areas and units; neutral units and instability fill the "
    "rest.",
)
URANIUM = _rule(
    "setup.uranium", "H.9", "NAM gains no uranium until it has developed its technology for it."
)
TURN = _rule(
    "turn.order",
    "I",
    "Each bloc plays its part of a phase in initiative order, and the first turn has no phase 0.",
)
DRAW = _rule(
    "start.draw",
    "0.1",
    "Each turn a bloc refills its hand to three from its own deck, while the deck lasts.",
)
UPKEEP = _rule(
    "start.upkeep",
    "0.2 to 0.4",
    "Each turn instability grows, protection lapses, and spent units and tiles return.",
)
INCOME = _rule(
    "start.income",
    "0.5",
    "Each icon in a stable controlled area or an occupied sea yields its resource.",
)
LIMITS = _rule("start.limits", "0.5.1", "No resource exceeds its limit; the excess is lost.")
INITIATIVE = _rule(
    "start.initiative", "0.6", "Initiative goes by influence, and a tie keeps the old order."
)
STEPS = _rule(
    "research.steps",
    "1.1 to 1.2",
    "Each step of a technology costs its R&D, and a second step in the turn of the first costs "
    "double.",
)
LINKED = _rule(
    "research.linked", "1.3", "A technology is begun only when those that lead to it are complete."
)
PASSIVE = _rule(
    "research.passive",
    "1.4",
    "A complete technology changes strengths, costs, income and ranges as its pack says.",
)
ACTION = _rule(
    "research.action",
    "1.4",
    "A complete technology's action is used once a turn, in its phases and at its cost.",
)
FACTORY = _rule("research.factory", "1.5", "A factory's controller makes it operational for 2 R&D.")
SPACE = _rule(
    "space.race",
    "1.6",
    "With ICBM, 1 R&D moves the marker one box; the mover and the box's owner gain 1 influence.",
)
SPACE_TECHNOLOGY = _rule(
    "space.technology",
    "1.7",
    "A space technology can be developed once the marker has reached its program.",
)
SATELLITE = _rule(
    "space.satellite",
    "1.8",
    "A satellite box gives a token to each bloc with ICBM; a token pays for the effect of an "
    "active tile.",
)
RECON = _rule(
    "space.recon", "1.8.1", "A recon satellite gives one unit one additional redeployment."
)
EXCHANGE = _rule(
    "space.communication",
    "1.8.2",
    "A communication satellite trades a mission for one of the next three.",
)
SPY = _rule("space.spy", "1.8.3", "A spy satellite makes an opponent discard a mission.")
POLITICS = _rule("politics.order", "2", "A bloc's coups come before its destabilizations.")
COUP = _rule(
    "coup.area",
    "2.1",
    "A coup is made in an Instability II area where the bloc has natural influence.",
)
NEUTRAL_COUP = _rule(
    "coup.neutral",
    "2.2",
    "A coup costs 1 influence. Rivals with natural influence may contest a neutral area, in "
    "initiative order.",
)
GARRISON = _rule(
    "coup.garrison",
    "2.2.1",
    "The bloc that has just won a coup or struggle may place a motorized division there.",
)
CONTEST = _rule(
    "coup.contest", "2.2.2", "Entering the struggle for a neutral area costs 1 influence."
)
FIRST_BID = _rule(
    "coup.first-bid", "2.2.3", "The inactive bloc bids first, from its own influence."
)
SECOND_BID = _rule(
    "coup.second-bid", "2.2.4", "The active bloc gives up, matches the bid or outbids it."
)
STRUGGLE = _rule(
    "coup.outcome",
    "2.2.5",
    "The higher bid wins if it is at least 1, initiative breaks a tie, and both bids are spent.",
)
HELD_COUP = _rule(
    "coup.controlled",
    "2.3",
    "The controller of an area enters its struggle for free, and nobody else does.",
)
DESTABILIZE = _rule(
    "destabilize.neutral",
    "2.4.1",
    "For 1 influence a bloc destabilizes a stable area where it has natural influence, or that "
    "it borders by land.",
)
DESTABILIZE_HELD = _rule(
    "destabilize.controlled",
    "2.4.2",
    "Another bloc's area must have no unit and no protection. A core territory is immune unless "
    "an outsider holds it.",
)
UNSTABLE = _rule(
    "destabilize.effects",
    "2.4.3",
    "An unstable area yields and produces nothing, and no unit enters or crosses it.",
)
PRODUCE = _rule(
    "production.factory",
    "3.1",
    "Each operational factory makes one unit a turn, of a kind that the bloc's technologies allow.",
)
PLACEMENT = _rule(
    "production.placement",
    "3.1.1",
    "A new unit goes to its factory's area or an adjacent one, which is empty or holds a weaker "
    "unit of its bloc.",
)
UPGRADE = _rule(
    "production.upgrade",
    "3.2",
    "For 1 oil and 1 R&D a unit rises one class, or a control marker gains a motorized division.",
)
NUCLEAR_ORDER = _rule(
    "nuclear.order",
    "4",
    "All strikes come before all missile production, each in order of DEFCON score and then of "
    "initiative.",
)
WARHEAD = _rule(
    "nuclear.warhead",
    "4.1.1",
    "A strike fires one of the bloc's missiles with a bomb that it has developed.",
)
REACH = _rule("nuclear.reach", "4.1.2", "A silo's missile strikes a territory within its reach.")
SSBN_STRIKE = _rule("nuclear.ssbn-strike", "4.1.3", "An SSBN's missile strikes anywhere.")
BLAST = _rule(
    "nuclear.blast",
    "4.1.4",
    "An A-bomb removes the unit and missiles of one area; an H-bomb those of two in a territory "
    "and a Tsar Bomba of three, with their resources and factories.",
)
SEA_STRIKE = _rule("nuclear.sea", "4.1.5", "A strike on a sea hits that sea alone.")
MISSILE = _rule(
    "nuclear.missile",
    "4.2.1",
    "With A-bomb and ICBM, 3 uranium puts a missile in a silo that the bloc controls.",
)
SSBN = _rule(
    "nuclear.ssbn",
    "4.2.2",
    "An SSBN carries missiles for A-bombs and H-bombs, and they are lost with it.",
)
OPERATIONS = _rule(
    "operations.order", "5", "A bloc's naval operations come before its ground operations."
)
SHIP = _rule("naval.once", "5.1", "A ship may be redeployed once, and then attack once.")
BOMBING = _rule(
    "naval.bombing",
    "5.1.1",
    "For 1 oil, once a turn, a cruiser destroys a motorized division on its coast, and a CVBG "
    "two or a mechanized corps.",
)
SAIL = _rule(
    "naval.move",
    "5.1.2 to 5.1.3",
    "A ship moves to an empty adjacent sea, and a frigate may cross one empty sea. Nothing "
    "blocks a strait.",
)
NAVAL_ATTACK = _rule(
    "naval.attack",
    "5.1.4",
    "For 1 oil a ship attacks an adjacent opposing ship that it can outdo with its submarines.",
)
NAVAL_FIGHT = _rule(
    "naval.fight",
    "5.1.5",
    "The sides engage submarines in turn, and the attacker wins only if stronger. The "
    "defender's are destroyed and the attacker's spent.",
)
TROOPS = _rule(
    "ground.once",
    "5.2",
    "A ground unit may be redeployed once, and then attack once. A bunker does neither.",
)
MARCH = _rule(
    "ground.move",
    "5.2.1 to 5.2.3",
    "A unit moves one step, a motorized division two, through its bloc's stable areas to an "
    "empty one. Crossing an occupied sea or a strait is a step.",
)
GROUND_ATTACK = _rule(
    "ground.attack",
    "5.2.4",
    "For 1 oil a unit attacks an adjacent area that it can outdo with its launchers, across one "
    "occupied sea or, if motorized, two.",
)
GROUND_FIGHT = _rule(
    "ground.fight",
    "5.2.5",
    "The sides engage launchers in turn, and the attacker takes the area only if stronger. The "
    "defender's are destroyed and the attacker's spent.",
)
RESTABILIZE = _rule(
    "ground.restabilize",
    "5.2.6",
    "A bloc attacks an area of its own only to end its instability, which has strength 1.",
)
DISCARD = _rule(
    "mission.discard",
    "J.1",
    "The active bloc may discard one mission for 1 R&D or, in phases 3 and 5, two for a frigate.",
)
HAND = _rule(
    "mission.hand",
    "G.2, J.1",
    "A bloc holds at most three missions, and plays or discards only those.",
)
MISSION = _rule(
    "mission.conditions",
    "J.2",
    "A mission is played while all its conditions hold. Without the infinity icon, they must "
    "not all have held when it was drawn.",
)
REWARD = _rule(
    "mission.reward",
    "J.2",
    "Rewards are taken at once, as the card offers them, and flagged ones once for each flag "
    "that is played.",
)
OBJECTIVES = _rule(
    "strategy.objectives",
    "K.1.1 to K.1.2",
    "A bloc keeps two of its objectives, none aimed at an unplayed bloc.",
)
FIRST_HAND = _rule(
    "strategy.missions",
    "K.1.3",
    "A bloc keeps three of six missions, and the rest are out of the game.",
)
VICTORY = _rule(
    "strategy.victory",
    "K.1.4",
    "The first bloc to fulfil an objective while it controls its core area wins.",
)
RANKING = _rule(
    "strategy.ranking",
    "K.1.5",
    "The others score the share of an objective that they hold, with named areas counting double.",
)
CONFRONTATION = _rule(
    "confrontation",
    "K.2",
    "Two of AA, WP and NAM play with objectives aimed at each other, and choose three missions "
    "from reduced decks.",
)
CIRCLE = _rule(
    "circle-of-death",
    "K.3",
    "AA, WP and NAM keep one objective each, so that each is the target of one other.",
)
ALLIES = _rule(
    "scenario.allies",
    "K.4",
    "Allies lend their ships for transport, and never act against each other or take each "
    "other's main areas.",
)
OIL_MONOPOLY = _rule(
    "scenario.oil-monopoly",
    "K.4.1",
    "FR and PRC win with all of NAM's main oil areas, and NAM with the core territory of either.",
)
CIVIL_WAR = _rule(
    "scenario.chinese-civil-war",
    "K.4.2",
    "AA plays WP until one concedes. PRC sides with one of them each turn and ignores DEFCON.",
)
COMMUNIST_PARTY = _rule(
    "scenario.french-communist-party",
    "K.4.3",
    "AA plays WP until one concedes. FR sides with one of them each turn and ignores DEFCON.",
)
EAST_WEST = _rule(
    "scenario.east-vs-west",
    "K.4.4",
    "WP and PRC play AA and FR for a whole opposing core territory.",
)
NIXON = _rule(
    "scenario.1972", "K.4.5", "AA, FR and PRC play WP and NAM for a whole opposing core territory."
)
CUSTOM = _rule(
    "scenario.custom",
    "K.4.6",
    "Teams of the table's choice play for a whole opposing core territory.",
)
