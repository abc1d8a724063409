"""For each card: a position, its play, the markers that move, and plays that must be refused."""

from tests.referee.twilight_struggle.helpers import (
    SU,
    US,
    choose,
    coup,
    decline,
    discard,
    escape,
    event,
    headline,
    idle,
    move,
    place,
    play,
    position,
    realign,
    remove,
    reveal,
    space,
    take,
    war,
)
from tests.referee.twilight_struggle.helpers import amounts as at

CASES = {}


def case(card, moves, effect, *wrong, **start):
    """`effect` reads "usa cuba 0, vp -2". Each of `wrong` is played in place of the last move."""
    moves = position(*moves)["moves"]
    pairs = (item.rsplit(" ", 1) for item in effect.split(", ") if item)
    expected = {key: int(n) if n[-1].isdigit() else n.replace("-", " ") for key, n in pairs}
    refused = [position(*moves[:-1], each, **start) for each in wrong]
    CASES.setdefault(card, []).append((position(*moves, **start), expected, refused))


def fires(card, by, answers, effect, *wrong, **start):
    case(card, event(by, card, *answers), effect, *wrong, **start)


# The Early War
fires("asia-scoring", SU, [], "vp -9", ussr=at(japan=4, vietnam=1, burma=2))
fires("europe-scoring", US, [], "vp 7", usa=at(poland=3, italy=2, uk=5), ussr=at(hungary=3))
fires("middle-east-scoring", US, [], "vp -1", usa=at(lebanon=1), ussr=at(iraq=3))
fires("duck-and-cover", US, [], "defcon 3, vp 2", defcon=4)
fires(
    "five-year-plan",
    US,
    [discard(SU, "duck-and-cover")],
    "defcon 4, vp 1",
    discard(SU, "fidel", "nasser"),
)
fires("five-year-plan", US, [discard(SU, "fidel")], "", decline(SU))
case(
    "china-card",
    play(SU, "china-card", place(SU, north_korea=5)),
    "ussr north-korea 5, china usa-down",
    place(SU, north_korea=4, poland=1),
    move(SU, "event"),
)
fires(
    "socialist-governments",
    SU,
    [remove(SU, italy=2, france=1)],
    "usa italy 1, usa france 0",
    remove(SU, italy=3),
    remove(SU, italy=2, poland=1),
    remove(SU, italy=2),
    usa=at(italy=3, france=1, poland=1),
)
fires("fidel", SU, [], "usa cuba 0, ussr cuba 3", usa=at(cuba=2), ussr=at(cuba=1))
fires(
    "vietnam-revolts",
    SU,
    [*idle(US), *play(SU, "nasser", place(SU, thailand=2))],
    "ussr vietnam 2, ussr thailand 2",
    place(SU, thailand=1, poland=1),
)
fires(
    "blockade",
    SU,
    [decline(US)],
    "usa west-germany 0",
    discard(US, "fidel"),
    usa=at(west_germany=4),
)
fires("blockade", SU, [discard(US, "comecon")], "", discard(US, "nasser"), usa=at(west_germany=4))
fires(
    "korean-war",
    SU,
    [war(SU, "south-korea", 5)],
    "usa south-korea 0, ussr south-korea 2, vp -2, ussr military 2",
    war(SU, "japan", 5),
    usa=at(south_korea=2, japan=4),
)
fires("romanian-abdication", SU, [], "usa romania 0, ussr romania 3", usa=at(romania=1))
fires(
    "arab-israeli-war",
    SU,
    [war(SU, "israel", 4)],
    "ussr military 2",
    war(SU, "egypt", 4),
    usa=at(israel=4),
)
fires(
    "comecon",
    SU,
    [place(SU, poland=1, austria=1, finland=1, hungary=1)],
    "ussr poland 1, ussr austria 1, ussr finland 1, ussr hungary 1",
    place(SU, poland=2, austria=1, finland=1),
    place(SU, poland=1, austria=1, finland=1, romania=1),
    usa=at(romania=3),
)
fires("nasser", SU, [], "ussr egypt 2, usa egypt 1", usa=at(egypt=3))
fires(
    "warsaw-pact-formed",
    SU,
    [place(SU, poland=2, hungary=2, romania=1)],
    "ussr poland 2, ussr hungary 2, ussr romania 1",
    place(SU, poland=3, hungary=2),
)
fires(
    "warsaw-pact-formed",
    SU,
    [remove(SU, poland=3)],
    "usa poland 0",
    remove(SU, poland=2),
    usa=at(poland=3),
)
fires("de-gaulle-leads-france", SU, [], "usa france 1, ussr france 1", usa=at(france=3))
fires("captured-nazi-scientist", US, [], "usa space 1, vp 1", space={SU: 1})
fires(
    "truman-doctrine",
    US,
    [remove(US, france=2)],
    "ussr france 0",
    remove(US, poland=3),
    remove(US, france=1),
    ussr=at(france=2, poland=3),
)
fires(
    "olympic-games",
    US,
    [
        choose(SU, "participate"),
        move(US, "contest", dice={US: 1, SU: 3}),
        move(US, "contest", dice={US: 2, SU: 3}),
    ],
    "vp 2",
    move(US, "contest", dice={US: 2, SU: 3}, winner=SU),
)
fires(
    "olympic-games",
    US,
    [choose(SU, "boycott"), place(US, canada=4)],
    "defcon 4, usa canada 4",
    place(US, canada=5),
    space(US, 1),
)
fires(
    "nato",
    US,
    play(SU, "fidel", coup(SU, "greece", 1)),
    "ussr military 2",
    coup(SU, "italy", 1),
    realign(SU, "italy", 1, 1),
    usa=at(italy=2, greece=1),
    effects={US: ["marshall-plan"]},
)
fires(
    "independent-reds",
    US,
    [place(US, romania=2)],
    "usa romania 3",
    place(US, romania=3),
    place(US, poland=3),
    ussr=at(romania=3, poland=3),
    usa=at(romania=1),
)
fires(
    "marshall-plan",
    US,
    [place(US, uk=1, canada=1, norway=1, greece=1, turkey=1, france=1, austria=1)],
    "usa uk 1, usa canada 1, usa norway 1, usa greece 1, usa turkey 1, usa france 1, usa austria 1",
    place(US, uk=1, canada=1, norway=1, greece=1, turkey=1, france=1, italy=1),
    place(US, uk=1),
    ussr=at(italy=2),
)
fires(
    "indo-pakistani-war",
    US,
    [war(US, "india", 4)],
    "ussr india 0, usa india 3, vp 2, usa military 2",
    war(US, "burma", 4),
    ussr=at(india=3),
)
fires(
    "containment",
    US,
    [*idle(SU), *play(US, "defectors", place(US, canada=3))],
    "usa canada 3",
    place(US, canada=4),
)
fires(
    "cia-created",
    US,
    [reveal(SU, "fidel"), place(US, mexico=1)],
    "usa mexico 1",
    place(US, mexico=2),
    hands={SU: [None]},
)
fires(
    "us-japan-mutual-defense-pact",
    US,
    play(SU, "fidel", decline(SU)),
    "usa japan 5",
    coup(SU, "japan", 6),
    realign(SU, "japan", 1, 6),
    ussr=at(japan=1),
)
fires(
    "suez-crisis",
    SU,
    [remove(SU, uk=2, france=1, israel=1)],
    "usa uk 3, usa france 0, usa israel 0",
    remove(SU, uk=3, france=1),
    usa=at(uk=5, france=1, israel=1),
)
fires(
    "east-european-unrest",
    US,
    [remove(US, poland=2, hungary=1)],
    "ussr poland 2, ussr hungary 0",
    remove(US, poland=1, hungary=1),
    ussr=at(poland=4, hungary=1),
)
fires(
    "east-european-unrest",
    US,
    [remove(US, poland=1)],
    "ussr poland 3",
    remove(US, poland=2),
    ussr=at(poland=4),
    turn=7,
)
fires(
    "decolonization",
    SU,
    [place(SU, angola=1, zaire=1, thailand=1, burma=1)],
    "ussr angola 1, ussr zaire 1, ussr thailand 1, ussr burma 1",
    place(SU, angola=1, zaire=1, thailand=1, india=1),
)
fires(
    "red-scare-purge",
    SU,
    play(US, "nato", place(US, canada=3)),
    "usa canada 3",
    place(US, canada=4),
)
fires(
    "un-intervention",
    US,
    play(US, "fidel", place(US, canada=2)),
    "usa canada 2",
    place(US, canada=3),
)
fires(
    "un-intervention",
    US,
    play(US, "fidel"),
    "",
    move(US, "play", card="nato"),
    move(US, "play", card="junta"),
    decline(US),
)
fires(
    "de-stalinization",
    SU,
    [remove(SU, poland=3), place(SU, chile=2, peru=1)],
    "ussr poland 1, ussr chile 2, ussr peru 1",
    place(SU, chile=3),
    place(SU, chile=2, peru=2),
    place(SU, chile=2, panama=1),
    ussr=at(poland=4),
    usa=at(panama=2),
)
fires("nuclear-test-ban", SU, [], "vp -2, defcon 5", defcon=4)
fires("formosan-resolution", US, event(SU, "asia-scoring"), "vp 8", usa=at(taiwan=3, burma=2))
case(
    "defectors",
    [headline(SU, "fidel"), headline(US, "defectors"), *idle(SU)],
    "",
    move(US, "pass"),
    round=0,
)
case("defectors", idle(SU, "defectors"), "vp 1")
fires(
    "cambridge-five",
    SU,
    [reveal(US, "asia-scoring"), place(SU, japan=1)],
    "ussr japan 1",
    place(SU, france=1),
    turn=7,
)
fires(
    "special-relationship",
    US,
    [place(US, france=1)],
    "usa france 1",
    place(US, italy=1),
    usa=at(uk=5),
)
fires(
    "special-relationship",
    US,
    [place(US, italy=2)],
    "usa italy 2, vp 2",
    place(US, italy=1, france=1),
    usa=at(uk=5),
    effects={US: ["nato"]},
)
fires(
    "norad",
    US,
    play(SU, "fidel", coup(SU, "mexico", 1), place(US, mexico=1)),
    "defcon 2, ussr military 2, usa mexico 2",
    place(US, cuba=1),
    usa=at(canada=4, mexico=1),
    defcon=3,
)

