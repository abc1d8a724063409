"""The Late War events."""

from referee.play import CHANCE
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.asks import Ask, Grant, Quota, Script
from referee.twilight_struggle.countries import (
    COUNTRIES,
    COUNTRIES_IN,
    REGIONS,
)
from referee.twilight_struggle.events import common, exchanges
from referee.twilight_struggle.events.common import (
    choose,
    clear,
    drain,
    give_ops,
    inside,
    remove_in,
    spread,
    war,
)
from referee.twilight_struggle.events.registry import Hazard, event, standing_event
from referee.twilight_struggle.outcomes import Effect
from referee.twilight_struggle.record import Choose, Coup, Pass, Place, Realign
from referee.twilight_struggle.rules import cardplay, hands
from referee.twilight_struggle.rules.choices import require_among, require_choice
from referee.twilight_struggle.rules.operations import offer
from referee.twilight_struggle.state import Table


@event(
    "iranian-hostage-crisis",
    "The USA loses all its influence in Iran, and the USSR adds 2. Terrorism then costs the USA "
    "two cards.",
)
def iranian_hostage_crisis(table: Table, side: Superpower) -> None:
    clear(table, "usa", "iran")
    table.shift(side, "iran", 2)


@event(
    "iron-lady",
    "The USA gains 1 VP. The USSR adds 1 in Argentina and loses all it has in the UK. It bars "
    "Socialist Governments.",
    Hazard(exposes={"ussr": ("argentina",)}),
)
def iron_lady(table: Table, side: Superpower) -> None:
    table.award(side, 1)
    table.shift("ussr", "argentina", 1)
    clear(table, "ussr", "uk")


