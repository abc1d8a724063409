"""Templates, always with escaping, so that players' text stays text."""

from collections.abc import Callable
from functools import cache, lru_cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

_SHARED = ("brink.document", "brink.web.pages", "brink.web.app", "brink.games.drawing")


def fill(package: str, template: str, **values: object) -> Markup:
    """Render a template that lies in a package's own folder. It may use the shared ones."""
    return Markup(_environment(package).get_template(template).render(values))


def macro(package: str, template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(
        _environment(package).get_template(template).module, name
    )
    return found


def part(package: str, template: str, name: str) -> Callable[..., Markup]:
    """A macro that remembers its results, as most of a board stays as it was."""
    return lru_cache(maxsize=4096)(macro(package, template, name))


@cache
def _environment(package: str) -> Environment:
    return Environment(
        loader=ChoiceLoader([PackageLoader(each, ".") for each in (package, *_SHARED)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
