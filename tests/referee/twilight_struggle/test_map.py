"""The map, stated a second time and in another order, so that no slip in it goes unseen."""

from itertools import pairwise

import pytest

from referee.twilight_struggle.countries import COUNTRIES, COUNTRIES_IN
from referee.twilight_struggle.rules.placement import open_to_placement
from tests.referee.twilight_struggle.helpers import SU, US, changes, coup, play, position, table_of

STABILITY = {
    1: """
        angola cameroon colombia dominican-republic el-salvador ethiopia guatemala haiti indonesia
        laos-cambodia lebanon nicaragua nigeria se-african-states saharan-states sudan vietnam
        zaire zimbabwe
    """,
    2: """
        afghanistan algeria argentina bolivia botswana brazil burma ecuador egypt greece honduras
        iran italy ivory-coast jordan kenya libya malaysia mexico pakistan panama paraguay peru
        philippines somalia spain-portugal syria thailand tunisia turkey uruguay venezuela
        west-african-states
    """,
    3: """
        benelux bulgaria chile costa-rica cuba czechoslovakia denmark east-germany france
        gulf-states hungary india iraq morocco north-korea poland romania saudi-arabia
        south-africa south-korea taiwan yugoslavia
    """,
    4: "australia austria canada finland israel japan norway sweden west-germany",
    5: "uk",
}
BATTLEGROUNDS = """
    algeria angola argentina brazil chile cuba east-germany egypt france india iran iraq israel
    italy japan libya mexico nigeria north-korea pakistan panama poland saudi-arabia south-africa
    south-korea thailand venezuela west-germany zaire
"""
# "asia" is here without its south-east.
AREAS = {
    "asia": "afghanistan australia india japan north-korea pakistan south-korea taiwan",
    "africa": """
        algeria angola botswana cameroon ethiopia ivory-coast kenya morocco nigeria
        se-african-states saharan-states somalia south-africa sudan tunisia west-african-states
        zaire zimbabwe
    """,
    "south-america": """
        argentina bolivia brazil chile colombia ecuador paraguay peru uruguay venezuela
    """,
    "eastern-europe": """
        austria bulgaria czechoslovakia east-germany finland hungary poland romania yugoslavia
    """,
    "western-europe": """
        austria benelux canada denmark finland france greece italy norway spain-portugal sweden
        turkey uk west-germany
    """,
    "southeast-asia": "burma indonesia laos-cambodia malaysia philippines thailand vietnam",
    "central-america": """
        costa-rica cuba dominican-republic el-salvador guatemala haiti honduras mexico nicaragua
        panama
    """,
    "middle-east": "egypt gulf-states iran iraq israel jordan lebanon libya saudi-arabia syria",
}
# Each border lies on one of these roads.
ROADS = """
    angola botswana zimbabwe zaire angola south-africa botswana;
    argentina paraguay uruguay argentina chile peru bolivia paraguay;
    australia malaysia thailand laos-cambodia burma india pakistan iran iraq jordan israel egypt
        libya tunisia algeria france italy austria west-germany east-germany czechoslovakia
        hungary yugoslavia greece turkey romania hungary austria east-germany poland
        czechoslovakia;
    canada uk france spain-portugal italy greece bulgaria turkey syria lebanon israel syria;
    colombia ecuador peru;
    costa-rica honduras guatemala el-salvador honduras nicaragua costa-rica panama colombia
        venezuela brazil uruguay;
    dominican-republic haiti cuba nicaragua;
    egypt sudan ethiopia somalia kenya se-african-states zimbabwe;
    finland sweden denmark west-germany benelux uk norway sweden;
    france west-germany;
    guatemala mexico;
    iran afghanistan pakistan;
    italy yugoslavia romania;
    japan south-korea taiwan japan philippines indonesia malaysia;
    laos-cambodia vietnam thailand;
    lebanon jordan saudi-arabia gulf-states iraq saudi-arabia;
    morocco algeria saharan-states nigeria cameroon zaire;
    nigeria ivory-coast west-african-states morocco spain-portugal;
    north-korea south-korea;
"""
NEXT_DOOR = {
    "usa": "canada japan mexico cuba",
    "ussr": "finland poland romania afghanistan north-korea",
}
START = {
    "usa": {
        "australia": 4,
        "canada": 2,
        "iran": 1,
        "israel": 1,
        "japan": 1,
        "panama": 1,
        "philippines": 1,
        "south-africa": 1,
        "south-korea": 1,
        "uk": 5,
    },
    "ussr": {"east-germany": 3, "finland": 1, "iraq": 1, "north-korea": 3, "syria": 1},
}

STABILITY_OF = {country: n for n, countries in STABILITY.items() for country in countries.split()}
BORDERS = [set(pair) for road in ROADS.split(";") for pair in pairwise(road.split())]


def test_the_countries_of_each_area():
    areas = {area: set(countries.split()) for area, countries in AREAS.items()}
    areas["europe"] = areas["western-europe"] | areas["eastern-europe"]
    areas["asia"] |= areas["southeast-asia"]
    assert {area: set(countries) for area, countries in COUNTRIES_IN.items()} == areas
    assert COUNTRIES.keys() == STABILITY_OF.keys()


@pytest.mark.parametrize("country", STABILITY_OF)
def test_a_coup_meets_twice_the_stability_and_costs_defcon_in_a_battleground(country):
    record = position(play(SU, "nuclear-test-ban", coup(SU, country, 6)), usa={country: 10})
    moved = changes(record)
    assert moved.get(f"usa {country}", 10) == 2 * STABILITY_OF[country]
    assert ("defcon" in moved) == (country in BATTLEGROUNDS.split())


@pytest.mark.parametrize("country", STABILITY_OF)
def test_influence_reaches_its_neighbours_and_those_of_its_superpower(country):
    nearby = set().union(*(border for border in BORDERS if country in border))
    table = table_of(position(usa={country: 1}, ussr={country: 1}))
    for side in (US, SU):
        assert set(open_to_placement(table, side)) == nearby | set(NEXT_DOOR[side].split())


def test_the_influence_at_the_start():
    table = table_of({"game": "twilight-struggle", "setup": {}})
    for side, influence in table.influence.items():
        assert {country: n for country, n in influence.items() if n} == START[side]
