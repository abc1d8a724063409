"""One document in a terminal and on a page."""

import re
import subprocess
import sys

import pytest

from brink.document import terminal
from brink.document.html import as_html
from brink.document.model import (
    BoardLink,
    Bullets,
    Columns,
    Diagram,
    Document,
    Fold,
    NextStep,
    RuleNote,
    Span,
    Table,
)
from brink.document.text import as_entry, as_text

ANSWER = Document(
    "No: the coup loses.",
    verdict=Span("losing", "bad"),
    warnings=["DEFCON falls to 1."],
    reasons=[("Iran is a battleground.", RuleNote("coup.defcon", "6.3.4"), BoardLink(4))],
    body=[
        Table(
            ["Target", "Odds"],
            [["Iran", "5/6"], ["Iraq", "4/6"], ["Libya", "1/6"]],
            numbers=["Odds"],
            legend="For one roll.",
            fold=Fold(2),
        ),
        Document("Instead", body=[Bullets(["Realign.", "Place."], numbered=True)]),
    ],
    details=["No event is counted."],
    notes=["A die has six faces. " * 4],
    next_steps=[NextStep("See the ruling", "brink adjudicate game.json", "/dispute?file=a&b")],
)


def test_a_terminal_shows_the_parts_in_order():
    assert as_text(ANSWER).splitlines() == [
        "No: the coup loses.",
        "DEFCON falls to 1.",
        "- Iran is a battleground. [1]",
        "",
        "Target  Odds",
        "Iran     5/6",
        "Iraq     4/6",
        "... and 1 more, which --json lists.",
        "For one roll.",
        "",
        "Instead",
        "1. Realign.",
        "2. Place.",
        "",
        "No event is counted.",
        "",
        "Note: A die has six faces. A die has six faces. A die has six faces. A die has",
        "      six faces.",
        "",
        "See the ruling: brink adjudicate game.json",
        "",
        "Rules, which brink rules ID quotes",
        "[1] coup.defcon (6.3.4)",
    ]


def test_a_page_folds_the_rest_and_names_no_flag_or_command():
    page = as_html(ANSWER)
    assert '<h2 class="bad">No: the coup loses.</h2><p class="warning">DEFCON falls to 1.' in page
    assert re.search("<summary>1 more</summary>.*Libya.*</details>", page)
    assert "<h3>Instead</h3>" in page
    assert '<a href="/dispute?file=a&amp;b">See the ruling</a>' in page
    assert 'popovertarget="coup.defcon"' in page
    assert 'data-move="4"' in page
    assert "--json" not in page
    assert "brink" not in page


def test_a_step_with_only_the_other_means_is_left_out():
    steps = [NextStep("Type", command="brink x"), NextStep("Tap", address="/x"), NextStep("Wait")]
    document = Document(next_steps=steps)
    assert as_text(document).split() == ["Type:", "brink", "x", "Wait."]
    assert as_html(document).striptags() == "TapWait."


def test_a_fold_that_hides_nothing_is_not_mentioned():
    bullets = Bullets(["a", "b"], fold=Fold(2))
    assert "more" not in as_text(bullets) + as_html(bullets)


def test_a_folded_list_goes_on_counting():
    assert '<ol start="3"><li>c' in as_html(Bullets(["a", "b", "c"], True, Fold(2)))


def test_empty_parts_leave_no_trace():
    document = Document(body=["", Bullets([]), Table(["A"], []), Document()])
    assert (as_text(document), as_html(document)) == ("", "")


def test_columns_are_as_many_as_fit_and_are_filled_downwards():
    blocks = [letter * 37 for letter in "abc"]
    assert as_text(Columns(blocks)) == f"{blocks[0]}   {blocks[2]}\n{blocks[1]}\n"
    assert as_text(Columns(["a" * 39, "b"])) == "a" * 39 + "\nb\n"


def test_an_entry_keeps_its_headline_on_one_line():
    headline = "word " * 20 + "end"
    assert as_entry(Document(headline, reasons=["Why."])) == f"{headline}\n  - Why.\n"


def test_a_list_may_be_nested_deeper_than_the_terminal_is_wide():
    document = Document("The last step.")
    for _ in range(45):
        document = Document("Then", reasons=[document])
    assert as_text(document).endswith("- The last step.\n")


def everywhere(words):
    table = Table([words], [[words]], legend=words)
    body = [words, Bullets([Document(words, reasons=[words])]), table, Diagram([words])]
    return Document(words, None, [words], [words], body, [words], [words], [NextStep(words)])


def test_users_text_stays_text():
    document = everywhere("<b>[red]:smile:\x1b[2J\nx")
    assert as_text(document).count(r"<b>[red]:smile:\x1b[2J\nx") == 13
    assert as_html(document).count("&lt;b&gt;[red]:smile:") == 13
    assert "<b>" not in as_html(document)


def test_a_command_is_never_wrapped():
    command = "brink adjudicate " + " ".join(["game.json"] * 12)
    assert command in as_text(Bullets([Document("A", next_steps=[NextStep("Run", command)])]))


@pytest.mark.parametrize("length", [1, 14, 15, 40])
def test_colour_changes_no_word_and_no_line_break(monkeypatch, length):
    words = ("word " * length, Span("safe " * length, "good"), "end")
    document = Document(words, reasons=[words], body=[Table(["A"], [[words]])])
    monkeypatch.setattr(terminal, "has_colour", lambda: True)
    coloured = as_text(document)
    assert "\x1b[1;32msafe" in coloured
    bare = [line.rstrip() for line in re.sub("\x1b.*?m", "", coloured).splitlines()]
    assert bare == as_text(document, plain=True).splitlines()
    assert max(map(len, bare)) <= 80


@pytest.mark.parametrize(
    "module", ["document.model", "document.text", "services.recording.session"]
)
def test_it_loads_no_console_or_web_library(module):
    code = f"import sys, brink.{module}; print(*{{'rich', 'jinja2', 'typer'}} & {{*sys.modules}})"
    assert not subprocess.check_output([sys.executable, "-c", code]).strip()
