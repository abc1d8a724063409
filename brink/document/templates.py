"""Templates, always with escaping, so that players' text stays text.

A template lies beside the code that fills it. One that it includes is looked for in its own
folder, and then in each folder above that, as far as `brink`.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

_ROOT = Path(__file__).parents[1]


def fill(package: str, template: str, **values: object) -> Markup:
    return Markup(_load(package, template).render(values))


def macro(package: str, template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(_load(package, template).module, name)
    return found


def part(package: str, template: str, name: str) -> Callable[..., Markup]:
    """A macro that remembers its results, as most of a board stays as it was."""
    return lru_cache(maxsize=4096)(macro(package, template, name))


def _load(package: str, template: str) -> Template:
    _, *folders = package.split(".")
    return _TEMPLATES.get_template("/".join([*folders, template]))


@cache
def _nearest(template: str, parent: str) -> str:
    paths = (folder / template for folder in PurePosixPath(parent).parents)
    return next((str(path) for path in paths if (_ROOT / path).is_file()), template)


class _Templates(Environment):
    """An environment that looks for an included template from its parent's folder upwards."""

    def join_path(self, template: str, parent: str) -> str:
        return _nearest(template, parent)


_TEMPLATES = _Templates(
    loader=FileSystemLoader(_ROOT),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
