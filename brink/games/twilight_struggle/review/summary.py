"""`review --summary`: an archive of games, added up."""

from collections.abc import Sequence
from functools import partial

import msgspec

from brink.cli.answering import Answering
from brink.cli.batch import Batch
from brink.document import screen, terminal
from brink.games.twilight_struggle.review.tables import CARD_USES
from brink.wording.reviews import Figures
from brink.wording.verdicts import place
from referee import to_json
from referee.record import SUPERPOWERS
from referee.twilight_struggle.cards import card_name
from referee.words import counted, listed, side_name, title
from solver.twilight_struggle.review.archive import ArchiveSummary, GameSummary, summarise_game


class _Entry(msgspec.Struct):
    """What the line of any record has, answered or not."""

    status: str
    file: str
    file_line: int | None = None
    line: int | None = None
    item: int | None = None
    message: str = ""


def summarise(paths: Sequence[str], jobs: int | None, seconds: float, *, json: bool) -> int:
    """Returns the exit status. The workers' answers arrive as JSON Lines, and none is kept."""
    archive = ArchiveSummary()

    def add(lines: str) -> None:
        for line in filter(None, lines.split("\n")):
            entry = msgspec.json.decode(line, type=_Entry)
            if entry.status == "answered":
                archive.add(msgspec.json.decode(line, type=GameSummary))
            else:
                where = place(entry.file, entry.file_line or entry.line, entry.item)
                why = f"{entry.status}: {entry.message}" if entry.message else entry.status
                terminal.warn(terminal.harmless(f"{where}left out, {why}"))

    job = Answering("review", partial(summarise_game, seconds=seconds), _no_text, json=True)
    status = Batch(paths).run(job, jobs, add)
    if json:
        terminal.write_data(to_json(archive) + "\n")
    elif archive.games:
        screen.show(_endings(archive), "", _cards(archive))
    return status


def _no_text(_game: str, _answer: GameSummary) -> str:
    return ""


def _endings(archive: ArchiveSummary) -> Figures:
    columns = (*SUPERPOWERS, "nobody")
    rows = [
        ["DEFCON" if ending == "defcon" else title(ending), *(str(wins[each]) for each in columns)]
        for ending, wins in sorted(archive.endings.items(), key=lambda item: -item[1].total())
    ]
    rows.append(["In all", *(str(archive.wins[each]) for each in columns)])
    stops = listed(f"{n} for the {side_name(side)}" for side, n in sorted(archive.wargames.items()))
    legend = stops and f"Unfinished games that stop at a Wargames which would win: {stops}."
    heading = f"Wins in {counted(archive.games, 'game')}"
    return Figures(heading, ["Ending", *map(side_name, SUPERPOWERS), "Nobody"], rows, legend)


def _cards(archive: ArchiveSummary) -> Figures:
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
    return Figures("How each card was used", ["Card", *CARD_USES.values()], rows, legend)
