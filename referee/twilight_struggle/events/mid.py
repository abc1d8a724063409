"""The Mid War events."""

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle.asks import Ask, Grant, Quota, Script
from referee.twilight_struggle.cards import CARDS, Card, card_name
from referee.twilight_struggle.countries import (
    COUNTRIES,
    COUNTRIES_IN,
    LATIN_AMERICA,
    REGION_OF,
    REGIONS,
    STABILITY,
)
from referee.twilight_struggle.events import common, exchanges
from referee.twilight_struggle.events.common import (
    ALL,
    Where,
    add_in,
    add_to_each,
    among,
    choose,
    clear,
    drain,
    give_ops,
    inside,
    remove_in,
    scoring_card,
    spread,
    war,
)
from referee.twilight_struggle.events.registry import Hazard, event, standing_event
from referee.twilight_struggle.outcomes import CardSeen
from referee.twilight_struggle.record import (
    Coup,
    Pass,
    Realign,
    SetDefcon,
)
from referee.twilight_struggle.rules import hands, scoring, space
from referee.twilight_struggle.rules.choices import require_among
from referee.twilight_struggle.rules.operations import offer
from referee.twilight_struggle.rules.targets import nato_shields
from referee.twilight_struggle.rules.turn import draw
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import MOST_MILITARY_OPS, PEACE


@event(
    "brush-war",
    "Its player fights in a country of stability 1 or 2 that NATO does not shield, and wins on 3 "
    "or more: 1 VP. 3 Military Ops.",
)
def brush_war(table: Table, side: Superpower) -> Script:
    targets = [country for country, stability in STABILITY.items() if stability <= 2]
    if side == "ussr":
        targets = [country for country in targets if not nato_shields(table, country)]
    return war(table, side, "brush-war", targets, needed=3, points=1, military_ops=3)


scoring_card("central-america-scoring", "Central America scores 1, 3 or 5.")


scoring_card(
    "southeast-asia-scoring", "Each controlled country of Southeast Asia scores 1, and Thailand 2."
)


@event(
    "arms-race", "If its player has more Military Ops, it gains 1 VP; 3 if they also meet DEFCON."
)
def arms_race(table: Table, side: Superpower) -> None:
    own = table.military_ops[side]
    is_ahead = own > table.military_ops[OPPONENT[side]]
    points = 3 if own >= table.defcon else 1
    table.award(side, points if is_ahead else 0)


@event(
    "cuban-missile-crisis",
    "DEFCON goes to 2. This turn any coup by the opponent loses it the game, unless it first gives "
    "up 2 influence: the USSR in Cuba, the USA in West Germany or Turkey.",
    Hazard(defcon_level=2, changes_later_plays=True),
)
def cuban_missile_crisis(table: Table, side: Superpower) -> None:
    table.set_defcon(2)


standing_event(
    "nuclear-subs",
    "This turn the USA's coups do not degrade DEFCON.",
    Hazard(changes_later_plays=True),
)


@event(
    "quagmire",
    "The USA spends each round discarding a card worth 2 Ops or more, until it rolls 1 to 4. "
    "Without one it may play only scoring cards. It ends NORAD.",
    Hazard(changes_later_plays=True),
)
def quagmire(table: Table, side: Superpower) -> None:
    table.end_effect("norad")


@event(
    "salt-negotiations",
    "DEFCON rises by 2, and this turn coups roll at -1. Its player may take back a discard that is "
    "not a scoring card.",
    Hazard(defcon_change=2, other_card="takes-discard"),
)
def salt_negotiations(table: Table, side: Superpower) -> Script:
    table.set_defcon(table.defcon + 2)
    if card := (yield from exchanges.search_discards(table, side, "salt-negotiations")):
        table.report(CardSeen(side, "reveals", card))
        table.deck.hands[side].known.add(card)


standing_event(
    "bear-trap",
    "The USSR spends each round discarding a card worth 2 Ops or more, until it rolls 1 to 4. "
    "Without one it may play only scoring cards.",
    Hazard(changes_later_plays=True),
)


@event(
    "summit",
    "Both roll, with +1 for each region dominated or controlled. A winner gains 2 VP and may move "
    "DEFCON by 1.",
    Hazard(defcon_moved_by="winner"),
)
def summit(table: Table, side: Superpower) -> Script:
    regions = [scoring.standings(table, region, formosa=False) for region in REGIONS]
    edge = {
        each: sum(found[each].level in ("domination", "control") for found in regions)
        for each in SUPERPOWERS
    }
    if winner := (yield from common.contest(table, side, "summit", edge, may_tie=True)):
        table.award(winner, 2)
        levels = range(table.defcon - 1, min(table.defcon + 1, PEACE) + 1)
        yield from _pick_defcon(table, winner, "summit", levels)


