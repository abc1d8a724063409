"""The words and numbers that the rulebook fixes, whatever the pack."""

from typing import Annotated, Literal, TypeGuard, get_args

from msgspec import Meta

Bloc = Literal["AA", "WP", "FR", "NAM", "PRC"]
Resource = Literal["influence", "research", "oil", "uranium"]
Unit = Literal["motorized", "mechanized", "armored", "bunker", "frigate", "cruiser", "cvbg"]
Special = Literal["ssn", "ssbn", "tactical-launcher", "13e-rdp", "legion-etrangere", "satellite"]
Piece = Literal[Unit, Special]
Marker = Literal["protected", "instability-1", "instability-2"]
Bomb = Literal["a-bomb", "h-bomb", "tsar-bomba"]
Ability = Literal[Bomb, "icbm", "uranium", "double-space"]
Satellite = Literal["recon", "communication", "spy"]
Phase = Literal[
    "research", "coups", "destabilizations", "production", "strikes", "missiles", "naval", "ground"
]
Deed = Literal[
    "coup", "destabilize", "produce", "upgrade", "strike", "arm", "bomb", "attack", "space", "use"
]
Priced = Literal[
    "develop",
    "activate",
    "space",
    "coup",
    "contest",
    "destabilize",
    "upgrade",
    "arm",
    "attack",
    "bomb",
]
RewardKind = Literal[
    "resource",
    "unit",
    "upgrade",
    "attack",
    "take-control",
    "destabilize",
    "stabilize",
    "protect",
    "technology",
    "draw",
    "space",
]

MOST = 99
Count = Annotated[int, Meta(ge=0, le=MOST)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]

# In the order of the first turn's initiative.
BLOCS: tuple[Bloc, ...] = get_args(Bloc)
RESOURCES: tuple[Resource, ...] = get_args(Resource)
PIECES: tuple[Piece, ...] = get_args(Piece)
SPECIALS: tuple[Special, ...] = get_args(Special)

# Each from the weakest class up. A bunker is outside both: it is never made and never moves.
ARMY: tuple[Unit, ...] = ("motorized", "mechanized", "armored")
NAVY: tuple[Unit, ...] = ("frigate", "cruiser", "cvbg")
STRENGTH: dict[Unit, int] = {
    "bunker": 3,
    **{unit: rank for classes in (ARMY, NAVY) for rank, unit in enumerate(classes, 1)},
}
FAST_UNITS: tuple[Unit, ...] = ("motorized", "frigate")
NAVAL_SUPPORT: tuple[Special, ...] = ("ssn", "ssbn")
GROUND_SUPPORT: tuple[Special, ...] = ("tactical-launcher",)
# What one bombing destroys: so many units, all of one class.
BOMBINGS: dict[Unit, dict[Unit, int]] = {
    "cruiser": {"motorized": 1},
    "cvbg": {"motorized": 2, "mechanized": 1},
}
BLAST: dict[Bomb, int] = {"a-bomb": 1, "h-bomb": 2, "tsar-bomba": 3}

UNSTABLE_STRENGTH = 1
HAND_LIMIT = 3
OBJECTIVES_DEALT = 3
LARGEST_TERRITORY = 3
# Each step of a technology has a price of its own, which is so many times this one.
PRICES: dict[Priced, dict[Resource, int]] = {
    "develop": {"research": 1},
    "activate": {"research": 2},
    "space": {"research": 1},
    "coup": {"influence": 1},
    "contest": {"influence": 1},
    "destabilize": {"influence": 1},
    "upgrade": {"oil": 1, "research": 1},
    "arm": {"uranium": 3},
    "attack": {"oil": 1},
    "bomb": {"oil": 1},
}

# The highest DEFCON level that permits each thing.
NAVAL_WAR, MISSILES, TOTAL_WAR, NUCLEAR_WAR = 4, 3, 2, 1

PHASE_NUMBERS: dict[Phase, int] = {
    "research": 1,
    "coups": 2,
    "destabilizations": 2,
    "production": 3,
    "strikes": 4,
    "missiles": 4,
    "naval": 5,
    "ground": 5,
}

_NAMES = {
    "research": "R&D",
    "motorized": "motorized division",
    "mechanized": "mechanized corps",
    "armored": "armored army",
    "frigate": "frigate division",
    "cruiser": "cruiser squadron",
    "cvbg": "CVBG",
    "ssn": "SSN",
    "ssbn": "SSBN",
    "tactical-launcher": "tactical launcher",
    "13e-rdp": "13e RDP",
    "legion-etrangere": "Légion étrangère",
    "protected": "political protection",
    "instability-1": "Instability I",
    "instability-2": "Instability II",
    "a-bomb": "A-bomb",
    "h-bomb": "H-bomb",
    "tsar-bomba": "Tsar Bomba",
    "icbm": "ICBM",
}
_SOUNDS_A_VOWEL = {"armored", "ssn", "ssbn", "a-bomb", "h-bomb"}

SPELLINGS = {
    **{name: word for word, name in _NAMES.items()},
    "Atlantic Alliance": "AA",
    "Warsaw Pact": "WP",
    "French Republic": "FR",
    "France": "FR",
    "RF": "FR",
    "Non-Aligned Movement": "NAM",
    "People's Republic of China": "PRC",
    "China": "PRC",
    "RPC": "PRC",
    "mot": "motorized",
    "motorised": "motorized",
    "mech": "mechanized",
    "mechanised": "mechanized",
    "arm": "armored",
    "armoured": "armored",
    "frig": "frigate",
    "cru": "cruiser",
    "carrier": "cvbg",
    "launcher": "tactical-launcher",
    "legion": "legion-etrangere",
    "defense": "defence",
    "I-1": "instability-1",
    "I-2": "instability-2",
    "PP": "protected",
    "politics": "coups",
    "destabilisations": "destabilizations",
    "destabilise": "destabilize",
    "stabilise": "stabilize",
    "nuclear strikes": "strikes",
    "nuclear production": "missiles",
    "operations": "naval",
    "redeploy": "move",
    "strategic": "strategy",
    "frontal impact": "confrontation",
}


def name(word: str) -> str:
    """A record's word as the rulebook writes it."""
    return _NAMES.get(word, word)


def a(word: str) -> str:
    return f"{'an' if word in _SOUNDS_A_VOWEL else 'a'} {name(word)}"


def is_unit(piece: Piece) -> TypeGuard[Unit]:
    """Whether it stands on the map, as opposed to being a special unit."""
    return piece in STRENGTH


def classes_of(unit: Piece) -> tuple[Unit, ...]:
    """The ladder of classes on which a unit stands, if any."""
    return ARMY if unit in ARMY else NAVY if unit in NAVY else ()
