"""Mission cards: what they ask for, how they are drawn and discarded, and what they offer."""

from collections.abc import Iterable, Sequence
from itertools import count
from operator import countOf

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import HAND_LIMIT, Bloc, name
from referee.defcon_1.moves import Draw
from referee.defcon_1.packs.pack import Condition, Offer
from referee.defcon_1.parts import UNSEEN, Bonus, NumberedReward, Picks
from referee.defcon_1.rules.stock import in_play
from referee.defcon_1.rules.turn import owed_cards, refuse
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.rule import Rule
from referee.words import counted, listed


def progress(table: Table, bloc: Bloc, condition: Condition) -> tuple[int, int]:
    """How many of the things asked for the bloc has, and how many it needs."""
    power, needed = table.powers[bloc], condition.count or 1
    match condition.kind:
        case "control" | "occupy":
            held = countOf(map(table.holder, condition.areas), bloc)
            return held, condition.count or len(condition.areas)
        case "resource":
            places = (p for p in condition.areas or table.kit.region_of if table.holder(p) == bloc)
            return sum(condition.resource in table.icons(place) for place in places), needed
        case "unit" if condition.areas:
            forces = filter(None, map(table.forces.get, condition.areas))
            return sum((f.bloc, f.unit) == (bloc, condition.unit) for f in forces), needed
        case "unit" if condition.unit:
            return in_play(table, bloc, condition.unit), needed
        case "technology":
            return int(condition.technology in power.developed), 1
        case "program":
            reached = table.kit.pack.space[: table.space]
            return int(any(program.name == condition.program for program in reached)), 1
    return int(any(describes(condition, deed) for deed in power.deeds)), 1


def holds(table: Table, bloc: Bloc, condition: Condition) -> bool:
    has, needs = progress(table, bloc, condition)
    return has >= needs


def is_fulfilled(table: Table, bloc: Bloc, card: str) -> bool:
    conditions = table.kit.boards[bloc].missions[card].conditions
    return all(holds(table, bloc, condition) for condition in conditions)


def describes(condition: Condition, deed: frozenset[str]) -> bool:
    details = (condition.unit, condition.bomb, condition.technology)
    return (
        condition.action in deed
        and all(detail in deed for detail in details if detail)
        and (not condition.areas or not deed.isdisjoint(condition.areas))
    )


def describe_progress(table: Table, bloc: Bloc, condition: Condition) -> str:
    """As in "areas with R&D: 5 of 6"."""
    details = (condition.unit, condition.bomb, condition.technology, listed(condition.areas, "or"))
    among = f"among {listed(condition.areas)}" if condition.areas else ""
    subjects = {
        "control": f"control in {listed(condition.areas)}",
        "occupy": f"ships in {listed(condition.areas)}",
        "resource": f"areas with {name(condition.resource or '')} {among}".rstrip(),
        "unit": f"{name(condition.unit or '')} {among or 'in play'}",
        "technology": f"{condition.technology} developed",
        "program": f"{condition.program} reached",
        "action": ", ".join([f'the action "{condition.action}"', *(name(d) for d in details if d)]),
    }
    has, needs = progress(table, bloc, condition)
    return f"{subjects[condition.kind]}: {has} of {needs}"


def deck_of(table: Table, bloc: Bloc) -> list[str]:
    """The missions with which the bloc plays in this mode."""
    missions = table.kit.boards[bloc].missions if table.options.missions else {}
    if table.options.mode != "confrontation":
        return list(missions)
    return [
        key for key, card in missions.items() if table.powers.keys().isdisjoint(card.not_against)
    ]


def require_in_deck(table: Table, bloc: Bloc, card: str | None) -> None:
    if card and card not in deck_of(table, bloc):
        if not table.options.missions:
            raise Illegal(rule.HAND, "This game is played without missions.")
        table.rely(table.kit.boards[bloc].missions[card], "not_against", f"the flags on {card}")
        raise Illegal(rule.CONFRONTATION, f"{card} is taken out of {bloc}'s deck for this duel.")


def refill(table: Table, move: Draw) -> None:
    if move.by not in table.to_draw:
        raise refuse(table, move.by, "draw", rule.DRAW)
    if len(move.cards) != (owed := owed_cards(table, move.by)):
        held = counted(table.powers[move.by].hand.size, "mission")
        raise Illegal(rule.DRAW, f"{move.by} holds {held} and draws {owed}, not {len(move.cards)}.")
    for card in move.cards:
        draw(table, move.by, card, rule.DRAW)
    table.to_draw = tuple(bloc for bloc in table.to_draw if bloc != move.by)


