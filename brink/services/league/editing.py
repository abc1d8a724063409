"""Changing the organiser's file line by line, so that its comments, order and spelling stay.

tomlkit would regroup tables of different names, and drop the comments that follow a removed one.
"""

import json
import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from brink.services.league.model import OverridePlace, RecordSummary, TieBreak
from brink.services.league.names import name_key
from brink.services.league.organiser import (
    Decision,
    Dismissal,
    EnteredResult,
    Entries,
    Overrides,
    entries_in,
    keys_of,
    path_key,
    record_key,
)
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from referee.reading.tidy import is_ignored

_SECTIONS = Vocabulary(Entries.__struct_fields__)
# Two more kinds of entry: the header of the aliases, and a section written as a key at the top.
_ALIAS_HEADER, _INLINE = "[aliases]", "inline"
_KEYS = Vocabulary(
    key for kind in (Decision, EnteredResult, Dismissal) for key in kind.__struct_fields__
)
_STRING_OR_COMMENT = re.compile(
    r'''(?s)"""(?:\\.|.)*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*)'''
)
_HEADING = re.compile(r"(\[+)[^.\]]+")
# JSON leaves these as they are, but TOML forbids the first and the others would end the line.
_UNWRITABLE = re.compile("[\x7f\x85\u2028\u2029]")


class Alias(NamedTuple):
    """Another name for a player."""

    alias: str
    name: str


class _Statement:
    """A header, a key with its value, a comment or a blank line. A faulty one has no `value`."""

    def __init__(self, text: str, value: dict[str, Any] | None) -> None:
        self.text, self.value = text, value
        self.is_header = text.lstrip().startswith("[")
        self.key: str | None = next(iter(value or ()), None)
        self.inner: Any = value and value[self.key or ""]

    @property
    def is_code(self) -> bool:
        return self.value != {}

    @property
    def is_subtable(self) -> bool:
        return self.is_header and bool(self.inner) and isinstance(self.inner, dict)

    def keep_only_comments(self) -> None:
        comments = filter(None, _STRING_OR_COMMENT.findall(self.text))
        self._become("".join(f"{comment}\n" for comment in comments))

    def comment_out(self) -> None:
        if self.is_code:
            self._become("".join(f"# {line}\n" for line in self.text.splitlines()))

    def _become(self, comments: str) -> None:
        self.text, self.value, self.key, self.is_header = comments, {}, None, False


class Entry:
    """Some lines that say one thing: a table, or a single key at the top or among the aliases."""

    def __init__(self, section: str | None, statements: list[_Statement]) -> None:
        self.section, self._statements = section, statements

    @property
    def text(self) -> str:
        return "".join(each.text for each in self._statements)

    @property
    def code(self) -> str:
        """Its lines, but for those that are blank or only a comment."""
        return "".join(each.text for each in self._statements if each.is_code)

    @property
    def value(self) -> Alias | Decision | EnteredResult | Dismissal:
        if self.section == "aliases":
            [line] = (each for each in self._statements if each.is_code)
            return Alias(str(line.key), str(line.inner))
        found = entries_in(self.text)
        return (found.decision or found.result or found.dismissal)[0]

    @property
    def heading(self) -> str:
        """The name of its table, as it is spelt."""
        return str(self._statements[0].key)

    @property
    def record(self) -> str | None:
        lines = (each for key, each in self._keyed() if key == "record")
        return next((str(each.inner) for each in lines), None)

    def set(self, **fields: object) -> None:
        """A key with an empty value is taken out. One that is there keeps its line."""
        own, missing = [*self._own_statements()], dict(fields)
        for key, each in [*self._keyed()]:
            if key and key in fields:
                each.keep_only_comments()
                if each in own and missing.pop(key, None):
                    line = f"{_lines({key: fields[key]}).rstrip()}  {each.text}".rstrip()
                    at = self._statements.index(each)
                    self._statements[at : at + 1] = _statements(line)
        plain = (at for at, each in enumerate(self._own_statements()) if each.is_code)
        end = max(plain, default=-1) + 1
        self._statements[end:end] = _statements(_lines(missing))
        if self.section == "decision" and {key for key, _ in self._keyed()} <= {"record", "reason"}:
            self.remove()

    def respell(self, heading: str) -> None:
        for each in self._statements:
            if each.is_header:
                each.text = _HEADING.sub(lambda found: found[1] + heading, each.text, count=1)

    def remove(self) -> None:
        for each in self._statements:
            if each.is_code:
                each.keep_only_comments()
        if not self.text.strip():
            self._statements.clear()

    def set_aside(self) -> None:
        for each in self._statements:
            each.comment_out()

    def _own_statements(self) -> Iterator[_Statement]:
        for each in self._statements:
            if each.is_subtable:
                return
            yield each

    def _keyed(self) -> Iterator[tuple[str | None, _Statement]]:
        """The lines of a subtable go by the key that it stands for."""
        subtable = None
        for each in self._statements:
            subtable = next(iter(each.inner)) if each.is_subtable else subtable
            if key := subtable or (not each.is_header and each.key):
                yield _meaning(key, _KEYS), each


