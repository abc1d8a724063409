from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.deterrence_2x62.legal import after_turn, legal_turns, successors, winning_declarations
from solver.deadline import Deadline
from solver.deterrence_2x62.questions.patterns import patterns
from solver.deterrence_2x62.search import tree
from solver.deterrence_2x62.search.forcing import ForcedWins
from tests.referee.deterrence_2x62.helpers import (
    ARMED,
    fixture,
    position,
    random_position,
    table_of,
)
from tests.solver.deterrence_2x62.minimax import fewest_turns, forces_win

# The USSR lacks two cards in Beijing: one turn to build, and one to build and fire.
SLOW = {**ARMED, "warsaw": "AA $F", "moscow": "$ $F", "omsk": "CMM RRRF", "beijing": ""}


def sample(seed, count, turns, **shape):
    """Positions with each answer from none to `turns`, up to `count` of each."""
    rng, seen = Random(seed), Counter()
    for _ in range(400):
        record = random_position(rng, **shape)
        table = table_of(record)
        found = ForcedWins(table, table.mover, Deadline()).shortest(table, turns)
        kind = found and found[0]
        if seen[kind] < count:
            seen[kind] += 1
            yield record
        if len(seen) > turns and min(seen.values()) == count:
            return
    raise AssertionError(f"the sample is too thin: {seen}")


def test_the_quick_test_of_a_declaration_agrees_with_the_referee():
    rng, endings = Random(0), Counter()
    for _ in range(250):
        turn = rng.choice([{}, {}, {}, {"turn": 23, "to_move": "ussr"}])
        table = table_of(random_position(rng, hand=rng.randrange(4), fixed=0.3, **turn))
        search = tree.TreeSearch(table, Deadline(), wary=True)
        found = next(winning_declarations(table), None)
        assert search.can_declare(search.node(table)) == bool(found)
        endings[found and found.table.result.ended_by] += 1
    assert min(endings[kind] for kind in ("attack", "peace", None)) >= 5


@pytest.mark.parametrize(
    ("turns", "count", "shape"),
    [
        (2, 2, {"hand": 3, "fixed": 0.9}),
        (2, 2, {"hand": 2, "fixed": 0.9, "supply": "standard"}),
        (2, 2, {"hand": 1, "fixed": 0.9, "supply": "general"}),
        (3, 1, {"hand": 1, "fixed": 0.6, "usa": ""}),
        (1, 4, {"hand": 2, "fixed": 0.8, "turn": 22, "to_move": "usa"}),
        (1, 4, {"hand": 2, "turn": 23, "to_move": "ussr"}),
        (2, 2, {"hand": 1, "fixed": 0.9, "supply": "standard", "turn": 21, "to_move": "ussr"}),
    ],
)
def test_the_fewest_turns_agree_with_minimax(turns, count, shape):
    for record in sample(1, count, turns, **shape):
        assert solver.solve("win", record, turns=turns).turns == fewest_turns(
            table_of(record), turns
        )


def test_from_the_middle_of_a_turn_it_agrees_with_minimax():
    rng = Random(2)
    for record in sample(2, 2, 2, hand=2, fixed=0.9, supply="standard"):
        table, moves = table_of(record), []
        for _ in range(rng.randint(1, 3)):
            move, table = rng.choice([pair for pair in successors(table) if not pair[1].result])
            moves.append(move)
        assert solver.solve("win", replace(record, moves=moves)).turns == fewest_turns(table, 2)


def test_winning_turns_and_refutations_split_the_legal_turns():
    record = position(SLOW, ussr="A $ RR", usa="$")
    table = table_of(record)
    forcing, known = ForcedWins(table, "ussr", Deadline()), {}
    winning = {played.moves for played in forcing.winning_turns(table, 2)}
    turns = list(legal_turns(table))
    assert 0 < len(winning) < len(turns)
    for moves, after in turns:
        assert (moves in winning) == forces_win(after, "ussr", 1, known)
        defence = forcing.defence(after, 1)
        assert (defence is None) == (moves in winning)
        assert defence is None or not forces_win(defence.table, "ussr", 1, known)


def test_every_defence_is_answered_by_a_line_that_can_be_added_to_the_record():
    record = fixture("positions/win-in-two")
    answer = solver.solve("win", record)
    after = after_turn(table_of(record), answer.line)
    defences = [defence for reply in answer.replies for defence in reply.defences]
    assert sorted(map(repr, defences)) == sorted(repr(moves) for moves, _ in legal_turns(after))
    for reply in answer.replies:
        for defence in reply.defences:
            moves = [*answer.line, *defence, *reply.answer]
            assert referee.check(replace(record, moves=moves)).winner == answer.side


def test_patterns_fit_the_chosen_turns_and_no_other():
    turns = [moves for moves, _ in legal_turns(table_of(fixture("positions/win-in-two")))]
    rng = Random(0)
    chosen = [turn for turn in turns if "london" in repr(turn[-1]) or rng.random() < 0.1]
    found = patterns(chosen, set(turns) - set(chosen))
    assert [turn for turn in turns if any(pattern.fits(turn) for pattern in found)] == chosen


def test_forgetting_changes_no_answer(monkeypatch):
    monkeypatch.setattr(tree, "MOST_REMEMBERED", 5)
    assert solver.solve("win", position(SLOW, ussr="A $ RR", usa="$")).turns == 2


def test_a_win_may_need_the_market_or_the_known_top_of_the_deck():
    def turns(**supply):
        return solver.solve("win", position(SLOW, ussr="A", usa="$", **supply)).turns

    assert (turns(), turns(market="A"), turns(deck="A"), turns(deck="?")) == (None, 2, 2, None)


def test_an_answer_that_unseen_cards_decide_is_refused():
    with pytest.raises(referee.Unreadable, match="1 card in the USA's hand"):
        solver.solve("win", position(SLOW, ussr="A A A", usa="?"))
    with pytest.raises(referee.Unreadable, match="1 card in the USSR's hand"):
        solver.solve("win", position(SLOW, ussr="?"))
    pile = {"icons": "AA", "cards": 2}
    with pytest.raises(referee.Unreadable, match="totals of New York"):
        solver.solve("win", position({**SLOW, "new-york": pile}, ussr="A A A"))


def test_an_answer_that_no_unseen_card_changes_is_given():
    assert solver.solve("win", position(ARMED, ussr="? ?", usa=None)).turns == 1
    assert solver.solve("win", position(ussr="A A A", usa=None)).turns is None


def test_running_out_of_time_gives_the_depth_that_was_proved():
    with pytest.raises(solver.OutOfTime) as late:
        solver.solve("win", fixture("positions/win-in-two"), time_limit=0)
    assert late.value.proved == {"no_win_within": 1}


@pytest.mark.parametrize(
    ("record", "flags", "message"),
    [
        (position(), {"turns": 0}, "--turns is from 1 to 12"),
        (position(), {"side": "usa"}, "it is the USSR's turn"),
        (position(ARMED, "ussr: attack omsk"), {}, "the game is over"),
    ],
)
def test_a_question_without_sense_is_refused(record, flags, message):
    with pytest.raises(referee.Unreadable, match=message):
        solver.solve("win", record, **flags)
