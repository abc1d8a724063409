"""Every shipped puzzle is proved again, and attempts are graded by the rules."""

import json
from collections import Counter
from itertools import islice

import pytest

import referee
import solver
from brink.services.examples import PUZZLES
from referee.deterrence.components import CITIES, PIECES, RING
from referee.deterrence_2x62.game import GAME as GAME_2X62
from referee.deterrence_2x62.legal import legal_turns, winning_declarations
from referee.deterrence_2x62.notation import read_turn
from solver.deadline import Deadline
from solver.puzzles.generate import kinds_of, mine, pose
from tests.referee.deterrence.helpers import position

PACK = list(referee.read(PUZZLES))
FIRST_TRAP, FIRST_TWILIGHT, FIRST_FROM_ITS_ENGINE = 63, 77, 86
KINDS = {kind: game for game in ("deterrence", "deterrence-2x62") for kind in kinds_of(game)}


def of_kind(kind):
    return pytest.mark.parametrize(
        "record", [r for r in PACK if r.puzzle.kind == kind], ids=lambda r: r.id
    )


def number_of(kind):
    return next(number for number, record in enumerate(PACK, 1) if record.puzzle.kind == kind)


def test_the_pack_has_every_kind_at_every_grade():
    counts = Counter((record.puzzle.kind, record.puzzle.grade) for record in PACK[:FIRST_TRAP])
    assert counts == {(kind, grade): 3 for kind in KINDS for grade in (1, 2, 3)}
    later = [(record.puzzle.kind, record.puzzle.grade) for record in PACK[FIRST_TWILIGHT:]]
    assert later[:9] == [(kind, n) for kind in kinds_of("twilight-struggle") for n in (1, 2, 3)]


def test_thirty_are_from_the_twilight_struggle_engines_games():
    last = PACK[FIRST_FROM_ITS_ENGINE:]
    assert Counter(it.puzzle.kind for it in last) == dict.fromkeys(
        kinds_of("twilight-struggle"), 10
    )
    assert all("a game of the engine" in it.notes for it in last)


@pytest.mark.parametrize("record", PACK, ids=lambda record: record.id)
def test_each_has_one_solution_and_its_grade(record):
    posed = pose(record, Deadline())
    (solution,) = posed.solutions()
    assert posed.is_worthwhile()
    assert posed.refute(solution) is None
    assert posed.grade(solution) == record.puzzle.grade
    assert posed.hints(solution)


@of_kind("strike")
def test_a_strike_puzzle_has_one_safe_strike_among_several(record):
    answer = solver.solve("strike", record, brief=True)
    verdicts = [row.verdict for row in answer.strikes]
    assert (answer.safe, verdicts.count("safe"), len(verdicts) > 1) == (True, 1, True)


@pytest.mark.parametrize("record", PACK[FIRST_TRAP:FIRST_TWILIGHT], ids=lambda record: record.id)
def test_the_strongest_strike_fails_in_a_trap(record):
    rows = solver.solve("strike", record, brief=True).strikes
    (safe,) = (row for row in rows if row.verdict == "safe")
    assert safe.strength < max(row.strength for row in rows)


@of_kind("defend")
def test_the_only_defence_by_trying_every_turn(record):
    turns = legal_turns(GAME_2X62.replay(record))
    assert sum(next(winning_declarations(after), None) is None for _, after in turns) == 1


def test_mining_repeats_with_its_seed():
    first, again, other = (
        list(islice(mine(kinds_of("deterrence")["strike"], seed), 2)) for seed in (5, 5, 6)
    )
    assert first == again != other


def test_a_candidate_that_runs_out_of_time_is_dropped(monkeypatch):
    kind = kinds_of("deterrence")["strike"]
    first = next(mine(kind, 5))
    solutions = kind.solutions

    def late_on_the_first(posed):
        if posed.record.position == first.position:
            raise solver.OutOfTime
        return solutions(posed)

    monkeypatch.setattr(kind, "solutions", late_on_the_first)
    assert next(mine(kind, 5)).position != first.position


@pytest.mark.parametrize("kind", [*KINDS, *kinds_of("twilight-struggle")])
def test_a_sitting_shows_no_answer_until_asked(kind, brink):
    (solution,) = pose(PACK[number_of(kind) - 1], Deadline()).solutions()
    run = brink("puzzle", "try", number_of(kind), stdin=f"hint\nnonsense\n{solution.upper()}\n")
    statement, _, replies = run.prose.partition("Type your answer")
    assert "solution" not in statement
    assert (run.status, "Hint 1 of" in replies, "Not understood" in replies) == (0, True, True)
    assert replies.partition("Correct.")[2].strip()


def test_a_wrong_strike_gets_the_board_on_which_it_loses(brink):
    losing = next(row for row in solver.solve("strike", PACK[0]).strikes if row.verdict != "safe")
    run = brink("puzzle", "try", 1, "--answer", f"attack from {losing.source}")
    assert (run.status, "It loses on this board" in run.out) == (1, True)


@pytest.mark.parametrize(
    ("kind", "words"), [("win-in-two", ("defends:", "wins:")), ("defend", ("wins:",))]
)
def test_a_wrong_turn_gets_the_reply_that_beats_it(kind, words):
    from referee.deterrence_2x62.record import describe_turn

    record = PACK[number_of(kind) - 1]
    posed = pose(record, Deadline())
    attempts = [describe_turn(moves) for moves, _ in islice(legal_turns(posed.table), 20)]
    for attempt in set(attempts) - set(posed.solutions()):
        assert any(word in posed.refute(attempt).text for word in words)