@event(
    "how-i-learned-to-stop-worrying",
    "Its player sets DEFCON to any level, and gains 5 Military Ops.",
    Hazard(defcon_moved_by="player"),
)
def how_i_learned_to_stop_worrying(table: Table, side: Superpower) -> Script:
    yield from _pick_defcon(table, side, "how-i-learned-to-stop-worrying", range(1, PEACE + 1))
    table.earn_military_ops(side, MOST_MILITARY_OPS)


def _pick_defcon(table: Table, side: Superpower, card: Card, levels: range) -> Script:
    task = f"set DEFCON for {card_name(card)}, or pass"
    ask = Ask(side, "defcon", task, (SetDefcon, Pass), card, choices=levels)
    move = yield ask
    if isinstance(move, SetDefcon):
        require_among(ask, move.level)
        table.set_defcon(move.level)


_JUNTA_OPS = Grant("junta", 2, (Coup, Realign), LATIN_AMERICA, is_free=True)


@event(
    "junta",
    "Its player adds 2 in a country of Central or South America, and may make a free coup or "
    "realignments in those regions with 2 Ops.",
    Hazard(coup=_JUNTA_OPS),
)
def junta(table: Table, side: Superpower) -> Script:
    where = inside("central-america", "south-america")
    yield from choose(table, side, "junta", add_in(side, 1, where, 2))
    yield from offer(table, side, _JUNTA_OPS)


@event("kitchen-debates", "If the USA controls more battlegrounds than the USSR, it gains 2 VP.")
def kitchen_debates(table: Table, side: Superpower) -> None:
    table.award(side, 2)


@event(
    "missile-envy",
    "Its player swaps it for the opponent's highest card: for Ops if the event is the opponent's, "
    "else for the event. The opponent must spend Missile Envy for Ops in its next round. "
    "Our reading: UN Intervention, taken in the headline phase, is discarded without effect.",
    Hazard(other_card="takes-highest"),
)
def missile_envy(table: Table, side: Superpower) -> Script:
    return exchanges.envy(table, side)


@event(
    "we-will-bury-you",
    "DEFCON falls by 1. The USSR gains 3 VP in the USA's next action round, unless that is UN "
    "Intervention as an event.",
    Hazard(defcon_change=-1),
)
def we_will_bury_you(table: Table, side: Superpower) -> None:
    table.set_defcon(table.defcon - 1)


standing_event(
    "brezhnev-doctrine",
    "This turn the USSR's cards are worth 1 more Op, up to 4.",
    Hazard(changes_later_plays=True),
)


@event(
    "portuguese-empire-crumbles",
    "The USSR adds 2 in the SE African States and 2 in Angola.",
    Hazard(exposes={"ussr": ("angola",)}),
)
def portuguese_empire_crumbles(table: Table, side: Superpower) -> None:
    add_to_each(table, side, 2, "se-african-states", "angola")


@event(
    "south-african-unrest",
    "The USSR adds 2 in South Africa; or 1 there and 2 among its neighbours.",
    Hazard(exposes={"ussr": ("south-africa",)}),
)
def south_african_unrest(table: Table, side: Superpower) -> Script:
    where = among(*COUNTRIES["south-africa"].neighbours)
    at_home = Quota(side, 1, {}, 0, where.words, fixed={"south-africa": 2})
    abroad = Quota(
        side, 1, dict.fromkeys(where.countries, 2), 2, where.words, fixed={"south-africa": 1}
    )
    return choose(table, side, "south-african-unrest", at_home, abroad)


@event("allende", "The USSR adds 2 in Chile.", Hazard(exposes={"ussr": ("chile",)}))
def allende(table: Table, side: Superpower) -> None:
    table.shift(side, "chile", 2)


@event(
    "willy-brandt",
    "The USSR gains 1 VP and adds 1 in West Germany, which NATO does not shield. Tear Down This "
    "Wall ends and bars it.",
    Hazard(exposes={"ussr": ("west-germany",)}),
)
def willy_brandt(table: Table, side: Superpower) -> None:
    table.award(side, 1)
    table.shift(side, "west-germany", 1)