# The Mid War
fires(
    "brush-war",
    SU,
    [war(SU, "mexico", 4)],
    "usa mexico 0, ussr mexico 2, vp -1, ussr military 3",
    war(SU, "italy", 6),
    war(SU, "cuba", 6),
    usa=at(mexico=2, italy=2),
    effects={US: ["nato"]},
)
fires("central-america-scoring", SU, [], "vp -10", ussr=at(cuba=3, mexico=2, panama=2))
fires("southeast-asia-scoring", SU, [], "vp 1", usa=at(thailand=2), ussr=at(vietnam=1))
fires("arms-race", US, [], "vp 3", military_ops={US: 3, SU: 2}, defcon=3)
fires("arms-race", US, [], "vp 1", military_ops={US: 2, SU: 1}, defcon=3)
fires(
    "cuban-missile-crisis",
    US,
    [move(SU, "lift", country="cuba")],
    "defcon 2, ussr cuba 1",
    move(SU, "lift", country="poland"),
    ussr=at(cuba=3, poland=3),
)
fires(
    "nuclear-subs",
    US,
    [*idle(SU), *play(US, "defectors", coup(US, "cuba", 5))],
    "ussr cuba 0, usa military 2",
    ussr=at(cuba=1),
    defcon=2,
)
fires(
    "quagmire",
    SU,
    [escape(US, "nato", 5)],
    "",
    move(US, "play", card="nato"),
    escape(US, "nasser", 1),
)
fires(
    "salt-negotiations",
    US,
    [take(US, "nato"), *play(SU, "fidel", coup(SU, "haiti", 2))],
    "defcon 4, usa haiti 0, ussr military 2",
    discards=["nato"],
    usa=at(haiti=1),
    defcon=2,
)
fires(
    "salt-negotiations",
    US,
    [take(US, "nato")],
    "",
    take(US, "fidel"),
    take(US, "asia-scoring"),
    discards=["nato", "asia-scoring"],
)
fires(
    "bear-trap",
    US,
    [escape(SU, "fidel", 4), *idle(US), *play(SU, "comecon")],
    "",
    escape(SU, "comecon", 1),
)
fires(
    "summit",
    US,
    [move(US, "contest", dice={US: 3, SU: 3}), move(SU, "defcon", level=3)],
    "vp -2, defcon 3",
    move(SU, "defcon", level=2),
    move(US, "defcon", level=3),
    ussr=at(cuba=3, haiti=1),
    defcon=4,
)
fires(
    "how-i-learned-to-stop-worrying",
    SU,
    [move(SU, "defcon", level=2)],
    "defcon 2, ussr military 5",
    move(SU, "defcon", level=6),
)
fires(
    "junta",
    US,
    [place(US, chile=2), coup(US, "mexico", 4)],
    "usa chile 2, ussr mexico 0, defcon 4",
    coup(US, "zaire", 4),
    place(US, chile=2),
    ussr=at(mexico=2, zaire=1),
)
fires("kitchen-debates", US, [], "vp 2", usa=at(italy=2))
fires(
    "missile-envy",
    US,
    [take(US, "nuclear-test-ban"), *play(SU, "missile-envy", place(SU, poland=2))],
    "vp 3, ussr poland 2",
    move(SU, "event"),
)
fires(
    "missile-envy",
    US,
    [take(US, "comecon"), place(US, canada=3), *play(SU, "missile-envy")],
    "usa canada 3",
    move(SU, "play", card="fidel"),
)
fires(
    "missile-envy",
    US,
    [take(US, "comecon")],
    "",
    take(US, "fidel"),
    hands={SU: ["fidel", "comecon"]},
)
fires("we-will-bury-you", SU, idle(US), "defcon 4, vp -3")
fires("we-will-bury-you", SU, event(US, "un-intervention", *idle(US, "fidel")), "defcon 4")
fires(
    "brezhnev-doctrine",
    SU,
    [*idle(US), *play(SU, "glasnost", place(SU, poland=4))],
    "ussr poland 4",
    place(SU, poland=5),
)
fires(
    "brezhnev-doctrine", SU, [*idle(US), *play(SU, "fidel", place(SU, poland=3))], "ussr poland 3"
)
fires("portuguese-empire-crumbles", SU, [], "ussr angola 2, ussr se-african-states 2")
fires(
    "south-african-unrest",
    SU,
    [place(SU, south_africa=1, angola=1, botswana=1)],
    "ussr south-africa 1, ussr angola 1, ussr botswana 1",
    place(SU, south_africa=2, angola=1),
    place(SU, angola=2),
    place(SU, south_africa=1),
)
fires("south-african-unrest", SU, [place(SU, south_africa=2)], "ussr south-africa 2")
fires("allende", SU, [], "ussr chile 2")
fires(
    "willy-brandt",
    SU,
    [*idle(US), *play(SU, "fidel", realign(SU, "west-germany", 1, 4))],
    "vp -1, ussr west-germany 1, usa west-germany 4",
    usa=at(west_germany=6),
    effects={US: ["nato"]},
)
fires(
    "muslim-revolution",
    SU,
    [remove(SU, iran=2, sudan=1)],
    "usa iran 0, usa sudan 0",
    remove(SU, iran=2, israel=1),
    remove(SU, iran=2, sudan=1, iraq=1),
    usa=at(iran=2, sudan=1, israel=1, iraq=1),
)
fires(
    "abm-treaty",
    US,
    [coup(US, "iran", 1)],
    "ussr iran 0, usa military 4",
    coup(US, "india", 1),
    ussr=at(iran=1, india=1),
    defcon=2,
)
fires(
    "cultural-revolution",
    SU,
    play(US, "nato"),
    "china ussr-up",
    move(US, "play", card="china-card"),
    china={"holder": US, "face_up": False},
)
fires("cultural-revolution", SU, [], "vp -1")
fires("flower-power", SU, idle(US, "brush-war"), "vp -2")
fires("flower-power", SU, play(US, "brush-war", space(US, 6)), "", space(US, 7))
fires("u-2-incident", SU, event(US, "un-intervention", *idle(US, "fidel")), "vp -2")
fires("opec", SU, [], "vp -2", ussr=at(venezuela=2, gulf_states=3, syria=2, iraq=2))
fires(
    "lone-gunman",
    SU,
    [reveal(US, "fidel", "nato")],
    "",
    reveal(US, "fidel"),
    hands={US: [None, None]},
)
fires(
    "lone-gunman", SU, [place(SU, poland=1)], "ussr poland 1", place(SU, poland=2), hands={US: []}
)
fires(
    "colonial-rear-guards",
    US,
    [place(US, angola=1, zaire=1, thailand=1, burma=1)],
    "usa angola 1, usa zaire 1, usa thailand 1, usa burma 1",
    place(US, angola=2, zaire=1, thailand=1),
)
fires("panama-canal-returned", US, [], "usa panama 1, usa costa-rica 1, usa venezuela 1")
fires(
    "camp-david-accords",
    US,
    play(SU, "arab-israeli-war", decline(SU)),
    "vp 1, usa israel 1, usa jordan 1, usa egypt 1",
    move(SU, "event"),
)
fires(
    "puppet-governments",
    US,
    [place(US, peru=1, zaire=1)],
    "usa peru 1, usa zaire 1",
    place(US, chile=1),
    place(US, peru=2),
    ussr=at(chile=1),
)
fires(
    "grain-sales-to-soviets",
    US,
    [take(US, "fidel"), *play(US, "fidel", place(US, canada=2))],
    "usa canada 2, ussr cuba 3",
)
fires(
    "grain-sales-to-soviets",
    US,
    [take(US, "comecon"), decline(US), place(US, canada=2)],
    "usa canada 2",
    place(US, canada=3),
)
fires(
    "grain-sales-to-soviets",
    US,
    [take(US, "comecon"), *play(US, "un-intervention", place(US, canada=3))],
    "usa canada 3",
)
fires("john-paul-ii-elected-pope", US, [], "ussr poland 2, usa poland 1", ussr=at(poland=4))
fires(
    "latin-american-death-squads",
    SU,
    play(US, "defectors", coup(US, "haiti", 2)),
    "ussr haiti 1, usa military 2",
    ussr=at(haiti=2),
)
fires(
    "oas-founded",
    US,
    [place(US, chile=1, cuba=1)],
    "usa chile 1, usa cuba 1",
    place(US, chile=1, zaire=1),
)
fires(
    "nixon-plays-the-china-card",
    US,
    [*idle(SU), *play(US, "nato")],
    "china usa-down",
    move(US, "play", card="china-card"),
)
fires("nixon-plays-the-china-card", US, [], "vp 2", china={"holder": US})
fires("sadat-expels-soviets", US, [], "ussr egypt 0, usa egypt 1", ussr=at(egypt=4))
fires("shuttle-diplomacy", US, event(SU, "middle-east-scoring"), "vp -3", ussr=at(iraq=3, syria=2))
fires(
    "shuttle-diplomacy",
    US,
    event(SU, "asia-scoring", choose(US, "japan")),
    "vp -4",
    choose(US, "india"),
    ussr=at(japan=4, north_korea=3),
)
fires(
    "voice-of-america",
    US,
    [remove(US, cuba=2, iraq=2)],
    "ussr cuba 1, ussr iraq 1",
    remove(US, cuba=2, poland=2),
    remove(US, cuba=3, iraq=1),
    ussr=at(cuba=3, iraq=3, poland=3),
)
fires(
    "liberation-theology",
    SU,
    [place(SU, cuba=2, haiti=1)],
    "ussr cuba 2, ussr haiti 1",
    place(SU, cuba=3),
    place(SU, cuba=2, chile=1),
)
fires(
    "ussuri-river-skirmish",
    US,
    play(SU, "fidel"),
    "china usa-up",
    move(SU, "play", card="china-card"),
)
fires(
    "ussuri-river-skirmish",
    US,
    [place(US, india=2, burma=2)],
    "usa india 2, usa burma 2",
    place(US, india=3, burma=1),
    china={"holder": US},
)
fires(
    "ask-not",
    US,
    [discard(US, "fidel", "asia-scoring"), move(US, "hand", cards=["nato", "junta"])],
    "",
    move(US, "hand", cards=["nato"]),
    hands={US: ["ask-not", "fidel", "asia-scoring"]},
)
fires("alliance-for-progress", US, [], "vp 2", usa=at(panama=2, chile=3, haiti=1, italy=2))
fires("africa-scoring", US, [], "vp 4", usa=at(zaire=1, sudan=1), ussr=at(cameroon=1))
fires("one-small-step", US, [], "usa space 2", space={SU: 1})
fires("south-america-scoring", US, [], "vp -3", ussr=at(chile=3))
fires(
    "che",
    SU,
    [coup(SU, "haiti", 1), coup(SU, "sudan", 1)],
    "usa haiti 1, usa sudan 0, ussr sudan 1, ussr military 5",
    coup(SU, "haiti", 1),
    coup(SU, "zaire", 1),
    usa=at(haiti=3, sudan=1, zaire=1),
)
fires(
    "che",
    SU,
    [coup(SU, "costa-rica", 1), *play(US, "nato")],
    "ussr military 3",
    coup(SU, "sudan", 1),
    usa=at(costa_rica=1, sudan=1),
)
fires(
    "our-man-in-tehran",
    US,
    [discard(US, "fidel", "asia-scoring")],
    "",
    discard(US, "nato"),
    discard(US, "fidel", "nasser", "junta", "che", "opec", "summit"),
    usa=at(iran=2),
    discards=["nato"],
)

