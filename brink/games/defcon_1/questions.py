"""The flags of DEFCON 1's questions."""

from typing import Any

from brink.document.model import Document
from brink.games.presenter import Flag, FlagQuestion, Question


def _render(question: str) -> Any:
    def render(answer: Any) -> Document:
        from brink.games.defcon_1 import answers

        rendered: Document = getattr(answers, question)(answer)
        return rendered

    return render


def _from_flags(question: str, example: str, *flags: Flag) -> FlagQuestion:
    def answer(**given: Any) -> Any:
        from solver.defcon_1.questions import from_flags

        return getattr(from_flags, f"{question}_from_flags")(**given)

    return FlagQuestion(example, flags, answer, _render(f"{question}_from_flags"))


_COUP = _from_flags(
    "coup",
    "--influence 4 --rival-influence 2",
    Flag("influence", int, "your influence, before you pay for the coup.", "N"),
    Flag("rival_influence", int, "the influence of the bloc that may oppose it.", "N"),
    Flag("initiative", str, "who is ahead, and so wins a tie; by default, both.", "mine|rival"),
    Flag("controlled", bool, "the rival controls the area; by default it is neutral."),
)
_BATTLE = _from_flags(
    "battle",
    "--attacker armored --defender mechanized --defender-support 1",
    Flag(
        "attacker",
        str,
        "a strength, or motorized (1), mechanized (2), armored (3), frigate (1), cruiser (2) "
        "or cvbg (3).",
        "UNIT",
    ),
    Flag("defender", str, "the same, or bunker (3), unstable (1) or empty (0).", "UNIT"),
    Flag("support", int, "the attacker's tactical launchers, or at sea submarines.", "N"),
    Flag("defender_support", int, "the defender's.", "N"),
)

QUESTIONS = (
    Question(
        "coup",
        "The least influence that wins a coup against any bid.",
        _render("coup"),
        (Flag("area", str, "Where; by default, wherever a coup is allowed.", "NAME"),),
        _COUP,
    ),
    Question(
        "battle",
        "Whether an attack succeeds against any support, and with how little.",
        _render("battle"),
        (
            Flag("from_", str, "The attacker's place; by default, any.", "NAME"),
            Flag("to", str, "The place attacked; by default, any.", "NAME"),
        ),
        _BATTLE,
    ),
    Question(
        "conquer",
        "The least oil, and the moves, that are sure to take some areas in this phase.",
        _render("conquer"),
        (
            Flag("area", list[str], "An area or territory to take; may be repeated.", "NAME"),
            Flag("objective", str, "An objective card to fulfil.", "CARD"),
        ),
    ),
    Question(
        "strike",
        "The targets that destroy most, and whether a first strike leaves no answer.",
        _render("strike"),
        (Flag("against", list[str], "An enemy; may be repeated. By default, all.", "BLOC"),),
    ),
)
