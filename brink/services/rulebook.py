"""Looking up rules and our readings by a game, an id, a card, a nickname or any word."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from brink.services.examples import shipped
from referee import registry, rules
from referee.errors import LONGEST_ECHO, Unreadable
from referee.reading.spelling import Vocabulary, fold, quoted
from referee.rule import Rule
from referee.words import listed

_READINGS = re.compile(r"(?ms)^## Our readings\n(.*?)(?=^## |\Z)")
_LIST_ITEM = re.compile(r"(?m)^- (.*(?:\n[^-\n].*)*)")
_MARKUP = re.compile(r"\*\*|`|\[|\]\([^)]*\)")
_ENDING = re.compile(r"(?<=\w{3})(?:ments?|ing|ies|e?[sd]|[ey])+$")
_NEAR_MISSES = 3


def look_up(typed: Sequence[str]) -> list[Rule]:
    """A game or an id gives just its rules. Other words may follow a game, to search it alone."""
    name, games = " ".join(typed), Vocabulary(registry.GAMES)
    if game := games.find(name):
        return rules(game)
    by_id = {rule.id: rule for game in registry.GAMES for rule in rules(game)}
    if not name:
        return sorted(by_id.values(), key=lambda rule: rule.id.startswith("game."))
    if family := [rule for rule in by_id.values() if f"{rule.id}.".startswith(f"{name.lower()}.")]:
        return family
    ids = Vocabulary([*by_id, *registry.GAMES])
    if (" " not in name and ids.find(name)) or re.fullmatch(r"[\w-]+(\.[\w-]{2,})+", name):
        return [by_id[ids.read(name, "game or rule")]]
    words = name.split()
    for length in range(min(len(words) - 1, 3), 0, -1):
        if game := games.find(" ".join(words[:length])):
            # A term of one game may begin with the name of another.
            if found := _search(game, " ".join(words[length:])):
                return found
            break
    if found := [rule for game in registry.GAMES for rule in _search(game, name)]:
        return [*dict.fromkeys(found)]
    raise _nothing_for(name)


def readings(game: str) -> list[Rule]:
    """They are stated once, on the game's page of the manual."""
    page = shipped("docs") / "reference" / f"{game}.md"
    section = _READINGS.search(page.read_text(encoding="utf-8"))
    assert section
    items = (" ".join(_MARKUP.sub("", item).split()) for item in _LIST_ITEM.findall(section[1]))
    return [Rule(f"{game}.readings", "Our reading", text) for text in items]


def _search(game: str, typed: str) -> list[Rule]:
    """The rule of that name comes first, then those with the words in their ids, then the rest."""
    entries, wanted = [*rules(game), *readings(game)], _stems(typed)
    names = Vocabulary(map(_name, entries), registry.load(game).spellings)
    name = names.find(typed)
    mention = re.compile(rf"\b(?=[A-Z])(?i:{'|'.join(_mentions(name, names))})\b") if name else None
    named = [rule for rule in entries if _name(rule) == name]
    in_id = [rule for rule in entries if wanted and wanted <= _stems(_without_game(rule))]
    in_text = [
        rule
        for rule in entries
        if (wanted and wanted <= _stems(f"{_without_game(rule)} {rule.text}"))
        or (mention and mention.search(rule.text))
    ]
    return [*dict.fromkeys([*named, *in_id, *in_text])]


def _name(rule: Rule) -> str:
    return rule.id.rpartition(".")[2]


def _without_game(rule: Rule) -> str:
    return rule.id.partition(".")[2]


def _mentions(name: str, names: Vocabulary) -> Iterator[str]:
    """Patterns for a name and for its beginnings, as "Camp David" is of the Camp David Accords."""
    words = name.split("-")
    for length in range(1, len(words) + 1):
        start = " ".join(words[:length])
        if length == len(words) or (len(start) > len("five") and names.find(start) == name):
            yield r"\W".join(words[:length])


def _words(text: str) -> list[str]:
    return [fold(word) for word in re.findall(r"[^\W_]+", text)]


def _stems(text: str) -> set[str]:
    return {_ENDING.sub("", word) for word in _words(text)}


def _nothing_for(typed: str) -> Unreadable:
    known = {fold(game): game for game in registry.GAMES}
    for game in registry.GAMES:
        for rule in [*rules(game), *readings(game)]:
            known |= {word: word for word in _words(rule.text)}
            known[fold(_name(rule))] = _name(rule).replace("-", " ")
    near = [
        known[each]
        for each in get_close_matches(fold(typed[:LONGEST_ECHO]), known, _NEAR_MISSES, 0.7)
    ]
    # Of several words, each may be found alone.
    near = near or [word for word in _words(typed) if word in known and len(word) > 3]
    advice = 'name a game, a card or a word such as "coup"'
    if near:
        advice = f"did you mean {listed(map(quoted, near[:_NEAR_MISSES]), 'or')}?"
    return Unreadable(f"no rule or reading is about {quoted(typed)}; {advice}")
