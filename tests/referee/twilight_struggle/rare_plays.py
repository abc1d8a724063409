"""The branches of events that real logs seldom or never show, as the app would plausibly word them.

Each has a position, an entry, the markers that move, and the header that follows.
"""

from tests.referee.twilight_struggle.helpers import amounts as at
from tests.referee.twilight_struggle.helpers import position

PLAYS = {}
US_NEXT, USSR_NEXT = "Turn 8, US AR1", "Turn 8, USSR AR2"


def rare(name, side, card, lines, changed, **start):
    """`lines` are parted by " | ", and `changed` reads "usa cuba 0, vp -2"."""
    entry = f"Turn 8, {side} AR1: {card}: " + lines.replace(" | ", "\n")
    pairs = (item.rsplit(" ", 1) for item in changed.split(", ") if item)
    to_move, following = ("usa", USSR_NEXT) if side == "US" else ("ussr", US_NEXT)
    start = position(to_move=to_move, **start)
    PLAYS[name] = (start, entry, {key: int(n) for key, n in pairs}, following)


def realigns(ops, winner):
    """One attempt in Zaire, where the loser has its only point, and no more."""
    ussr, usa, loser = ("1 (+1) = 2", "6", "USSR") if winner == "US" else ("6", "1 (+1) = 2", "US")
    return (
        f"Realignment ({ops} Ops): | Target: Zaire | USSR rolls {ussr} | US rolls {usa} | "
        f"{loser} -1 in Zaire [0][0]"
    )


UN = "Event: UN Intervention"
GRAIN = "Event: Grain Sales To Soviets"
BURIED = {"ussr": ["we-will-bury-you"]}
UNBURIED = '"We Will Bury You"* is no longer in play.'
CRISIS_OVER = "Cuban Missile Crisis* is no longer in play."
ONE_IN_MEXICO = "Place Influence (2 Ops): | US +1 in Mexico [1][0]"

rare(
    "U-2 Incident and UN Intervention",
    "US",
    "UN Intervention",
    f"{UN} | USSR gains 1 VP. Score is USSR 1. | U2 Incident* is no longer in play. | "
    f"US plays Fidel* | {ONE_IN_MEXICO}",
    "vp -1, usa mexico 1",
    effects={"ussr": ["u-2-incident"]},
)
rare(
    "We Will Bury You is averted",
    "US",
    "UN Intervention",
    f"{UN} | {UNBURIED} | US plays Fidel* | {ONE_IN_MEXICO}",
    "usa mexico 1",
    effects=BURIED,
)
rare(
    "We Will Bury You, and UN Intervention for Ops",
    "US",
    "UN Intervention",
    f"USSR gains 3 VP. Score is USSR 3. | {UNBURIED} | "
    "Place Influence (1 Ops): | US +1 in Mexico [1][0]",
    "vp -3, usa mexico 1",
    effects=BURIED,
)
for paid, vp in ("USSR gains 3 VP. Score is USSR 3. | ", "vp -3, "), ("", ""):
    rare(
        f"We Will Bury You, and UN Intervention through Grain Sales: {vp or 'averted'}",
        "US",
        "Grain Sales To Soviets",
        f"{paid}{GRAIN} | USSR reveals Fidel* | US plays Fidel* | {UN} | {ONE_IN_MEXICO}",
        f"{vp}usa mexico 1",
        effects=BURIED,
    )
