"""The ways to settle each thing on the organiser's list, as buttons.

A button sends only its key, and is looked for again among those on offer. So a tap on a page that
is out of date does what it says or nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from brink.services.league.editing import OrganiserFile
from brink.services.league.model import Issue, LeagueGame, RecordSummary
from brink.services.league.names import name_key
from brink.services.league.organiser import FILE_NAME, Misfit
from brink.web.app.folder import Folder
from brink.web.app.games.league import Draft, FolderGames, organiser_file
from brink.web.app.home import under_way
from brink.wording import league_games
from brink.wording.entries import describe_entry
from referee.errors import Unreadable
from referee.reading.spelling import quoted
from referee.words import counted

NO_RESULT: dict[str, object] = {"winner": None, "winners": None, "outcome": None}
LISTED_SECTIONS = "aliases", "decision", "result", "dismissal"


class Choice(NamedTuple):
    """A button. `said` tells afterwards what it did, and names what it is about."""

    label: str
    said: str
    # It may add a sentence on what has come of it.
    make: Callable[[Draft], str | None]
    is_chosen: bool = False
    # What else tells it from others that say the same.
    about: str = ""

    @property
    def key(self) -> str:
        return _digest(self.said, self.about)

    @property
    def id(self) -> str:
        """It stays the same when the button is pressed, so that a tap in the queue finds it."""
        return f"choice-{_digest(self.label, self.about or self.said)}"


class Choices:
    """All that can be done about one league."""

    def __init__(self, folder: Folder, contents: FolderGames) -> None:
        self._folder, self._contents, self._league = folder, contents, contents.league
        self.unfinished = [
            game for game in self._league.games if game.is_unfinished and not game.is_practice
        ]
        on_the_sheet = {*map(id, self.unfinished)}
        self.issues = [
            issue
            for issue in sorted(self._league.issues, key=lambda issue: issue.kind != "misplaced")
            if id(issue.game) not in on_the_sheet
            or issue.kind not in ("unfinished", "unverified", "wargames")
        ]

    def find(self, key: str) -> Choice:
        for choice in self._on_offer():
            if choice.key == key:
                return choice
        raise Unreadable("that has been settled or changed meanwhile; reload the page")

    def of(self, issue: Issue) -> list[Choice]:
        game, dismiss = issue.game, self._dismissal(issue, "Dismiss")
        match issue.kind:
            case "near-miss":
                return _on_names(*issue.names)
            case "misplaced":
                said = f"What {self._folder.name(issue.file)} says is in use now."
                return [Choice("Use it", said, partial(self._take_in, issue.file)), dismiss]
            case "no-record" if entry := issue.entry:
                said = f"The decision on {issue.file} is taken back."
                return [Choice("Take it back", said, lambda it: it.file.entry_at(entry).remove())]
            case "repeat" | "lookalike" | "merged" if game:
                return self._one_or_two(issue, game)
            case "other-players" if game:
                return [*(self._seating(game, each) for each in issue.records), self._void(game)]
            case "overtaken" if game:
                said = f"{self._place(game)} counts as it was played."
                as_played = _deciding(game.records, **NO_RESULT, reason=None)
                return [
                    Choice("Count it as played", said, as_played),
                    self._dismissal(issue, "Keep my decision"),
                ]
            case "illegal" if game:
                return [*self._letting_stand(game), *self.results(game)]
            case "conflict" | "undetermined" | "undecided" if game and not game.tally:
                return self.results(game)
        return [dismiss]

    def results(self, game: LeagueGame) -> list[Choice]:
        """A second tap on the one that is chosen takes it back."""
        if game.lacks_names:
            return [self._void(game)]
        wins = [self._award(game, seat) for seat in map(game.players.index, _once(game.players))]
        is_drawn = bool(game.tally and game.tally.drawn)
        return [
            *wins,
            self._result(game, "Draw", "a draw", is_drawn, outcome="draw"),
            self._void(game),
        ]

    def for_all_unfinished(self) -> list[Choice]:
        """A game that is still being played here is left alone."""
        left = [it for it in self.unfinished if it.ended_by != "organiser"]
        left = [it for it in left if not self.is_being_played(it)]
        named = [(it, it.verdict.progress) for it in left if it.verdict and not it.lacks_names]
        stops = [(game, progress) for game, progress in named if progress and game.sides]
        by_wargames, by_lead = (
            [self._award(game, game.sides.index(side)) for game, side in winners if side]
            for winners in (
                [(game, progress.wargames) for game, progress in stops],
                [(game, progress.wargames or progress.ahead) for game, progress in stops],
            )
        )
        offers = [
            ("Give {} to the side that played Wargames", "Given to Wargames: {}.", by_wargames),
            ("Give {} to whoever was ahead", "Given to whoever was ahead: {}.", by_lead),
            ("Void {}", "Void: {}.", [*map(self._void, left)]),
        ]
        return [_together(label, said, each) for label, said, each in offers if each[1:]]

    def taking_back(self) -> list[tuple[str, Choice]]:
        """Each entry of the organiser's file in words, the last first."""
        file = organiser_file(self._folder.root / FILE_NAME, self._contents.written)
        games = {game.entry.label: game for game in self._league.games if game.entry}
        found = []
        for section in LISTED_SECTIONS:
            for number, entry in reversed([*enumerate(file.entries(section), 1)]):
                words = describe_entry(entry.value, games.get(f"{section} {number}"))
                remove = partial(_remove, section, entry.code)
                found.append((words, Choice("Take back", f"Taken back: {words}", remove)))
        return found

    def tie_breaks(self) -> list[Choice]:
        now = self._league.tie_break
        return [
            Choice(
                "Their own games",
                "Ties are broken by the games among those tied.",
                lambda draft: draft.file.set_tie_break("head-to-head"),
                now == "head-to-head",
            ),
            Choice(
                "Opponents' mean score",
                "Ties are broken by the opponents' mean score.",
                lambda draft: draft.file.set_tie_break("opponents"),
                now == "opponents",
            ),
        ]

    def mending(self) -> tuple[list[str], Choice] | None:
        """The faulty entries of the organiser's file, if it can do without them."""
        fault = self._contents.fault

        def set_aside(file: OrganiserFile) -> list[str]:
            if not isinstance(fault, Misfit):
                return file.set_aside_faults()
            code = (entry := file.entry_at(fault.entry)).code
            entry.set_aside()
            return [code]

        try:
            faulty = set_aside(
                organiser_file(self._folder.root / FILE_NAME, self._contents.written)
            )
        except Unreadable:  # It is not even text.
            return None

        def make(draft: Draft) -> None:
            set_aside(draft.file)

        said = "The faulty lines are kept as comments."
        return faulty, Choice("Set these lines aside", said, make, about="".join(faulty))

    def misplaced(self, file: str) -> tuple[OrganiserFile, list[str]]:
        """An organiser's file that lies elsewhere, without its faulty entries; and those."""
        other = organiser_file(Path(file), self._folder.contents(self._folder.name(file)))
        return other, other.set_aside_faults()

    def is_being_played(self, game: LeagueGame) -> bool:
        found = (under_way(self._folder, Path(each.file)) for each in game.records)
        return any(each and each.is_hosted for each in found)

    def _on_offer(self) -> Iterator[Choice]:
        if self._contents.fault:
            yield from (mending[1] for mending in [self.mending()] if mending)
            return
        yield from self.tie_breaks()
        for issue in self.issues:
            yield from self.of(issue)
        for game in self.unfinished:
            yield from self.results(game)
        yield from self.for_all_unfinished()
        yield from (choice for _, choice in self.taking_back())

    def _place(self, of: LeagueGame | Issue) -> str:
        return league_games.source(of, self._folder.name)

    def _award(self, game: LeagueGame, seat: int) -> Choice:
        name = game.players[seat]
        is_chosen = bool(game.tally and name in game.tally.winners)
        winner = winner_at(game.sides, game.players, seat)
        return self._result(game, f"{name} wins", f"{name} wins", is_chosen, winner=winner)

    def _void(self, game: LeagueGame) -> Choice:
        return self._result(game, "Void", "void", not game.tally, outcome="void")

    def _result(
        self, game: LeagueGame, label: str, words: str, is_so: bool, **result: str
    ) -> Choice:
        """The reason for an earlier result goes with it."""
        place, is_chosen = self._place(game), is_so and game.ended_by == "organiser"
        fields = NO_RESULT | ({} if is_chosen else result)
        fields |= {"reason": None} if game.ended_by == "organiser" else {}
        said = f"{place}: {'not decided' if is_chosen else words}."
        return Choice(label, said, _deciding(game.records, **fields), is_chosen, place)

    def _letting_stand(self, game: LeagueGame) -> Iterator[Choice]:
        if not (move := game.verdict and game.verdict.violations[0].move):
            return

        def let_stand(draft: Draft) -> str:
            draft.file.decide(game.records, stand=[*game.stand, move])
            for now in draft.tried().games:
                if move in now.stand and self._place(now) == self._place(game):
                    return league_games.counting(now)
            raise Unreadable(f"move {move} cannot stand: there is no way to carry it out")

        yield Choice(
            f"Let move {move} stand", f"{self._place(game)}: move {move} stands.", let_stand
        )

    def _seating(self, game: LeagueGame, record: RecordSummary) -> Choice:
        seats = dict(zip(record.sides, record.players, strict=False)) or list(record.players)
        label = league_games.players(record)
        said = f"{self._place(game)} was played by {label}."
        return Choice(label, said, _deciding(game.records, players=seats))

    def _one_or_two(self, issue: Issue, game: LeagueGame) -> list[Choice]:
        assert issue.other
        first = self._place(issue if issue.records else game)
        second = league_games.place(issue.records[1], self._folder.name) if issue.records else ""
        second = second or self._place(issue.other)
        one, two = (f"{first} and {second} are {games}." for games in ("one game", "two games"))
        if not game.records and (entry := game.entry):
            about = league_games.players(game)
            return [
                Choice("One game", one, lambda it: it.file.entry_at(entry).remove(), about=about),
                Choice("Two games", two, lambda it: it.file.entry_at(entry).set(separate=True)),
            ]
        if issue.kind == "merged":
            merge = self._dismissal(issue, "One game")._replace(said=one)
            return [merge, Choice("Two games", two, _deciding(issue.records[:1], separate=True))]
        void = NO_RESULT | {"outcome": "void", "reason": f"The same game as {second}."}
        return [
            Choice("One game", one, _deciding(game.records, **void)),
            Choice("Two games", two, _deciding(game.records, separate=True)),
        ]

    def _dismissal(self, issue: Issue, label: str) -> Choice:
        def dismiss(draft: Draft) -> None:
            draft.file.add("dismissal", record=self._place(issue), issue=issue.kind)

        about = self._place(issue) if issue.records or issue.file else ""
        return Choice(label, f"Dismissed: {about}.", dismiss, about=f"{issue.kind} {about}")

    def _take_in(self, file: str, draft: Draft) -> None:
        draft.file.take_in(self.misplaced(file)[0])
        draft.file.add("dismissal", record=self._folder.name(file), issue="misplaced")


