"""What `Match` promises, held for every game that has one."""

import json
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee import IllegalAction, Match
from referee.record import OPPONENT
from scripts.redealing import matches
from solver.deadline import Deadline

# Each game with the options of its variants.
VARIANTS = [
    ("deterrence", {}),
    ("deterrence", {"max_treaties": 4}),
    ("deterrence-2x62", {}),
    ("deterrence-2x62", {"mode": "general", "retaliation": "combined", "peace_needs": "score"}),
    ("twilight-struggle", {}),
    ("twilight-struggle", {"optional_cards": False, "outcomes": "all"}),
]
SEEDS = range(6)
SIDES = ("ussr", "usa")

every_variant = pytest.mark.parametrize("variant", range(len(VARIANTS)), ids=map(str, VARIANTS))


def choose(match, rng):
    """Every kind of action is as likely as another, so that the rare ones are played too."""
    if match.to_act == "chance":
        return match.random_action(rng)
    kinds = sorted({action.do for action in match.legal()})
    kind = "attack" if "attack" in kinds and rng.random() < 0.5 else rng.choice(kinds)
    return rng.choice([action for action in match.legal() if action.do == kind])


@cache
def played(variant, seed):
    """The match before each of its steps, and at its end. Tests must push on copies only."""
    rng, match = Random(seed), Match.new(*VARIANTS[variant])
    steps = [match.copy()]
    while match.to_act:
        match.push(choose(match, rng))
        steps.append(match.copy())
    return steps


def some_steps(variant, each=12):
    for seed in SEEDS:
        steps = played(variant, seed)
        yield from Random(seed).sample(steps[:-3], min(each, len(steps) - 3))
        yield from steps[-3:]


def listed(match):
    return match.legal() + [action for action, _ in match.chances()]


@cache
def every_action(variant):
    met = (action for seed in SEEDS for match in played(variant, seed) for action in listed(match))
    return list(dict.fromkeys(met))


def has_ended(verdict):
    """Only in Twilight Struggle can both sides lose, by holding a scoring card each."""
    return verdict.winner in SIDES or verdict.ended_by == "held-scoring-card"


def future(match):
    """All that shows of a match, now and some steps on."""
    match, rng, seen = match.copy(), Random(0), []
    while match.to_act and len(seen) < 12:
        seen.append((match.to_act, match.drew, match.legal(), match.chances()))
        match.push(match.random_action(rng))
    return seen, referee.to_json(match.record())


@every_variant
def test_an_action_is_listed_exactly_when_it_is_accepted(variant):
    for match in some_steps(variant, each=5):
        accepted = []
        for action in dict.fromkeys(every_action(variant)):
            trial = match.copy()
            with suppress(IllegalAction):
                trial.push(action)
                accepted.append(action)
                assert trial.verdict().status == "legal"
        assert len(accepted) == len(listed(match))
        assert set(accepted) == set(listed(match))
        assert bool(accepted) == bool(match.to_act)


@every_variant
def test_a_refusal_says_why_and_changes_nothing(variant):
    for step in some_steps(variant, each=5):
        match, before = step.copy(), future(step)
        for wrong in [*set(every_action(variant)) - set(listed(match)), "draw", {"do": "x"}, None]:
            with pytest.raises(IllegalAction, match=r"\w+ .*\.$"):
                match.push(wrong)
        assert future(match) == before


@every_variant
def test_copies_are_independent(variant):
    for step in some_steps(variant):
        before, match, rng = future(step), step.copy(), Random(1)
        twin, record = match.copy(), match.record()
        while match.to_act:
            match.push(choose(match, rng))
        assert future(twin) == before
        assert record == step.record()


@every_variant
def test_chances_add_up_to_one_and_only_at_chance_steps(variant):
    for seed in SEEDS:
        for match in played(variant, seed):
            chances = [chance for _, chance in match.chances()]
            assert all(isinstance(chance, Fraction) and chance > 0 for chance in chances)
            assert sum(chances) == (match.to_act == "chance")
            assert bool(match.legal()) == (match.to_act in SIDES)


@every_variant
def test_every_match_is_a_legal_record_that_is_over_when_the_match_is(variant):
    for seed in SEEDS:
        for match in played(variant, seed):
            verdict = match.verdict()
            assert verdict.status == "legal"
            assert (verdict.outcome == "unfinished") == bool(match.to_act)
        written = referee.to_json(match.record())
        assert referee.check(written) == verdict
        assert has_ended(verdict)
        assert (Match(written).to_act, Match(written).record()) == (None, match.record())


@every_variant
def test_a_match_goes_on_from_its_record(variant):
    for step in some_steps(variant, each=4):
        if step.record().moves:
            match, rng = Match(referee.to_json(step.record())), Random(2)
            assert match.verdict() == step.verdict()
            while match.to_act:
                match.push(choose(match, rng))
            assert has_ended(referee.check(match.record()))


@every_variant
def test_a_view_is_legal_and_is_refused_as_a_match(variant):
    steps = played(variant, 0)
    match = steps[len(steps) // 2]
    for side in SIDES:
        assert match.view(side).viewer == side
        assert solver.check(match.view(side)).status == "legal"
        with pytest.raises(ValueError, match="unknown"):
            Match(match.view(side))


@every_variant
def test_dealing_the_secrets_anew_changes_neither_a_sides_view_nor_its_actions(variant):
    others = 0
    for match in some_steps(variant):
        if (side := match.to_act) not in SIDES:
            continue
        now = {"drew": match.drew} if match.drew else {}
        if begun := getattr(match.play, "begun", None):
            now["begun"] = begun
        for anew in islice(matches(match.view(side), side, Random(3), Deadline(), **now), 3):
            assert anew.view(side) == match.view(side)
            assert (anew.to_act, anew.drew, anew.legal()) == (side, match.drew, match.legal())
            others += anew.view(OPPONENT[side]) != match.view(OPPONENT[side])
    assert others > 20


@every_variant
def test_actions_are_values_that_read_well_and_go_through_json(variant):
    match, actions = played(variant, 0)[0], every_action(variant)
    assert len({(getattr(action, "by", None), str(action)) for action in actions}) == len(actions)
    for action in actions:
        assert str(action) != repr(action)
        assert match.read_action(json.loads(referee.to_json(action))) == action
    with pytest.raises(referee.Unreadable):
        match.read_action({"do": "surrender the moon"})


@every_variant
def test_an_illegal_record_is_no_match(variant):
    record = played(variant, 0)[-1].record()
    with pytest.raises(ValueError, match=f"illegal at move {len(record.moves) + 1}"):
        Match(replace(record, moves=[*record.moves, record.moves[0]]))


@pytest.mark.parametrize("game", ["three-phase-war", "defcon-1"])
def test_the_other_games_say_that_they_have_no_match(game):
    with pytest.raises(ValueError, match="not played as a match"):
        Match.new(game)
