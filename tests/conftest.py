import io
import json
import sys
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import settings

from brink.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def prose(self):
        """Both streams, without the line breaks of wrapping."""
        return " ".join((self.out + self.err).split())


@pytest.fixture(autouse=True)
def seeded_luck(monkeypatch):
    """Where brink asks the system for a deal or for dice, a test gets the same on every run."""
    rng = Random(0)
    monkeypatch.setattr("brink.cli.play.randbits", rng.getrandbits)
    monkeypatch.setattr("brink.web.app.play.randbits", rng.getrandbits)
    monkeypatch.setattr("secrets.token_hex", lambda size: rng.randbytes(size).hex())


@pytest.fixture
def brink(capsys, monkeypatch):
    """Run the command in this process."""

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run
