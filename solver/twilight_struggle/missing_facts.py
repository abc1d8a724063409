"""Asking for facts that a position does not give, by name and with a line that would give each."""

from collections.abc import Iterable, Iterator

from referee.errors import Unreadable
from referee.twilight_struggle.cards import CARDS, card_name
from referee.twilight_struggle.countries import (
    COUNTRIES,
    REGION_OF,
    REGIONS,
    Country,
    area_name,
    country_name,
)
from referee.twilight_struggle.partial.unknowns import Fact
from referee.twilight_struggle.record import TwilightRecord
from referee.words import listed, places, side_name

# Its name, and a line that gives it. In the order in which they are asked for.
_FACTS = {
    "defcon": ("DEFCON", "defcon 2"),
    "turn": ("the turn", "turn 8"),
    "round": ("the action round", "round 6"),
    "vp": ("the score", "vp ussr 7"),
    "military_ops": ("the Military Ops", "milops usa 2 ussr 4"),
    "space": ("the boxes in the space race", "box usa 2 ussr 1"),
    "china": ("who has the China Card", "china usa"),
    "influence": ("the influence on the whole map", "no other influence"),
    "effects": ("the events in play", "no other events"),
}
# The others need every fact.
_NEEDED_BY = {
    "coup": ("defcon", "military_ops", "influence", "effects"),
    "realign": ("defcon", "influence", "effects"),
    "war": ("influence", "effects"),
    "score": ("vp", "china", "influence", "effects"),
    "ops": ("influence", "effects"),
    "survive": ("defcon", "turn", "round", "space", "china", "influence", "effects"),
    "deduce": ("turn", "round", "effects"),
}
_MOST_COUNTRIES_NAMED = 6


def require_facts(question: str, record: TwilightRecord) -> None:
    if not (position := record.position):
        return
    tracks = {"military_ops": position.military_ops, "space": position.space}
    unknown = [kind for kind in position.unknown if len(tracks.get(kind, ())) < 2]
    # A move can carry any fact into another, as Duck and Cover turns DEFCON into VP.
    needed = _FACTS if record.moves else _NEEDED_BY.get(question, _FACTS)
    if missing := [Fact(kind) for kind in needed if kind in unknown]:
        named, lines = _in_words(missing)
        advice = ' The line "position" says that the map, the tracks and the events are all given.'
        raise Unreadable(
            f"the answer depends on {named}, which the position does not give. Add {lines}."
            + advice * (Fact("influence") in missing)
        )


def request_for(facts: Iterable[Fact], opening: str) -> str:
    """The `opening` is as in "The ruling depends on"."""
    named, lines = _in_words(facts)
    return f"{opening} {named}. Add {lines}."


def _in_words(facts: Iterable[Fact]) -> tuple[str, str]:
    """Their names, and what would give them."""
    facts = {*facts}
    requests = [*_requests(facts)]
    named, lines = [name for name, _ in requests], [line for _, line in requests]
    several = "lines" if len(lines) > 1 else "a line"
    additions = [f"{several} like {listed(lines)} before the plays"] if lines else []
    for kind, what in ("die", "the roll"), ("rest", "the rest"):
        if moves := [int(fact.of) for fact in facts if fact.kind == kind]:
            named.append(f"{what} of {places(moves)}")
            additions.append(f"{what} to {places(moves)}")
    return listed(named), ", and ".join(additions)


def _requests(facts: set[Fact]) -> Iterator[tuple[str, str]]:
    for kind, (name, line) in _FACTS.items():
        if any(fact.kind == kind and not fact.of for fact in facts):
            yield name, f'"{line}"'
    if countries := [fact for fact in facts if fact.kind == "influence" and fact.of]:
        yield _influence(countries)
    if cards := [fact for fact in sorted(facts) if fact.kind == "effects" and fact.of]:
        names = listed(dict.fromkeys(card_name(fact.of) for fact in cards), "or")
        first = cards[0].of if CARDS[cards[0].of].side else f"{cards[0].side} {cards[0].of}"
        yield f"whether {names} is in play", f'"effect {first}" or "no other events"'
    for fact in sorted(fact for fact in facts if fact.kind == "hands"):
        yield f"the {side_name(fact.side)}'s whole hand", f'"hand {fact.side} CARD, CARD"'


def _influence(facts: list[Fact]) -> tuple[str, str]:
    countries: list[Country] = [each for each in COUNTRIES if any(f.of == each for f in facts)]
    if len(countries) > _MOST_COUNTRIES_NAMED:
        regions = [region for region in REGIONS if region in map(REGION_OF.get, countries)]
        where = f" in {regions[0]}" if len(regions) == 1 else ""
        line = f'"influence {countries[0]} 2/0" (USA/USSR), then "no other influence{where}",'
        return f"the influence in {listed(map(area_name, regions))}", line
    where = listed(map(country_name, countries))
    if len(sides := {fact.side for fact in facts}) == 1:
        (side,) = sides
        return f"the {side_name(side)}'s influence in {where}", f'"{side} has 2 in {countries[0]}"'
    return f"the influence in {where}", f'"influence {countries[0]} 2/0" (USA/USSR)'
