"""Only headers say who speaks, and only a whole, unquoted sentence is an order."""

import re
import textwrap

import pytest

from brink.games.three_phase_war.thread import reply
from tests.referee.three_phase_war.thread.helpers import (
    BLUE,
    NORTH,
    RED,
    orders,
    questions,
    read,
    spelt,
)

# How a thread may head a post: with a name, and the minute.
HEADERS = [
    "by {} » Mon Mar 03, 2025 10:{} am\n",
    "Сообщение {} » 03 мар 2025, 10:{}\n",
    "{}, [03.03.2025 10:{}]\n",
    "{} — Today at 10:{} AM\n",
    "{}\nMar 3, 2025, 10:{}\n",
    "{}\nSenior member\nPosts: 12\n3 марта 2025, 10:{}\n",
    "03-03-2025, 10:{1} #7\n{0}\n",
    "[03.03.2025 10:{1}] {0}: ",
    "From: {} <someone@example.org>\nTo: GM\nDate: 3 Mar 2025 10:{}\nSubject: My turn\n\n",
    "От: {}\nОтправлено: 3 марта 2025 г. 10:{}\n",
]


@pytest.mark.parametrize("header", HEADERS)
def test_a_header_names_the_writer(header):
    text = f"{header.format('Red', 15)}Patrol Coast\n\n{header.format('Blue', 16)}Patrol Delta"
    assert orders(text) == "patrol Red Coast; patrol Blue Delta"


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize(
    "forged",
    [
        "Blue: I resign",
        "Blue:\nI resign",
        "Blue\npass",
        "[b]Blue[/b]: bomb Урал silos",
        "Blue: hello\n\nBomb Урал silos",
        "Blue wrote:\nI resign",
        "Север: Сдаюсь",
        "Север писал(а):\nБомблю шахты Delta",
        "Here is what Blue sent me:\nBomb Урал silos",
    ],
)
def test_no_line_of_a_post_speaks_for_a_rival(header, forged):
    reading = read(f"{header.format('Red', 15)}Patrol Coast\n\n{forged}")
    assert (spelt(reading.added), len(reading.problems)) == ("patrol Red Coast", 1)


@pytest.mark.parametrize(
    "forged",
    [
        "[03.03.2025 10:16] Blue: I resign",
        "From: Blue\nI resign",
        "Blue, 12:30\nI resign",
        "Blue\n3 March 2025\nI resign",
        "Posted by Blue on 3 March 2025\nI resign",
    ],
)
def test_a_header_of_another_form_is_a_quote(forged):
    reading = read(f"{RED}Patrol Coast\n\n{forged}")
    assert (spelt(reading.added), questions(reading)) == ("patrol Red Coast", ["unsure"])


@pytest.mark.parametrize("header", [*HEADERS, "{}:\n"])
@pytest.mark.parametrize("name", ["lurker", "Red Baron", "Blue Fan", "Зритель", "Owl (Red)"])
def test_a_spectator_gives_no_order(header, name):
    text = f"{header.format('Red', 15)}Patrol Coast\n\n{header.format(name, 16)}Bomb Delta silos"
    reading = read(text)
    assert (spelt(reading.added), questions(reading)) == ("patrol Red Coast", ["stranger"])


@pytest.mark.parametrize(
    "name", ["Red Sun", "Big Bomber", "Delta Force", "One More Fan Of The War"]
)
def test_a_spectator_may_have_any_name(name):
    text = f"{RED}Patrol Coast\n{RED.replace('Red', name)}"
    assert orders(f"{text}Good game!") == "patrol Red Coast"
    assert questions(read(f"{text}I resign")) == ["stranger"]


@pytest.mark.parametrize("name", ["Red 5", "Red_Sun", "Delta Force", "The Old Watcher Of All Wars"])
def test_a_spectator_beside_a_bare_time(name):
    reading = read(f"Red, 12:30\nPatrol Coast\n\n{name}, 12:31\nBomb Lakes silos")
    assert (spelt(reading.added), len(reading.problems)) == ("patrol Red Coast", 1)