class OrganiserFile:
    """The text of a league.toml, which may be faulty. Only a sound one can be added to."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self._record_key = cache(partial(record_key, str(path)))
        self._entries = list(_entries(_statements(text)))

    @property
    def text(self) -> str:
        text = "".join(entry.text for entry in self._entries).rstrip()
        return text and f"{text}\n"

    def overrides(self) -> Overrides:
        """Raises `Unreadable`, with the file and the place in it."""
        try:
            return Overrides().add(str(self.path), entries_in(self.text))
        except Unreadable as error:
            raise error.in_file(str(self.path)) from None

    def entries(self, *sections: str) -> list[Entry]:
        self._spell_out_inline_tables()
        return [it for it in self._entries if it.section in sections and it.code]

    def entry_at(self, place: OverridePlace) -> Entry:
        return self.entries(place.section)[place.number - 1]

    def entries_on(self, name: str) -> list[Entry]:
        """The decisions and dismissals on a file, or on any record within it."""
        file = self._record_key(name)
        return [
            entry
            for entry in self.entries("decision", "dismissal")
            if f"{self._record_key(entry.record)}/".startswith((f"{file}/", f"{file}:"))
        ]

    def set_alias(self, alias: str, name: str) -> None:
        for entry in self.entries("aliases"):
            if isinstance(it := entry.value, Alias) and name_key(it.alias) == name_key(alias):
                entry.remove()
        if not self.entries(_ALIAS_HEADER):
            self._append("[aliases]\n")
        after = self._entries.index(self.entries(_ALIAS_HEADER, "aliases")[-1]) + 1
        line = f"{_toml(alias)} = {_toml(name)}\n"
        self._entries.insert(after, Entry("aliases", list(_statements(line))))

    def set_tie_break(self, tie_break: TieBreak) -> None:
        for entry in self.entries("tie_break"):
            entry.remove()
        # It goes below the comments that open the file, and above those on its first table.
        top = next((at for at, it in enumerate(self._entries) if it.code), len(self._entries))
        blanks = [at for at, it in enumerate(self._entries[:top]) if it.text.isspace()]
        at = blanks[-1] + 1 if blanks else 0
        self._entries[at:at] = _entries(_statements(_lines({"tie_break": tie_break}) + "\n"))

    def add(self, section: str, **fields: object) -> None:
        self._append(f"[[{self._spelling(section)}]]\n{_lines(fields)}")

    def decide(self, records: Sequence[RecordSummary], **fields: object) -> None:
        """Change the decision on any of a game's records, or else add one on the first."""
        keys = {key for record in records for key in keys_of(record, path_key)}
        for entry in self.entries("decision"):
            if self._record_key(entry.record) in keys:
                return entry.set(**fields)
        if any(value for key, value in fields.items() if key != "reason"):
            self.add("decision", record=self.name_of(records[0].file, records[0].address), **fields)
        return None

    def name_of(self, file: str, address: str | None = None) -> str:
        name = Path(file).relative_to(self.path.parent).as_posix()
        return f"{name}:{address}" if address else name

    def follow_renaming(self, old: str, new: str) -> None:
        for entry in self.entries_on(old):
            within = self._record_key(entry.record).removeprefix(self._record_key(old))
            entry.set(record=new + within)

    def take_in(self, other: "OrganiserFile") -> None:
        """Add the entries of a file deeper in the folder, with its comments, but nothing twice."""
        aliases = entries_in(other.text).aliases
        self.overrides().add(str(other.path), Entries(aliases=aliases))  # Refuses a clash.
        below = PurePosixPath(self.name_of(str(other.path))).parent
        for entry in other.entries("decision", "dismissal"):
            entry.set(record=str(below / str(entry.record).replace("\\", "/")))
        known = [entry.value for entry in self.entries("decision", "result", "dismissal")]
        for entry in other.entries("decision", "result", "dismissal"):
            if entry.value in known:
                entry.remove()
            entry.respell(self._spelling(str(entry.section)))
        for alias, name in aliases.items():
            self.set_alias(alias, name)
        for entry in other.entries("tie_break", _ALIAS_HEADER, "aliases"):
            entry.remove()
        self._append(other.text.lstrip())

    def set_aside_faults(self) -> list[str]:
        """Turn each entry that cannot be read into comments, and give the lines that it had."""

        def is_faulty(last: int) -> bool:
            try:
                opening = "".join(entry.text for entry in self._entries[: last + 1])
                Overrides().add(str(self.path), entries_in(opening))
            except Unreadable:
                return True
            return False

        faulty, at, places = [], -1, range(len(self._entries))
        while (at := bisect_left(places, True, at + 1, key=is_faulty)) in places:
            faulty.append(self._entries[at].code)
            self._entries[at].set_aside()
        return faulty

    def _spelling(self, section: str) -> str:
        """All the tables of a section must have theirs alike."""
        return next((_key(it.heading) for it in self.entries(section)), section)

    def _append(self, text: str) -> None:
        is_parted = "".join(it.text for it in self._entries[-2:]).endswith("\n\n")
        gap = "\n" if text and not is_parted and self.text else ""
        self._entries += _entries(_statements(gap + text))

    def _spell_out_inline_tables(self) -> None:
        """As in `aliases = {...}`. TOML lets nothing be added to those."""
        if not (inline := [it for it in self._entries if it.section == _INLINE and it.code]):
            return
        written = tomllib.loads("".join(entry.text for entry in inline))
        for entry in inline:
            entry.remove()
        for key, value in written.items():
            if isinstance(value, dict):
                self._append(f"[{_key(key)}]\n{_lines(value)}")
            else:
                self._append("\n".join(f"[[{_key(key)}]]\n{_lines(table)}" for table in value))