@event(
    "muslim-revolution",
    "The USA loses all it has in two of Sudan, Iran, Iraq, Egypt, Libya, Saudi Arabia, Syria and "
    "Jordan. AWACS bars it.",
)
def muslim_revolution(table: Table, side: Superpower) -> Script:
    where = among("sudan", "iran", "iraq", "egypt", "libya", "saudi-arabia", "syria", "jordan")
    return choose(table, side, "muslim-revolution", remove_in(table, "usa", 2, where, ALL))


_ABM_OPS = Grant("abm-treaty", 4)


@event(
    "abm-treaty",
    "DEFCON rises by 1, and its player has 4 Ops.",
    Hazard(defcon_change=1, coup=_ABM_OPS),
)
def abm_treaty(table: Table, side: Superpower) -> Script:
    table.set_defcon(table.defcon + 1)
    return give_ops(table, side, _ABM_OPS)


@event(
    "cultural-revolution",
    "The USSR takes the China Card face up; if it has it already, it gains 1 VP.",
    Hazard(takes_china="face-up"),
)
def cultural_revolution(table: Table, side: Superpower) -> None:
    if table.china_holder == side:
        table.award(side, 1)
    else:
        table.china_holder, table.china_face_up = side, True


standing_event(
    "flower-power",
    "The USSR gains 2 VP whenever the USA plays a war card for Ops or for its event. An Evil "
    "Empire ends and bars it.",
)


@event(
    "u-2-incident",
    "The USSR gains 1 VP, and 1 more if UN Intervention is played as an event this turn.",
)
def u_2_incident(table: Table, side: Superpower) -> None:
    table.award(side, 1)


@event(
    "opec",
    "The USSR gains 1 VP for each it controls of Egypt, Iran, Libya, Saudi Arabia, Iraq, the Gulf "
    "States and Venezuela. North Sea Oil bars it.",
)
def opec(table: Table, side: Superpower) -> None:
    members = ("egypt", "iran", "libya", "saudi-arabia", "iraq", "gulf-states", "venezuela")
    table.award(side, len(table.controlled(side, members)))


_GUNMAN_OPS = Grant("lone-gunman", 1)


@event("lone-gunman", "The USA shows its hand, and the USSR has 1 Op.", Hazard(coup=_GUNMAN_OPS))
def lone_gunman(table: Table, side: Superpower) -> Script:
    return common.spy(table, side, _GUNMAN_OPS)


@event("colonial-rear-guards", "The USA adds 1 in four countries of Africa or Southeast Asia.")
def colonial_rear_guards(table: Table, side: Superpower) -> Script:
    return choose(
        table, side, "colonial-rear-guards", add_in(side, 4, inside("africa", "southeast-asia"))
    )


@event(
    "panama-canal-returned",
    "The USA adds 1 each in Panama, Costa Rica and Venezuela.",
    Hazard(exposes={"usa": ("panama", "venezuela")}),
)
def panama_canal_returned(table: Table, side: Superpower) -> None:
    add_to_each(table, side, 1, "panama", "costa-rica", "venezuela")


@event(
    "camp-david-accords",
    "The USA gains 1 VP and adds 1 each in Israel, Jordan and Egypt. It bars the Arab-Israeli War.",
)
def camp_david_accords(table: Table, side: Superpower) -> None:
    table.award(side, 1)
    add_to_each(table, side, 1, "israel", "jordan", "egypt")


@event("puppet-governments", "The USA may add 1 in three countries that hold no influence.")
def puppet_governments(table: Table, side: Superpower) -> Script:
    both = table.listing().influence.values()
    empty = [country for country in COUNTRIES if not any(points[country] for points in both)]
    return choose(
        table,
        side,
        "puppet-governments",
        add_in(side, 3, Where(empty, "with no influence"), may=True),
    )


@event(
    "grain-sales-to-soviets",
    "The USA draws a card from the USSR's hand and plays it; or hands it back, or finds none, and "
    "has 2 Ops.",
    Hazard(coup=exchanges.GRAIN_OPS, other_card="takes-at-random"),
)
def grain_sales_to_soviets(table: Table, side: Superpower) -> Script:
    return exchanges.sell_grain(table)


@event(
    "john-paul-ii-elected-pope",
    "In Poland the USSR loses 2 and the USA adds 1. It allows Solidarity.",
)
def john_paul_ii_elected_pope(table: Table, side: Superpower) -> None:
    table.shift("ussr", "poland", -2)
    table.shift(side, "poland", 1)


