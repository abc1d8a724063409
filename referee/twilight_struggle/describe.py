"""Moves and choices in words."""

from referee.record import AnyMove, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Ask, Grant
from referee.twilight_struggle.cards import Card, card_name
from referee.twilight_struggle.countries import COUNTRIES, Country, country_name
from referee.twilight_struggle.rules.modifiers import granted
from referee.twilight_struggle.rules.moves import VERBS, due
from referee.twilight_struggle.rules.placement import open_to_placement
from referee.twilight_struggle.rules.targets import targets
from referee.twilight_struggle.state import Table
from referee.words import counted, listed, sentence, side_name, title


def describe_move(move: AnyMove, *, is_planned: bool = False) -> str | None:
    """A planned move has no die until it is rolled; in a record, a missing one was not seen."""
    words = _with_cards(move) or _on_the_map(move) or _other(move)
    if words and (not is_planned or getattr(move, "die", None) or getattr(move, "dice", None)):
        words += _roll(move)
    if words and isinstance(move, do.Timed) and move.turn:
        words += f" (turn {move.turn}{f', round {move.round}' if move.round else ''})"
    return words and f"{side_name(move.by)} {words}."


def _with_cards(move: AnyMove) -> str | None:
    match move:
        case do.Headline() | do.Play() | do.Take():
            return f"{move.do}s {card_name(move.card)}"
        case do.Escape():
            return f"discards {card_name(move.card)} to escape"
        case do.Discard() | do.Reveal():
            return f"{move.do}s {_cards(move.cards)}"
        case do.Hand():
            return f"holds {_cards(move.cards)}"
        case do.Hold():
            return f"is left holding {card_name(move.card) if move.card else 'a scoring card'}"
    return None


def _on_the_map(move: AnyMove) -> str | None:
    match move:
        case do.Place() | do.Remove():
            items = [f"{n} in {country_name(country)}" for country, n in move.influence.items()]
            return f"{move.do}s {listed(items) or 'nothing'}"
        case do.Coup():
            return f"attempts a coup in {_target(move.country)}"
        case do.War():
            return f"goes to war in {country_name(move.country)}"
        case do.Realign():
            return f"realigns {_target(move.country)}"
        case do.Lift():
            return f"lifts the Cuban Missile Crisis from {country_name(move.country)}"
    return None


def _other(move: AnyMove) -> str | None:
    match move:
        case do.Event():
            return "has the event happen"
        case do.Pass():
            return "passes"
        case do.Space():
            return "tries the space race"
        case do.Contest():
            return "rolls against the opponent"
        case do.Choose():
            return f"chooses {title(move.option) if move.option else 'something unseen'}"
        case do.SetDefcon():
            return f"sets DEFCON to {move.level}"
    return None


def _target(country: Country | None) -> str:
    return country_name(country) if country else "an unseen country"


def _cards(cards: list[Card] | None) -> str:
    return "unseen cards" if cards is None else listed(map(card_name, cards)) or "no cards"


def _roll(move: AnyMove) -> str:
    match move:
        case do.Escape() | do.Coup() | do.War() | do.Space():
            return ", with an unseen die" if move.die is None else f", rolling {move.die}"
        case do.Realign():
            return f" ({_dice(move.dice)})"
        case do.Contest():
            result = {None: "", "tie": ": a tie"}.get(move.winner)
            result = f": {side_name(str(move.winner))} wins" if result is None else result
            return f" ({_dice(move.dice)}){result}"
    return ""


def _dice(dice: dict[Superpower, int | None] | None) -> str:
    if not dice:
        return "dice not seen"
    return ", ".join(f"{side_name(s)} {'?' if die is None else die}" for s, die in dice.items())


def choices(table: Table, move: AnyMove) -> list[str]:
    if table.result is not None:
        return ["Nothing: the game was over."]
    ask = table.ask
    if table.unknown:
        return []
    if ask.topic == "unseen":
        return ["That turns on dice or choices that were not seen."]
    lines = [sentence(due(ask))]
    if ask.grant and ask.side:
        lines += _operations(table, ask.side, ask.grant, type(move), ask)
    for quota in ask.quotas:
        if 0 < len(quota.limits) < len(COUNTRIES) // 2:
            lines.append(f"These qualified: {_countries(list(quota.limits))}.")
    if ask.topic == "war":
        lines.append(f"It could be fought in {_countries(list(ask.choices))}.")
    if ask.topic in ("round", "headline", "discard") and move.by in table.deck.hands:
        cards = table.deck.hands[move.by].in_words()
        lines.append(f"The {side_name(move.by)} held {listed(cards) or 'no cards'}.")
    return lines


def _operations(table: Table, side: Superpower, grant: Grant, tried: type, ask: Ask) -> list[str]:
    ops = counted(granted(table, side, grant), "Op")
    lines = [f"It had {ops}, and could {listed((VERBS[kind] for kind in ask.accepts), 'or')}."]
    if tried is do.Place and tried in ask.accepts:
        lines.append(f"It could place in {_countries(open_to_placement(table, side))}.")
    elif tried in (do.Coup, do.Realign) and tried in ask.accepts:
        found = targets(table, side, grant, is_coup=tried is do.Coup)
        lines.append(f"It could {VERBS[tried]} in {_countries(found)}.")
    return lines


def _countries(countries: list[Country]) -> str:
    return listed(map(country_name, countries), "or") or "no country"
