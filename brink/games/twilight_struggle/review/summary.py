"""`review --summary`: an archive of games, added up."""

import msgspec

from brink.document.model import Document
from brink.games.twilight_struggle.review.tables import CARD_USES, figures
from referee.record import SUPERPOWERS, AnyRecord
from referee.twilight_struggle.cards import card_name
from referee.words import counted, listed, side_name, title
from solver.twilight_struggle.review.archive import ArchiveSummary, GameSummary, summarise_game


class TwilightSummary:
    """The wins, endings and use of each card over many games."""

    def __init__(self) -> None:
        self.totals = ArchiveSummary()

    @staticmethod
    def of_record(record: AnyRecord, seconds: float) -> GameSummary:
        return summarise_game(record, seconds)

    def add(self, answer: str) -> None:
        self.totals.add(msgspec.json.decode(answer, type=GameSummary))

    def document(self) -> Document:
        tables = (_endings(self.totals), _cards(self.totals)) if self.totals.games else ()
        return Document(body=[*filter(None, tables)])


def _endings(archive: ArchiveSummary) -> Document | None:
    columns = (*SUPERPOWERS, "nobody")
    rows = [
        ["DEFCON" if ending == "defcon" else title(ending), *(str(wins[each]) for each in columns)]
        for ending, wins in sorted(archive.endings.items(), key=lambda item: -item[1].total())
    ]
    rows.append(["In all", *(str(archive.wins[each]) for each in columns)])
    stops = listed(f"{n} for the {side_name(side)}" for side, n in sorted(archive.wargames.items()))
    legend = stops and f"Unfinished games that stop at a Wargames which would win: {stops}."
    heading = f"Wins in {counted(archive.games, 'game')}"
    return figures(heading, ["Ending", *map(side_name, SUPERPOWERS), "Nobody"], rows, legend)


def _cards(archive: ArchiveSummary) -> Document | None:
    def cell(card: str, use: str) -> str:
        counts = [archive.cards[card][side][use] for side in SUPERPOWERS]
        return "/".join(map(str, counts)) if any(counts) else "-"

    rows = [
        [card_name(card), *(cell(card, use) for use in CARD_USES)]
        for card in sorted(archive.cards, key=card_name)
    ]
    legend = (
        "Times by the USSR/by the USA. The opponent's card counts under Ops, though its event "
        "happens too. UN: with UN Intervention."
    )
    return figures("How each card was used", ["Card", *CARD_USES.values()], rows, legend)
