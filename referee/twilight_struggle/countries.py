"""The map: 84 countries, their regions and their borders."""

from typing import TYPE_CHECKING, Literal, get_args

from msgspec import Struct

from referee.record import Superpower
from referee.words import title

Region = Literal["europe", "asia", "middle-east", "africa", "central-america", "south-america"]
Area = Literal[Region, "western-europe", "eastern-europe", "southeast-asia"]
REGIONS: tuple[Region, ...] = get_args(Region)

# Name, stability (! for a battleground) and the neighbours that come later in the list.
_MAP: dict[tuple[Area, ...], tuple[str, ...]] = {
    ("europe", "western-europe"): (
        "Canada 4: UK",
        "UK 5: Benelux, France, Norway",
        "Norway 4: Sweden",
        "Sweden 4: Denmark, Finland",
        "Denmark 3: West Germany",
        "Benelux 3: West Germany",
        "France 3!: Algeria, Italy, Spain/Portugal, West Germany",
        "Spain/Portugal 2: Italy, Morocco",
        "Italy 2!: Austria, Greece, Yugoslavia",
        "Greece 2: Bulgaria, Turkey, Yugoslavia",
        "Turkey 2: Bulgaria, Romania, Syria",
        "West Germany 4!: Austria, East Germany",
    ),
    ("europe", "eastern-europe", "western-europe"): (
        "Austria 4: East Germany, Hungary",
        "Finland 4",
    ),
    ("europe", "eastern-europe"): (
        "East Germany 3!: Czechoslovakia, Poland",
        "Poland 3!: Czechoslovakia",
        "Czechoslovakia 3: Hungary",
        "Hungary 3: Romania, Yugoslavia",
        "Yugoslavia 3: Romania",
        "Romania 3",
        "Bulgaria 3",
    ),
    ("middle-east",): (
        "Libya 2!: Egypt, Tunisia",
        "Egypt 2!: Israel, Sudan",
        "Israel 4!: Jordan, Lebanon, Syria",
        "Lebanon 1: Jordan, Syria",
        "Syria 2",
        "Iraq 3!: Gulf States, Iran, Jordan, Saudi Arabia",
        "Iran 2!: Afghanistan, Pakistan",
        "Jordan 2: Saudi Arabia",
        "Gulf States 3: Saudi Arabia",
        "Saudi Arabia 3!",
    ),
    ("asia",): (
        "Afghanistan 2: Pakistan",
        "Pakistan 2!: India",
        "India 3!: Burma",
        "Australia 4: Malaysia",
        "Japan 4!: Philippines, South Korea, Taiwan",
        "Taiwan 3: South Korea",
        "South Korea 3!: North Korea",
        "North Korea 3!",
    ),
    ("asia", "southeast-asia"): (
        "Burma 2: Laos/Cambodia",
        "Laos/Cambodia 1: Thailand, Vietnam",
        "Thailand 2!: Malaysia, Vietnam",
        "Vietnam 1",
        "Malaysia 2: Indonesia",
        "Indonesia 1: Philippines",
        "Philippines 2",
    ),
    ("africa",): (
        "Algeria 2!: Morocco, Saharan States, Tunisia",
        "Morocco 3: West African States",
        "Tunisia 2",
        "West African States 2: Ivory Coast",
        "Ivory Coast 2: Nigeria",
        "Saharan States 1: Nigeria",
        "Nigeria 1!: Cameroon",
        "Cameroon 1: Zaire",
        "Zaire 1!: Angola, Zimbabwe",
        "Angola 1!: Botswana, South Africa",
        "South Africa 3!: Botswana",
        "Botswana 2: Zimbabwe",
        "Zimbabwe 1: SE African States",
        "SE African States 1: Kenya",
        "Kenya 2: Somalia",
        "Somalia 2: Ethiopia",
        "Ethiopia 1: Sudan",
        "Sudan 1",
    ),
    ("central-america",): (
        "Mexico 2!: Guatemala",
        "Guatemala 1: El Salvador, Honduras",
        "El Salvador 1: Honduras",
        "Honduras 2: Costa Rica, Nicaragua",
        "Costa Rica 3: Nicaragua, Panama",
        "Panama 2!: Colombia",
        "Nicaragua 1: Cuba",
        "Cuba 3!: Haiti",
        "Haiti 1: Dominican Republic",
        "Dominican Republic 1",
    ),
    ("south-america",): (
        "Colombia 1: Ecuador, Venezuela",
        "Ecuador 2: Peru",
        "Peru 2: Bolivia, Chile",
        "Chile 3!: Argentina",
        "Argentina 2!: Paraguay, Uruguay",
        "Uruguay 2: Brazil, Paraguay",
        "Paraguay 2: Bolivia",
        "Bolivia 2",
        "Brazil 2!: Venezuela",
        "Venezuela 2!",
    ),
}
NEXT_TO_SUPERPOWER: dict[Superpower, tuple[str, ...]] = {
    "ussr": ("finland", "poland", "romania", "afghanistan", "north-korea"),
    "usa": ("canada", "japan", "mexico", "cuba"),
}
STARTING_INFLUENCE: dict[Superpower, dict[str, int]] = {
    "ussr": {"finland": 1, "east-germany": 3, "syria": 1, "iraq": 1, "north-korea": 3},
    "usa": {
        "canada": 2,
        "uk": 5,
        "israel": 1,
        "iran": 1,
        "australia": 4,
        "japan": 1,
        "south-korea": 1,
        "philippines": 1,
        "south-africa": 1,
        "panama": 1,
    },
}


class PrintedCountry(Struct, frozen=True):
    """What the map says of one country."""

    name: str
    areas: tuple[Area, ...]
    stability: int
    is_battleground: bool
    neighbours: list[str]


def _word(name: str) -> str:
    return name.lower().replace(" ", "-").replace("/", "-")


def _read_map() -> dict[str, PrintedCountry]:
    lands, borders = {}, []
    for areas, rows in _MAP.items():
        for row in rows:
            head, _, later = row.partition(": ")
            name, _, mark = head.rpartition(" ")
            lands[_word(name)] = PrintedCountry(name, areas, int(mark[0]), mark.endswith("!"), [])
            borders += [(_word(name), _word(other)) for other in later.split(", ") if other]
    for one, other in borders:
        lands[one].neighbours.append(other)
        lands[other].neighbours.append(one)
    return lands


COUNTRIES = _read_map()
if TYPE_CHECKING:
    Country = str
else:
    Country = Literal[tuple(COUNTRIES)]

STABILITY = {country: land.stability for country, land in COUNTRIES.items()}
COUNTRIES_IN: dict[Area, tuple[Country, ...]] = {
    area: tuple(country for country, land in COUNTRIES.items() if area in land.areas)
    for area in get_args(Area)
}
REGION_OF: dict[Country, Region] = {
    country: region for region in REGIONS for country in COUNTRIES_IN[region]
}
LATIN_AMERICA = COUNTRIES_IN["central-america"] + COUNTRIES_IN["south-america"]


def as_region(area: Area) -> Region | None:
    """The area as one of the six regions, or None if it is only part of one."""
    return next((region for region in REGIONS if region == area), None)


def country_name(country: Country) -> str:
    return COUNTRIES[country].name


def area_name(area: str) -> str:
    return "the Middle East" if area == "middle-east" else title(area)
