"""What a presenter names in a string, which no type checker follows."""

import ast
from pathlib import Path
from pkgutil import resolve_name

import pytest

import brink
from brink.games.presenter import deferred, deferred_value

CALLS = [
    pytest.param(node.func.id, name := ast.literal_eval(node.args[0]), id=name)
    for path in sorted(Path(brink.__file__).parent.rglob("*.py"))
    if "deferred" in (source := path.read_text(encoding="utf-8"))
    for node in ast.walk(ast.parse(source))
    if isinstance(node, ast.Call)
    and getattr(node.func, "id", None) in (deferred.__name__, deferred_value.__name__)
]


def test_both_kinds_of_name_are_found():
    assert {call.values[0] for call in CALLS} == {deferred.__name__, deferred_value.__name__}


@pytest.mark.parametrize(("function", "name"), CALLS)
def test_every_deferred_name_resolves(function, name):
    assert callable(resolve_name(name)) == (function == deferred.__name__)