def winner_at(sides: Sequence[str], players: Sequence[str], seat: int) -> str:
    """A side still names the winner when names are changed, unless a player is called that."""
    is_clear = sides and name_key(sides[seat]) not in map(name_key, players)
    return sides[seat] if is_clear else players[seat]


def same_player(alias: str, name: str) -> Choice:
    said = f"{quoted(alias)} now plays as {quoted(name)}."
    return Choice(f"One player: {name}", said, lambda draft: draft.file.set_alias(alias, name))


def _on_names(slip: str, meant: str) -> list[Choice]:
    def keep_apart(draft: Draft) -> None:
        for name in slip, meant:
            draft.file.set_alias(name, name)

    two = Choice("Two players", f"{quoted(slip)} and {quoted(meant)} are two players.", keep_apart)
    return [same_player(slip, meant), same_player(meant, slip), two]


def _deciding(records: Sequence[RecordSummary], **fields: object) -> Callable[[Draft], None]:
    return lambda draft: draft.file.decide(records, **fields)


def _together(label: str, said: str, choices: Sequence[Choice]) -> Choice:
    def make(draft: Draft) -> None:
        for choice in choices:
            choice.make(draft)

    games, about = counted(len(choices), "game"), "".join(choice.key for choice in choices)
    return Choice(label.format(games), said.format(games), make, about=about)


def _remove(section: str, code: str, draft: Draft) -> None:
    next(entry for entry in draft.file.entries(section) if entry.code == code).remove()


def _once(names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _digest(*parts: str) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:16]
