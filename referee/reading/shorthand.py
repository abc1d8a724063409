"""How a record's types declare a second, shorter way to write a value."""

from collections.abc import Callable
from typing import Any

from msgspec import Meta

EXPAND = "expand"
OTHER_SCHEMA = "x-shorthand"


def shorthand(expand: Callable[[Any], Any], schema: dict[str, Any] | None = None) -> Meta:
    """An annotation: `expand` rewrites the JSON value into the annotated type's own spelling.

    It is given any value, returns one that it does not know unchanged, and may raise
    `Unreadable`. It is skipped for a record that fits its types as it stands. `schema`
    describes the short form to editors.
    """
    return Meta(extra={EXPAND: expand}, extra_json_schema=schema and {OTHER_SCHEMA: schema})
