"""The lines that are typed in a game of Twilight Struggle against the engine."""

from collections import Counter
from collections.abc import Callable

from brink.games.notation import PlayNotation
from brink.games.twilight_struggle.wording import standing
from referee.notation.phrase import Words
from referee.notation.verbs import RecordDraft, Verb
from referee.play import PartialMove
from referee.record import Action
from referee.twilight_struggle import steps
from referee.twilight_struggle.cards import card_name
from referee.twilight_struggle.countries import REGION_OF, country_name
from referee.twilight_struggle.game import USA_EXTRA
from referee.twilight_struggle.notation import names
from referee.twilight_struggle.rules.moves import due
from referee.twilight_struggle.state import Table
from referee.words import listed, sentence, title

USUAL_EXTRA = "2"
_WITH_A_CARD = ("headline", "play", "discard", "take")
_IN_A_COUNTRY = ("place", "remove", "target")


def _verb(do: str, field: str, read: Callable[[Words], object], example: str) -> Verb:
    def apply(words: Words, draft: RecordDraft) -> None:
        draft.play(str(draft.record.viewer), do, **{field: read(words)})

    return Verb(f"{do} {field.upper()}", f"{do} {example}", apply)


def _row_of(action: Action) -> tuple[str, str]:
    match action:
        case steps.Place(country) | steps.Remove(country) | steps.Target(country):
            return f"{action.do}, {title(REGION_OF[country])}:", country_name(country)
        case steps.Headline(card) | steps.Play(card) | steps.Discard(card) | steps.Take(card):
            return action.do, card_name(card)
    return str(action), ""


def _reminder(begun: PartialMove) -> str:
    taken = Counter(map(steps.step_of, begun["begun"]))
    told = (f"{step} ({times})" if times > 1 else str(step) for step, times in taken.items())
    return f"So far: {listed(told)}."


def _task(table: Table) -> str:
    return f"{standing(table)} {sentence(due(table.ask))}"


PLAYING = PlayNotation(
    goal="Get 20 VP ahead, control Europe when it is scored, or lead after turn 10. "
    "Whoever's round it is loses at DEFCON 1.",
    verbs=[
        *(_verb(do, "card", names.read_card, "fidel") for do in _WITH_A_CARD),
        *(_verb(do, "country", names.read_country, "iran") for do in _IN_A_COUNTRY),
    ],
    questions=("ahead", "score", "coup", "realign", "win", "survive", "deduce"),
    row_of=_row_of,
    reminder=_reminder,
    routine=(),
    task=_task,
    usual_options={USA_EXTRA: USUAL_EXTRA},
)
