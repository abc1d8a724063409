"""The flags of `move` and `ahead`, and their answers in words."""

from msgspec.structs import replace

from brink.document.model import Bullets, Document, Fold, Span, Table
from brink.games.presenter import Flag, Question
from referee.words import about, counted, side_name
from solver.engine.best_move import DEFAULT_THINK, AheadAnswer, Candidate, MoveAnswer

SUMMARY = "What is the best move, and who is ahead?"
BUDGET_FLAGS = (
    Flag("think", float, f"How long to search; the default is {DEFAULT_THINK:g}.", "SECONDS"),
    Flag("effort", int, "Search a fixed amount instead, which repeats exactly.", "N"),
    Flag("seed", int, "Where the search's luck starts; the default is 0.", "N"),
)
MOST_SHOWN = 8
# Within so much of a half, neither side is said to be ahead.
_EVEN = 0.05
_MOST_ALIKE = 3


def best_move(answer: MoveAnswer) -> Document:
    if len(answer.candidates) == 1:
        return advice(answer)
    rows = [[equal_mark(it, answer), it.text, chance_text(it)] for it in answer.candidates]
    heads = ["", "Option", "Winning chance"]
    if answer.candidates[0].share < 1:
        heads.append("Played")
        for row, option in zip(rows, answer.candidates, strict=True):
            row.append(about(option.share, "{}") if option.share >= 0.01 else "")
    return advice_above(Table(heads, rows, fold=Fold(MOST_SHOWN)), answer)


def advice_above(options: Table, answer: MoveAnswer) -> Document:
    """The first column of `options` holds each one's `equal_mark`."""
    others = counted(len(answer.near_equal), "other option is", "other options are")
    alike = "no different" if answer.proved else "about as good"
    lead = f"{others} {alike}, marked = below." if answer.near_equal else ""
    best = advice(answer)
    return replace(best, body=[*best.body, Document(body=[lead]), options])


def advice(answer: MoveAnswer) -> Document:
    """The best move, the chance that it gives, and why."""
    best, side = answer.candidates[0], side_name(answer.side)
    if not best.proved:
        verdict = about(best.winning_chance, "≈{}")
        outlook = f"The winning chance of the {side} is {about(best.winning_chance)}, by estimate."
    elif best.winning_chance:
        verdict, outlook = "wins", f"It is proved that the {side} wins."
    else:
        verdict = "loses"
        outlook = f"It is proved that the {side} loses against the best play, whatever it does."
    return Document(f"{best.text}.", Span(verdict), body=[outlook, Bullets(answer.reasons)])


def hint(answer: MoveAnswer) -> Document:
    """The advice, with a word on the options that are about as good."""
    alike = [it.text for it in answer.candidates if it.move in answer.near_equal][:_MOST_ALIKE]
    best = advice(answer)
    return replace(best, body=[*best.body, f"About as good: {'; '.join(alike)}." if alike else ""])


def equal_mark(option: Candidate, answer: MoveAnswer) -> str:
    return "=" if option.move in answer.near_equal else ""


def chance_text(candidate: Candidate) -> str:
    """As in "64% ±2" or "loses, proved"."""
    if candidate.proved:
        return "wins, proved" if candidate.winning_chance else "loses, proved"
    points = round(100 * candidate.margin)
    return about(candidate.winning_chance, f"{{}} ±{points}" if points else "{}")


def who_is_ahead(answer: AheadAnswer) -> Document:
    side, chance = side_name(answer.side), answer.winning_chance
    if answer.proved:
        verdict = "wins" if chance else "loses"
        return Document(f"It is proved that the {side} {verdict}, with best play.", Span(verdict))
    if abs(chance - 0.5) < _EVEN:
        headline = f"The game looks about even to the {side}."
    else:
        headline = f"The {side} looks to be {'ahead' if chance > 0.5 else 'behind'}."
    estimate = f"By what it knows, its winning chance is {about(chance)}. That is an estimate."
    return Document(headline, Span(about(chance, "≈{}")), body=[estimate])


AHEAD = Question("ahead", "Who is ahead, whoever is to move?", who_is_ahead, BUDGET_FLAGS)
