"""A tiny kernel of three files, imported anew for each run as a new process would."""

import importlib
import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from solver.engine import compiling

SOURCES = {
    "toy_rules": "import numpy as np\nBONUS = 1\nLIMIT = 10\nTABLE = np.arange(2000)\n",
    "toy_inner": """
import toy_rules
from toy_rules import BONUS, TABLE
from solver.engine.compiling import inner

@inner
def helper(number, factor=2):
    return min(factor * TABLE[1000 + number] + BONUS, 1000 * toy_rules.LIMIT)
""",
    "toy_kernel": """
from toy_inner import helper
from solver.engine.compiling import compiled

@compiled
def entry(number):
    return helper(number)
""",
}


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        for name, source in SOURCES.items():
            (folder / f"{name}.py").write_text(source)

    def edit(self, name, old, new):
        path = self.folder / f"{name}.py"
        path.write_text(path.read_text().replace(old, new))

    def files(self, ending=""):
        return sorted(self.folder.glob(f"__pycache__/*{ending}"))

    def run(self):
        """The result, and whether it had to be compiled."""
        sys.path.insert(0, str(self.folder))
        try:
            entry = importlib.import_module("toy_kernel").entry
            return entry(1), bool(entry.stats.cache_misses)
        finally:
            sys.path.pop(0)
            for name in SOURCES:
                del sys.modules[name]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.config.CACHE_DIR", "")
    made = Checkout(tmp_path / "checkout")
    assert made.run() == (2003, True)
    return made


def test_a_moved_or_reworded_checkout_does_not_compile_again(checkout, tmp_path):
    checkout.folder = shutil.move(checkout.folder, tmp_path / "moved")
    checkout.edit("toy_kernel", "@compiled", "# A comment.\n\n@compiled")
    checkout.edit("toy_rules", "BONUS = 1", "BONUS = 1\nUNUSED = 5")
    assert checkout.run() == (2003, False)


@pytest.mark.parametrize(
    ("name", "old", "new", "result"),
    [
        ("toy_rules", "BONUS = 1", "BONUS = 2", 2004),
        ("toy_rules", "LIMIT = 10", "LIMIT = 1", 1000),
        ("toy_rules", "(2000)", "(2000)\nTABLE[1001] = 0", 1),
        ("toy_inner", "+ BONUS", "- BONUS", 2001),
        ("toy_inner", "1000 + number", "100 + number", 203),
        ("toy_inner", "factor=2", "factor=3", 3004),
        ("toy_inner", "min(", "max(", 10000),
    ],
)
def test_a_change_to_anything_used_replaces_the_cache(checkout, name, old, new, result):
    files = checkout.files()
    checkout.edit(name, old, new)
    assert [checkout.run(), checkout.run()] == [(result, True), (result, False)]
    assert checkout.files() == files


@pytest.mark.parametrize("ending", [".nbi", ".nbc"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"garbage" * 100,
        lambda data: data[: len(data) // 2] + bytes(16) + data[len(data) // 2 + 16 :],
    ],
    ids=["empty", "cut", "garbage", "zeros inside"],
)
def test_a_damaged_file_is_made_again(checkout, ending, damage):
    (path,) = checkout.files(ending)
    path.write_bytes(damage(path.read_bytes()))
    assert [checkout.run(), checkout.run()] == [(2003, True), (2003, False)]


def test_older_code_under_a_newer_index_is_not_run(checkout):
    (path,) = checkout.files(".nbc")
    older = path.read_bytes()
    checkout.edit("toy_rules", "BONUS = 1", "BONUS = 2")
    checkout.run()
    path.write_bytes(older)
    assert checkout.run() == (2004, True)


@pytest.mark.parametrize("ending", [".nbi", ".nbc"])
def test_a_file_that_cannot_be_written_costs_only_time(checkout, ending, caplog):
    (path,) = checkout.files(ending)
    path.unlink()
    path.mkdir()
    compiling._warn_of_no_room.cache_clear()
    with caplog.at_level(logging.WARNING):
        assert [checkout.run(), checkout.run()] == [(2003, True)] * 2
    assert caplog.text.count("cannot be saved") == 1


def test_with_no_folder_to_write_to_it_still_runs(checkout, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr("numba.core.caching.os.makedirs", refuse)
    assert checkout.run() == (2003, True)


def test_a_callers_own_functions_keep_numbas_own_cache(checkout):
    own = "import numba\n@numba.njit(cache=True)\ndef own(n):\n    return sum([n] * 3)\n"
    (checkout.folder / "toy_caller.py").write_text(own)
    program = (
        "from toy_kernel import entry; assert entry(1) == 2003 and not entry.stats.cache_misses;"
        "from toy_caller import own; print(own(2), len(own.stats.cache_hits))"
    )
    paths = {"PYTHONPATH": str(Path(__file__).parents[3]), "NUMBA_CACHE_DIR": ""}
    command, environment = [sys.executable, "-c", program], os.environ | paths
    runs = [subprocess.check_output(command, cwd=checkout.folder, env=environment) for _ in "12"]
    assert [run.split() for run in runs] == [[b"6", b"0"], [b"6", b"1"]]
