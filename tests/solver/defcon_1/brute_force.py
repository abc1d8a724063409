"""Small random tables, and the questions answered by trying every move in the referee."""

from itertools import combinations
from math import inf

from referee.defcon_1 import moves
from referee.defcon_1.rules.play import act
from referee.errors import Illegal
from tests.referee.defcon_1.helpers import at

LANDS = ["A I", "A II", "B", "C", "D", "E"]
SEAS = ["S1", "S2", "S3"]


def small_pack(rng):
    regions = ["A", "B", "C", "D", "E", *SEAS]
    pairs = [pair for pair in combinations(regions, 2) if rng.random() < 0.42]
    areas = {
        land: {
            "main": rng.choice([None, None, None, "WP", "NAM"]),
            "influence": rng.sample(["AA", "WP", "FR"], rng.randint(1, 3)),
            "resources": ["oil"] * rng.randint(0, 2),
            "factory": rng.choice([None, "operational"]),
            "silo": True,
            "reach": rng.sample(regions, 3),
        }
        for land in LANDS
    }
    return {
        "areas": areas,
        "seas": {sea: {"oil": rng.randint(0, 1)} for sea in SEAS},
        "links": [{"from": one, "to": [other]} for one, other in pairs],
        "defcon": {"spaces": [1, 1, 1, 1, 1]},
        "space": [{"name": "ORBIT", "owner": "AA", "satellite": True}],
    }


def small_war(rng):
    """AA has up to three units, against WP, FR and neutrals."""
    lands, seas = rng.sample(LANDS, len(LANDS)), rng.sample(SEAS, len(SEAS))
    troops = ["motorized", "mechanized", "mechanized", "armored"]
    areas = {lands[0]: f"AA {rng.choice(troops)}", lands[1]: f"AA {rng.choice([*troops, 'I-1'])}"}
    others = [
        "WP",
        "WP motorized",
        "WP motorized",
        "WP mechanized",
        "FR motorized",
        "I-2",
        "AA",
        "",
    ]
    areas |= {land: rng.choice(others) for land in lands[2:]}
    areas[seas[0]] = rng.choice(["AA frigate", "AA cruiser", "AA cvbg", ""])
    areas[seas[1]] = rng.choice(["WP frigate", "WP cruiser", "", ""])

    def special():
        return {kind: rng.choice([0, 0, 1, 2]) for kind in ("ssn", "tactical-launcher")}

    own = {"oil": rng.randint(2, 4), "special": special() | {"satellite": int(rng.random() < 0.2)}}
    blocs = {"AA": own, "WP": {"special": special()}, "FR": {"special": special()}}
    options = {"neutral_units_adjust": rng.random() < 0.3}
    defcon = rng.randint(2, 5)
    return at(
        "naval", blocs, areas, pack=small_pack(rng), options=options, defcon=defcon, space_race=1
    )


def small_siege(rng):
    """Three troops against defenders who have launchers, so that plans must bend."""
    lands = rng.sample(LANDS, len(LANDS))
    areas = {
        land: f"AA {rng.choice(['mechanized', 'mechanized', 'armored'])}" for land in lands[:3]
    }
    areas |= {
        land: rng.choice(["WP motorized", "WP motorized", "WP mechanized", "WP"])
        for land in lands[3:]
    }
    own = {"oil": rng.randint(3, 4), "special": {"tactical-launcher": rng.choice([0, 0, 1])}}
    blocs = {"AA": own, "WP": {"special": {"tactical-launcher": rng.randint(1, 2)}}}
    return at("ground", blocs, areas, pack=small_pack(rng), defcon=2)


def small_landing(rng):
    """Two ships and one ground unit, with few borders to use."""
    pack, lands, seas = small_pack(rng), rng.sample(LANDS, len(LANDS)), rng.sample(SEAS, len(SEAS))
    pack["links"] = [link for link in pack["links"] if link["to"][0] in SEAS]
    ships = ["frigate", "cruiser", "cvbg"]
    areas = {land: rng.choice(["WP", "WP motorized", "mechanized", "AA"]) for land in lands[1:]}
    areas |= {sea: f"AA {rng.choice(ships)}" for sea in seas[:2]}
    areas[lands[0]] = rng.choice(["AA motorized", "AA mechanized"])
    areas[seas[2]] = rng.choice(["WP frigate", "WP cruiser", ""])
    own = {"oil": 3, "special": {"ssn": rng.randint(0, 1), "satellite": rng.randint(0, 1)}}
    blocs = {"AA": own, "WP": {"special": {"ssn": rng.randint(0, 1)}}}
    options = {"bombing": rng.choice(["per-ship", "per-turn"])}
    defcon = rng.randint(2, 4)
    return at("naval", blocs, areas, pack=pack, options=options, defcon=defcon, space_race=1)


