"""Twilight Struggle in words: its board, and how its moves and its end are told."""

from brink.document.model import Columns, Diagram, Document, Inline, Span, Tone
from brink.games.presenter import Narrator
from referee.record import OPPONENT, SUPERPOWERS, AnyMove, AnyRecord, Superpower, superpower
from referee.twilight_struggle.cards import Card, card_name
from referee.twilight_struggle.countries import COUNTRIES, COUNTRIES_IN, Country, Region, area_name
from referee.twilight_struggle.record import Action
from referee.twilight_struggle.rules.scoring import shuttle_choices, standings
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import WINNING_LEAD
from referee.verdict import Result, Verdict
from referee.words import describe_end, lead_in_words, listed, side_name, title

LEGEND = "Stability, then USA and USSR influence. * battleground, [ ] control"
# In two columns, this order makes them about as long.
_REGIONS: tuple[Region, ...] = (
    *("europe", "middle-east", "south-america"),
    *("asia", "africa", "central-america"),
)
_TONES: dict[Superpower, Tone] = {"usa": "blue", "ussr": "red"}


def board(table: Table) -> Document:
    if table.unknown:
        return _partial_board(table)
    return Document(body=[*_tracks(table), _map(table), *card_lines(table)])


def _map(table: Table) -> Document:
    regions = Columns([_region(table, region) for region in _REGIONS])
    return Document(body=[regions, Span(LEGEND, "faint")])


def _partial_board(table: Table) -> Document:
    """Only what rests on no stand-in. A move may carry one into any track."""
    drawn = [] if "influence" in table.unknown else [_map(table)]
    if table.move:
        return Document(body=[*drawn, "The position gives only some facts, so not all is drawn."])
    tracks = {
        "turn": f"turn {table.turn}",
        "round": f"action round {table.round}" if table.round else "the headline phase",
        "defcon": f"DEFCON {table.defcon}",
        "vp": f"VP {lead_in_words(table.usa_lead)}",
        "china": f"the China Card with the {side_name(table.china_holder)}",
    }
    given = [text for field, text in tracks.items() if field not in table.unknown]
    for side, influence in table.influence.items():
        there = (f"{n} in {COUNTRIES[country].name}" for country, n in influence.items() if n)
        given += [] if drawn else [f"{side_name(side)} {points}" for points in there]
    given += [f"{_effect(table, card)} in play" for card in table.effects]
    return Document(body=[*drawn, f"Given: {listed(given)}." if given else ""])


def standing(table: Table) -> str:
    phase = f"action round {table.round}" if table.round else "headline phase"
    phase = "set-up" if table.ask.topic == "setup" else phase
    return (
        f"Turn {table.turn}, {phase}. DEFCON {table.defcon}. VP: {lead_in_words(table.usa_lead)}."
    )


def _tracks(table: Table) -> list[str]:
    def by_side(values: dict[Superpower, int]) -> str:
        return ", ".join(f"{side_name(side)} {values[side]}" for side in ("usa", "ussr"))

    return [
        standing(table),
        f"Military Ops: {by_side(table.military_ops)}. Space: {by_side(table.space)}.",
    ]


def _region(table: Table, region: Region) -> Diagram:
    """Empty countries are left out, unless they are battlegrounds."""
    lines: list[Inline] = [(Span(f"{title(region):23}", "strong"), "   USA  USSR")]
    for country in COUNTRIES_IN[region]:
        land = COUNTRIES[country]
        if land.is_battleground or any(own[country] for own in table.influence.values()):
            name = f"{'*' if land.is_battleground else ' '} {land.name:19} {land.stability}"
            lines.append((name, _points(table, "usa", country), _points(table, "ussr", country)))
    scores = "".join(f"{points:>5} " for points in would_score(table, region).values())
    return Diagram([*lines, Span(f"{'  would score':23}{scores}", "faint"), ""])


def would_score(table: Table, region: Region) -> dict[Superpower, str]:
    """What the region's scoring card would give each side now."""
    found = standings(table, region, ignored=next(iter(shuttle_choices(table, region)), None))
    wins = [side for side in found if region == "europe" and found[side].level == "control"]
    return {side: "win" if side in wins else str(found[side].points) for side in ("usa", "ussr")}


def _points(table: Table, side: Superpower, country: Country) -> Span:
    points = table.influence[side][country]
    if table.controls(side, country):
        return Span(f"[{points}]".rjust(6), _TONES[side])
    return Span(f"{points or '.':>5} ")


def card_lines(table: Table) -> list[str]:
    deck = table.deck
    facing = "face up" if table.china_face_up else "face down"
    lines = [f"China Card: {side_name(table.china_holder)}, {facing}."]
    for side in SUPERPOWERS:
        if effects := [_effect(table, card) for card, by in table.effects.items() if side in by]:
            lines.append(f"In play for the {side_name(side)}: {', '.join(effects)}.")
    for side, hand in deck.hands.items():
        lines.append(f"{side_name(side)} hand: {', '.join(hand.in_words()) or 'empty'}.")
    size = "not known" if deck.size is None else deck.size
    return [*lines, f"Deck: {size}. Discards: {len(deck.discards)}. Removed: {len(deck.removed)}."]


def _effect(table: Table, card: Card) -> str:
    if card == "chernobyl" and len(table.chernobyl) == 1:
        return f"Chernobyl ({area_name(table.chernobyl[0])})"
    return card_name(card)


class TwilightNarrator(Narrator[Table]):
    """Twilight Struggle, told by action round."""

    def chapter(self, state: Table, move: AnyMove) -> str:
        if "turn" in state.unknown:
            return super().chapter(state, move)
        return "Set-up" if state.ask.topic == "setup" else f"Turn {state.turn}"

    def continues(self, state: Table, move: AnyMove) -> bool:
        if not isinstance(move, Action):
            return move.is_aside
        return not begins_a_play(state)

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        return _reason(verdict)


def begins_a_play(table: Table) -> bool:
    """Whether the next move opens a set-up, a headline phase or an action round."""
    if table.ask.topic == "headline":
        return not table.waiting_headlines
    return table.ask.topic in ("setup", "round")


def ending(result: Result) -> str:
    if result.winner and (reason := _reason(result)):
        return f"The {side_name(result.winner)} wins: {reason}."
    return describe_end(result)


def _reason(verdict: Result | Verdict) -> str | None:
    lead = f"{max(verdict.score.values())} VP " if verdict.score else ""
    if verdict.winner:
        loser = f"the {side_name(OPPONENT[superpower(verdict.winner)])}"
        score = f"it {lead}ahead"
    else:
        loser, score = "each side", "the VP level"
    return {
        "defcon": f"DEFCON fell to 1 while {loser} was the phasing side",
        "victory-points": f"it got {lead}ahead, and a lead of {WINNING_LEAD} ends the game",
        "europe-control": "it controlled Europe when Europe was scored",
        "wargames": f"Wargames ended the game with {score}",
        "final-scoring": f"the final scoring left {score}",
        "cuban-missile-crisis": f"{loser} attempted a coup in the Cuban Missile Crisis",
        "held-scoring-card": f"{loser} was left holding a scoring card",
    }.get(verdict.ended_by or "")
