import re
from random import Random

import pytest
from msgspec.structs import replace

import referee
from brink.games.three_phase_war.report import FORMATS, LANGUAGES, Reporter
from brink.games.three_phase_war.thread import reason, reply
from referee.three_phase_war.describe import event_of
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import Order
from referee.three_phase_war.thread.lexicon import NameFinder, words_of
from tests.referee.three_phase_war.thread.helpers import START, orders, questions, read, spelt


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Red: patrol St. Anne", "patrol Red St. Anne"),
        ("Red:\nHi all! I'll move 2 from Coast to Hills :)", "relocate Red Coast Hills count=2"),
        ("Red\n1. Coast -> Hills x2", "relocate Red Coast Hills count=2"),
        (
            "Red: build 2 silos and an ABM in Hills, 1 base, 3 silos in Coast",
            "build Red Hills abm=1 silos=2; build Red Coast silos=3 bases=1",
        ),
        (
            "[b]Red[/b]\nBuild:\n- Hills: silos 2, ABM 1\nPatrol:\n- Coast",
            "build Red Hills abm=1 silos=2; patrol Red Coast",
        ),
        ("Red:\nSquadron 2: bomb Blue's Delta (silos)", "bomb Red Delta silos"),
        (
            "Red: 2 squadrons patrol Coast, 1 bombs Delta, target cities",
            "patrol Red Coast count=2; bomb Red Delta population",
        ),
        ("Red: all squadrons patrol Coast", "patrol Red Coast count=3"),
        (
            "Red: launch 2 missiles at Delta bases\nbuild 2 silos in Hills",
            "build Red Hills silos=2; launch Red Delta count=2 facilities",
        ),
        ("Red:\n2)patrol Coast\nSquadron #3 patrols Hills", "patrol Red Coast; patrol Red Hills"),
        (
            "Red: patrol Coast\n\nBlue (Owl), post 4:\npatrol Delta",
            "patrol Red Coast; patrol Blue Delta",
        ),
        ("Red: patrol Coast\n\nBlue, be good\nPatrol Hills", "patrol Red Coast; patrol Red Hills"),
        ("Red: Hm. Patrol Coast; patrol Hills", "patrol Red Coast; patrol Red Hills"),
        ("Red: Bomb Delta. Target: silos", "bomb Red Delta silos"),
        ("Red: Bomb Delta silos\nwith 2 squadrons. Have fun!", "bomb Red Delta count=2 silos"),
        ("Red: Move 2 from Coast\nto Hills", "relocate Red Coast Hills count=2"),
        ('Red: patrol "Coast"\nСевер: патрулирую «Урал»', "patrol Red Coast; patrol Север Урал"),
        ("Red:\nBuild in Hills:\n2 silos", "build Red Hills silos=2"),
        ("Red: Hello folks\n\nbomb Delta silos", "bomb Red Delta silos"),
        ("Red: 1 squadron patrols Coast and Hills", "patrol Red Coast; patrol Red Hills"),
        ("Red: pass", "pass Red pre-nuclear"),
        (
            "Север:\nПереселяю две агломерации с Урала на Дальний Восток",
            "relocate Север Урал Дальний Восток count=2",
        ),
        (
            "Приказы Севера:\nСтрою на Дальнем Востоке 2 ракетные шахты и военную базу",
            "build Север Дальний Восток silos=2 bases=1",
        ),
        (
            "Сообщение Север » 03 мар 2025, 10:15\n2 эскадрилья патрулирует Сибирь",
            "patrol Север Сибирь",
        ),
        (
            "by Red » Mon Mar 03, 2025 10:15 am\nPosts: 12\nBlue, you will pay.\npatrol Coast",
            "patrol Red Coast",
        ),
        (
            "[12.03.2025 14:02] Red: patrol Coast\n[12.03.2025 14:03] Blue: patrol Delta",
            "patrol Red Coast; patrol Blue Delta",
        ),
        ("From: Red\nDate: 3 March 2025\npatrol Coast", "patrol Red Coast"),
        (
            'Blue:\n[quote="Red"]Red:\n[quote]x[/quote]bomb Lakes silos[/quote]patrol Lakes',
            "patrol Blue Lakes",
        ),
        ("Blue:\nRed wrote:\n> bomb Lakes silos\npatrol Lakes", "patrol Blue Lakes"),
        (
            "Red: bomb Lakes silos\n\nBlue:\nRed wrote:\nbomb Lakes silos\n\npatrol Lakes",
            "bomb Red Lakes silos; patrol Blue Lakes",
        ),
        (
            "Red wrote:\npatrol Coast\n\nBlue wrote:\npatrol Lakes",
            "patrol Red Coast; patrol Blue Lakes",
        ),
        (
            "Red:\npatrol Coast\n--\nBomb Delta first, ask later\n\nBlue: patrol Lakes",
            "patrol Red Coast; patrol Blue Lakes",
        ),
        (
            "Red:\n[s]patrol Hills[/s] patrol Coast\nIf you bomb Coast you will be sorry",
            "patrol Red Coast",
        ),
        ("Red: bomb Delta silos x2\nRed: Forest instead of Delta", "bomb Red Forest count=2 silos"),
        (
            "Red: bomb Delta silos\npatrol Coast\nRed: Correction: patrol Hills",
            "bomb Red Delta silos; patrol Red Hills",
        ),
        ("Red: patrol Coast\nEDIT: also patrol Hills", "patrol Red Coast; patrol Red Hills"),
        ("Red: patrol Coast and Hills\nRed: cancel the patrol over Coast", "patrol Red Hills"),
        (
            "Red: patrol Cost\nbuild 10 silos in Hills\nRed: New orders\npatrol Hills",
            "patrol Red Hills",
        ),
        ("Red: bomb Delta\nRed: sorry, bomb Delta silos", "bomb Red Delta silos"),
        ("Север: патруль над Уралом\nСевер: вместо Урала патрулирую Сибирь", "patrol Север Сибирь"),
        ("Red: Build in Hills: … ABM, 3 silos, ... bases", "build Red Hills silos=3"),
        ("Север: Бомблю Delta.\nЦель - шахты", "bomb Север Delta silos"),
        ("Red: #2 patrols Coast (edited)", "patrol Red Coast"),
        ("Red: patrol Coast\nThese are my final orders.", "patrol Red Coast"),
        ("Red:\nNuclear phase:\npass", "pass Red nuclear"),
        ("Red: no launches", "pass Red nuclear"),
        ("Red:\n[s]patrol Hills\nbomb Delta silos[/s]\npatrol Coast", "patrol Red Coast"),
        ("Red: [list][*]patrol Hills[*]patrol Coast[/list]", "patrol Red Hills; patrol Red Coast"),
        ('Red: bomb Урал silos\nBlue:\n"bomb Урал silos"', "bomb Red Урал silos"),
        ("Red: patrol Coast\n\nBlue:\nЦитата\npatrol Coast", "patrol Red Coast"),
        ("Red: patrol Coast\n\nBlue:\nQuote from: Red, 12:30\npatrol Coast", "patrol Red Coast"),
        (
            "Red\nJoined Mar 3, 2019\n#12\nBlue said:\nhi\nClick to expand...\npatrol Coast",
            "patrol Red Coast",
        ),
        (
            "Red: 2 silos in Hills\nRed: 1 base in Hills",
            "build Red Hills silos=2; build Red Hills bases=1",
        ),
        ("Red: I quit\nRed: I resign", "resign Red"),
    ],
)
def test_orders_as_they_are_posted(text, meant):
    assert orders(text) == meant


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Red: don't bomb Delta silos", "unknown"),
        ("Север: не бомблю шахты Delta", "unknown"),
        ("Red: bmob Delta silos", "unknown"),
        ("Red: bomb Detla silos", "near-region"),
        ("Red: bomb Delta", "no-bomb-target"),
        ("Red: build 2 cities in Hills", "no-facility"),
        ("Red: patrol Coast with 2 squadrons x3", "tangled"),
        ("Red: Hello folks\nbomb Delta silos", "unknown"),
        ("Red: Build in Hills", "no-facility"),
        ("Red: launch missiles at 3 cities in Delta", "no-count"),
        ("Red: nuke 3 cities in Delta", "no-count"),
        ("Red: bomb all silos in Delta", "no-count"),
        ("Red: You know I patrol Coast and bomb Delta silos", "unknown"),
        ("Red: patrol Coast\nDitto!", "unknown"),
        ("Red: patrol Coast\nRed: Please do cancel all orders", "which-earlier"),
        ("Red: patrol Coast\nRed: Expect my new orders tomorrow", "which-earlier"),
        ("Red: patrol Coast\nNOT!", "if"),
        ("Red: bomb Delta silos?", "question"),
        ("Red: if Blue builds, bomb Delta silos", "if"),
        ("Red: Blue patrols Delta", "other-side"),
        ("Red: build silos in Hills", "no-count"),
        ("Red: build 2-3 silos in Hills", "tangled"),
        ("Red:\n1 - patrol Coast\n2 - patrol Hills", "no-count"),
        ("Red: patrol Coast\nRed: Sorry, ignore that", "which-earlier"),
        ("Red: defend Coast", "no-unit"),
        ("Red: build 10 silos in Hills", "illegal"),
        ("Red: patrol Coast and Hills\nRed: Correction: patrol St Anne", "which-earlier"),
        ("Red: patrol Coast\n--\npatrol Hills", "below-signature"),
        ("Red: patrol Coast\n\nBleu:\npatrol Lakes", "stranger"),
        ("Red, 12:30\npatrol Coast\n\nOwl, 12:31\npatrol Lakes", "stranger"),
        ("Red: patrol Coast\n\nBlue's turn here, folks\nPatrol Delta", "unsure"),
        ("Red:\npatrol Coast\nGM: for example\npatrol Delta", "stranger"),
        ("patrol Coast", "nameless"),
        ("Red: [quote]hello\npatrol Coast", "unpaired"),
        ("Red:\nHills:\n3 silos\nCaost:\n2 ABM", "lead-in"),
        ("Red:\nHills:\n3 silos\nCoast: 1 base\n2 ABM", "no-region"),
        ("Red:\nPatrol:\nCoast\nNow to hurt somebody:\nDelta", "lead-in"),
        ("Red: Blue, resign!", "leave"),
        ("Red: Blue will pass", "other-side"),
        ("Red: patrol Coast\nRed: Blue, cancel all orders!", "other-side"),
        ("Red: patrol Coast\nRed: These are my final orders.", "which-earlier"),
        ("Red: patrol Coast\nRed: Never mind.", "which-earlier"),
        ("Red: bomb Delta silos\nRed: Call off the raid!", "which-earlier"),
        ("Red: 3 silos in Hills\nRed: 4 silos in Hills", "more-or-instead"),
        ("Red: bomb Delta silos\nRed: Oops, bomb Lakes silos", "more-or-instead"),
        ("Север: 3 шахты на Урале\nСевер: Ой, не 3, а 4", "tangled"),
        ("Север: 2 эскадрильи патрулируют Урал, 1 летит на Delta", "no-verb"),
        ("Red: 2 squadrons patrol Coast and Hills", "no-count"),
        ("Red: patrol Coast with … squadrons", "no-count"),
        ("Red: patrol against Delta", "no-region"),
        ("Red: bomb Blue", "no-region"),
        ("Red: Fighters over Coast", "no-count"),
        ("Red: 3 silos in Hills\nSame in Coast", "unknown"),
        ("Север: 3 шахты на Урале\nОстальное в ПРО", "unknown"),
        ("Red: patrol Coast\nx2", "unknown"),
        ("Red: Thank you, bomb Delta silos", "unknown"),
        ("Red: bomb Delta silos\n(only if he does not pay up)", "if"),
        ("Red:\nFor example:\nbomb Delta silos", "lead-in"),
        ("Red: bomb Delta silos!?", "question"),
        ("Red, 12:30\npatrol Coast\nBlue\npatrol Delta", "unsure"),
        ("Red:\npatrol Coast\nowl99:\npatrol Delta", "stranger"),
        ("Red, 12:30\npatrol Coast\n\nThe Joker, 12:31\npatrol Delta", "stranger"),
    ],
)
def test_nothing_is_guessed(text, kind):
    (problem,) = read(text).problems
    assert problem.said.kind == kind
    assert reason(problem)
    assert bool(reply(problem)) == (kind not in ("nameless", "unpaired"))


