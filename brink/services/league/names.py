"""Players' names: which are one player, and which only look it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain, combinations, permutations

from referee.errors import LONGEST_ECHO
from referee.reading.spelling import fold

_BLANKS = re.compile(r"[\s\u00ad\u200b\u200e\u200f\u2060\ufeff]+")
# With fewer letters, one letter's difference is another name and no slip.
_SHORTEST_WITH_A_SLIP = 4


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What is left of a name without case and spacing."""
    return _BLANKS.sub("", unicodedata.normalize("NFKC", name).casefold())


class Roster:
    """The players of a league. Each goes by an alias's name, or else by the commonest spelling."""

    def __init__(self, seatings: Iterable[tuple[str, ...]], aliases: Mapping[str, str]) -> None:
        self._aliases = {name_key(alias): name_key(name) for alias, name in aliases.items()}
        self._shown = {name_key(name): " ".join(name.split()) for name in aliases.values()}
        self._shown[""] = ""
        self._confirmed = set(self._shown.values())
        self._uses: Counter[str] = Counter()
        seatings = list(seatings)
        written = Counter(chain.from_iterable(seatings))
        # Among spellings that are as common, capitals and spaces show more care.
        for name in sorted(written, key=lambda name: (-written[name], _carelessness(name))):
            self._uses[self.player(name)] += written[name]
        player_of = {name: self.player(name) for name in written}.__getitem__
        players = {names: tuple(map(player_of, names)) for names in set(seatings)}
        self.meetings = set(players.values())
        # The players of each game, where they differ from the names as written.
        self.respelt = {names: it for names, it in players.items() if it != names}

    def player(self, name: str) -> str:
        key = name_key(name)
        return self._shown.setdefault(self._aliases.get(key, key), " ".join(name.split()))

    def are_near(self, one: str, other: str) -> bool:
        """Two who have played each other are two players, and so are two that aliases name."""
        if {one, other} <= self._confirmed or _slips(one).isdisjoint(_slips(other)):
            return False
        return (one, other) not in self._opponents

    @cached_property
    def _opponents(self) -> set[tuple[str, str]]:
        return {pair for players in self.meetings for pair in permutations(players, 2)}

    def likelier(self, names: Iterable[str]) -> str:
        """Of some names that are near each other, the one that was probably meant."""
        return min(names, key=lambda name: (name not in self._confirmed, -self._uses[name], name))

    def near_misses(self) -> Iterator[tuple[str, str]]:
        """Pairs of a probable slip and the name that it is near."""
        by_slip = defaultdict(list)
        for player in sorted(set(self._shown.values()) - {""}):
            for slip in _slips(player):
                by_slip[slip].append(player)
        for pair in sorted({pair for near in by_slip.values() for pair in combinations(near, 2)}):
            if self.are_near(*pair):
                meant = self.likelier(pair)
                yield pair[pair[0] == meant], meant


def _carelessness(name: str) -> tuple[bool, int, str]:
    return name.islower() or name.isupper(), -len(name.split()), name


@lru_cache(maxsize=4096)
def _slips(name: str) -> frozenset[tuple[str, str]]:
    """Two names share one of these if accents, punctuation, word order or one letter parts them.

    Numbers must agree, since "Player 1" is no slip for "Player 2".
    """
    name = name[:LONGEST_ECHO]
    letters = fold(name) or name
    forms = {letters, "".join(sorted(map(fold, name.split()))) or name}
    if len(letters) >= _SHORTEST_WITH_A_SLIP:
        forms |= {letters[:at] + letters[at + 1 :] for at in range(len(letters))}
    digits = "".join(filter(str.isdigit, letters))
    return frozenset((digits, form) for form in forms)
