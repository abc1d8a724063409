import msgspec
import pytest

from referee.twilight_struggle.cards import CARDS, CHINA
from referee.twilight_struggle.events.registry import EVENTS
from tests.referee.twilight_struggle.event_cases import CASES
from tests.referee.twilight_struggle.helpers import changes, fault, table_of, verdict_of

EACH = [pytest.param(*each, id=card) for card, cases in CASES.items() for each in cases]


def test_every_card_has_an_event_and_a_case():
    assert len(CARDS) == 110
    assert {*EVENTS, CHINA} == set(CARDS) == set(CASES)


@pytest.mark.parametrize(("record", "effect", "refused"), EACH)
def test_the_right_effect_is_accepted(record, effect, refused):
    assert verdict_of(record).violations == []
    assert changes(record) == effect


@pytest.mark.parametrize(("record", "effect", "refused"), EACH)
def test_a_wrong_effect_is_refused(record, effect, refused):
    misstated = list(one_too_many(record))
    assert refused or misstated
    assert [fault(each) for each in misstated] == ["outcomes"] * len(misstated)
    for each in refused:
        assert fault(each) not in ("position", "outcomes")


def one_too_many(record):
    """The record up to each move, with one of the numbers that followed it overstated."""
    numbers = {"influence": "change", "vp": "gain", "defcon": "level", "space": "box"}
    for end, last in enumerate(record["moves"], 1):
        moves = record["moves"][:end]
        if last["do"] == "hand":
            continue
        for outcome in msgspec.to_builtins(table_of({**record, "moves": moves}).outcomes):
            if field := numbers.get(outcome["is"]):
                assert not verdict_of(stating(record, moves, outcome)).violations
                yield stating(record, moves, {**outcome, field: outcome[field] + 10})


def stating(record, moves, outcome):
    return {**record, "moves": [*moves[:-1], {**moves[-1], "then": [outcome]}]}
