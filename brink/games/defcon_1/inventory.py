"""A pack's areas, links, technologies and cards as lists, with what is still a stand-in."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from brink.document.model import Document, Table
from referee.defcon_1.components import BLOCS, Bloc, name
from referee.defcon_1.packs.kit import Kit
from referee.defcon_1.packs.pack import Choice, Condition, Entry, Offer, Passive, Reward
from referee.defcon_1.rules.passives import describe_passive
from referee.record import Part
from referee.words import listed

_LEGEND = "* marks a stand-in: it is made up, except for the fields that are called sure."


class Item(Struct):
    """The fields of `brink pack list --json`."""

    section: str
    bloc: Bloc | None
    name: str
    stand_in: bool
    entry: Entry


_Found = Iterable[tuple[Bloc | None, str, Entry]]


def _deck(key: str) -> Callable[[Kit], _Found]:
    return lambda kit: (
        (bloc, card, entry)
        for bloc in BLOCS
        for card, entry in getattr(kit.boards[bloc], key).items()
    )


def _links(kit: Kit) -> _Found:
    """Each from both ends, so that a territory's line can be held against the map."""
    for region, links in kit.links.items():
        for is_made_up in (False, True):
            if ends := [end for end, link in links.items() if link.makes_up() == is_made_up]:
                link = msgspec.structs.replace(links[ends[0]], origin=region, to=ends, strait=False)
                yield None, region, link


SECTIONS: dict[str, Callable[[Kit], _Found]] = {
    "areas": lambda kit: ((None, key, entry) for key, entry in kit.areas.items()),
    "seas": lambda kit: ((None, key, entry) for key, entry in kit.seas.items()),
    "links": _links,
    "technologies": _deck("technologies"),
    "missions": _deck("missions"),
    "objectives": _deck("objectives"),
}


def items(kit: Kit, sections: Container[str]) -> Iterator[Item]:
    for section in (each for each in SECTIONS if each in sections):
        for bloc, key, entry in SECTIONS[section](kit):
            yield Item(section, bloc, key, entry.makes_up(), entry)


def lists(found: list[Item]) -> Document:
    groups: dict[str, list[list[str]]] = {}
    for item in found:
        title = item.section.capitalize() + (f" of {item.bloc}" if item.bloc else "")
        groups.setdefault(title, []).append(["*" * item.stand_in, item.name, _facts(item.entry)])
    sections = [Document(title, body=[Table((), rows)]) for title, rows in groups.items()]
    legend = [_LEGEND] if any(item.stand_in for item in found) else []
    return Document(body=sections or ["The pack has none."], details=legend)


def _facts(entry: Entry) -> str:
    facts = _fields(entry, leave_out=("source", "given", "from"))
    if entry.makes_up() and entry.given:
        facts.append(f"sure: {_words(entry.given)}")
    return "; ".join(facts)


def _fields(part: Part, leave_out: tuple[str, ...]) -> list[str]:
    stated = msgspec.to_builtins(part).keys() - leave_out
    values = zip(part.__struct_encode_fields__, msgspec.structs.astuple(part), strict=True)
    return [
        _words(key) if value is True else f"{_words(key)}: {_words(value)}"
        for key, value in values
        if key in stated
    ]


def _offer(offer: Offer) -> str:
    rewards = listed(map(_words, offer.of), "or")
    if offer.flags:
        return f"{rewards}, once for each of {listed(offer.flags)} that is played"
    again = ", repeats allowed" if offer.repeat else ""
    return f"{offer.choose} of {rewards}{again}" if offer.choose > 1 else rewards


def _words(value: Any) -> str:
    match value:
        case Passive():
            return describe_passive(value)
        case Offer():
            return _offer(value)
        case Choice():
            return f"{value.count} of {listed(value.among, 'or')}"
        case Condition() | Reward():
            what = _words(getattr(value, value.kind, value.kind))
            details = "; ".join(_fields(value, ("kind", value.kind)))
            return f"{what} ({details})" if details else what
        case Part():
            return f"({'; '.join(_fields(value, ()))})"
        case [Part(), *_]:
            return " + ".join(map(_words, value))
        case dict():
            return ", ".join(f"{count} {name(key)}" for key, count in value.items())
        case list():
            return ", ".join(map(_words, value))
    return name(str(value)).replace("_", " ")