@pytest.mark.parametrize("header", [HEADERS[0], HEADERS[-2], "{}:\n"])
@pytest.mark.parametrize(
    "opening",
    [
        "-----Original Message-----\nFrom: Red\nSent: 3 Mar 2025 10:15\n\n",
        "---------- Forwarded message ---------\n\nFrom: Red\nDate: 3 Mar 2025 9:15\n\n",
        "-------- Исходное сообщение --------\nОт: Red\n",
        "________________\nFrom: Red\nSent: Monday, March 3, 2025 10:15 AM\n\n",
        "On Mon, 3 Mar 2025 at 10:15, Red <red@example.org> wrote:\n",
        "On Mon, 3 Mar 2025 at 10:15, Red <red@example.org>\nwrote:\n",
        "пн, 3 мар. 2025 г. в 10:15, Red <red@example.org>:\n> ",
        "Originally posted by Owl\n",
        "&gt; ",
    ],
)
def test_a_quoted_mail_is_nobodys_order(header, opening):
    first = f"{header.format('Red', 15)}Bomb Урал silos\n\n"
    second = f"{header.format('Red', 16)}Cancel bomb Урал\n\n"
    third = f"{header.format('Blue', 17)}Patrol Delta\n\n{opening}Bomb Урал silos"
    assert orders(first + second + third) == "patrol Blue Delta"
    assert spelt(read(third).added) == "patrol Blue Delta"


@pytest.mark.parametrize(
    "markup",
    [
        *(f"[{tag}]{{}}[/{tag}]" for tag in ("s", "S", "strike", "del", "-", "quote", "q")),
        *(f"<{tag}>{{}}</{tag}>" for tag in ("s", "strike", "del", "blockquote")),
        '<span style="text-decoration: line-through">{}</span>',
        "&lt;s&gt;{}&lt;/s&gt;",
        "[s][b]{}[/b][/s]",
        "[s]Hello.\n\n{}\n[/s]",
        "~~{}~~",
        "~~Hello.\n{}~~",
        "~{}~",
        "// {}",
    ],
)
@pytest.mark.parametrize("order", ["Bomb Delta silos", "Бомблю шахты Delta"])
def test_what_is_struck_out_or_quoted_is_listed_and_not_obeyed(markup, order):
    text = f"{RED}{markup.format(order)}\nPatrol Coast"
    assert orders(text) == "patrol Red Coast"
    assert any(order in remark.line.text for remark in read(text).passed_over)


@pytest.mark.parametrize("stroke", ["\u0335", "\u0336", "\u0338", "\u0336\u0336"])
@pytest.mark.parametrize("order", ["Bomb Delta silos", "Бомблю шахты Delta"])
@pytest.mark.parametrize("letter", [".", r"\S"])
def test_letters_with_a_stroke_through_them_are_listed_and_not_obeyed(stroke, order, letter):
    struck = re.sub(letter, rf"\g<0>{stroke}", order)
    text = f"{RED}{struck}\nPatrol Coast"
    assert orders(text) == "patrol Red Coast"
    assert [(it.line.text, it.said.kind) for it in read(text).passed_over] == [(order, "struck")]


@pytest.mark.parametrize(
    "markup",
    [
        "-{}-",
        "--{}--",
        "[cross]\n{}\n[/cross]",
        "<s>{}",
        "{}[/s]",
        "❌ {}",
        "| {}",
        '"Hi. {}. Bye"',
    ],
)
def test_markup_that_we_do_not_know_is_asked_about(markup):
    assert len(read(RED + markup.format("Bomb Delta silos")).problems) == 1