# The Late War
fires(
    "iranian-hostage-crisis",
    SU,
    [*idle(US), *event(SU, "terrorism", discard(US, "nato", "fidel"))],
    "usa iran 0, ussr iran 2",
    discard(US, "nato"),
    usa=at(iran=3),
)
fires(
    "iron-lady",
    US,
    play(SU, "socialist-governments", decline(SU)),
    "vp 1, ussr argentina 1, ussr uk 0",
    move(SU, "event"),
    ussr=at(uk=2),
)
fires("reagan-bombs-libya", US, [], "vp 2", ussr=at(libya=5))
fires(
    "star-wars",
    US,
    [take(US, "allende")],
    "ussr chile 2",
    take(US, "fidel"),
    discards=["allende"],
    space={US: 1},
)
fires(
    "north-sea-oil",
    US,
    play(US, "defectors", place(US, canada=2)),
    "usa canada 2, defcon 5",
    round=7,
    defcon=4,
)
fires("north-sea-oil", US, play(SU, "opec", decline(SU)), "", move(SU, "event"))
fires(
    "reformer",
    SU,
    [place(SU, italy=2, france=2, uk=2)],
    "ussr italy 2, ussr france 2, ussr uk 2",
    place(SU, italy=3, france=3),
    vp={SU: 1},
)
fires(
    "reformer",
    SU,
    [place(SU, italy=2, france=2), *idle(US), *play(SU, "fidel", decline(SU))],
    "ussr italy 2, ussr france 2",
    coup(SU, "greece", 6),
    usa=at(greece=1),
)
fires(
    "marine-barracks-bombing",
    SU,
    [remove(SU, iran=2)],
    "usa lebanon 0, usa iran 1",
    remove(SU, iran=3),
    usa=at(lebanon=3, iran=3),
)
fires(
    "soviets-shoot-down-kal-007",
    US,
    [place(US, japan=4)],
    "defcon 4, vp 2, usa japan 4",
    coup(US, "cuba", 1),
    usa=at(south_korea=3),
    ussr=at(cuba=1),
)
fires(
    "glasnost",
    SU,
    [place(SU, poland=4)],
    "vp -2, defcon 3, ussr poland 4",
    coup(SU, "cuba", 1),
    effects={SU: ["reformer"]},
    defcon=2,
    usa=at(cuba=1),
)
fires("glasnost", SU, play(US, "nato"), "vp -2", place(SU, poland=4))
fires(
    "ortega-elected-in-nicaragua",
    SU,
    [coup(SU, "honduras", 4)],
    "usa nicaragua 0, usa honduras 0",
    coup(SU, "haiti", 4),
    usa=at(nicaragua=2, honduras=2, haiti=1),
)
fires("terrorism", US, [discard(SU, "duck-and-cover")], "", discard(SU, "fidel", "nato"))
fires(
    "iran-contra-scandal",
    SU,
    play(US, "defectors", realign(US, "chile", 3, 3)),
    "usa chile 0",
    usa=at(chile=1),
    ussr=at(chile=1),
)
fires(
    "chernobyl",
    US,
    [choose(US, "europe"), *play(SU, "fidel", place(SU, afghanistan=2))],
    "ussr afghanistan 2",
    place(SU, poland=2),
)
fires(
    "latin-american-debt-crisis",
    SU,
    [decline(US), place(SU, chile=3, peru=1)],
    "ussr chile 6, ussr peru 2",
    place(SU, chile=2),
    place(SU, cuba=1),
    ussr=at(chile=3, peru=1, cuba=1),
)
fires(
    "tear-down-this-wall",
    US,
    [coup(US, "greece", 3)],
    "usa east-germany 3, ussr greece 0",
    coup(US, "zaire", 3),
    ussr=at(greece=2, zaire=1),
    defcon=2,
)
fires(
    "an-evil-empire",
    US,
    [*idle(SU), *idle(US, "brush-war")],
    "vp 1",
    effects={SU: ["flower-power"]},
)
fires(
    "aldrich-ames-remix",
    SU,
    [reveal(US, "nato", "fidel"), discard(US, "nato")],
    "",
    discard(US, "junta"),
    hands={US: [None, None]},
)
fires(
    "pershing-ii-deployed",
    SU,
    [remove(SU, uk=1, italy=1)],
    "vp -1, usa uk 4, usa italy 1",
    remove(SU, uk=2),
    usa=at(uk=5, italy=2, france=1),
)
fires(
    "wargames", US, [choose(US, "end-game")], "vp 1", choose(SU, "end-game"), vp={US: 7}, defcon=2
)
fires("wargames", US, play(SU, "fidel"), "", choose(US, "end-game"), vp={US: 7}, defcon=3)
fires("solidarity", US, [], "usa poland 3", effects={US: ["john-paul-ii-elected-pope"]})
case("solidarity", idle(US, "solidarity"), "", move(US, "event"))
fires(
    "iran-iraq-war",
    SU,
    [war(SU, "iraq", 4)],
    "ussr military 2",
    war(SU, "jordan", 4),
    usa=at(iran=2, iraq=1),
)
fires(
    "yuri-and-samantha",
    SU,
    play(US, "defectors", coup(US, "costa-rica", 1)),
    "vp -1, usa military 2",
    ussr=at(costa_rica=1),
)
fires(
    "awacs-sale-to-saudis",
    US,
    play(SU, "muslim-revolution", decline(SU)),
    "usa saudi-arabia 2",
    move(SU, "event"),
)