rare(
    "We Will Bury You and Flower Power, with totals in the other order",
    "US",
    "Brush War",
    "USSR gains 2 VP. Score is USSR 2. | USSR gains 3 VP. Score is USSR 5. | "
    "Place Influence (3 Ops): | US +1 in Mexico [1][0]",
    "vp -5, usa mexico 1",
    effects={"ussr": ["we-will-bury-you", "flower-power"]},
)
rare(
    "Flower Power on the partner of UN Intervention",
    "US",
    "UN Intervention",
    f"{UN} | US plays Korean War* | USSR gains 2 VP. Score is USSR 2. | {ONE_IN_MEXICO}",
    "vp -2, usa mexico 1",
    effects={"ussr": ["flower-power"]},
)
rare(
    "We Will Bury You in Quagmire",
    "US",
    "Che",
    "USSR gains 3 VP. Score is USSR 3. | US discards Che | Trap Roll: 1 <= 4 -- Trap Escaped | "
    "Quagmire* is no longer in play.",
    "vp -3",
    effects={"ussr": ["we-will-bury-you", "quagmire"]},
)
rare(
    "Grain Sales meets an empty hand",
    "US",
    "Grain Sales To Soviets",
    f"{GRAIN} | USSR has no cards in hand to reveal | {realigns(2, 'US')}",
    "ussr zaire 0",
    hands={"ussr": []},
    ussr=at(zaire=1),
)
rare(
    "Grain Sales says all twice",
    "US",
    "Grain Sales To Soviets",
    f"{GRAIN} | USSR reveals NATO* | USSR reveals NATO* from hand | US plays NATO* | "
    f"USSR reveals NATO* from hand | US plays NATO* | US plays NATO* | {realigns(4, 'US')}",
    "ussr zaire 0",
    ussr=at(zaire=1),
)
rare(
    "Five Year Plan sets off Grain Sales, before the USSR's own Ops",
    "USSR",
    "Five Year Plan",
    f"Event: Five Year Plan | USSR discards Grain Sales To Soviets | {GRAIN} | "
    f"USSR has no cards in hand to reveal | {ONE_IN_MEXICO} | "
    "Place Influence (3 Ops): | USSR +3 in Poland [0][3]",
    "usa mexico 1, ussr poland 3",
    hands={"ussr": ["five-year-plan", "grain-sales-to-soviets"]},
)
rare(
    "Missile Envy takes a card for realignments",
    "US",
    "Missile Envy",
    f"Event: Missile Envy | USSR reveals Che | {realigns(3, 'US')}",
    "ussr zaire 0",
    ussr=at(zaire=1),
)
rare(
    "CIA Created's Op is declined, and the USSR realigns",
    "USSR",
    "CIA Created*",
    f"Event: CIA Created* | USSR has no cards to reveal | {realigns(1, 'USSR')}",
    "usa zaire 0",
    hands={"ussr": ["cia-created"]},
    usa=at(zaire=1),
)
rare(
    "Lone Gunman realigns",
    "USSR",
    '"Lone Gunman"*',
    f'Event: "Lone Gunman"* | US reveals Che | {realigns(1, "USSR")}',
    "usa zaire 0",
    hands={"usa": ["che"]},
    usa=at(zaire=1),
)
rare(
    "Glasnost realigns",
    "USSR",
    "Glasnost*",
    "Event: Glasnost* | USSR gains 2 VP. Score is USSR 2. | DEFCON improves to 4 | "
    f"{realigns(4, 'USSR')}",
    "vp -2, defcon 4, usa zaire 0",
    effects={"ussr": ["reformer"]},
    usa=at(zaire=1),
    defcon=3,
)
rare(
    "KAL-007 realigns",
    "US",
    "Soviets Shoot Down KAL-007*",
    "Event: Soviets Shoot Down KAL-007* | DEFCON degrades to 4 | US gains 2 VP. Score is US 2. | "
    f"{realigns(4, 'US')}",
    "vp 2, defcon 4, ussr zaire 0",
    usa=at(south_korea=3),
    ussr=at(zaire=1),
)
rare(
    "A boycott, and the host's coup",
    "US",
    "Olympic Games",
    "Event: Olympic Games | USSR chooses to boycott the Olympics | DEFCON degrades to 4 | "
    "Coup (4 Ops): | Target: Zaire | SUCCESS: 1 [ + 4 - 2x1 = 3 ] | USSR -1 in Zaire [0][0] | "
    "US +2 in Zaire [2][0] | US Military Ops to 4",
    "defcon 4, ussr zaire 0, usa zaire 2, usa military 4",
    effects={"usa": ["nuclear-subs"]},
    ussr=at(zaire=1),
)
rare(
    "Ortega's coup is declined under an empty heading",
    "US",
    "Ortega Elected in Nicaragua*",
    "Event: Ortega Elected in Nicaragua* | US -1 in Nicaragua [0][0] | Coup (2 Ops): | "
    "Coup (2 Ops): | Target: Kenya | FAILURE: 1 [ + 2 - 2x2 = -1 ] | US Military Ops to 2",
    "usa nicaragua 0, usa military 2",
    usa=at(nicaragua=1),
    ussr=at(kenya=1),
)
rare(
    "SALT takes no card",
    "US",
    "SALT Negotiations*",
    "Event: SALT Negotiations* | SALT Negotiations* is now in play. | DEFCON improves to 5",
    "defcon 5",
    defcon=3,
)
rare(
    "OPEC is barred, but named",
    "US",
    "OPEC",
    "Event: OPEC | Place Influence (3 Ops): | US +1 in Mexico [1][0]",
    "usa mexico 1",
    effects={"usa": ["north-sea-oil"]},
    ussr=at(iraq=3),
)
rare(
    "Star Wars fetches How I Learned to Stop Worrying",
    "US",
    "Star Wars*",
    "Event: Star Wars* | Event: How I Learned To Stop Worrying* | DEFCON degrades to 2 | "
    "US Military Ops to 5",
    "defcon 2, usa military 5",
    space={"usa": 1},
)
rare(
    "The crisis is paid off under a bare Event",
    "USSR",
    "Che",
    f"Event: | USSR -2 in Cuba [0][0] | {CRISIS_OVER} | "
    "Place Influence (3 Ops): | USSR +3 in Cuba [0][3]",
    "ussr cuba 3",
    effects={"usa": ["cuban-missile-crisis"]},
    ussr=at(cuba=2),
    defcon=2,
)
rare(
    "The crisis is paid off in the opponent's round, for a coup that its event gives",
    "USSR",
    "CIA Created*",
    "Place Influence (1 Ops): | USSR +1 in Poland [0][1] | Event: CIA Created* | Coup (1 Ops): | "
    f"US -2 in Turkey [0][0] | {CRISIS_OVER} | Target: Kenya | FAILURE: 1 [ + 1 - 2x2 = -2 ] | "
    "US Military Ops to 1",
    "ussr poland 1, usa turkey 0, usa military 1",
    effects={"ussr": ["cuban-missile-crisis"]},
    hands={"ussr": ["cia-created"]},
    usa=at(turkey=2),
    ussr=at(kenya=1),
    defcon=2,
)
rare(
    "NORAD's point lands where a coup just struck",
    "US",
    "Arms Race",
    "Coup (3 Ops): | Target: Zaire | SUCCESS: 1 [ + 3 - 2x1 = 2 ] | USSR -1 in Zaire [0][0] | "
    "US +1 in Zaire [1][0] | US Military Ops to 3 | DEFCON degrades to 2 | US +1 in Zaire [2][0]",
    "ussr zaire 0, usa zaire 2, usa military 3, defcon 2",
    effects={"usa": ["norad"]},
    usa=at(canada=4),
    ussr=at(zaire=1),
    defcon=3,
)
rare(
    "Yuri and Samantha's point after a failed coup",
    "US",
    "Arms Race",
    "Coup (3 Ops): | Target: Kenya | FAILURE: 1 [ + 3 - 2x2 = 0 ] | US Military Ops to 3 | "
    "USSR gains 1 VP. Score is USSR 1.",
    "usa military 3, vp -1",
    effects={"ussr": ["yuri-and-samantha"]},
    ussr=at(kenya=1),
)
rare(
    "Shuttle Diplomacy leaves the USSR Japan's point",
    "US",
    "Asia Scoring",
    "Event: Asia Scoring | Shuttle Diplomacy is no longer in play. | "
    "USSR gains 5 VP. Score is USSR 5.",
    "vp -5",
    effects={"usa": ["shuttle-diplomacy"]},
    ussr=at(japan=4, india=3),
)
rare(
    "Wargames ends the game",
    "US",
    "Wargames*",
    "Event: Wargames* | USSR gains 6 VP. Score is US 1.",
    "vp 1",
    vp={"usa": 7},
    defcon=2,
)
