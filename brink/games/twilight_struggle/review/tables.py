"""The tables of a review, and the names of their rows."""

from collections import Counter
from typing import get_args

from brink.document.model import Document, Table
from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import card_name
from referee.twilight_struggle.countries import Region
from referee.words import lead_in_words, listed, side_name
from solver.twilight_struggle.review.card_luck import CardLuck, DealKind
from solver.twilight_struggle.review.history import TimelineRow
from solver.twilight_struggle.review.luck import Luck
from solver.twilight_struggle.review.spending import CardPlay, CardUse, OpsSpent, OpsUse

CARD_USES: dict[CardUse, str] = {
    "headline": "Headline",
    "event": "Event",
    "ops": "Ops",
    "space": "Space",
    "un-intervention": "UN",
    "discarded": "Discard",
}
_REGION_COLUMNS: dict[Region, str] = {
    "europe": "Eur.",
    "asia": "Asia",
    "middle-east": "M.E.",
    "africa": "Afr.",
    "central-america": "C.A.",
    "south-america": "S.A.",
}
_FORTUNES = {"very-low": "very bad", "low": "bad", "high": "good", "very-high": "very good"}
# For each count of cards: its name, and the words for few and for many.
_DEALS: dict[DealKind, tuple[str, str, str]] = {
    "ops": ("Ops", "bad", "good"),
    "opponent-events": ("opponent's events", "good", "bad"),
    "scoring-cards": ("scoring cards", "few", "many"),
}


def figures(
    heading: str, columns: list[str], rows: list[list[str]], legend: str = ""
) -> Document | None:
    """Numbers under a heading, with a first column that names the rows. None without rows."""
    return Document(heading, body=[Table(columns, rows, columns[1:], legend)]) if rows else None


def round_name(turn: int, round_: int) -> str:
    return f"Turn {turn}, {f'round {round_}' if round_ else 'headline'}"


def phase_name(row: TimelineRow) -> str:
    """As in "Turn 4, round 2, USSR (Fidel)"."""
    if row.phase == "final-scoring":
        return "Final scoring"
    if row.phase == "end-of-turn":
        return f"End of turn {row.turn}"
    text = round_name(row.turn, row.round) + (f", {side_name(row.by)}" if row.by else "")
    return f"{text} ({listed(map(card_name, row.cards))})" if row.cards else text


def by_turn(timeline: list[TimelineRow]) -> Document | None:
    last = {row.turn: row for row in timeline}
    return _scores("After each turn", "Turn", [(str(turn), row) for turn, row in last.items()])


def by_phase(timeline: list[TimelineRow]) -> Document | None:
    return _scores("After each phase", "Phase", [(phase_name(row), row) for row in timeline])


def _scores(heading: str, column: str, named: list[tuple[str, TimelineRow]]) -> Document | None:
    def net(row: TimelineRow, region: Region) -> str:
        if region == "europe" and row.europe:
            return side_name(row.europe)
        return f"{row.regions[region]:+}" if row.regions[region] else "0"

    rows = [
        [
            name,
            lead_in_words(row.lead),
            str(row.defcon),
            *(net(row, each) for each in _REGION_COLUMNS),
        ]
        for name, row in named
    ]
    legend = "What each region would score: + for the USA, - for the USSR."
    if any(row.europe for _, row in named):
        legend += " A side's name means that it controls Europe."
    return figures(heading, [column, "VP", "DEFCON", *_REGION_COLUMNS.values()], rows, legend)


def luck(found: list[Luck]) -> Document | None:
    rows = [
        [
            f"{side_name(each.side)} {each.kind}",
            str(each.rolls),
            f"{each.average_die:.1f}",
            str(each.got),
            f"{each.expected:.1f}",
            _FORTUNES[each.deviation] if each.deviation else "-",
        ]
        for each in found
    ]
    legend = (
        "Coups and realignments count the influence swung, and the rest count successes. "
        '"Good" and "bad" take five rolls and a standard deviation; "very" takes ten and two.'
    )
    return figures(
        "Luck with the dice", ["Dice", "Rolls", "Mean", "Got", "Expected", "Luck"], rows, legend
    )


def card_luck(found: list[CardLuck]) -> Document | None:
    def row(each: CardLuck) -> list[str]:
        name, low, high = _DEALS[each.kind]
        words = {"very-low": f"very {low}", "low": low, "high": high, "very-high": f"very {high}"}
        word = words[each.deviation] if each.deviation else ""
        return [
            f"{side_name(each.side)} {name}",
            str(each.got),
            f"{each.expected:.1f}",
            word or "-",
        ]

    seen = listed(dict.fromkeys(f"{each.cards} by the {side_name(each.side)}" for each in found))
    legend = f"Of the cards seen to be drawn, {seen}, against an even share of them all."
    columns = ["Drawn", "Got", "Expected", "Luck"]
    return figures("Luck with the cards", columns, [*map(row, found)], legend)


def ops(spent: list[OpsSpent]) -> Document | None:
    def row(side: Superpower, use: OpsUse | None) -> list[str]:
        totals: Counter[Region | None] = Counter()
        for each in spent:
            if each.side == side and use in (None, each.use):
                totals[each.region] += each.ops
        cells = [totals.total(), *(totals[region] for region in _REGION_COLUMNS)]
        return [f"{side_name(side)} {use or 'in all'}", *(str(cell or "-") for cell in cells)]

    rows = [row(side, use) for side in SUPERPOWERS for use in (*get_args(OpsUse), None)]
    legend = "After modifiers, and with the Ops that events gave."
    return figures(
        "Ops", ["Spent on", "All", *_REGION_COLUMNS.values()], rows if spent else [], legend
    )


def cards(plays: list[CardPlay]) -> Document | None:
    uses = Counter((each.by, each.use) for each in plays)
    rows = [[side_name(s), *(str(uses[s, use]) for use in CARD_USES)] for s in SUPERPOWERS]
    return figures("Cards played", ["Side", *CARD_USES.values()], rows if plays else [])
