"""What keeps an event from happening. Its card is then discarded, even if starred."""

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.cards import ERA_BEGINS, Card, card_name
from referee.twilight_struggle.countries import COUNTRIES, COUNTRIES_IN
from referee.twilight_struggle.state import Table
from referee.words import listed

_BARRED_BY = {
    "socialist-governments": "iron-lady",
    "arab-israeli-war": "camp-david-accords",
    "willy-brandt": "tear-down-this-wall",
    "muslim-revolution": "awacs-sale-to-saudis",
    "flower-power": "an-evil-empire",
    "opec": "north-sea-oil",
}
_NEEDS_ONE_OF = {
    "nato": ("warsaw-pact-formed", "marshall-plan"),
    "solidarity": ("john-paul-ii-elected-pope",),
}
_BATTLEGROUNDS = [country for country, land in COUNTRIES.items() if land.is_battleground]


def barred(table: Table, card: Card) -> str | None:
    """Why the card may not be chosen as an event at all."""
    if _BARRED_BY.get(card) in table.effects:
        return f"{card_name(_BARRED_BY[card])} is in play"
    if card in _NEEDS_ONE_OF and table.effects.keys().isdisjoint(_NEEDS_ONE_OF[card]):
        return f"{listed(map(card_name, _NEEDS_ONE_OF[card]), 'or')} must come first"
    if card == "cambridge-five" and table.turn >= ERA_BEGINS["late"]:
        return "it is the Late War"
    if card == "un-intervention" and not table.round:
        return "it is the headline phase"
    return None


def unmet(table: Table, side: Superpower, card: Card) -> str | None:
    """Why the event, though it may be played, comes to nothing."""
    match card:
        case "kitchen-debates":
            usa, ussr = (len(table.controlled(s, _BATTLEGROUNDS)) for s in (side, OPPONENT[side]))
            return None if usa > ussr else f"the USA has {usa} battlegrounds to the USSR's {ussr}"
        case "one-small-step" if table.space[side] >= table.space[OPPONENT[side]]:
            return "its player is not behind in space"
        case "star-wars" if table.space["usa"] <= table.space["ussr"]:
            return "the USA is not ahead in space"
        case "wargames" if table.defcon != 2:
            return f"DEFCON is {table.defcon}, not 2"
        case "special-relationship" if not table.controls("usa", "uk"):
            return "the USA does not control the UK"
        case "our-man-in-tehran" if not table.controlled("usa", COUNTRIES_IN["middle-east"]):
            return "the USA controls no country in the Middle East"
    return None
