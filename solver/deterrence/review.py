"""The review of a game of Deterrence: each decision, judged on what that player knew."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from referee.deterrence import choices
from referee.deterrence import record as do
from referee.deterrence.arsenal import salvo
from referee.deterrence.components import LAST_CONSTRUCTION, RING, Piece, a_piece, some
from referee.deterrence.game import GAME
from referee.deterrence.play import (
    Attack,
    Concede,
    Detente,
    DeterrenceAction,
    Draw,
    Pass,
    Place,
    Redraw,
    Retaliate,
    Treaty,
)
from referee.deterrence.record import DeterrenceMove, DeterrenceRecord
from referee.deterrence.rules.bag import may_put_back
from referee.deterrence.rules.build import is_forgotten, known_draw
from referee.deterrence.state import AFTER_BUILD, ANY_PHASE, Table
from referee.errors import Unreadable
from referee.record import OPPONENT, AgreeDraw, Forfeit, Resign, Superpower
from referee.words import counted, listed, places, sentence, side_name, title
from solver.deadline import Deadline
from solver.deterrence.model.afterstate import Afterstate, placements_of
from solver.deterrence.model.board import enemies_of
from solver.deterrence.model.conditions import any_of
from solver.deterrence.model.view import View
from solver.deterrence.questions.detente import detente_wins
from solver.deterrence.questions.retaliate import weigh_retaliations
from solver.engine.best_move import Budget, Candidate
from solver.review.model import RESIGNING, DecisionToGrade, Finding, FindingKind, Review, Reviewer

_THEN_THE_RIGHT_BUILD = "then the right build, whatever was drawn,"

_LACKING = "the record does not give all of its own pieces"


class Situation(Struct, frozen=True):
    """Where a side stands: after a record's moves, and perhaps in the middle of a build."""

    record: DeterrenceRecord
    side: Superpower
    drew: tuple[Piece, ...] = ()
    redrew: tuple[Piece, ...] = ()

    def view(self, deadline: Deadline) -> View:
        """It has no worlds if the bag cannot have given the pieces."""
        view = View(self.record, self.side, deadline)
        bag, move = view.evidence.bag, view.table.move + 1
        for kind in self.redrew:
            view.learn(bag.put_back(move, kind))
        if self.drew:
            view.learn(bag.draw(move, self.drew))
        return view


class TakenDecision(Struct, frozen=True):
    """A decision that a side faced. `taken` is None where it left the game, or the record does
    not say what it placed.

    `shown_by` is the move that follows the situation. `move` is the number of the side's own move,
    which for the USA's choice not to declare is its build.
    """

    situation: Situation
    taken: DeterrenceAction | None
    shown_by: DeterrenceMove
    move: int
    may_declare: bool

    @property
    def turn(self) -> int:
        """Equal for the decisions of one turn."""
        moves = self.situation.record.moves
        return sum(move.by != self.situation.side and not move.is_aside for move in moves)


def decisions(record: DeterrenceRecord, side: Superpower) -> Iterator[TakenDecision]:
    """A draw or a pass to which there was no alternative is none."""
    record = _with_first_phase(record)
    table, last_move = GAME.start(record), 0
    for number, move in enumerate(record.moves, 1):
        if not move.is_aside:
            situation = Situation(replace(record, moves=record.moves[: number - 1]), side)
            phase = table.phase
            if move.by == side and side in (*phase.builders, *phase.declarers, phase.retaliator):
                for then, taken in _steps(table, situation, move):
                    may_declare = not then.drew and _may_declare(table, side)
                    yield TakenDecision(then, taken, move, number, may_declare)
            elif side == "usa" and _shows_a_pass(table, move):
                yield TakenDecision(situation, Pass(), move, last_move, may_declare=True)
            last_move = number
        GAME.play(table, [move])


def _with_first_phase(record: DeterrenceRecord) -> DeterrenceRecord:
    """A position may leave the phase open, but a USA that builds first could not yet declare."""
    first = next((move for move in record.moves if not move.is_aside), None)
    if record.position and isinstance(first, do.Build | do.Treaty):
        return replace(record, position=replace(record.position, to_move=first.by))
    return record


def _shows_a_pass(table: Table, move: DeterrenceMove) -> bool:
    is_usas_to_end = table.phase is AFTER_BUILD["usa"] and _may_declare(table, "usa")
    return is_usas_to_end and not isinstance(move, Resign | Forfeit)


def _may_declare(table: Table, side: Superpower) -> bool:
    return bool(choices.attacks(table, side)) or choices.may_declare_detente(table, side)


def _steps(
    table: Table, situation: Situation, move: DeterrenceMove
) -> Iterator[tuple[Situation, DeterrenceAction | None]]:
    if not isinstance(move, do.Build):
        yield situation, _as_action(move)
        return
    if choices.treaties(table, move.by) or _may_declare(table, move.by):
        yield situation, Draw()
    for at, kind in enumerate(move.redrew):
        yield replace(situation, drew=(kind, kind, kind), redrew=move.redrew[:at]), Redraw()
    shown = move.spied if move.counter_espionage else None
    placing = move.placed and Place(move.placed, move.city, shown is not None, shown)
    if not is_forgotten(move):
        yield replace(situation, drew=known_draw(move), redrew=move.redrew), placing