def test_a_reply_is_in_the_language_of_the_line():
    assert "только 9 миллионов" in reply(*read("Север: строю 10 шахт в Сибири").problems)


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("Москва", "Москвы, Москве, Москву, Москвой"),
        ("Египет", "Египта, Египту, Египтом"),
        ("Китай", "Китая, Китаю, Китае, Китаем"),
        ("Новая Англия", "Новой Англии, Новую Англию, Новой Англией"),
        ("Озёра", "Озер, Озёрам, Озерах, Озерами"),
        ("Поволжье", "Поволжья, Поволжью, Поволжьем"),
        ("Сибирь", "Сибири, Сибирью"),
    ],
)
def test_russian_cases(name, forms):
    finder = NameFinder({name: name})
    for words in map(words_of, forms.split(", ")):
        assert finder.at(words, 0) == (len(words), [name])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("markup", FORMATS)
def test_our_own_post_and_an_empty_form_hold_no_order(language, markup):
    post = Reporter(START, LANGUAGES[language]).opening()
    text = f"{FORMATS[markup](post)}\nRed:\n{FORMATS[markup](post[-1:])}\npatrol Coast"
    assert orders(text) == "patrol Red Coast"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_of_the_form_can_be_filled_in(language):
    for line in Reporter(START, LANGUAGES[language]).opening()[-1].items:
        line = re.sub("… (?=agg|ABM|silos|bases|squad|агл|ПРО|шахты|базы|эск)", "2 ", line)
        regions = ["Delta"] if re.match("Bomb|Бомб", line) else ["Coast", "Hills"]
        assert "=2" in orders("Red:\n" + line.replace("…", "{}").format(*regions))


