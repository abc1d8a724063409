"""The Early War events."""

from referee.play import CHANCE
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.asks import Ask, Grant, Quota, Script
from referee.twilight_struggle.cards import CARDS, ERA_BEGINS, SCORING, card_name
from referee.twilight_struggle.countries import COUNTRIES
from referee.twilight_struggle.events import common, exchanges
from referee.twilight_struggle.events.common import (
    ALL,
    Where,
    add_in,
    among,
    choose,
    clear,
    drain,
    inside,
    not_controlled_by,
    remove_in,
    scoring_card,
    spread,
    take_control,
    war,
)
from referee.twilight_struggle.events.registry import EVENT_RULES, Hazard, event, standing_event
from referee.twilight_struggle.outcomes import Effect
from referee.twilight_struggle.record import Choose
from referee.twilight_struggle.rules import cardplay, hands, space
from referee.twilight_struggle.rules.choices import choose_influence, require_choice
from referee.twilight_struggle.rules.operations import offer
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import PEACE

scoring_card("asia-scoring", "Asia scores 3, 7 or 9, Southeast Asia included.")


scoring_card("europe-scoring", "Europe scores 3 or 7; control of it wins the game.")


scoring_card("middle-east-scoring", "The Middle East scores 3, 5 or 7.")


@event(
    "duck-and-cover",
    "DEFCON falls by 1. The USA then gains 5 VP less DEFCON.",
    Hazard(defcon_change=-1),
)
def duck_and_cover(table: Table, side: Superpower) -> None:
    table.set_defcon(table.defcon - 1)
    table.award(side, PEACE - table.defcon)


@event(
    "five-year-plan",
    "The USSR loses a card at random. If its event is the USA's, it happens.",
    Hazard(other_card="sets-off-at-random"),
)
def five_year_plan(table: Table, side: Superpower) -> Script:
    task = "lose a random card to Five Year Plan"
    for card in (
        yield from hands.discard(table, "ussr", "five-year-plan", 1, 1, task, picker=CHANCE)
    ):
        if CARDS[card].side == "usa":
            table.deck.take_from_discards(card)
            yield from cardplay.play_as_event(table, side, card)


@event(
    "socialist-governments",
    "The USA loses 3 influence in Western Europe, at most 2 in a country. The Iron Lady bars it.",
)
def socialist_governments(table: Table, side: Superpower) -> Script:
    return choose(
        table, side, "socialist-governments", drain(table, "usa", 3, inside("western-europe"))
    )


@event(
    "fidel",
    "The USA loses all its influence in Cuba, and the USSR takes control.",
    Hazard(exposes={"ussr": ("cuba",)}),
)
def fidel(table: Table, side: Superpower) -> None:
    clear(table, "usa", "cuba")
    take_control(table, side, "cuba")


@event(
    "vietnam-revolts",
    "The USSR adds 2 in Vietnam. This turn it has 1 more Op whenever all go to Southeast Asia.",
)
def vietnam_revolts(table: Table, side: Superpower) -> None:
    table.shift(side, "vietnam", 2)


@event(
    "blockade",
    "The USA discards a card worth 3 Ops or more, or loses all it has in West Germany.",
    Hazard(other_card="demands-ransom"),
)
def blockade(table: Table, side: Superpower) -> Script:
    if not (yield from common.pays_ransom(table, "blockade")):
        clear(table, "usa", "west-germany")


@event("korean-war", "The USSR fights in South Korea, and wins on 4 or more: 2 VP. 2 Military Ops.")
def korean_war(table: Table, side: Superpower) -> Script:
    return war(table, side, "korean-war", ["south-korea"])


@event(
    "romanian-abdication", "The USA loses all its influence in Romania, and the USSR takes control."
)
def romanian_abdication(table: Table, side: Superpower) -> None:
    clear(table, "usa", "romania")
    take_control(table, side, "romania")


@event(
    "arab-israeli-war",
    "The USSR fights in Israel, and wins on 4 or more: 2 VP. US control of Israel is -1 too. 2 "
    "Military Ops. Camp David bars it.",
)
def arab_israeli_war(table: Table, side: Superpower) -> Script:
    return war(table, side, "arab-israeli-war", ["israel"])


@event(
    "comecon", "The USSR adds 1 in four countries of Eastern Europe that the USA does not control."
)
def comecon(table: Table, side: Superpower) -> Script:
    where = not_controlled_by(table, "usa", inside("eastern-europe"))
    return choose(table, side, "comecon", add_in(side, 4, where))