def _as_action(move: DeterrenceMove) -> DeterrenceAction | None:
    match move:
        case do.Treaty():
            return Treaty(move.city, move.space, move.piece)
        case do.Attack():
            return Attack(move.source)
        case do.Retaliate():
            return Retaliate(move.source)
        case do.Detente():
            return Detente()
        case do.Concede():
            return Concede()
    return None


def sure_declarations(then: Afterstate) -> Iterator[str]:
    for declaration in then.sure_declarations(then.view.side):
        if isinstance(declaration, Attack):
            strike = salvo(then.table.arsenals(), declaration.source)
            assert strike
            yield f"an attack from {title(strike.source)} on {title(strike.target)}"
        else:
            yield "declaring Détente"


class SureWins:
    """The sure wins of one situation."""

    def __init__(self, situation: Situation, deadline: Deadline) -> None:
        self._situation, self.view = situation, situation.view(deadline)
        self._now = Afterstate(self.view)

    def ways(self) -> list[str]:
        """Every declaration that wins now, or else one way to build and win."""
        may_declare = self.view.side in self.view.table.phase.declarers and not self._situation.drew
        if may_declare and (declarations := list(sure_declarations(self._now))):
            return declarations
        way = next(filter(None, map(self.way_after, self._options())), None)
        return [way] if way else []

    def way_after(self, action: DeterrenceAction | None) -> str | None:
        """How a treaty or a step of a build leads to a win in this turn, if it does."""
        if action is None or not _may_build_and_win(self.view.table, self.view.side):
            return None
        then = self._now.after(action)
        match action:
            case Place(piece, city) if win := next(sure_declarations(then), None):
                ending = "as the last construction" if then.ends_the_game else f"and then {win}"
                return f"placing {a_piece(piece)} in {title(city)}, {ending},"
            case Draw() if then.wins_whatever_is_drawn():
                return f"drawing, and {_THEN_THE_RIGHT_BUILD}"
            case Redraw() if self._after_putting_back().wins_whatever_is_drawn():
                return f"putting the three back, and {_THEN_THE_RIGHT_BUILD}"
            case Treaty(city, _, piece) if then.wins_whatever_is_drawn():
                return f"a treaty on {a_piece(piece)} in {title(city)}, and {_THEN_THE_RIGHT_BUILD}"
        return None

    def _options(self) -> Iterator[DeterrenceAction]:
        table, side, drew = self.view.table, self.view.side, self._situation.drew
        if drew:
            yield from (Place(piece, city) for piece, city in placements_of(table, side, drew))
            if may_put_back(drew):
                yield Redraw()
        # With the phase left open, nothing says that the USA had yet to build.
        elif side in table.phase.builders and not (side == "usa" and table.phase is ANY_PHASE):
            yield Draw()
            if _may_gain_by_treaty(table, side):
                yield from (Treaty(m.city, m.space, m.piece) for m in choices.treaties(table, side))

    def _after_putting_back(self) -> Afterstate:
        redrew = (*self._situation.redrew, self._situation.drew[0])
        return Afterstate(replace(self._situation, drew=(), redrew=redrew).view(self.view.deadline))


def _may_build_and_win(table: Table, side: Superpower) -> bool:
    """The USSR declares only before it builds."""
    return side == "usa" or table.constructions + 1 >= LAST_CONSTRUCTION


def _may_gain_by_treaty(table: Table, side: Superpower) -> bool:
    """Within the turn, giving up a weapon helps only to catch up in treaties or to make room."""
    is_behind = len(table.treaties[side]) < len(table.treaties[OPPONENT[side]])
    return is_behind or not all(map(table.has_room, RING.of[side]))


def _judge_turn(turn: list[TakenDecision], deadline: Deadline) -> Iterator[Finding]:
    """A turn that ends in a sure win has missed nothing, however it got there."""
    found = []
    for decision in turn:
        side, move = decision.situation.side, decision.shown_by
        number = len(decision.situation.record.moves) + 1
        sure = SureWins(decision.situation, deadline)
        view = sure.view
        if view.table.phase.retaliator:
            yield from _judge_answer(view, number, move)
            return
        if decision.situation.drew and decision.taken is None:
            break
        declared, wins = _declared(view, move) or ("", 0)
        if (declared and wins == view.worlds) or sure.way_after(decision.taken):
            if decision is turn[-1]:
                return
            continue
        if ways := sure.ways():
            text = f"{listed(ways, 'or')} would have won in every world that fitted"
            when = "just before it, " if decision.taken == Pass() else ""
            found.append(Finding(number, side, "missed-win", sentence(when + text)))
        if declared:
            found.append(Finding(number, side, "gamble", f"{declared} won in {_odds(wins, view)}."))
    yield from found


