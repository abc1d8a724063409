"""From a side's view to its best move and the reasons: proofs first, and then the search."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.deterrence_2x62.components import (
    CARDS_TO_ATTACK,
    LAST_TURN,
    RING,
    TREATY,
    UNSEEN,
    City,
    batteries,
    icons_of,
    treaties,
)
from referee.deterrence_2x62.forces import salvo
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import legal_moves, purchases, winning_declarations
from referee.deterrence_2x62.play import Pass
from referee.deterrence_2x62.record import (
    Attack,
    Build,
    Buy,
    Peace,
    Record2X62,
    Shift,
    Treaty,
    Turn,
    describe_turn,
)
from referee.deterrence_2x62.rules.moves import play
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.view import seen_by
from referee.errors import Unreadable
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.words import counted, listed, side_name, title
from solver.deadline import Deadline, OutOfTime
from solver.deterrence_2x62.engine.conversion import as_board
from solver.deterrence_2x62.engine.kernel.planning import wins_now
from solver.deterrence_2x62.engine.search import Belief, Choice, PlanSearch, chance_as_it_stands
from solver.deterrence_2x62.search.forcing import ForcedWins
from solver.deterrence_2x62.tables import missing_hands, unseen
from solver.engine.best_move import AheadAnswer, Budget, Candidate, Meter, MoveAnswer
from solver.inquiry import confirm

_SHARE_TO_PROVE = 0.4

# The turn in which a whole game's last card is bought.
_SOLD_OUT = 21


class Wins(NamedTuple):
    """Ways to finish this turn, the shortest first, that win within so many of the side's turns."""

    turns: int
    lines: list[Turn]


def proved_wins(table: Table, budget: Budget, deadline: Deadline) -> Wins | None:
    """A win in this turn is always found. One in the next has only a share of a timed budget."""
    if lines := list(declarations(table)):
        return Wins(1, lines)
    # Any unseen card of the opponent's could be a defence, if it has a turn left to play it in.
    if table.turn != LAST_TURN and unseen(table, OPPONENT[table.mover]):
        return None
    if played := ForcedWins(table, table.mover, deadline).winning_turn(table, 1):
        return Wins(1, [played.moves])
    limit = deadline if budget.effort else Deadline(_SHARE_TO_PROVE * budget.seconds)
    try:
        played = ForcedWins(table, table.mover, limit).winning_turn(table, 2)
    except OutOfTime:
        deadline.remaining()  # The question's own time limit must still end it.
        return None
    return Wins(2, [played.moves]) if played else None


def declarations(table: Table) -> Iterator[Turn]:
    """The referee is slow to find that there is none, so the kernel is asked first."""
    if not table.result and wins_now(as_board(table, (), ())):
        yield from (played.moves for played in winning_declarations(table))


def advise(
    view: Record2X62, table: Table, budget: Budget, deadline: Deadline, kept: Choice | None
) -> MoveAnswer:
    """`table` is where the `view` of its mover stands. What is `kept` never leaves the race."""
    meter, side, belief = Meter(budget, deadline), table.mover, Belief.of(view)
    table.supply = table.supply.face_down()
    wins = proved_wins(table, budget, deadline)
    if wins is None and table.actions_left and set(table.hands[side]) == {UNSEEN}:
        raise Unreadable(f"the {side_name(side)}'s hand was not seen, so name its cards")

    choices = _choices(table)
    shown = GAME.replay(seen_by(view, OPPONENT[side])).hands[side]
    playable = [choice for choice in choices if not isinstance(choice, Attack | Peace)]
    search = PlanSearch(table, as_board(table, shown, belief.deck), playable)
    estimates = search.estimates(belief, meter, budget.seed, kept)

    winning: list[Choice] = [line[0] if line else Pass() for line in wins.lines] if wins else []
    ranked = {choice: Candidate.of(choice, outcome=True) for choice in winning}
    is_exact = unseen(table, side) is None
    for choice, estimate in estimates.items():
        outcome = False if estimate.is_lost and is_exact else None
        ranked.setdefault(choice, Candidate.of(choice, outcome, estimate.chance, estimate.margin))
    for choice in choices:
        # All that is left is a peace that the score would give to the other side.
        ranked.setdefault(choice, Candidate.of(choice, outcome=False))

    best = next(iter(ranked))
    if wins is None and ranked[best].proved:
        opponent = ForcedWins(table, OPPONENT[side], deadline, wary=False)
        confirm(opponent.defence(table, 1) is None, "that every turn loses")
    why = _reasons_for_a_win(wins) if wins else _reasons_for_a_plan(table, estimates[best].plan)
    return MoveAnswer.of(side, list(ranked.values()), why, _notes(view, table, belief, wins))


def as_it_stands(
    view: Record2X62, table: Table, side: Superpower, budget: Budget, deadline: Deadline
) -> AheadAnswer:
    """The chance of a side that has no move to choose: it must wait, or its hand is unseen."""
    meter, belief, notes = Meter(budget, deadline), Belief.of(view), missing_hands(view)
    table.supply = table.supply.face_down()
    if any(declarations(table)):
        return AheadAnswer.proof(side, wins=table.mover == side, notes=notes)
    shown = GAME.replay(seen_by(view, OPPONENT[side])).hands[side]
    board = as_board(table, shown, belief.deck, side)
    chance, margin = chance_as_it_stands(table, board, side, belief, meter, budget.seed)
    return AheadAnswer.estimate(side, chance, margin, filter(None, [*notes, belief.note]))