def with_passives(rng):
    """Any of the tables above, with technologies that change its numbers."""
    record = rng.choice([small_war, small_siege, small_landing])(rng)
    unit = {"unit": rng.choice(["motorized", "mechanized", "cruiser", None])}
    effects = [
        {"kind": "strength", "change": rng.choice([-1, 1]), "when": "attack", **unit},
        {"kind": "strength", "change": 1, "when": "defence"},
        {"kind": "cost", "action": "attack", "change": rng.choice([-1, 1]), **unit},
        {"kind": "cost", "action": "bomb", "change": -1},
        {"kind": "range", "change": rng.choice([-1, 1, 2])},
    ]
    record["pack"]["blocs"] = {}
    for bloc in "AA", "WP":
        technology = {"steps": [1], "passive": rng.sample(effects, 3)}
        record["pack"]["blocs"][bloc] = {"technologies": {"T": technology}}
        record["position"]["blocs"][bloc]["technologies"] = ["T"]
    return record


def results(table, candidates):
    for move in candidates:
        after = table.copy()
        try:
            act(after, move)
        except Illegal:
            continue
        yield after


def responses(table):
    bloc = table.fight.owed_by
    engagements = [moves.Engage(bloc, kind) for kind in ("ssn", "ssbn", "tactical-launcher")]
    return results(table, [*engagements, moves.Pass(bloc)])


def operations(table):
    yield moves.Advance("AA")
    for origin in [place for place, force in table.forces.items() if force.bloc == "AA"]:
        for to in SEAS if origin in SEAS else LANDS:
            yield moves.Attack("AA", origin, to)
            if to in table.forces:
                yield moves.Swap("AA", origin, to)
            elif table.holder(to) == "AA" or to in SEAS:
                yield moves.Redeploy("AA", origin, to)
                if table.powers["AA"].ready["satellite"]:
                    yield moves.Redeploy("AA", origin, to, satellite=True)
        garrisoned = [land for land in LANDS if land in table.forces and origin in SEAS]
        for size in (1, 2):
            yield from (
                moves.Bombard("AA", origin, [*hit]) for hit in combinations(garrisoned, size)
            )


def least_oil(table, is_met, known=None):
    """What AA can promise when it may change its plan after every choice of the defenders."""
    known = {} if known is None else known
    maps = (table.forces, table.owner, table.markers)
    stocks = tuple((p.resources["oil"], *p.ready.values()) for p in table.powers.values())
    key = (
        table.phase,
        table.tension,
        table.fight,
        table.conquest,
        stocks,
        *(frozenset(each.items()) for each in maps),
    )
    if key not in known:
        oil = table.powers["AA"].resources["oil"]
        nexts = responses(table) if table.fight else results(table, operations(table))
        costs = (oil - t.powers["AA"].resources["oil"] + least_oil(t, is_met, known) for t in nexts)
        if table.fight:
            known[key] = (max if table.fight.defender_to_act else min)(costs)
        else:
            may_attack = oil or table.kit.passives["AA"]
            known[key] = 0 if is_met(table) else min(costs, default=inf) if may_attack else inf
    return known[key]


def wins_fight(table):
    if table.fight is None:
        return table.conquest is not None
    return (all if table.fight.defender_to_act else any)(map(wins_fight, responses(table)))


def wins_struggle(table, area):
    if table.struggle is None:
        return table.owner.get(area) == "AA"
    bloc = table.struggle.owed_by
    choices = [moves.Contest(bloc), moves.Pass(bloc), *(moves.Bid(bloc, n) for n in range(8))]
    return (any if bloc == "AA" else all)(wins_struggle(t, area) for t in results(table, choices))


def after_any_strikes(table):
    """Every table that AA's missiles can leave. Strikes commute, so one order of silos will do."""
    yield table
    silos = [area for area, n in table.missiles.items() if n and table.owner[area] == "AA"]
    for silo in silos[:1] or [None] * bool(table.powers["AA"].aboard):
        strikes = [
            moves.Strike("AA", bomb, [*hit], silo)
            for bomb in ("a-bomb", "h-bomb", "tsar-bomba")
            for places in table.kit.regions.values()
            for size in (1, 2)
            for hit in combinations([p for p in places if table.holder(p) != "AA"], size)
        ]
        idle = table.copy()
        if silo:
            idle.missiles[silo] = 0
        for after in (*results(table, strikes), *[idle] * bool(silo)):
            yield from after_any_strikes(after)