def _declared(view: View, move: DeterrenceMove) -> tuple[str, int] | None:
    """The side's own attack or Détente in words, and the number of worlds in which it wins."""
    if move.by != view.side:
        return None
    if isinstance(move, do.Detente):
        return "Declaring Détente", detente_wins(view)
    if isinstance(move, do.Attack) and (strike := salvo(view.table.arsenals(), move.source)):
        wins = view.count(view.board.strike_wins(strike.source, strike.target, move.missiles))
        return f"The attack from {title(strike.source)} on {title(strike.target)}", wins
    return None


def _judge_answer(view: View, number: int, move: DeterrenceMove) -> Iterator[Finding]:
    options = weigh_retaliations(view).retaliations
    wins = 0
    if isinstance(move, do.Retaliate):
        wins = view.count(view.board.hits_somewhere(move.source, move.missiles))
    if not options or wins >= (best := options[0]).wins:
        return
    better = f"A retaliation from {title(best.source)} got through in {_odds(best.wins, view)}"
    kind: FindingKind = "missed-win" if best.verdict == "safe" else "gamble"
    yield Finding(number, view.side, kind, f"{better}; what was done, in {wins:,}.")


def _odds(wins: int, view: View) -> str:
    return f"{wins:,} of the {view.worlds:,} worlds that fitted"


class DeterrenceReviewer(Reviewer[DeterrenceRecord]):
    """Deterrence's part in a review: missed wins, gambles and a grade for each decision."""

    secrets = "its own pieces"
    effort = 1000

    @staticmethod
    def has_secrets(record: DeterrenceRecord, side: Superpower, deadline: Deadline) -> bool:
        try:
            View(record, side, deadline)
        except Unreadable:
            return False
        return True

    @staticmethod
    def warm_up() -> None:
        from solver.deterrence.engine import advice  # It loads numba.

        advice.warm_up()

    def overview(self, sides: list[Superpower]) -> Review:
        return Review(notes=[*_notes(self.record, sides)])

    def findings(self, side: Superpower) -> Iterator[Finding]:
        for _, turn in groupby(decisions(self.record, side), lambda decision: decision.turn):
            # It is raised where the record lacks an own piece, or the city that was hit.
            with suppress(Unreadable):
                yield from _judge_turn(list(turn), self.deadline)

    def decisions(self, side: Superpower) -> Iterator[DecisionToGrade]:
        for decision in decisions(self.record, side):
            if decision.taken or not isinstance(decision.shown_by, Forfeit | AgreeDraw):
                yield DecisionToGrade(decision.move, side, partial(_compare, decision))


def _notes(record: DeterrenceRecord, sides: list[Superpower]) -> Iterator[str]:
    builds = [move for move in record.moves if isinstance(move, do.Build) and len({*move.drew}) > 1]
    numbered = enumerate(record.moves, 1)
    if forgotten := [
        n for n, move in numbered if isinstance(move, do.Build) and is_forgotten(move)
    ]:
        yield f"What was drawn at {places(forgotten)} is forgotten, so that choice is not judged."
    for side in sides:
        if unspied := sum(build.by != side and build.spied is None for build in builds):
            yield (
                f"The record does not say what the {side_name(side)}'s spy saw of "
                f"{counted(unspied, 'build')}, so the review knows less than that player did."
            )


def _compare(
    decision: TakenDecision, budget: Budget, deadline: Deadline
) -> tuple[Candidate, Candidate]:
    from solver.deterrence.engine import advice

    situation, move = decision.situation, decision.shown_by
    record, side = situation.record, situation.side
    try:
        view = View(record, side, deadline)
    except Unreadable:
        raise Unreadable(_LACKING) from None
    if decision.taken is None:
        if not isinstance(move, Resign):
            raise Unreadable(_LACKING)
        return advice.best_move(view, budget).candidates[0], RESIGNING

    best, played = advice.compare(view, decision.taken, budget, situation.drew, situation.redrew)
    has_declared = isinstance(decision.taken, Attack | Detente)
    if side == "usa" and has_declared and best.move["do"] in ("draw", "treaty"):
        raise Unreadable("the position begins in the middle of its turn")
    if isinstance(move, do.Launch) and move.by == side and move.missiles:
        played = _holding_back(view, move, played)
    return best, played


def _holding_back(view: View, launch: do.Launch, with_all: Candidate) -> Candidate:
    """The engine fires all of a city's missiles. Fewer win a share of the same worlds."""
    source, missiles = launch.source, launch.missiles or 0
    if missiles == view.table.arsenal(source).missiles:
        return with_all
    wins = view.board.strike_wins
    if isinstance(launch, do.Retaliate):
        wins = view.board.hits
    fewer, every = (
        view.count(any_of(wins(source, target, fired) for target in enemies_of(source)))
        for fired in (missiles, None)
    )
    move = with_all.move | {"missiles": missiles}
    text = f"{with_all.text} with only {some(missiles, 'missile')}"
    if fewer == every:
        return replace(with_all, move=move, text=text)
    if not fewer:
        return Candidate.proof(move, text, wins=False)
    return Candidate.estimate(move, text, with_all.winning_chance * fewer / every, with_all.margin)
