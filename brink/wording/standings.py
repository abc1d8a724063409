"""A league in the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from brink.document import screen, terminal
from brink.services.league import wording
from brink.services.league.model import League, Matter

# Longer lists are cut short unless all is asked for.
_MOST_ROWS = 100
_MOST_OF_A_KIND = 20
_MOST_IN_A_CROSS_TABLE = 10


def standings_text(league: League, *, whole: bool) -> str:
    scope = wording.scope(league)
    text = screen.render(
        screen.heading(f"{scope}{': ' if scope else ''}{wording.headline(league)}")
    )
    text += terminal.wrap(wording.accounting(league))
    if league.rows:
        text += "\n" + screen.render(_table(league, None if whole else _MOST_ROWS))
        text += _rest(len(league.rows), None if whole else _MOST_ROWS)
        text += "".join(map(terminal.wrap, wording.rules(league)))
        text += "\n" + _cross_table(league) + "\n" + screen.render(_summaries(league))
    if decided := list(wording.organisers_word(league)):
        most = None if whole else _MOST_OF_A_KIND
        text += "\n" + screen.render(screen.heading("On the organiser's word"))
        text += "".join(terminal.wrap(line, "- ") for line in decided[:most])
        text += _rest(len(decided), most)
    return text + ("\n" if league.matters else "") + matters_text(league, whole=whole)


def matters_text(league: League, *, whole: bool, plain: bool = False) -> str:
    if not league.matters:
        return ""
    most = None if whole else _MOST_OF_A_KIND
    text = screen.render(screen.heading(f"For the organiser: {len(league.matters):,}"), plain=plain)
    for topic in wording.topics(league):
        text += screen.render(screen.heading(topic.heading), plain=plain)
        text += "".join("".join(_matter(matter)) for matter in topic.matters[:most])
        text += _rest(len(topic.matters), most)
    return text


def _matter(matter: Matter) -> Iterator[str]:
    first, *rest = filter(None, [wording.places(matter), matter.text, wording.consequence(matter)])
    yield terminal.wrap(first, "- ")
    yield from (terminal.wrap(line, "  ") for line in rest)
    # Unwrapped, so that they can be copied.
    if matter.alias:
        yield f"  {terminal.harmless(matter.alias)}\n"
    if matter.command:
        yield f"  Run: {terminal.harmless(matter.command)}\n"


def _rest(number: int, shown: int | None) -> str:
    return (
        f"... and {number - shown:,} more; --all lists them.\n" if shown and number > shown else ""
    )


def _table(league: League, most: int | None) -> RenderableType:
    table = screen.table("#", "Player", *wording.COLUMNS, numbers=("#", *wording.COLUMNS))
    for row in league.rows[:most]:
        table.add_row(str(row.rank), Text(row.player), *wording.figures(row))
    return table


def _cross_table(league: League) -> str:
    rows = league.rows
    if len(rows) > _MOST_IN_A_CROSS_TABLE or len(rows) > (terminal.width() - 16) // 7:
        return terminal.wrap(
            "The cross table is too wide for a terminal; --html and --json have it."
        )
    letters = [chr(ord("A") + index) for index in range(len(rows))]
    table = screen.table("Won-drawn-lost", *letters, numbers=letters)
    for letter, row in zip(letters, rows, strict=True):
        cells = (wording.meeting(row, other) or "." for other in rows)
        table.add_row(Text(f"{letter} {row.player}"), *cells)
    return screen.render(table)


def _summaries(league: League) -> RenderableType:
    numbers = "Played", "Drawn"
    table = screen.table("Game", *numbers, "Wins by side", "Endings", numbers=numbers)
    for summary in league.summaries:
        counts = f"{summary.played:,}", f"{summary.draws:,}"
        table.add_row(wording.title(summary.game), *counts, *wording.how_it_went(summary))
    return table