def _entries(statements: Iterator[_Statement]) -> Iterator[Entry]:
    tables: list[list[_Statement]] = [[]]
    for each in statements:
        if each.is_header and not each.is_subtable:
            tables.append([])
        tables[-1].append(each)
    for each in tables[0]:
        section = _meaning(each.key, _SECTIONS)
        yield Entry(_INLINE if section not in (None, "tie_break") else section, [each])
    has_aliases = False
    for header, *rest in tables[1:]:
        section = _meaning(header.key, _SECTIONS)
        if section == "aliases" and not has_aliases:
            has_aliases = True
            yield Entry(_ALIAS_HEADER, [header])
            yield from (Entry(section, [each]) for each in rest)
        else:
            yield Entry(section, [header, *rest])


def _meaning(key: str | None, words: Vocabulary) -> str | None:
    return words.find(key) if key and not is_ignored(key) else None


def _statements(text: str) -> Iterator[_Statement]:
    lines, start = [f"{line}\n" for line in text.splitlines()], 0
    while start < len(lines):
        end, value = _statement_at(lines, start)
        yield _Statement("".join(lines[start:end]), value)
        start = end


def _statement_at(lines: Sequence[str], start: int) -> tuple[int, dict[str, Any] | None]:
    """Where it ends, and what it says. A list or a text may run over several lines."""
    for end in range(start + 1, len(lines) + 1):
        try:
            return end, tomllib.loads("".join(lines[start:end]))
        except tomllib.TOMLDecodeError as error:
            if "end of document" not in str(error):
                break
    return start + 1, None


def _lines(fields: Mapping[str, object]) -> str:
    return "".join(f"{_key(key)} = {_toml(value)}\n" for key, value in fields.items() if value)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _toml(key)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_key(key)} = {_toml(it)}' for key, it in value.items())}}}"
    written = json.dumps(value, ensure_ascii=False, default=str)
    return _UNWRITABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", written)