standing_event(
    "latin-american-death-squads",
    "This turn coups in Central and South America roll at +1 for its player and -1 for the "
    "opponent.",
)


@event("oas-founded", "The USA adds 2 influence in Central or South America.")
def oas_founded(table: Table, side: Superpower) -> Script:
    return choose(
        table, side, "oas-founded", spread(side, 2, inside("central-america", "south-america"))
    )


@event(
    "nixon-plays-the-china-card",
    "The USA takes the China Card face down; if it has it already, it gains 2 VP.",
    Hazard(takes_china="face-down"),
)
def nixon_plays_the_china_card(table: Table, side: Superpower) -> None:
    if table.china_holder == side:
        table.award(side, 2)
    else:
        table.china_holder, table.china_face_up = side, False


@event("sadat-expels-soviets", "The USSR loses all its influence in Egypt, and the USA adds 1.")
def sadat_expels_soviets(table: Table, side: Superpower) -> None:
    clear(table, "ussr", "egypt")
    table.shift(side, "egypt", 1)


standing_event(
    "shuttle-diplomacy",
    "The next Asia or Middle East Scoring ignores one of the USSR's battlegrounds. Final scoring "
    "does not.",
)


@event("voice-of-america", "The USSR loses 4 influence outside Europe, at most 2 in a country.")
def voice_of_america(table: Table, side: Superpower) -> Script:
    countries = [country for country, region in REGION_OF.items() if region != "europe"]
    return choose(
        table, side, "voice-of-america", drain(table, "ussr", 4, Where(countries, "outside Europe"))
    )


@event(
    "liberation-theology", "The USSR adds 3 influence in Central America, at most 2 in a country."
)
def liberation_theology(table: Table, side: Superpower) -> Script:
    return choose(table, side, "liberation-theology", spread(side, 3, inside("central-america")))


@event(
    "ussuri-river-skirmish",
    "The USA takes the China Card face up; if it has it already, it adds 4 influence in Asia, at "
    "most 2 in a country.",
    Hazard(takes_china="face-up"),
)
def ussuri_river_skirmish(table: Table, side: Superpower) -> Script:
    if table.china_holder == side:
        yield from choose(table, side, "ussuri-river-skirmish", spread(side, 4, inside("asia")))
    else:
        table.china_holder, table.china_face_up = side, True


@event(
    "ask-not",
    "The USA may discard any of its cards, and draws as many.",
    Hazard(other_card="redraws"),
)
def ask_not(table: Table, side: Superpower) -> Script:
    task = "discard any cards for Ask Not, or pass"
    if cards := (yield from hands.discard(table, side, "ask-not", 0, len(CARDS), task)):
        draw(table, {side: len(cards)})


@event(
    "alliance-for-progress",
    "The USA gains 1 VP for each battleground it controls in Central and South America.",
)
def alliance_for_progress(table: Table, side: Superpower) -> None:
    held = table.controlled(side, LATIN_AMERICA)
    table.award(side, sum(COUNTRIES[country].is_battleground for country in held))


scoring_card("africa-scoring", "Africa scores 1, 4 or 6.")


@event(
    "one-small-step",
    "If its player is behind in space, it moves two boxes, with the VP of the second only.",
    Hazard(space_boxes=2),
)
def one_small_step(table: Table, side: Superpower) -> None:
    space.advance(table, side, 2)


scoring_card("south-america-scoring", "South America scores 2, 5 or 6.")


@event(
    "che",
    "The USSR may coup a non-battleground of Central America, South America or Africa with 3 Ops; "
    "if that removes US influence, a different one too.",
)
def che(table: Table, side: Superpower) -> Script:
    countries = LATIN_AMERICA + COUNTRIES_IN["africa"]
    targets = [country for country in countries if not COUNTRIES[country].is_battleground]
    before = table.influence["usa"].copy()
    first = yield from offer(table, side, Grant("che", 3, (Coup,), targets))
    struck = first.country if isinstance(first, Coup) else None
    if struck and table.influence["usa"][struck] < before[struck]:
        others = [country for country in targets if country != struck]
        yield from offer(table, side, Grant("che", 3, (Coup,), others))


@event(
    "our-man-in-tehran",
    "If the USA controls a country in the Middle East, it looks at five cards of the deck and may "
    "discard any of them.",
)
def our_man_in_tehran(table: Table, side: Superpower) -> Script:
    return exchanges.sift_deck(table)
