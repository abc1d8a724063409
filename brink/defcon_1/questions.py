"""The flags of DEFCON 1's questions."""

from typing import TYPE_CHECKING, Any

from brink.question import Flag, Question

if TYPE_CHECKING:
    from rich.console import RenderableType


def _render(question: str) -> Any:
    def render(answer: Any) -> "RenderableType":
        from brink.defcon_1 import answers

        rendered: RenderableType = getattr(answers, question)(answer)
        return rendered

    return render


QUESTIONS = (
    Question(
        "coup",
        "The least influence that wins a coup against any bid.",
        _render("coup"),
        (Flag("area", str, "Where; by default, wherever a coup is allowed.", "NAME"),),
    ),
    Question(
        "battle",
        "Whether an attack succeeds against any support, and with how little.",
        _render("battle"),
        (
            Flag("from_", str, "The attacker's place; by default, any.", "NAME"),
            Flag("to", str, "The place attacked; by default, any.", "NAME"),
        ),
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
