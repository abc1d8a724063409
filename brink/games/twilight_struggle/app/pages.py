"""What an address of the map asks for: a table, the steps tapped on it, and a question."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from brink.games.drawing.picture import Badge, Overlay
from brink.games.screens import ScreenRequest, link
from brink.games.twilight_struggle.app import odds
from brink.games.twilight_struggle.app.drafts import Draft, draft_in, record_of
from brink.games.twilight_struggle.app.trials import History, Trial
from brink.games.twilight_struggle.map.picture import Map
from brink.services.titles import title_of
from referee import registry
from referee.errors import Unreadable
from referee.reading.files import archive_holding
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.countries import COUNTRIES, Country, country_name
from referee.twilight_struggle.events.registry import EVENT_RULES
from referee.twilight_struggle.record import TwilightRecord
from referee.words import counted, listed

PATH = "/map"
QUESTIONS = {"win": "Win?", "survive": "Survive?", "deduce": "Hand odds", "move": "Best move"}
PLAYS = {"1": "This round", "2": "Two rounds", "3": "Three rounds"}
OPS = {str(ops): counted(ops, "Op") for ops in range(1, 5)}
_USUAL_OPS = "3"


class SavedGame(NamedTuple):
    """A game in the folder, under its title. Of a damaged log, only the part above the damage."""

    title: str
    history: History
    is_damaged: bool


class MapPage:
    """The map of a saved game after some move, or of a position that is all in the address."""

    def __init__(self, context: ScreenRequest) -> None:
        self.context, self.saved, self.notice = context, None, ""
        self.source: dict[str, object]
        if file := context.text("file"):
            self.saved = saved_game(context, file, context.text("line") or None)
            self.history, asked = self.saved.history, context.number("after")
            self.after = self.history.last if asked is None else min(asked, self.history.last)
            self.notice = self.history.why_no_further if self.after != asked else ""
            self.source = {"file": file, "line": context.text("line"), "after": self.after}
        else:
            draft = draft_in(context.text)
            self.history, self.after, self.source = History(record_of(draft)), 0, {**draft}
        self.asked_keys = [*context.text("steps").split(), *context.text("step").split()]
        self.trial = Trial(self.history, self.after, self.asked_keys)
        self.show = context.choice("show", ("play", *QUESTIONS))
        self.country = country_in(context)

    def parameters(self, **more: object) -> dict[str, object]:
        given = {**self.source, "steps": " ".join(self.trial.keys), **more}
        return {name: value for name, value in given.items() if value not in (None, "")}

    def address(self, keys: list[str] | None = None, to: str = PATH, **more: object) -> str:
        return link(to, **self.parameters(**more), tap=keys)

    def undo_address(self) -> str:
        return self.address(steps=" ".join(self.trial.keys[:-1]))

    def address_after(self, after: int) -> str:
        """Another moment of the saved game, with the same question or country open."""
        kept = {name: self.context.text(name) for name in ("show", "at", "ops")}
        return link(PATH, **self.parameters(after=after, steps="", **kept))

    def editing_address(self) -> str | None:
        """The steps stay, to be ruled on again once the position is changed."""
        if not self.saved:
            return self.address(steps=" ".join(self.asked_keys), edit="influence")
        draft: Draft | None = self.history.draft(self.after)
        keys = self.asked_keys if self.history.start_of_play(self.after) == self.after else []
        return link(PATH, **draft, steps=" ".join(keys), edit="influence") if draft else None

    @property
    def side(self) -> Superpower:
        """For whom the questions are asked."""
        table = self.trial.table
        first = table.phasing if table.round else table.ask.side or SUPERPOWERS[0]
        return self.context.choice("as", (first, OPPONENT[first]))

    @property
    def plays(self) -> str:
        return self.context.choice("plays", PLAYS)

    @property
    def ops(self) -> str:
        return self.context.choice("ops", (_USUAL_OPS, *OPS))

    @cached_property
    def takes_countries(self) -> bool:
        """Whether a tap on the map is a step. At other times it asks for the odds there."""
        return self.show == "play" and any(taps[-1].on for taps, _ in self.trial.stepper.ways())

    def card_in_play(self) -> tuple[str, str] | None:
        """Its name and our words for its event, while its use is being chosen."""
        ask, play = self.trial.table.ask, self.trial.stepper.play
        if ask.topic != "use" or play.begun or self.trial.is_over or ask.card not in EVENT_RULES:
            return None
        return CARDS[ask.card].name, EVENT_RULES[ask.card].text

    def odds_here(self) -> odds.CountryOdds | None:
        if self.country is None or self.trial.is_over:
            return None
        return odds.country_odds(self.trial.table, self.country, int(self.ops))

    @cached_property
    def losing_coups(self) -> list[Country]:
        is_aiming = self.show == "play" and self.trial.stepper.is_aiming_a_coup
        return odds.losing_coups(self.trial.table) if is_aiming else []

    def warning(self) -> str | None:
        names = listed(map(country_name, self.losing_coups), "or")
        return f"A coup loses the game in {names}." if names else None

    def board(self) -> Markup:
        stepper = self.trial.stepper
        lit = stepper.overlay().cities if self.show == "play" else ()
        badges = [Badge(country, "loses", "bad") for country in self.losing_coups]
        overlay = Overlay(cities=[self.country] if self.country else lit, badges=badges)
        return Map(self.trial.before).draw(stepper.table(), overlay)


def country_in(context: ScreenRequest) -> Country | None:
    return context.choice("at", COUNTRIES) if context.text("at") else None


def saved_game(context: ScreenRequest, file: str, line: str | None) -> SavedGame:
    """A log takes longer to read than a tap may, so it is read again only once it has changed."""
    folder = context.folder
    path = Path(folder.file(file))
    status = (archive_holding(str(path)) or path).stat()
    if not (memory := _memory(str(path), line, status.st_mtime_ns, status.st_size)):
        [parsed] = folder.read_accounts([(file, line)], to_damage=True)
        if not isinstance(parsed.record, TwilightRecord):
            game = registry.load(parsed.record.game).title
            raise Unreadable(f"the map is for Twilight Struggle, and {file} is a game of {game}")
        memory.append(
            SavedGame(
                title_of(path, line, parsed.source), History(parsed.record), bool(parsed.damage)
            )
        )
    return memory[0]


@lru_cache(maxsize=16)
def _memory(path: str, line: str | None, changed: int, size: int) -> list[SavedGame]:
    return []
