"""Every rule of the three-phase war that the referee enforces. The ids never change."""

from referee.rule import Catalogue

RULES = Catalogue("three-phase-war")
_rule = RULES.add

# The rulebook has no headings, so these name its paragraphs, and our own procedure.
_OUTLINE, _REGIONS, _MASTER = "Outline", "Regions", "Game master"
_PRE_NUCLEAR, _NUCLEAR, _POST_NUCLEAR = "Pre-nuclear phase", "Nuclear phase", "Post-nuclear phase"

SETUP = _rule(
    "setup",
    _REGIONS,
    "Two or more sides play, each with three regions and nine agglomerations, three to a region.",
)
PHASE_ORDER = _rule(
    "phase.order",
    _OUTLINE,
    "The pre-nuclear, nuclear and post-nuclear phases are resolved once each, in that order; "
    "an order comes before the resolution of its phase.",
)
OWN_REGION = _rule(
    "region.own", _REGIONS, "A side builds in, and moves agglomerations between, its own regions."
)
ENEMY_REGION = _rule(
    "region.enemy", _OUTLINE, "Bombers, missiles and attacks go against other sides' regions."
)
EMPTIED = _rule(
    "region.emptied", _REGIONS, "A region without agglomerations loses all its facilities at once."
)
RELOCATE = _rule(
    "relocate",
    _REGIONS,
    "Agglomerations move from one region to another, and at least one stays behind.",
)
BUDGET = _rule(
    "build.budget",
    _PRE_NUCLEAR,
    "A side has 9 million, and each ABM system, silo and base costs one.",
)
SQUADRONS = _rule(
    "air.squadrons", _PRE_NUCLEAR, "A side has three squadrons, and each patrols or bombs once."
)
PATROL = _rule(
    "air.patrol",
    _PRE_NUCLEAR,
    "Each patrol rolls once against each other side's bomber that is still flying in its region, "
    "and shoots it down on 3 to 6.",
)
BOMB = _rule(
    "air.bomb",
    _PRE_NUCLEAR,
    "A bomber that gets through destroys one of the kind that was declared, if there is one.",
)
SILOS = _rule(
    "launch.silos",
    _NUCLEAR,
    "Each silo that stands when the nuclear phase starts may fire one missile.",
)
WINTER = _rule(
    "launch.winter",
    _NUCLEAR,
    "If 22 or more missiles are launched in all, nuclear winter ends the game and nobody wins.",
)
INTERCEPTION = _rule(
    "launch.interception",
    _NUCLEAR,
    "While a region has an ABM system that has not shot a warhead down, each warhead draws a roll "
    "(option abm_rolls), and is shot down on 3 to 6. All interceptions come before any damage.",
)
STRIKE = _rule(
    "launch.strike",
    _NUCLEAR,
    "A warhead destroys up to three agglomerations or all the facilities of a region, as declared.",
)
BASES = _rule(
    "army.bases",
    _POST_NUCLEAR,
    "Each base that stands after the strikes gives one army, which defends or attacks one region.",
)
BOTH_SIDES = _rule(
    "army.both-sides", _POST_NUCLEAR, "A side does not both attack and defend one region."
)
BATTLE = _rule(
    "army.battle",
    _POST_NUCLEAR,
    "In each round every army rolls at once, and destroys an enemy army on 4 to 6, "
    "until the attacker or the defence has none.",
)
CAPTURE = _rule(
    "army.capture",
    _POST_NUCLEAR,
    "Attackers fight in the order of posting. The first to have an army left when no defender "
    "remains captures the region, and later ones withdraw.",
)
KILLS = _rule(
    "score.population",
    _OUTLINE,
    "Each agglomeration destroyed gives 2 points to the side that destroyed it, "
    "and costs its owner 1.",
)
SPOILS = _rule(
    "score.regions",
    _POST_NUCLEAR,
    "Each agglomeration and facility in a captured region gives 1 point (option score_regions).",
)
WINNER = _rule("score.winner", _OUTLINE, "The highest score wins, and equal scores share the win.")
DICE = _rule(
    "dice.count", _MASTER, "A phase has exactly one die for each roll that its orders call for."
)
COMMIT = _rule(
    "dice.commit",
    _MASTER,
    "The hash of a phase's seed is published once, before any order of that phase, "
    "and no two phases share a seed.",
)
SEED = _rule(
    "dice.seed",
    _MASTER,
    "The seed that is revealed has the hash that was published, and the dice are those it gives.",
)
OUTCOME = _rule(
    "announced.region", _MASTER, "What is announced of a region is what the orders and dice leave."
)
SCORE = _rule(
    "announced.score", _MASTER, "The score that is announced is what the orders and dice give."
)
