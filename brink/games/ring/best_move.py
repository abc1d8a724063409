"""The flags of `move`, and its answer in words."""

from rich.console import Group, RenderableType

from brink.document import screen
from brink.games.question import Flag
from referee.words import about, counted, side_name
from solver.engine.best_move import DEFAULT_THINK, Candidate, MoveAnswer

SUMMARY = "What is the best move, and who is ahead?"
BUDGET_FLAGS = (
    Flag("think", float, f"How long to search; the default is {DEFAULT_THINK:g}.", "SECONDS"),
    Flag("effort", int, "Search a fixed amount instead, which repeats exactly.", "N"),
    Flag("seed", int, "Where the search's luck starts; the default is 0.", "N"),
)
MOST_SHOWN = 8


def best_move(answer: MoveAnswer) -> RenderableType:
    if len(answer.candidates) == 1:
        return advice(answer)
    return advice_above(_options(answer), answer)


def advice_above(options: RenderableType, answer: MoveAnswer) -> RenderableType:
    """The table of `options` must mark those that are near equal."""
    parts = [advice(answer)]
    if answer.near_equal:
        others = counted(len(answer.near_equal), "other option is", "other options are")
        alike = "no different" if answer.proved else "about as good"
        parts += ["", f"{others} {alike}, marked = below."]
    return Group(*parts, "", options)


def advice(answer: MoveAnswer) -> RenderableType:
    """The best move, the chance that it gives, and why."""
    best, side = answer.candidates[0], side_name(answer.side)
    if not best.proved:
        outlook = f"The winning chance of the {side} is {about(best.winning_chance)}, by estimate."
    elif best.winning_chance:
        outlook = f"It is proved that the {side} wins."
    else:
        outlook = f"It is proved that the {side} loses against the best play, whatever it does."
    return Group(screen.heading(f"{best.text}."), outlook, screen.bullets(answer.reasons))


def chance_text(candidate: Candidate) -> str:
    """As in "64% +/- 2" or "loses, proved". An estimate is never rounded to a certainty."""
    if candidate.proved:
        return "wins, proved" if candidate.winning_chance else "loses, proved"
    words, points = about(candidate.winning_chance), round(100 * candidate.margin)
    chance = words.removeprefix("about ")
    is_bound = chance == words
    return chance if is_bound or not points else f"{chance} +/- {points}"


def _options(answer: MoveAnswer) -> RenderableType:
    table = screen.table("", "Option", "Winning chance")
    for candidate in answer.candidates[:MOST_SHOWN]:
        mark = "=" if candidate.move in answer.near_equal else ""
        table.add_row(mark, candidate.text, chance_text(candidate))
    if (left := len(answer.candidates) - MOST_SHOWN) > 0:
        table.add_row("", f"and {left} more, which --json lists")
    return table
