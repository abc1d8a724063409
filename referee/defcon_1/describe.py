"""Moves in words."""

from collections.abc import Iterable, Iterator

from msgspec import UnsetType
from msgspec.structs import asdict

from referee.defcon_1 import moves
from referee.defcon_1.components import a, name
from referee.record import AnyMove
from referee.words import counted, listed

# For the moves whose fields need only be put in their places.
_PHRASES: dict[type[AnyMove], str] = {
    moves.SideWith: "sides with {0.bloc}",
    moves.Develop: "develops {0.technology}",
    moves.Use: "uses {0.technology}",
    moves.Activate: "makes the factory in {0.area} operational",
    moves.Spy: "spies on {0.bloc}",
    moves.Coup: "attempts a coup in {0.area}",
    moves.Contest: "contests the coup",
    moves.Bid: "bids {0.influence} influence",
    moves.Pass: "passes",
    moves.Garrison: "places a motorized division",
    moves.Destabilize: "destabilizes {0.area}",
    moves.Upgrade: "upgrades in {0.area}",
    moves.Swap: "exchanges its units in {0.origin} and {0.to}",
    moves.Attack: "attacks {0.to} from {0.origin}",
    moves.Advance: "advances",
    moves.Complete: "plays the mission {0.card}",
    moves.Reveal: "shows its objective {0.objective}",
}


def describe_move(move: AnyMove) -> str | None:
    phrase = _PHRASES.get(type(move))
    action = phrase.format(move) if phrase else _on_the_map(move) or _off_the_map(move)
    return action and f"{move.by} {action}".removesuffix(".") + "."


def _on_the_map(move: AnyMove) -> str | None:
    match move:
        case moves.Produce():
            return f"produces {a(move.unit)} in {move.factory}" + _part(" for {}", move.to)
        case moves.Strike():
            source = move.silo or "an SSBN"
            return f"strikes {listed(move.areas)} from {source} with {a(move.bomb)}"
        case moves.Arm():
            return f"produces a missile for {move.silo or 'an SSBN'}"
        case moves.Redeploy():
            means = " by satellite" if move.satellite else ""
            return f"moves from {move.origin} to {move.to}{means}"
        case moves.Engage():
            return f"engages {a(move.unit)}"
        case moves.Bombard():
            return f"bombs {listed(move.areas)} from {move.origin}"
    return None


def _off_the_map(move: AnyMove) -> str | None:
    match move:
        case moves.End():
            return "ends its phase" + _part(" ({})", move.phase)
        case moves.Draw():
            return f"draws {_cards(move.cards)}"
        case moves.Space():
            return f"moves the space marker {counted(move.boxes, 'box', 'boxes')}"
        case moves.Exchange():
            return f"exchanges {_cards([move.card])} for {_cards([move.kept])} by satellite"
        case moves.Discard():
            bonus = f" for a frigate in {move.to}" if move.to else _part(" for {}", move.bonus)
            return f"discards {_cards(move.cards)}{bonus}"
        case moves.Ruling():
            effects = "; ".join(ruling_clauses(move))
            return f'enters a ruling: "{move.text}"' + (f" ({effects})" if effects else "")
        case moves.TakeReward():
            what = move.resource or move.unit or move.technology or move.card
            where = _part(", in {}", move.area) + _part(", from {}", move.origin)
            return f'takes the reward "{move.reward}"{_part(": {}", what)}{where}'
    return None


def ruling_clauses(move: moves.Ruling) -> Iterator[str]:
    """Each effect, in words that `brink record` reads back."""
    for place, held in move.areas.items():
        missiles = held.missiles and counted(held.missiles, "missile")
        marks = (key for key in ("legion", "activated", "nuked") if getattr(held, key))
        words = (held.bloc, held.unit, held.marker, missiles, *marks)
        yield f"{place} holds {' '.join(w for w in words if isinstance(w, str)) or 'nothing'}"
    yield from (f"{place} {change:+} strength" for place, change in move.strength.items())
    for stocks in move.resources, move.special:
        for bloc, changes in stocks.items():
            yield from (f"{bloc} {change:+} {name(kind)}" for kind, change in changes.items())
    for bloc, ruled in move.blocs.items():
        for key, value in asdict(ruled).items():
            if value and isinstance(value, list):
                yield f"{bloc} {key} {' '.join(each or '?' for each in value)}"
        if ruled.defcon_score:
            yield f"{bloc} {ruled.defcon_score:+} score"
    tracks: dict[str, int | None] = {"DEFCON": move.defcon, "defcon-space": move.defcon_space}
    tracks |= {"adjust": move.adjustments or None, "space-race": move.space_race}
    yield from (f"{track} {value}" for track, value in tracks.items() if value is not None)
    if move.cancel:
        yield "cancel"


def _part(phrase: str, word: str | UnsetType | None) -> str:
    return phrase.format(name(word)) if word else ""


def _cards(cards: Iterable[str | None]) -> str:
    return listed(card or "an unseen mission" for card in cards)