def test_too_many_antimissiles_are_not_the_fewest():
    record = position(
        vladivostok="R M M M C",
        san_diego="R M A $",
        extra={"viewer": "ussr", "puzzle": {"kind": "batteries"}},
    )
    posed = pose(referee.parse(record), Deadline())
    assert posed.refute("1 in Vladivostok") is None
    assert "fewer than 2" in posed.refute("vladivostok 1, omsk 1").text
    assert posed.refute("omsk 1").defeat


@pytest.mark.parametrize(
    ("cities", "count", "words"),
    [({}, 0, "no solution"), ({"vladivostok": "R M M C", "omsk": "M M R R C"}, 2, "2 solutions")],
)
def test_a_composer_is_told_of_none_or_a_second(cities, count, words, brink):
    typed = json.dumps(position(**cities))
    assert words in brink("puzzle", "try", "-", "--as", "ussr", "--solutions", stdin=typed).prose
    run = brink("puzzle", "try", "-", "--as", "ussr", "--answer", "omsk", "--json", stdin=typed)
    assert (run.json[0]["solution_count"], run.json[0]["correct"]) == (count, bool(count))


def test_a_turn_may_be_typed_tersely_or_as_it_is_printed():
    printed = "move the top card from New York to London, then play M$T as a treaty, then attack from London"
    assert read_turn(printed, "usa") == read_turn("move ny london; treaty m$t attack london", "usa")


def wrong_answers(kind):
    """All that can be meant, for the other side and beyond the board and the box too."""
    if kind == "build":
        return [f"{piece} {city}" for piece in PIECES for city in CITIES]
    if kind == "batteries":
        heaps = [f"{city} {number}" for city in CITIES for number in (0, 4, 6, 99)]
        rows = [
            ", ".join(f"{city} {n}" for city in row) for row in RING.of.values() for n in (2, 3)
        ]
        return ["none", *heaps, *rows]
    return CITIES


@pytest.mark.parametrize(
    "record", [r for r in PACK if r.game == "deterrence"], ids=lambda record: record.id
)
def test_every_wrong_answer_is_refuted_however_absurd(record):
    posed = pose(record, Deadline())
    for attempt in set(wrong_answers(record.puzzle.kind)) - set(posed.solutions()):
        assert posed.refute(attempt).text
    for attempt in "", "omsk -1 -2", "1 2", "omsk 1000", "? ?", "range range":
        with pytest.raises(referee.Unreadable):
            posed.refute(attempt)


def test_antimissiles_that_the_box_lacks_still_get_the_board_on_which_they_lose():
    record = position(
        vladivostok="R M M M C",
        san_diego="R M A $",
        omaha="A " * 10,
        london="A " * 8,
        extra={"viewer": "ussr", "puzzle": {"kind": "batteries"}},
    )
    assert pose(referee.parse(record), Deadline()).refute("omsk 5").defeat


@pytest.mark.parametrize("kind", ["strike", "bag", "build", "batteries"])
def test_giving_up_gets_the_same_explanation_as_solving(kind, brink):
    posed = pose(PACK[number_of(kind) - 1], Deadline())
    (solution,) = posed.solutions()
    for typed in solution, "solution":
        prose = brink("puzzle", "try", number_of(kind), stdin=f"{typed}\n").prose
        assert "it is sure to hit" in prose
        assert all(sentence in prose for sentence in posed.explanation(solution))


def composed(puzzle, **cities):
    record = position(**cities, extra={"viewer": "ussr", "puzzle": puzzle})
    return pose(referee.parse(record), Deadline())


def test_an_explanation_gives_the_worst_case_and_what_is_wrong_with_the_rest():
    posed = composed(
        {"kind": "strike"},
        vladivostok="R M M C A",
        san_diego="R M/A $ $",
        omaha="M $ $ $",
        moscow="$ M M M R R",
        london="A M/A R $",
        warsaw="$ $ $ $",
        washington="$ $ $ A",
    )
    assert posed.explanation("attack from Vladivostok") == [
        "Vladivostok fires with strength 2 at San Diego, which stops up to 1: it is sure to hit.",
        "San Diego can at worst retaliate with strength 1 at Vladivostok, which stops 1.",
        "Omaha has no command, so it may not retaliate for San Diego.",
        "The strike from Moscow wins in only 2 of the 4 ways that the marks can turn out: a "
        "retaliation from London can get through.",
    ]


@pytest.mark.parametrize(
    ("vladivostok", "solution", "purpose"),
    [
        ("R M M A", "command vladivostok", "is what Vladivostok lacked"),
        ("R M C A", "missile vladivostok", "makes sure of the hit"),
        ("R M M C", "antimissile vladivostok", "stops a retaliation"),
    ],
)
def test_a_build_is_explained_by_what_it_changes(vladivostok, solution, purpose):
    puzzle = {"kind": "build", "drew": ["missile", "antimissile", "command"]}
    posed = composed(puzzle, vladivostok=vladivostok, san_diego="R M/A $ $", omaha="M $ $ $")
    assert posed.solutions() == [solution]
    assert purpose in posed.explanation(solution)[0]