def _choices(table: Table) -> list[Choice]:
    legal = legal_moves(table)
    named = [move for move in legal if not (isinstance(move, Build) and move.card == UNSEEN)]
    return [Pass(), *named] if table.is_idle else [*named]


def _notes(view: Record2X62, table: Table, belief: Belief, wins: Wins | None) -> list[str]:
    notes = missing_hands(view)
    if wins:
        return notes
    other = OPPONENT[table.mover]
    if view.position and view.position.hands.get(other):
        notes.append(f"The {side_name(other)}'s hand is its secret, so the advice does not use it.")
    if hidden := unseen(table, table.mover):
        notes.append(f"No move is advised that takes what was not seen: {hidden}.")
    if belief.note and UNSEEN in table.cards():
        notes.append(belief.note)
    if (table.turn or 0) < _SOLD_OUT and not table.supply.can_sell:
        notes.append("With nothing to buy, the chances are rough: they suppose a whole game.")
    if table.turn is None:
        notes.append('The position gives no "turn", so the game is taken to be far from its end.')
    return notes


def _reasons_for_a_win(wins: Wins) -> list[str]:
    line = describe_turn(wins.lines[0])
    if wins.turns == 1:
        return [f"This turn wins the game: {line}."]
    return [f"The plan for the turn: {line}.", "The next turn then wins against every defence."]


def _reasons_for_a_plan(table: Table, plan: Turn) -> Iterator[str]:
    side, other = table.mover, OPPONENT[table.mover]
    after = table.copy()
    for move in plan:
        play(after, move)
    if len(plan) > 1:
        yield f"The plan for the turn: {describe_turn(plan)}."
    if reply := _threat(after, other):
        yield f"The {side_name(other)} can then win: {describe_turn(reply)}."
        return
    if threat := _threat(table, other):
        yield f"It stops the {side_name(other)}'s threat to win: {describe_turn(threat)}."
    if threat := _threat(after, side):
        yield f"The {side_name(side)} then threatens to win: {describe_turn(threat)}."
    yield from _effects(table, after, plan)
    scores = listed(f"{side_name(each)} {after.score(each)}" for each in SUPERPOWERS)
    yield f"The score is then {scores}."


def _threat(table: Table, side: Superpower) -> Turn | None:
    """How the side would win in its next turn, if nothing more were done before it."""
    if table.result:
        return None
    idle = after_passing(table)
    if not idle.result and idle.mover != side:
        idle = after_passing(idle)
    return next(declarations(idle), None)


def _effects(before: Table, after: Table, plan: Turn) -> Iterator[str]:
    side = before.mover
    for city in RING.of[side]:
        yield from _changes(before, after, city)
    for move in plan:
        if isinstance(move, Buy) and move.card not in (None, UNSEEN):
            yield _purchase(move)
        elif isinstance(move, Buy) and move.source == "deck":
            yield f"A card from the deck stays hidden from the {side_name(OPPONENT[side])}."
        elif isinstance(move, Shift):
            ends = listed(buy.card or "an unseen card" for buy in purchases(after.supply, side))
            yield f"The lines then offer {ends}."
    if any(isinstance(move, Treaty) for move in plan):
        yield _treaties(after)
    if _is_ready(after, side) and not _is_ready(before, side):
        yield f"Each city then has the {CARDS_TO_ATTACK} cards that an attack takes."


def _changes(before: Table, after: Table, city: City) -> Iterator[str]:
    fired = salvo(after.icons, city)
    if fired and fired != salvo(before.icons, city):
        has_command = after.icons[city].commands
        lack = "" if has_command else f"; to attack, {title(city)} still needs a command centre"
        yield (
            f"{title(city)} then aims {counted(fired.strength, 'missile')} at "
            f"{title(fired.target)}, which has {batteries(fired.defence)}{lack}."
        )
    if after.icons[city].batteries > before.icons[city].batteries:
        enemies = (salvo(after.icons, enemy) for enemy in RING.of[OPPONENT[before.mover]])
        aimed = [
            f"{counted(each.strength, 'missile')} from {title(each.source)}"
            for each in enemies
            if each and each.target == city
        ]
        against = f", against {listed(aimed)}" if aimed else ""
        yield f"{title(city)} then has {batteries(after.icons[city].batteries)}{against}."


def _purchase(move: Buy) -> str:
    card = move.card or ""
    icons = icons_of(card)
    brings = [
        counted(number, *names)
        for number, *names in (
            (icons.commands, "command centre"),
            (icons.missiles, "missile"),
            (icons.batteries, "battery", "batteries"),
            (icons.ranges, "range"),
            (icons.investments, "investment"),
        )
        if number
    ]
    uses = [listed(brings)] if brings else []
    if TREATY in card:
        uses.append("a treaty")
    other = side_name(OPPONENT[move.by])
    return f"{card} brings {', or '.join(uses) or 'no icon'}, and the {other} cannot then buy it."


def _treaties(table: Table) -> str:
    for side, number in table.treaties.items():
        if number:
            return f"The {side_name(side)} then has {treaties(number)}, so nobody may attack."
    return "No treaty is then in effect."


def _is_ready(table: Table, side: Superpower) -> bool:
    return all(len(table.stacks[city]) >= CARDS_TO_ATTACK for city in RING.of[side])
