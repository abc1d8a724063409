"""No input gives a traceback, or is called our own fault."""

import json
from random import Random

import pytest

from referee import registry
from scripts.fuzzing import damaged, mutated, samples

ARGUMENTS = [["check", "--json", "--jobs", 1], ["show"], ["adjudicate"], ["convert"]]


@pytest.mark.parametrize("name", registry.GAMES)
def test_changed_values(name, brink):
    rng = Random(name)
    lines = "\n".join(json.dumps(mutated(rng.choice(samples(name)), rng)) for _ in range(150))
    verdicts = brink("check", "-", "--json", "--jobs", 1, stdin=lines).json
    assert len(verdicts) == 150
    assert [verdict["message"] for verdict in verdicts if verdict["status"] == "error"] == []


@pytest.mark.parametrize("arguments", ARGUMENTS, ids=lambda arguments: arguments[0])
def test_damaged_bytes(arguments, brink):
    rng = Random(arguments[0])
    for _ in range(40):
        data = damaged(rng.choice(samples(rng.choice(registry.GAMES))), rng)
        run = brink(*arguments, "-", stdin=data)
        assert run.status in (0, 1, 2), (run.prose, data)