@event("reagan-bombs-libya", "The USA gains 1 VP for every 2 USSR influence in Libya.")
def reagan_bombs_libya(table: Table, side: Superpower) -> None:
    table.award(side, table.influence["ussr"]["libya"] // 2)


@event(
    "star-wars",
    "If the USA is ahead in space, it plays the event of a discard that is not a scoring card.",
    Hazard(other_card="sets-off-discard"),
)
def star_wars(table: Table, side: Superpower) -> Script:
    if card := (yield from exchanges.search_discards(table, side, "star-wars")):
        yield from cardplay.play_as_event(table, side, card)


@event("north-sea-oil", "The USA may play an eighth round this turn. It bars OPEC.")
def north_sea_oil(table: Table, side: Superpower) -> None:
    table.oil_round = True


@event(
    "reformer",
    "The USSR adds 4 influence in Europe, or 6 if it leads in VP, at most 2 in a country. It may "
    "no longer coup in Europe.",
)
def reformer(table: Table, side: Superpower) -> Script:
    total = 6 if table.lead(side) > 0 else 4
    return choose(table, side, "reformer", spread(side, total, inside("europe")))


@event(
    "marine-barracks-bombing",
    "The USA loses all it has in Lebanon, and 2 more influence in the Middle East.",
)
def marine_barracks_bombing(table: Table, side: Superpower) -> Script:
    clear(table, "usa", "lebanon")
    return choose(
        table, side, "marine-barracks-bombing", drain(table, "usa", 2, inside("middle-east"))
    )


@event(
    "soviets-shoot-down-kal-007",
    "DEFCON falls by 1, and the USA gains 2 VP. If it controls South Korea, it has 4 Ops to place "
    "or realign.",
    Hazard(defcon_change=-1),
)
def soviets_shoot_down_kal_007(table: Table, side: Superpower) -> Script:
    table.set_defcon(table.defcon - 1)
    table.award(side, 2)
    if table.controls(side, "south-korea"):
        yield from offer(table, side, Grant("soviets-shoot-down-kal-007", 4, (Place, Realign)))


@event(
    "glasnost",
    "The USSR gains 2 VP, and DEFCON rises by 1. After The Reformer it has 4 Ops to place or "
    "realign.",
    Hazard(defcon_change=1),
)
def glasnost(table: Table, side: Superpower) -> Script:
    table.award(side, 2)
    table.set_defcon(table.defcon + 1)
    if "reformer" in table.effects:
        table.mention(Effect("reformer", False))
        yield from offer(table, side, Grant("glasnost", 4, (Place, Realign)))


_ORTEGA_OPS = Grant(
    "ortega-elected-in-nicaragua", 2, (Coup,), COUNTRIES["nicaragua"].neighbours, is_free=True
)


@event(
    "ortega-elected-in-nicaragua",
    "The USA loses all it has in Nicaragua. The USSR may make a free coup with 2 Ops in a "
    "neighbour.",
    Hazard(coup=_ORTEGA_OPS),
)
def ortega_elected_in_nicaragua(table: Table, side: Superpower) -> Script:
    clear(table, "usa", "nicaragua")
    return give_ops(table, side, _ORTEGA_OPS)


@event(
    "terrorism",
    "The opponent loses a card at random; the USA loses two after the Iranian Hostage Crisis.",
    Hazard(other_card="discards-at-random"),
)
def terrorism(table: Table, side: Superpower) -> Script:
    victim, number = OPPONENT[side], 1
    if victim == "usa" and "iranian-hostage-crisis" in table.effects:
        table.mention(Effect("iranian-hostage-crisis", False))
        number = 2
    task = f"lose {'two random cards' if number > 1 else 'a random card'} to Terrorism"
    lost = yield from hands.discard(table, victim, "terrorism", number, number, task, picker=CHANCE)
    if len(lost) < number:
        hands.is_empty_handed(table, victim)


standing_event("iran-contra-scandal", "This turn the USA's realignment rolls are at -1.")


@event(
    "chernobyl",
    "The USA names a region. This turn the USSR may not place influence there with Ops.",
)
def chernobyl(table: Table, side: Superpower) -> Script:
    ask = Ask(
        side, "option", "name a region for Chernobyl", (Choose,), "chernobyl", choices=REGIONS
    )
    move = yield ask
    if move.option is None:
        table.note(
            f"Turn {table.turn}: Chernobyl's region was not recorded, so it was checked "
            "only that the USSR kept out of some region."
        )
    else:
        require_among(ask, move.option)
        table.chernobyl = (move.option,)


@event(
    "latin-american-debt-crisis",
    "The USA discards a card worth 3 Ops or more, or the USSR may double its influence in two "
    "countries of South America.",
    Hazard(other_card="demands-ransom"),
)
def latin_american_debt_crisis(table: Table, side: Superpower) -> Script:
    if not (yield from common.pays_ransom(table, "latin-american-debt-crisis")):
        own = table.listing().influence[side]
        present = {each: own[each] for each in COUNTRIES_IN["south-america"] if own[each]}
        quota = Quota(side, 1, present, 2, "South America; to double it", whole=True, at_most=True)
        yield from choose(table, side, "latin-american-debt-crisis", quota)


_WALL_OPS = Grant("tear-down-this-wall", 3, (Coup, Realign), COUNTRIES_IN["europe"], is_free=True)


@event(
    "tear-down-this-wall",
    "The USA adds 3 in East Germany, and may make a free coup or realignments in Europe with 3 "
    "Ops. It ends and bars Willy Brandt.",
    Hazard(coup=_WALL_OPS),
)
def tear_down_this_wall(table: Table, side: Superpower) -> Script:
    table.end_effect("willy-brandt")
    table.shift(side, "east-germany", 3)
    return give_ops(table, side, _WALL_OPS)


@event("an-evil-empire", "The USA gains 1 VP. It ends and bars Flower Power.")
def an_evil_empire(table: Table, side: Superpower) -> None:
    table.end_effect("flower-power")
    table.award(side, 1)


@event(
    "aldrich-ames-remix",
    "The USA shows its hand, and discards the card that the USSR picks.",
    Hazard(other_card="discards-by-choice"),
)
def aldrich_ames_remix(table: Table, side: Superpower) -> Script:
    yield from hands.reveal(table, "usa", "aldrich-ames-remix")
    task = "discard the card that the USSR picks"
    yield from hands.discard(table, "usa", "aldrich-ames-remix", 1, 1, task, picker=side)


@event(
    "pershing-ii-deployed",
    "The USSR gains 1 VP, and the USA loses 1 in up to three countries of Western Europe.",
)
def pershing_ii_deployed(table: Table, side: Superpower) -> Script:
    table.award(side, 1)
    quota = remove_in(table, "usa", 3, inside("western-europe"), 1, may=True)
    return choose(table, side, "pershing-ii-deployed", quota)


@event(
    "wargames", "At DEFCON 2 its player may give the opponent 6 VP and end the game on that score."
)
def wargames(table: Table, side: Superpower) -> Script:
    task = "end the game with Wargames, or pass"
    ask = Ask(side, "option", task, (Choose, Pass), "wargames", choices=("end-game",))
    if (yield from require_choice(table, ask)) == "end-game":
        table.award(OPPONENT[side], 6, can_win=False)
        table.end_on_points("wargames")


@event("solidarity", "After John Paul II, the USA adds 3 in Poland.")
def solidarity(table: Table, side: Superpower) -> None:
    table.shift(side, "poland", 3)
    table.mention(Effect("john-paul-ii-elected-pope", False))


@event(
    "iran-iraq-war",
    "Its player fights in Iran or Iraq, and wins on 4 or more: 2 VP. 2 Military Ops.",
)
def iran_iraq_war(table: Table, side: Superpower) -> Script:
    return war(table, side, "iran-iraq-war", ["iran", "iraq"])


standing_event("yuri-and-samantha", "This turn each coup by the USA gives the USSR 1 VP.")


@event("awacs-sale-to-saudis", "The USA adds 2 in Saudi Arabia. It bars Muslim Revolution.")
def awacs_sale_to_saudis(table: Table, side: Superpower) -> None:
    table.shift(side, "saudi-arabia", 2)