@event("nasser", "The USSR adds 2 in Egypt, and the USA loses half of its own there, rounded up.")
def nasser(table: Table, side: Superpower) -> None:
    table.shift(side, "egypt", 2)
    table.shift("usa", "egypt", -((table.influence["usa"]["egypt"] + 1) // 2))


@event(
    "warsaw-pact-formed",
    "In Eastern Europe the USSR clears the USA from four countries, or adds 5, at most 2 in a "
    "country. It allows NATO.",
)
def warsaw_pact_formed(table: Table, side: Superpower) -> Script:
    where = inside("eastern-europe")
    purge = remove_in(table, "usa", 4, where, ALL)
    return choose(table, side, "warsaw-pact-formed", purge, spread(side, 5, where))


@event(
    "de-gaulle-leads-france",
    "In France the USA loses 2 and the USSR adds 1. NATO does not shield France.",
    Hazard(exposes={"ussr": ("france",)}),
)
def de_gaulle_leads_france(table: Table, side: Superpower) -> None:
    table.shift("usa", "france", -2)
    table.shift(side, "france", 1)


@event(
    "captured-nazi-scientist", "Its player moves one box forward in space.", Hazard(space_boxes=1)
)
def captured_nazi_scientist(table: Table, side: Superpower) -> None:
    space.advance(table, side, 1)


@event(
    "truman-doctrine",
    "The USSR loses all it has in one European country that neither side controls.",
)
def truman_doctrine(table: Table, side: Superpower) -> Script:
    where = not_controlled_by(table, "usa", not_controlled_by(table, "ussr", inside("europe")))
    return choose(table, side, "truman-doctrine", remove_in(table, "ussr", 1, where, ALL))


@event(
    "olympic-games",
    "The opponent takes part: both roll, the host with +2, until one wins 2 VP. Or it boycotts: "
    "DEFCON falls by 1, and the host has 4 Ops.",
    Hazard(defcon_moved_by="opponent"),
)
def olympic_games(table: Table, side: Superpower) -> Script:
    guest, options = OPPONENT[side], ("participate", "boycott")
    task = "take part in the Olympic Games or boycott them"
    ask = Ask(guest, "option", task, (Choose,), "olympic-games", choices=options)
    if (yield from require_choice(table, ask)) == "boycott":
        table.set_defcon(table.defcon - 1)
        yield from offer(table, side, Grant("olympic-games", 4))
        return
    edge = {side: 2, guest: 0}
    if winner := (yield from common.contest(table, side, "olympic-games", edge, may_tie=False)):
        table.award(winner, 2)


@event(
    "nato",
    "After the Marshall Plan or the Warsaw Pact: European countries that the USA controls are safe "
    "from the USSR's coups, realignments and Brush War.",
)
def nato(table: Table, side: Superpower) -> None:
    for card in ("marshall-plan", "warsaw-pact-formed"):
        if card in table.effects:
            table.mention(Effect(card, False))


@event(
    "independent-reds",
    "The USA matches the USSR's influence in one of Yugoslavia, Romania, Bulgaria, Hungary and "
    "Czechoslovakia.",
)
def independent_reds(table: Table, side: Superpower) -> Script:
    where = among("yugoslavia", "romania", "bulgaria", "hungary", "czechoslovakia")
    usa, ussr = table.influence["usa"], table.influence["ussr"]
    gaps = {each: ussr[each] - usa[each] for each in where.countries if ussr[each] > usa[each]}
    quota = Quota(side, 1, gaps, 1, f"{where.words}; to match the USSR", whole=True)
    return choose(table, side, "independent-reds", quota)


@event(
    "marshall-plan",
    "The USA adds 1 in seven countries of Western Europe that the USSR does not control. It allows "
    "NATO.",
)
def marshall_plan(table: Table, side: Superpower) -> Script:
    where = not_controlled_by(table, "ussr", inside("western-europe"))
    return choose(table, side, "marshall-plan", add_in(side, 7, where))


@event(
    "indo-pakistani-war",
    "Its player fights in India or Pakistan, and wins on 4 or more: 2 VP. 2 Military Ops.",
)
def indo_pakistani_war(table: Table, side: Superpower) -> Script:
    return war(table, side, "indo-pakistani-war", ["india", "pakistan"])


standing_event(
    "containment",
    "This turn the USA's cards are worth 1 more Op, up to 4.",
    Hazard(changes_later_plays=True),
)


_CIA_OPS = Grant("cia-created", 1)


@event("cia-created", "The USSR shows its hand, and the USA has 1 Op.", Hazard(coup=_CIA_OPS))
def cia_created(table: Table, side: Superpower) -> Script:
    return common.spy(table, side, _CIA_OPS)


@event(
    "us-japan-mutual-defense-pact",
    "The USA takes control of Japan, which is safe from the USSR's coups and realignments.",
)
def us_japan_mutual_defense_pact(table: Table, side: Superpower) -> None:
    take_control(table, side, "japan")


@event(
    "suez-crisis", "The USA loses 4 influence among France, the UK and Israel, at most 2 in each."
)
def suez_crisis(table: Table, side: Superpower) -> Script:
    return choose(
        table, side, "suez-crisis", drain(table, "usa", 4, among("france", "uk", "israel"))
    )


@event(
    "east-european-unrest",
    "The USSR loses 1 in each of three countries of Eastern Europe; 2 in the Late War.",
)
def east_european_unrest(table: Table, side: Superpower) -> Script:
    each = 2 if table.turn >= ERA_BEGINS["late"] else 1
    return choose(
        table,
        side,
        "east-european-unrest",
        remove_in(table, "ussr", 3, inside("eastern-europe"), each),
    )


@event("decolonization", "The USSR adds 1 in four countries of Africa or Southeast Asia.")
def decolonization(table: Table, side: Superpower) -> Script:
    return choose(
        table, side, "decolonization", add_in(side, 4, inside("africa", "southeast-asia"))
    )


standing_event(
    "red-scare-purge",
    "This turn the opponent's cards are worth 1 Op less, but at least 1.",
    Hazard(changes_later_plays=True),
)


@event(
    "un-intervention",
    "Its player also plays a card with the opponent's event, for its Ops and without that event. "
    "It never happens in the headline phase, even if another card leads to it.",
    Hazard(other_card="spends-partner"),
)
def un_intervention(table: Table, side: Superpower) -> Script:
    return exchanges.intervene(table, side)


@event(
    "de-stalinization",
    "The USSR moves up to 4 of its influence to countries that the USA does not control, at most 2 "
    "to each.",
)
def de_stalinization(table: Table, side: Superpower) -> Script:
    own = {country: n for country, n in table.listing().influence[side].items() if n}
    sources = Quota(side, -1, own, 4, "anywhere", at_most=True)
    if moved := (yield from choose_influence(table, side, "de-stalinization", sources)):
        where = not_controlled_by(table, "usa", Where(list(COUNTRIES), "anywhere"))
        yield from choose(table, side, "de-stalinization", spread(side, moved, where))


@event(
    "nuclear-test-ban",
    "Its player gains DEFCON less 2 in VP. DEFCON then rises by 2.",
    Hazard(defcon_change=2),
)
def nuclear_test_ban(table: Table, side: Superpower) -> None:
    table.award(side, table.defcon - 2)
    table.set_defcon(table.defcon + 2)


standing_event(
    "formosan-resolution",
    "Taiwan scores as a battleground while the USA controls it, until the USA plays the China "
    "Card.",
)


@event(
    "defectors",
    "In the headline phase it cancels the USSR's headline, if that is still to come. In an action "
    "round of the USSR it gives the USA 1 VP.",
)
def defectors(table: Table, side: Superpower) -> None:
    if table.round:
        table.award(side, 1 if table.phasing == "ussr" else 0)
    elif cancelled := table.waiting_headlines.pop("ussr", None):
        table.explain(EVENT_RULES["defectors"], f"{card_name(cancelled)} is cancelled.")
        table.deck.discards.add(cancelled)


@event(
    "cambridge-five",
    "The USA shows its scoring cards, and the USSR may add 1 in a region that one names. Not in "
    "the Late War.",
)
def cambridge_five(table: Table, side: Superpower) -> Script:
    shown = yield from hands.reveal(table, "usa", "cambridge-five", scoring_only=True)
    if shown is None:
        shown = [card for card in SCORING if table.deck.may_hold("usa", card)]
    where = inside(*(SCORING[card] for card in shown if card in SCORING))
    yield from choose(table, side, "cambridge-five", add_in(side, 1, where, may=True))


@event(
    "special-relationship",
    "If the USA controls the UK, it adds 1 in a neighbour of the UK; but with NATO in play, 2 in a "
    "country of Western Europe, and it gains 2 VP.",
)
def special_relationship(table: Table, side: Superpower) -> Script:
    if "nato" in table.effects:
        yield from choose(
            table, side, "special-relationship", add_in(side, 1, inside("western-europe"), 2)
        )
        table.award(side, 2)
    else:
        yield from choose(
            table, side, "special-relationship", add_in(side, 1, among(*COUNTRIES["uk"].neighbours))
        )


standing_event(
    "norad",
    "After an action round in which DEFCON moved to 2, the USA, if it controls Canada, may add 1 "
    "where it has influence. Quagmire ends it.",
)