def draw(table: Table, bloc: Bloc, card: str | None, reason: Rule) -> None:
    keep(table, bloc, turn_up(table, bloc, card, reason))


def turn_up(table: Table, bloc: Bloc, card: str | None, reason: Rule) -> str:
    """Take the top card of the deck, and return what is known of it."""
    require_in_deck(table, bloc, card)
    power = table.powers[bloc]
    if not power.hand.deck_size:
        raise Illegal(reason, f"{bloc} has no mission left to draw.")
    if (drawn := power.hand.off_the_deck(card or UNSEEN)) is None:
        raise Illegal(reason, f"{card} is not on top of {bloc}'s deck: it was drawn before.")
    power.hand, known = drawn
    return known


def keep(table: Table, bloc: Bloc, card: str) -> None:
    power, missions = table.powers[bloc], table.kit.boards[bloc].missions
    may_be = [card] if card else [key for key in missions if key not in power.hand.seen]
    stale = [key for key in may_be if not missions[key].infinity and is_fulfilled(table, bloc, key)]
    power.hand = power.hand.holding(card, stale)
    if power.hand.size > HAND_LIMIT:
        table.to_discard = bloc


def give_up(table: Table, bloc: Bloc, cards: Iterable[str | None]) -> None:
    power = table.powers[bloc]
    for card in cards:
        require_in_deck(table, bloc, card)
        if (rest := power.hand.without(card or UNSEEN)) is None:
            raise not_held(table, bloc, card)
        power.hand = rest


def not_held(table: Table, bloc: Bloc, card: str | None) -> Illegal:
    held = listed(each or "an unseen card" for each in table.powers[bloc].hand.cards)
    missing = f"does not hold {card}" if card else "has too few missions"
    return Illegal(rule.HAND, f"{bloc} {missing}: its hand is {held or 'empty'}.")


def note_deed(table: Table, bloc: Bloc, *words: str) -> None:
    """Remember an action, for the missions that ask for one."""
    power, deed = table.powers[bloc], frozenset(words)
    power.deeds |= {deed}
    missions = table.kit.boards[bloc].missions
    if redone := [
        card
        for card in power.hand.stale
        if any(describes(condition, deed) for condition in missions[card].conditions)
    ]:
        power.hand = power.hand.refreshed(redone)


def refresh_stale(table: Table) -> None:
    """A mission that no longer holds can be fulfilled after its draw."""
    for bloc, power in table.powers.items():
        stale = power.hand.stale
        if stale and (lapsed := [card for card in stale if not is_fulfilled(table, bloc, card)]):
            power.hand = power.hand.refreshed(lapsed)


def offer(
    table: Table, bloc: Bloc, source: str, offers: Sequence[Offer], asked: Sequence[Condition] = ()
) -> None:
    """A technology that is itself a reward adds its offers to those of the card."""
    numbers, picks = count(1), []
    for each in offers:
        played = [flag for flag in each.flags if flag in table.powers]
        left = len(played) if each.flags else each.choose
        if each.flags:
            table.explain(
                rule.REWARD,
                f"The bonus shows {listed(each.flags)}, of which this game has "
                f"{listed(played) or 'none'}: {counted(left, 'pick')}.",
            )
        rewards = tuple(NumberedReward(next(numbers), reward) for reward in each.of if left)
        picks.append(Picks(rewards, left, each.repeat or bool(each.flags)))
    if table.bonus:
        table.bonus = replace(table.bonus, picks=(*table.bonus.picks, *picks))
    elif picks:
        places = _conquered(table, bloc, asked), _struck(table, bloc, asked)
        table.bonus = Bonus(bloc, source, tuple(picks), *places)


def _conquered(table: Table, bloc: Bloc, asked: Sequence[Condition]) -> tuple[str, ...]:
    """The card's areas, but for main areas that were only to be kept; or else the last taken."""
    last = table.powers[bloc].last_taken
    held = [area for each in asked for area in each.areas if table.owner.get(area) == bloc]
    won = [area for area in held if table.kit.areas[area].main != bloc or area == last]
    return tuple(dict.fromkeys(won or held)) or ((last,) if last else ())


def _struck(table: Table, bloc: Bloc, asked: Sequence[Condition]) -> tuple[str, ...]:
    """The places of the latest strike of the kind that the card asks for."""
    kinds = [each for each in asked if each.action == "strike"]
    for strike in reversed(table.powers[bloc].strikes):
        if not kinds or any(describes(kind, strike) for kind in kinds):
            return tuple(place for place in table.kit.region_of if place in strike)
    return ()