@pytest.mark.parametrize("seed", range(4))
def test_an_order_as_we_word_it_is_read_back(seed):
    record = GAME.simulate(Random(seed), {"players": "3"})
    for at, move in enumerate(record.moves):
        if isinstance(move, Order) and at % 3 == 0:
            before = replace(record, moves=record.moves[:at], result=None)
            text = f"{move.by}:\nAlso, {LANGUAGES['en'].say(event_of(move))}"
            assert read(text, before).added == [move]


def test_a_region_may_have_the_name_of_a_keyword():
    setup = {"Red": ["Base", "Hills", "A"], "Blue": ["Базар", "Forest", "Lakes"]}
    record = referee.parse({"game": "three-phase-war", "setup": setup})
    text = "Red: patrol Base, patrol A\nBlue: строю базу на Базаре"
    meant = "patrol Red Base; patrol Red A; build Blue Базар bases=1"
    assert spelt(read(text, record).added) == meant


def test_a_form_that_fits_two_names_is_asked_about():
    setup = {"Red": ["Степь", "Степа", "Ока"], "Blue": ["Delta", "Forest", "Lakes"]}
    record = referee.parse({"game": "three-phase-war", "setup": setup})
    assert questions(read("Red: строю шахту в Степи", record)) == ["ambiguous"]


def test_each_line_that_is_not_taken_is_listed_with_its_reason():
    text = "Owl: Nice Hills\nRed:\n> Delta\n[s]Forest[/s]\n// Lakes\n--\nHills forever"
    reasons = [remark.said.kind for remark in read(text).passed_over]
    assert reasons == ["talk", "quoted", "struck", "aside", "signature"]


def test_a_side_that_resigns_is_not_waited_for():
    assert read("Red: pass\nСевер: Сдаюсь.").after.awaited == ("Blue",)
