"""The 110 cards. What their events do is in `events/`."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from referee.record import Superpower
from referee.twilight_struggle.countries import Area

Era = Literal["early", "mid", "late"]


class PrintedCard(Struct, frozen=True):
    """What is printed on a card. A starred card leaves the game once its event has happened."""

    number: int
    name: str
    side: Superpower | None
    ops: int
    starred: bool = False
    lasts: Literal["turn", "game"] | None = None


_FACES: dict[Era, tuple[PrintedCard, ...]] = {
    "early": (
        PrintedCard(1, "Asia Scoring", None, 0),
        PrintedCard(2, "Europe Scoring", None, 0),
        PrintedCard(3, "Middle East Scoring", None, 0),
        PrintedCard(4, "Duck and Cover", "usa", 3),
        PrintedCard(5, "Five Year Plan", "usa", 3),
        PrintedCard(6, "The China Card", None, 4),
        PrintedCard(7, "Socialist Governments", "ussr", 3),
        PrintedCard(8, "Fidel", "ussr", 2, starred=True),
        PrintedCard(9, "Vietnam Revolts", "ussr", 2, starred=True, lasts="turn"),
        PrintedCard(10, "Blockade", "ussr", 1, starred=True),
        PrintedCard(11, "Korean War", "ussr", 2, starred=True),
        PrintedCard(12, "Romanian Abdication", "ussr", 1, starred=True),
        PrintedCard(13, "Arab-Israeli War", "ussr", 2),
        PrintedCard(14, "COMECON", "ussr", 3, starred=True),
        PrintedCard(15, "Nasser", "ussr", 1, starred=True),
        PrintedCard(16, "Warsaw Pact Formed", "ussr", 3, starred=True, lasts="game"),
        PrintedCard(17, "De Gaulle Leads France", "ussr", 3, starred=True, lasts="game"),
        PrintedCard(18, "Captured Nazi Scientist", None, 1, starred=True),
        PrintedCard(19, "Truman Doctrine", "usa", 1, starred=True),
        PrintedCard(20, "Olympic Games", None, 2),
        PrintedCard(21, "NATO", "usa", 4, starred=True, lasts="game"),
        PrintedCard(22, "Independent Reds", "usa", 2, starred=True),
        PrintedCard(23, "Marshall Plan", "usa", 4, starred=True, lasts="game"),
        PrintedCard(24, "Indo-Pakistani War", None, 2),
        PrintedCard(25, "Containment", "usa", 3, starred=True, lasts="turn"),
        PrintedCard(26, "CIA Created", "usa", 1, starred=True),
        PrintedCard(27, "US/Japan Mutual Defense Pact", "usa", 4, starred=True, lasts="game"),
        PrintedCard(28, "Suez Crisis", "ussr", 3, starred=True),
        PrintedCard(29, "East European Unrest", "usa", 3),
        PrintedCard(30, "Decolonization", "ussr", 2),
        PrintedCard(31, "Red Scare/Purge", None, 4, lasts="turn"),
        PrintedCard(32, "UN Intervention", None, 1),
        PrintedCard(33, "De-Stalinization", "ussr", 3, starred=True),
        PrintedCard(34, "Nuclear Test Ban", None, 4),
        PrintedCard(35, "Formosan Resolution", "usa", 2, starred=True, lasts="game"),
        PrintedCard(103, "Defectors", "usa", 2),
        PrintedCard(104, "The Cambridge Five", "ussr", 2),
        PrintedCard(105, "Special Relationship", "usa", 2),
        PrintedCard(106, "NORAD", "usa", 3, starred=True, lasts="game"),
    ),
    "mid": (
        PrintedCard(36, "Brush War", None, 3),
        PrintedCard(37, "Central America Scoring", None, 0),
        PrintedCard(38, "Southeast Asia Scoring", None, 0, starred=True),
        PrintedCard(39, "Arms Race", None, 3),
        PrintedCard(40, "Cuban Missile Crisis", None, 3, starred=True, lasts="turn"),
        PrintedCard(41, "Nuclear Subs", "usa", 2, starred=True, lasts="turn"),
        PrintedCard(42, "Quagmire", "ussr", 3, starred=True, lasts="game"),
        PrintedCard(43, "SALT Negotiations", None, 3, starred=True, lasts="turn"),
        PrintedCard(44, "Bear Trap", "usa", 3, starred=True, lasts="game"),
        PrintedCard(45, "Summit", None, 1),
        PrintedCard(46, "How I Learned to Stop Worrying", None, 2, starred=True),
        PrintedCard(47, "Junta", None, 2),
        PrintedCard(48, "Kitchen Debates", "usa", 1, starred=True),
        PrintedCard(49, "Missile Envy", None, 2),
        PrintedCard(50, "We Will Bury You", "ussr", 4, starred=True, lasts="game"),
        PrintedCard(51, "Brezhnev Doctrine", "ussr", 3, starred=True, lasts="turn"),
        PrintedCard(52, "Portuguese Empire Crumbles", "ussr", 2, starred=True),
        PrintedCard(53, "South African Unrest", "ussr", 2),
        PrintedCard(54, "Allende", "ussr", 1, starred=True),
        PrintedCard(55, "Willy Brandt", "ussr", 2, starred=True, lasts="game"),
        PrintedCard(56, "Muslim Revolution", "ussr", 4),
        PrintedCard(57, "ABM Treaty", None, 4),
        PrintedCard(58, "Cultural Revolution", "ussr", 3, starred=True),
        PrintedCard(59, "Flower Power", "ussr", 4, starred=True, lasts="game"),
        PrintedCard(60, "U-2 Incident", "ussr", 3, starred=True, lasts="turn"),
        PrintedCard(61, "OPEC", "ussr", 3),
        PrintedCard(62, "Lone Gunman", "ussr", 1, starred=True),
        PrintedCard(63, "Colonial Rear Guards", "usa", 2),
        PrintedCard(64, "Panama Canal Returned", "usa", 1, starred=True),
        PrintedCard(65, "Camp David Accords", "usa", 2, starred=True, lasts="game"),
        PrintedCard(66, "Puppet Governments", "usa", 2, starred=True),
        PrintedCard(67, "Grain Sales to Soviets", "usa", 2),
        PrintedCard(68, "John Paul II Elected Pope", "usa", 2, starred=True, lasts="game"),
        PrintedCard(69, "Latin American Death Squads", None, 2, lasts="turn"),
        PrintedCard(70, "OAS Founded", "usa", 1, starred=True),
        PrintedCard(71, "Nixon Plays the China Card", "usa", 2, starred=True),
        PrintedCard(72, "Sadat Expels Soviets", "usa", 1, starred=True),
        PrintedCard(73, "Shuttle Diplomacy", "usa", 3, lasts="game"),
        PrintedCard(74, "The Voice of America", "usa", 2),
        PrintedCard(75, "Liberation Theology", "ussr", 2),
        PrintedCard(76, "Ussuri River Skirmish", "usa", 3, starred=True),
        PrintedCard(77, "Ask Not", "usa", 3, starred=True),
        PrintedCard(78, "Alliance for Progress", "usa", 3, starred=True),
        PrintedCard(79, "Africa Scoring", None, 0),
        PrintedCard(80, "One Small Step", None, 2),
        PrintedCard(81, "South America Scoring", None, 0),
        PrintedCard(107, "Che", "ussr", 3),
        PrintedCard(108, "Our Man in Tehran", "usa", 2, starred=True),
    ),
    "late": (
        PrintedCard(82, "Iranian Hostage Crisis", "ussr", 3, starred=True, lasts="game"),
        PrintedCard(83, "The Iron Lady", "usa", 3, starred=True, lasts="game"),
        PrintedCard(84, "Reagan Bombs Libya", "usa", 2, starred=True),
        PrintedCard(85, "Star Wars", "usa", 2, starred=True),
        PrintedCard(86, "North Sea Oil", "usa", 3, starred=True, lasts="game"),
        PrintedCard(87, "The Reformer", "ussr", 3, starred=True, lasts="game"),
        PrintedCard(88, "Marine Barracks Bombing", "ussr", 2, starred=True),
        PrintedCard(89, "Soviets Shoot Down KAL-007", "usa", 4, starred=True),
        PrintedCard(90, "Glasnost", "ussr", 4, starred=True),
        PrintedCard(91, "Ortega Elected in Nicaragua", "ussr", 2, starred=True),
        PrintedCard(92, "Terrorism", None, 2),
        PrintedCard(93, "Iran-Contra Scandal", "ussr", 2, starred=True, lasts="turn"),
        PrintedCard(94, "Chernobyl", "usa", 3, starred=True, lasts="turn"),
        PrintedCard(95, "Latin American Debt Crisis", "ussr", 2),
        PrintedCard(96, "Tear Down This Wall", "usa", 3, starred=True, lasts="game"),
        PrintedCard(97, "An Evil Empire", "usa", 3, starred=True, lasts="game"),
        PrintedCard(98, "Aldrich Ames Remix", "ussr", 3, starred=True),
        PrintedCard(99, "Pershing II Deployed", "ussr", 3, starred=True),
        PrintedCard(100, "Wargames", None, 4, starred=True),
        PrintedCard(101, "Solidarity", "usa", 2, starred=True),
        PrintedCard(102, "Iran-Iraq War", None, 2, starred=True),
        PrintedCard(109, "Yuri and Samantha", "ussr", 2, starred=True, lasts="turn"),
        PrintedCard(110, "AWACS Sale to Saudis", "usa", 3, starred=True, lasts="game"),
    ),
}
_FIRST_OPTIONAL = 104


def _word(name: str) -> str:
    return name.lower().replace(" ", "-").replace("/", "-").removeprefix("the-")


CARDS = {_word(face.name): face for faces in _FACES.values() for face in faces}
if TYPE_CHECKING:
    Card = str
else:
    Card = Literal[tuple(CARDS)]

CHINA = "china-card"
ERA_OF = {_word(face.name): era for era, faces in _FACES.items() for face in faces}
ERA_BEGINS: dict[Era, int] = {"early": 1, "mid": 4, "late": 8}
OPTIONAL = frozenset(card for card, face in CARDS.items() if face.number >= _FIRST_OPTIONAL)
SCORING: dict[Card, Area] = {
    "asia-scoring": "asia",
    "europe-scoring": "europe",
    "middle-east-scoring": "middle-east",
    "central-america-scoring": "central-america",
    "southeast-asia-scoring": "southeast-asia",
    "africa-scoring": "africa",
    "south-america-scoring": "south-america",
}
OTHER_NAMES = {
    **{face.name: card for card, face in CARDS.items() if face.name.startswith("The ")},
    "Mideast Scoring": "middle-east-scoring",
    "SE Asia Scoring": "southeast-asia-scoring",
    "Ask Not What Your Country": "ask-not",
    "Ask Not What Your Country Can Do For You": "ask-not",
    "Aldrich Ames": "aldrich-ames-remix",
    "Grain Sales": "grain-sales-to-soviets",
    "KAL-007": "soviets-shoot-down-kal-007",
    "Red Scare": "red-scare-purge",
}


def card_name(card: Card) -> str:
    return CARDS[card].name
