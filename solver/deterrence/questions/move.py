"""What is the best thing to do now? For a build, the answer can add exact figures for each."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from referee.deterrence.components import LAST_CONSTRUCTION, City, Piece
from referee.deterrence.record import DeterrenceRecord
from referee.deterrence.rules.ending import is_ready_to_attack
from referee.deterrence.state import ANY_PHASE
from referee.errors import UsageError
from referee.record import superpower
from referee.words import side_name
from solver.deterrence.model.afterstate import placements_of, read_draw, read_pieces
from solver.deterrence.model.conditions import Condition
from solver.deterrence.model.view import View
from solver.deterrence.questions.defend import enemy_strikes
from solver.deterrence.questions.strike import first_strikes
from solver.engine.best_move import Budget, Candidate, MoveAnswer
from solver.inquiry import Answer, Inquiry

# An amount of search and not a time, so that the same question always gets the same answer.
BUDGET = Budget(effort=4000)


def move(
    inquiry: Inquiry[DeterrenceRecord],
    *,
    drew: str | Sequence[str] | None = None,
    redrew: str | Sequence[str] | None = None,
    think: float | None = None,
    effort: int | None = None,
    seed: int = 0,
) -> MoveAnswer:
    budget = Budget(think, effort, seed)
    pieces, put_back = () if drew in (None, ()) else read_draw(drew), read_pieces(redrew)
    if put_back and not pieces:
        raise UsageError("give the pieces that were drawn after the redraw", ", with --drew")
    return _advice(View.of(inquiry), budget, pieces, put_back)


def _advice(
    view: View, budget: Budget, drew: Sequence[Piece], redrew: Sequence[Piece]
) -> MoveAnswer:
    with view.deadline.paused():
        from solver.deterrence.engine import advice  # It loads numba, which a verdict never needs.

        advice.warm_up()
    return advice.best_move(view, budget, drew, redrew)


class Prospects(Struct):
    """The best strike, the worst threat and the Détente, each as the worlds in which it wins.

    `safe` means that the strike wins in all and that its requirements are met.
    """

    safe: bool
    strike: tuple[str, str] | None
    strike_wins: int
    threat: tuple[str, str] | None
    threat_wins: int
    detente_wins: int


class Placement(Struct):
    """A piece in a city. `then` is exact, and `option` is the engine's rating of it."""

    piece: Piece
    city: str
    then: Prospects
    option: Candidate


class BuildAnswer(Answer):
    """The answer of `build`: the best placement first, and how things stand `now`, before any.

    `advice` is the answer of `move`. With three alike, it may be to draw again.
    """

    side: str
    worlds: int
    now: Prospects
    placements: list[Placement]
    advice: MoveAnswer
    only_money_counts: bool


def build(
    inquiry: Inquiry[DeterrenceRecord],
    *,
    drew: str | Sequence[str] | None = None,
    redrew: str | Sequence[str] | None = None,
) -> BuildAnswer:
    side, pieces, put_back = superpower(inquiry.asker), read_draw(drew), read_pieces(redrew)
    view = View(inquiry.record, side, inquiry.deadline)
    remarks = list(_remarks(view))
    if side not in view.table.phase.builders:
        view.table.phase = ANY_PHASE
    # The view learns the draw from the engine, so that both reason about the same worlds.
    advised = _advice(view, BUDGET, pieces, put_back)
    placements = [
        Placement(piece, city, prospects(view.adding(city, [piece])), option)
        for (piece, city), option in _best_ways(advised, placements_of(view.table, side, pieces))
    ]
    return BuildAnswer(
        side=side,
        worlds=view.worlds,
        now=prospects(view),
        placements=placements,
        advice=advised,
        only_money_counts=_only_money_counts(view),
        notes=[*remarks, *advised.notes],
    )


def _best_ways(
    advised: MoveAnswer, placements: list[tuple[Piece, City]]
) -> Iterator[tuple[tuple[Piece, City], Candidate]]:
    """Each placement once, with or without counter-espionage, and the best first."""
    left = list(placements)
    for option in advised.candidates:
        for placement in left:
            if (option.move.get("placed"), option.move.get("city")) == placement:
                left.remove(placement)
                yield placement, option
                break


def _only_money_counts(view: View) -> bool:
    """The USA's last build ends the game, so no attack follows the USSR's before it either."""
    return view.table.constructions + (2 if view.side == "ussr" else 1) >= LAST_CONSTRUCTION


def _remarks(view: View) -> Iterator[str]:
    if view.side not in view.table.phase.builders:
        yield f"It is not the turn of the {side_name(view.side)} to build; this supposes it were."
    if view.side == "ussr" and not _only_money_counts(view):
        yield "The USA builds, and may attack, before the USSR can next attack."


def prospects(view: View) -> Prospects:
    board = view.board
    strikes = {
        (s.source, s.target): board.strike_wins(s.source, s.target) for s in first_strikes(view)
    }
    strike, strike_wins = _best(view, strikes)
    threat, threat_wins = _best(view, {(s, t): wins for s, t, wins in enemy_strikes(view)})
    is_safe = (
        strike is not None
        and strike_wins == view.worlds
        and is_ready_to_attack(view.table, view.side)
        and view.is_certain(strikes[strike])
    )
    detente_wins = sum(map(view.count, board.wins_detente(view.side)))
    return Prospects(is_safe, strike, strike_wins, threat, threat_wins, detente_wins)


def _best(
    view: View, strikes: dict[tuple[City, City], Condition]
) -> tuple[tuple[City, City] | None, int]:
    wins = {
        strike: number for strike, winning in strikes.items() if (number := view.count(winning))
    }
    best = max(wins, key=wins.__getitem__, default=None)
    return best, wins[best] if best else 0