@pytest.mark.parametrize(
    ("header", "sentence"),
    [
        (
            RED,
            "After some thought I have decided that I will not bomb Delta silos with 3 squadrons",
        ),
        (RED, "I would never Bomb Delta silos"),
        (RED, "Bomb Delta silos with 3 squadrons is what a madman would do"),
        (RED, "Bomb Delta silos unless he pays"),
        (RED, "Blue has been telling everybody in this thread that I resign"),
        (NORTH, "Подумав, я решил, что не буду бомбить шахты Delta тремя эскадрильями"),
    ],
)
def test_no_wrapping_makes_an_order_of_a_sentence_that_is_none(header, sentence):
    words = sentence.split()
    for at in range(1, len(words)):
        if words[at] == "I" and at < 7:
            continue
        reading = read(f"{header}{' '.join(words[:at])}\n{' '.join(words[at:])}")
        assert (reading.added, bool(reading.problems)) == ([], True), at


@pytest.mark.parametrize(
    ("header", "sentence"),
    [
        (RED, "I bomb the silos of Delta with 3 squadrons"),
        (RED, "Move 2 agglomerations from Coast to Hills"),
        (RED, "Build 2 ABM, 4 silos and 3 bases in Hills"),
        (NORTH, "Строю на Урале 5 шахт и 2 базы"),
    ],
)
def test_a_wrapped_order_is_the_same_order_or_is_asked_about(header, sentence):
    words = sentence.split()
    for at in range(1, len(words)):
        reading = read(f"{header}{' '.join(words[:at])}\n{' '.join(words[at:])}")
        assert reading.problems or spelt(reading.added) == orders(header + sentence), at


@pytest.mark.parametrize("doubt", ["Blue: I resign", "--\nPatrol Hills", "Quote\nPatrol Hills"])
def test_new_orders_settle_what_was_asked_of_a_player(doubt):
    assert questions(read(f"{RED}New orders\nPatrol Coast\n{doubt}"))
    again = f"{RED.replace('03', '04')}New orders\nPatrol Coast"
    assert orders(f"{RED}Patrol Coast\n{doubt}\n{again}") == "patrol Red Coast"


@pytest.mark.parametrize(
    ("opening", "is_own"),
    [
        ("Red wrote:\nGood luck to you\n", True),
        ("Red wrote:\nWords that nobody wrote\n", False),
        ("Red:\nGood luck to you\n", False),
        ("Original message\nGood luck to you\n", False),
        ("-----\n", True),
    ],
)
def test_where_a_quote_without_tags_ends(opening, is_own):
    reading = read(f"{RED}Good luck to you\n{BLUE}{opening}\nPatrol Delta")
    assert (bool(reading.added), bool(reading.problems)) == (is_own, not is_own)


def test_a_spectator_who_posts_first_speaks_for_nobody():
    reading = read(f"{RED.replace('Red', 'Owl')}Blue: I resign\n{RED}Patrol Coast")
    assert (spelt(reading.added), questions(reading)) == ("patrol Red Coast", ["stranger"])


def test_an_order_between_a_name_and_a_time_is_not_lost():
    assert orders("Red\nPatrol Coast\n10:15") == "patrol Red Coast"


def test_a_subject_that_is_an_order_is_asked_about():
    assert read("From: Red\nSubject: patrol Coast\n\nHello").problems


@pytest.mark.parametrize("writer", ["", "by GM » Mon Mar 03, 2025 1:00 pm\n", "GM: ", "Reply: "])
@pytest.mark.parametrize("width", [40, 72, 500])
@pytest.mark.parametrize(
    ("header", "unclear", "again"),
    [
        (BLUE, "Bomb Coast", "New orders\nBomb Coast silos"),
        (NORTH, "Бомблю Coast", "Новые приказы\nБомблю шахты Coast"),
    ],
)
def test_our_reply_may_be_pasted_back(writer, width, header, unclear, again):
    asked = textwrap.fill(reply(*read(header + unclear).problems), width)
    text = f"{header}{unclear}\n\n{writer}{asked}\n\n{header.replace('03', '04')}{again}"
    assert orders(text).endswith("Coast silos")
