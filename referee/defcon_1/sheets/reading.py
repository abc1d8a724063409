"""A pack from its sheets."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from referee.defcon_1.packs.audit import all_faults
from referee.defcon_1.packs.loading import sound_pack
from referee.defcon_1.packs.pack import Pack
from referee.defcon_1.sheets.grid import Fault, Row, read_rows
from referee.defcon_1.sheets.layout import SHEETS, Level, Sheet
from referee.errors import JsonPath, Unreadable
from referee.reading.spelling import Vocabulary, fold, quoted
from referee.reading.tidy import Tidier, is_ignored

_Node = dict[str, Any]
_tidier_of = cache(Tidier)


class FaultySheets(Unreadable):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__("; ".join(map(str, faults)))
        self.faults = faults


def read_sheets(texts: Mapping[str, str]) -> Pack:
    """A sound pack from the text of each file. Raises `FaultySheets`."""
    faults: list[Fault] = []
    assembly = _Assembly()
    rows = {}
    for sheet in SHEETS:
        if sheet.file in texts:
            rows[sheet] = read_rows(sheet, texts[sheet.file], faults)
        else:
            faults.append(Fault(sheet.file, None, None, "this sheet is missing"))
    # Rows that refer to an unread one would only repeat its fault.
    for sheet in () if faults else SHEETS:
        numbers = [level.label for level in sheet.levels if level.how == "numbered"]
        for row in sorted(rows[sheet], key=lambda row: [row.values[each] for each in numbers]):
            try:
                assembly.add(sheet, row)
            except FaultySheets as error:
                faults += error.faults
    if faults:
        raise FaultySheets(faults)
    return assembly.pack()


class _Assembly:
    """The pack's JSON as it grows, and the row and column from which each part came."""

    def __init__(self) -> None:
        self._tree: _Node = {}
        self._places: dict[JsonPath, tuple[Row, str | None]] = {}
        self._entries: dict[JsonPath, tuple[Level, _Node]] = {}
        self._indexes: dict[tuple[JsonPath, int], int] = {}
        self._names: dict[tuple[JsonPath, str], str] = {}

    def add(self, sheet: Sheet, row: Row) -> None:
        node: _Node = self._tree
        path: JsonPath = ()
        for level in sheet.within:
            node, path = self._enter(node, path, level, row, is_new=False)
        for level in sheet.levels:
            stated = [column for column in level.columns if column.title in row.values]
            if level.how == "single" and not stated:
                return
            node, path = self._enter(node, path, level, row, is_new=True)
            for column in stated:
                value = row.values[column.title]
                if node.setdefault(column.key, value) != value:
                    other = self._places[*path, column.key][0].number
                    raise FaultySheets([row.fault(column.title, f"row {other} says otherwise")])
            for column in level.columns:
                if column in stated or (*path, column.key) not in self._places:
                    self._places[*path, column.key] = row, column.title

    def _enter(
        self, node: _Node, path: JsonPath, level: Level, row: Row, *, is_new: bool
    ) -> tuple[_Node, JsonPath]:
        path = (*path, level.key)
        if level.how == "single":
            entry = node.setdefault(level.key, {})
        elif level.how == "named":
            named = node.setdefault(level.key, {})
            try:
                key = self._name(named, path, level, row, is_new=is_new)
            except Unreadable as error:
                raise FaultySheets([row.fault(level.label, error.cause)]) from None
            entry, path = named.setdefault(key, {}), (*path, key)
        else:
            listed = node.setdefault(level.key, [])
            number = row.values.get(level.label, row.number)
            index = self._indexes.setdefault((path, number), len(listed))
            listed += [{}] * (index == len(listed))
            entry, path = listed[index], (*path, index)
        self._places.setdefault(path, (row, None))
        self._entries[path] = level, entry
        return entry, path

    def _name(self, named: _Node, path: JsonPath, level: Level, row: Row, *, is_new: bool) -> str:
        name: str = row.values[level.label]
        known = self._names.get((path, fold(name)))
        if not is_new:
            home = next(sheet for sheet in SHEETS if level in sheet.levels)
            return known or Vocabulary(named).read(name, f"entry of {home.file}")
        if known:
            first = self._places[*path, known][0].number
            raise Unreadable(f"{quoted(name)} is already in row {first}")
        if is_ignored(name):
            raise Unreadable('a name cannot begin with "_"')
        self._names[path, fold(name)] = name
        return name

    def pack(self) -> Pack:
        self._require_sound_entries()
        about = self._tree.pop("about", [])
        for at, row in enumerate(about):
            for key in row.keys() - {"notes"}:
                if self._tree.setdefault(key, row[key]) != row[key]:
                    raise FaultySheets([self._fault(("about", at, key), f"a pack has one {key}")])
        if notes := [row["notes"] for row in about if "notes" in row]:
            self._tree["notes"] = notes if len(notes) > 1 else notes[0]
        try:
            return sound_pack(self._tree)
        except Unreadable as error:
            errors = [error]
        # Renaming one area can break fifty rows, and the owner wants them all at once.
        with suppress(Unreadable):
            errors = all_faults(_tidier_of(Pack).read(self._tree)) or errors
        faults = dict.fromkeys(self._fault(error.path, error.cause) for error in errors)
        raise FaultySheets(sorted(faults, key=lambda fault: (fault.sheet, fault.row or 0)))

    def _require_sound_entries(self) -> None:
        """The innermost first, since the fault of one is also that of all that contain it."""
        for depth in sorted(set(map(len, self._entries)), reverse=True):
            faults = []
            for path, (level, entry) in self._entries.items():
                try:
                    if len(path) == depth:
                        _tidier_of(level.entry).read(entry)
                except Unreadable as error:
                    faults.append(self._fault((*path, *error.path), error.cause))
            if faults:
                raise FaultySheets(faults)

    def _fault(self, path: JsonPath, cause: str) -> Fault:
        for length in range(len(path), 0, -1):
            if place := self._places.get(path[:length]):
                return place[0].fault(place[1], cause)
        home = (sheet for sheet in SHEETS if path[:1] == (sheet.levels[0].key,))
        return Fault(next((sheet.file for sheet in home), "the sheets"), None, None, cause)
