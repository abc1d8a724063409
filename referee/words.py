"""Small pieces of English that messages share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsFloat

from referee.verdict import PLAYED_LEGALLY, CitedFact, Progress, Result, Verdict

_ENDINGS = {
    "attack": "after a nuclear attack",
    "detente": "on a declared Détente",
    "bag": "on the Détente of the empty bag",
    "peace": "on a declared peace",
    "deck": "on the final score",
    "defcon": "when DEFCON reaches 1",
    "europe-control": "by control of Europe",
    "wargames": "by Wargames",
    "cuban-missile-crisis": "by the Cuban Missile Crisis",
    "held-scoring-card": "through a held scoring card",
    "final-scoring": "in the final scoring",
    "resign": "by resignation",
    "forfeit": "by forfeit",
    "agree-draw": "by agreement",
}
_INITIALS = frozenset({"ussr", "usa"})


def side_name(side: str) -> str:
    return side.upper() if side in _INITIALS else side


def player_name(players: Mapping[str, str] | Sequence[str] | None, side: str) -> str:
    """As in "Red Fox (USSR)", or the side alone if its player is not known."""
    name = players.get(side) if isinstance(players, Mapping) else None
    return f"{name} ({side_name(side)})" if name and name != side_name(side) else side_name(side)


def title(word: str) -> str:
    """A record's word as a proper name: "san-diego" is San Diego."""
    return word.replace("-", " ").title()


def counted(number: int, singular: str, plural: str | None = None) -> str:
    """As in "no missiles", "1 missile", "3 missiles"."""
    return f"{number or 'no'} {singular if number == 1 else plural or singular + 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def percent(share: SupportsFloat, decimals: int = 1, *, estimate: bool = False) -> str:
    """As in "75%", "12.5%" or "over 99.9%". Only an exact certainty is "0%" or "100%"."""
    points, least = 100 * float(share), 10.0**-decimals
    if estimate or share not in (0, 1):
        if points < least:
            return f"under {least:g}%"
        if points > 100 - least:
            return f"over {100 - least:g}%"
    return f"{round(points, decimals):g}%"


def about(chance: float, form: str = "about {}") -> str:
    """An estimate, as in "about 64%". A bound, such as "under 1%", needs no `form` around it."""
    figure = percent(chance, 0, estimate=True)
    return form.format(figure) if 0.01 <= chance <= 0.99 else figure


def span(moves: Sequence[int]) -> str:
    """Moves that follow one another: "move 3", "moves 3 and 4", "moves 3 to 6", or nothing."""
    if len(moves) > 2:
        return f"moves {moves[0]} to {moves[-1]}"
    return f"{'moves' if len(moves) > 1 else 'move'} {listed(moves)}" if moves else ""


def places(moves: Iterable[int], conjunction: str = "and") -> str:
    """As in "move 3", or "the start and moves 3 and 8"."""
    numbers = sorted({*moves})
    later = [number for number in numbers if number]
    named = f"{'moves' if len(later) > 1 else 'move'} {listed(later, conjunction)}"
    return listed(["the start"] * (0 in numbers) + [named] * bool(later), conjunction)


def address(line: int | None, item: int | None) -> str:
    """A record's place as `--line` takes it."""
    return f"{line}" if item is None else f"{line}.{item}"


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def sentence(clause: str) -> str:
    return f"{capitalised(clause)}."


def cite(fact: CitedFact) -> str:
    """The fact, with the moves that show it."""
    if fact.moves in ((), (0,)):
        return fact.text
    moves = [move or "the start" for move in fact.moves]
    label = "Moves" if len(moves) > 1 else "Move"
    return f"{fact.text} ({label} {listed(sorted(moves, key=lambda move: move == 'the start'))}.)"


def describe_result(result: Result | Verdict) -> str:
    """As in "USSR wins after a nuclear attack"."""
    winners = listed(map(side_name, result.winners))
    text = {
        "win": f"{winners} wins" if len(result.winners) == 1 else f"{winners} share the win",
        "draw": "a draw",
        "all-lose": "everybody loses",
        "unfinished": "the game is unfinished",
        "undetermined": "the game is over",
    }[result.outcome]
    if result.ended_by:
        text += " " + _ENDINGS.get(result.ended_by, f"by {result.ended_by.replace('-', ' ')}")
    if result.outcome == "undetermined":
        text += ", but what was not seen decides who wins"
    if result.score:
        points = (f"{side_name(side)} {points}" for side, points in result.score.items())
        text += f" ({', '.join(points)})"
    return text


def lead_in_words(usa_lead: int) -> str:
    return f"{'USA' if usa_lead > 0 else 'USSR'} +{abs(usa_lead)}" if usa_lead else "level"


def describe_progress(progress: Progress, leader: str | None = None) -> str:
    """`leader` is the name of the player who is ahead, to stand in place of the side's."""
    phase = f"action round {progress.round}" if progress.round else "the headline phase"
    leader = leader or ("the USA" if progress.lead > 0 else "the USSR")
    score = f"{leader} {abs(progress.lead)} VP ahead" if progress.lead else "the VP level"
    text = f"It stops in {phase} of turn {progress.turn}, at DEFCON {progress.defcon}, with {score}"
    if side := progress.wargames:
        text += f". The {side_name(side)} has played Wargames, and would win by ending the game"
    return f"{text}."


def describe_verdict(verdict: Verdict) -> str:
    """As in "illegal at move 19, by USA" or "legal; USSR wins by forfeit"."""
    if verdict.violations:
        first = verdict.violations[0]
        text = f"illegal at move {first.move}" if first.move else "illegal from the start"
        text += f", by {side_name(first.by)}" if first.by else ""
        if verdict.outcome == "unfinished":
            return text
        return f"{text}; if that stands, {describe_result(verdict)}"
    if verdict.status in PLAYED_LEGALLY:
        return f"{verdict.status.replace('-', ' ')}; {describe_result(verdict)}"
    return "our own fault" if verdict.status == "error" else verdict.status


def describe_end(result: Result | Verdict) -> str:
    if result.outcome == "undetermined":
        return sentence(describe_result(result))
    return f"The game is over: {describe_result(result)}."
