"""Open facts that a record gives as `null`. They are read as left out, but blame nobody."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import fields

from referee.defcon_1.moves import Layout
from referee.defcon_1.record import Position
from referee.defcon_1.state import Table
from referee.errors import Illegal, Unreadable


def note_null_areas(table: Table, areas: Layout) -> None:
    for place, contents in areas.items():
        for field in fields(contents):
            if getattr(contents, field.name) is None:
                _note(table, f'the "{field.name}" of {place}')
        if contents.bloc is None:
            table.unseen_control |= {place}


def note_null_order(table: Table, position: Position) -> None:
    for key in ("to_move", "initiative", "sides_with"):
        if getattr(position, key) is None and (key != "sides_with" or table.variant.divided):
            _note(table, f'"{key}"')


def _note(table: Table, fact: str) -> None:
    if table.unseen is None:
        table.unseen = fact
        table.remark(f"The record has null for {fact}. Such a null is read as if left out.")


@contextmanager
def nulls_as_unreadable(table: Table) -> Iterator[None]:
    """A refusal that may be due to a `null` leaves the record unreadable."""
    try:
        yield
    except Illegal as illegal:
        if table.unseen is None:
            raise
        where = f"move {table.move}" if table.move else "the position"
        raise Unreadable(
            f"{where} cannot be judged while {table.unseen} is null; fill it in, or leave it "
            f"out to have this ruling: {illegal.message}"
        ) from None
