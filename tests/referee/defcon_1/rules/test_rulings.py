import pytest

import referee
import solver
from referee.defcon_1.game import GAME
from tests.referee.defcon_1.helpers import at, broken_rule, contents, ends, m, table_of, then

PACK = {
    "areas": {"A": {}, "B": {"influence": ["AA", "WP", "FR"]}},
    "links": [{"from": "A", "to": ["B"]}],
}
LAUNCHER = "tactical-launcher"
ATTACK = m("AA attack", "A", "B")


def war(*moves, launchers=1):
    """3 against 2, and only the defender has support."""
    blocs = {"AA": {"oil": 1}, "WP": {"special": {LAUNCHER: launchers}}}
    return at("ground", blocs, {"A": "AA armored", "B": "WP mechanized"}, *moves, pack=PACK)


def coup(area, influence, *moves):
    blocs = {bloc: {"influence": n} for bloc, n in zip(("AA", "WP", "FR"), influence, strict=True)}
    return at("coups", blocs, {"B": area}, m("AA coup", "B"), *moves, pack=PACK)


def ruling(**fields):
    return m("AA ruling", "As agreed", **fields)


@pytest.mark.parametrize(
    ("moves", "held"),
    [
        ([ruling(), m("WP pass")], "AA"),
        ([ruling(strength={"b": 1}), m("WP pass")], "WP mechanized"),
        ([ruling(strength={"A": 1}), m("WP engage", LAUNCHER)], "AA"),
        ([ruling(areas={"B": "WP armored"}), m("WP pass")], "WP armored"),
        ([ruling(special={"WP": {LAUNCHER: -1}})], "AA"),
        (
            [
                ruling(special={"AA": {LAUNCHER: 1}}),
                m("AA engage", LAUNCHER),
                m("WP engage", LAUNCHER),
            ],
            "AA",
        ),
        ([ruling(cancel=True)], "WP mechanized"),
        ([ruling(areas={"A": "AA"})], "WP mechanized"),
    ],
)
def test_a_ruling_in_a_fight(moves, held):
    table = table_of(war(ATTACK, *moves))
    assert (contents(table, "B"), table.fight) == (held, None)


def test_a_unit_replaced_in_its_fight_has_still_attacked():
    moves = ATTACK, ruling(areas={"A": "AA armored"}, cancel=True, resources={"AA": {"oil": 1}})
    assert "already attacked" in referee.check(war(*moves, ATTACK)).violations[0].message


def test_strength_ruled_before_an_attack_lasts_for_the_phase():
    stronger = war(ruling(strength={"A": 1}))
    assert solver.solve("battle", stronger).battles[0].verdict == "certain"
    assert solver.solve("conquer", stronger, area=["B"]).possible
    assert table_of(then(stronger, *ends("AA"))).forces["A"].edge == 0


@pytest.mark.parametrize("place", "AB")
def test_strength_after_the_fight_is_not_taken_for_the_next(place):
    with pytest.raises(referee.Unreadable, match="the fight is over"):
        table_of(war(ATTACK, ruling(strength={place: 1}), launchers=0))


def test_a_ruling_leaves_an_advance_open_unless_it_takes_the_unit_or_the_area():
    def advancing(**fields):
        return war(ATTACK, m("WP pass"), ruling(**fields), m("AA advance"))

    assert contents(table_of(advancing(resources={"WP": {"oil": 1}})), "B") == "AA armored"
    for areas in {"A": "AA"}, {"B": "WP"}, {"B": "AA motorized"}, {"B": "AA I-1"}:
        assert referee.check(advancing(areas=areas)).violations[0].move == 4


@pytest.mark.parametrize(
    ("area", "influence", "moves", "held"),
    [
        ("WP I-2", (1, 0, 0), [ruling(resources={"WP": {"influence": 1}}), m("WP bid", 1)], "WP"),
        (
            "I-2",
            (1, 0, 1),
            [ruling(resources={"WP": {"influence": 2}}), m("WP contest"), m("WP bid", 1)],
            "WP",
        ),
        ("I-2", (1, 1, 0), [ruling(resources={"WP": {"influence": -1}})], "AA"),
        ("I-2", (1, 1, 0), [ruling(cancel=True)], "instability-2"),
        ("I-2", (1, 1, 0), [ruling(areas={"B": "FR"})], "FR"),
    ],
)
def test_a_ruling_in_a_struggle(area, influence, moves, held):
    assert contents(table_of(coup(area, influence, *moves, *ends("AA"))), "B") == held


@pytest.mark.parametrize("written", [[], [m("WP pass")], [m("WP bid", 0)]])
def test_a_bloc_with_no_influence_may_leave_out_its_pass(written):
    record = coup("WP I-2", (2, 0, 0), *written, m("AA bid", 1), m("AA garrison"))
    assert contents(table_of(record), "B") == "AA motorized"


@pytest.mark.parametrize("written", [[], [m("AA pass")], [m("AA bid", 0)]])
def test_so_may_the_active_bloc(written):
    record = coup("I-2", (1, 2, 0), m("WP contest"), m("WP bid", 1), *written)
    assert contents(table_of(then(record, m("WP garrison"))), "B") == "WP motorized"
    assert solver.solve("coup", record).coups == []


def test_a_bloc_with_influence_must_write_its_pass():
    assert broken_rule(coup("WP I-2", (2, 1, 0), m("AA bid", 1))) == "coup.first-bid"


def test_a_ruling_changes_cards_technologies_and_tracks():
    held = {"missions": ["M4", "M6", "M8"], "completed": ["M10"], "technologies": ["CIA"]}
    changes = {"draws": ["m12"], "recovers": ["M10"], "discards": ["M4"], "completes": ["M6"]}
    changes |= {"develops": ["icbm"], "loses": ["CIA"], "defcon_score": 2, "objectives": ["O1"]}
    move = m("WP ruling", "Upheaval", blocs={"AA": changes}, defcon=4, defcon_space=2, space_race=3)
    record = at("research", {"AA": held, "WP": {}}, {}, move, defcon=2)
    table = table_of(record)
    power = table.powers["AA"]
    assert (power.hand.cards, power.completed) == (["M10", "M12", "M8"], ("M6",))
    assert (power.developed, power.score, power.objectives) == (("ICBM",), 2, ("O1",))
    assert (table.tension, table.space, table.to_discard) == (
        table.kit.levels.index(4) + 1,
        3,
        None,
    )

    own, other = (
        GAME.seen_by(referee.parse(record).completed(None), side) for side in ("AA", "WP")
    )
    seen = other.moves[0].blocs["AA"]
    assert (seen.draws, seen.discards, seen.objectives) == ([None], [None], [None])
    assert solver.adjudicate(own, other).status == "legal"


@pytest.mark.parametrize(
    "placed",
    [
        "FR Légion étrangère I-2",
        "FR legion I-2",
        {"bloc": "FR", "unit": "legion-etrangere", "marker": "I-2"},
    ],
)
def test_the_legion_alone_enters_an_unstable_area(placed):
    def placing(what):
        return at("ground", {"FR": {}, "AA": {}}, {}, ruling(areas={"B": what}), pack=PACK)

    table = table_of(placing(placed))
    assert (table.legions, contents(table, "B")) == ({"B"}, "FR instability-2")
    assert referee.check(placing("FR motorized I-2")).status == "illegal"
