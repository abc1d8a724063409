import gzip
import json
import re
import sys
from pathlib import Path
from random import Random
from string import Formatter
from types import SimpleNamespace

import pytest

from brink.games.three_phase_war.report import LANGUAGES, Reporter
from referee.three_phase_war.components import PHASES
from referee.three_phase_war.dice import hash_of
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import Resolve
from tests.referee.three_phase_war.helpers import (
    FIXTURES,
    NUCLEAR,
    POST,
    PRE,
    SIDES,
    attack,
    bomb,
    build,
    commit,
    game,
    launch,
    patrol,
    position,
    resolve,
)

FILE, SEEDS = Path("war.json"), Path("war.json.seeds")
ORDERS = [
    build("Red", "R1", silos=1, bases=1),
    bomb("Red", "B1"),
    patrol("Blue", "B1"),
    launch("Red", "G2"),
    attack("Red", "G3"),
]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(record, path=FILE):
    path.write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")


def read(path=FILE):
    return json.loads(path.read_text(encoding="utf-8"))


def post(*orders):
    record = read()
    write({**record, "moves": [*record["moves"], *orders]})


def test_a_whole_game_in_which_nothing_is_told_early(brink):
    write(game())
    opening = brink("resolve", FILE)
    seeds = SEEDS.read_text().split()
    assert [hash_of(seed) in opening.out for seed in seeds] == [True] * 3
    assert SEEDS.stat().st_mode & 0o077 == 0
    post(*ORDERS)

    told = opening.out + opening.err + FILE.read_text()
    for number, order in enumerate(("bombs the population of B1", "of G2", "attacks G3")):
        assert not any(seed in told for seed in seeds[number:])
        assert order not in told
        phase = ("--phase", PHASES[number], "--go-on")
        run = brink("resolve", FILE, *phase, "--public", "public.json")
        assert (run.status, order in run.out, seeds[number] in run.out) == (0, True, True)
        told += run.out + run.err + FILE.read_text()
        public = [move["do"] for move in read(Path("public.json"))["moves"]]
        assert ("launch" in public, "attack" in public) == (number >= 1, number >= 2)
        for verdict in brink("check", "--json", FILE, "public.json").json:
            assert (verdict["status"], verdict["notes"]) == ("legal", [])
    assert read()["result"]["winners"] == ["Red"]
    assert "the game is over: Red wins" in brink("resolve", FILE).prose


def test_the_report_shows_each_roll_and_check_catches_a_changed_one(brink):
    write(game(commit(PRE, hash_of("example")), *ORDERS))
    Path("mine.txt").write_text("example")
    report = brink("resolve", FILE, "--seeds", "mine.txt", "--go-on").out
    record = read()
    closing = next(move for move in record["moves"] if move["do"] == "resolve")
    (face,) = closing["dice"]
    assert f"Roll 1, Blue's patrol against Red's bomber over B1: {face}," in report
    assert Path("mine.txt").read_text().split()[0] == "example"
    closing["dice"] = [face % 6 + 1]
    write(record)
    assert "three-phase-war.dice.seed" in brink("check", FILE).out


def test_orders_without_a_hash_are_rolled_and_the_report_says_so(brink):
    write(game(*ORDERS[:3]))
    assert "No hash was published before the orders" in brink("resolve", FILE, "--go-on").out
    added = [(move["do"], move["phase"]) for move in read()["moves"][3:]]
    assert added == [("resolve", PRE), ("commit", NUCLEAR), ("commit", POST)]


def test_a_phase_without_orders_is_closed_only_by_name(brink):
    write(game(*ORDERS[:3]))
    brink("resolve", FILE, "--go-on")
    before = FILE.read_bytes(), SEEDS.read_bytes()
    assert "post your orders for the nuclear phase" in brink("resolve", FILE).out
    assert "give --phase nuclear --go-on" in brink("resolve", FILE, "--go-on").prose
    assert "add --go-on" in brink("resolve", FILE, "--phase", NUCLEAR).prose
    assert (FILE.read_bytes(), SEEDS.read_bytes()) == before
    assert "0 missiles launched" in brink("resolve", FILE, "--phase", "ядерная", "--go-on").out


def test_a_resolved_phase_is_reported_again_and_not_rolled_again(brink):
    write(game(*ORDERS))
    first, before = brink("resolve", FILE, "--phase", PRE, "--go-on").out, FILE.read_bytes()
    assert brink("resolve", FILE, "--phase", PRE).out == first
    assert FILE.read_bytes() == before


def test_winter(brink):
    regions = {own[0]: {"silos": 8} for own in SIDES.values()}
    salvos = (launch("Red", "B1", 8), launch("Blue", "G1", 8), launch("Green", "R1", 6))
    write(position(NUCLEAR, regions, *salvos))
    assert "Nobody survives" in brink("resolve", FILE).out
    assert brink("check", "--json", FILE).json[0]["outcome"] == "all-lose"


def test_nothing_that_the_file_held_is_lost(brink):
    record = json.loads((FIXTURES / "russian.json").read_text(encoding="utf-8"))
    record |= {"$schema": "war.schema.json", "_moves": {"post": 10**30}}
    record["приказы"][0]["_link"] = "#12"
    write(record)
    assert brink("resolve", FILE, "--go-on").status == 0
    written = read()
    assert [move["do"] for move in written["приказы"][-2:]] == ["resolve", "commit"]
    del written["приказы"][-2:]
    assert list(written.items()) == list(record.items())


def test_a_file_of_lines_stays_one_line(brink):
    write(game(*ORDERS), lines := Path("war.jsonl"))
    brink("resolve", lines, "--go-on")
    assert len(lines.read_text().splitlines()) == 1
    assert len(read(lines)["moves"]) > len(ORDERS)


def test_names_stay_text(brink):
    side, region = "[b]Red[/b] {0}", "[url=x]R\u202e1"
    write(
        {**game(patrol(side, region)), "setup": {side: [region, "Y", "Z"], "Blue": SIDES["Blue"]}}
    )
    report = brink("resolve", FILE, "--format", "bbcode", "--go-on").out
    assert "[*]［b］Red［/b］ {0} patrols ［url=x］R\\u202e1 with 1 squadron." in report
    assert set(re.findall(r"\[.*?\]", report)) == {"[b]", "[/b]", "[list]", "[*]", "[/list]"}


def test_the_two_languages_have_the_same_phrases_with_the_same_facts():
    def facts(language):
        return {
            kind: {name for _, name, _, _ in Formatter().parse(phrase) if name}
            for kind, phrase in language.phrases.items()
        }

    assert facts(LANGUAGES["ru"]) == facts(LANGUAGES["en"])


def test_russian_reports_have_no_english():
    for number in range(15):
        record = GAME.simulate(Random(number), {})
        reporter = Reporter(record, LANGUAGES["ru"])
        for phase in (move.phase for move in record.moves if isinstance(move, Resolve)):
            lines = [
                line for heading, items in reporter.results(phase) for line in (heading, *items)
            ]
            assert not re.search("[a-z]{2}", re.sub("Player|[0-9a-f]{32}", "", " ".join(lines)))


def test_russian_numbers():
    words = [LANGUAGES["ru"].counted(n, "points") for n in (0, 1, -2, 5, 11, 21, 24, 112)]
    assert " ".join(words) == "0 очков 1 очко -2 очка 5 очков 11 очков 21 очко 24 очка 112 очков"


RUSSIAN_NAMES = {**game(), "setup": {"Север": ["Урал", "Ока", "Дон"], "Blue": SIDES["Blue"]}}


@pytest.mark.parametrize(
    ("content", "flags", "status", "words"),
    [
        (game(bomb("Red", "R1")), [], 1, "Red's own region"),
        (game(commit(PRE, "0" * 64), *ORDERS), ["--go-on"], 2, "war.json.seeds does not exist"),
        (game(*ORDERS), ["--phase", POST], 2, "pre-nuclear phase is the one to resolve"),
        (game(*ORDERS), ["--public", FILE], 2, "must be different files"),
        (game(*ORDERS), ["--public", SEEDS], 2, "must be different files"),
        (game(*ORDERS), ["--format", "html"], 2, "unknown format"),
        (game(resolve(PRE)), ["--seeds", "no/such/folder", "--phase", NUCLEAR], 2, "no folder"),
        ([game(*ORDERS)], [], 2, "one JSON object"),
        (gzip.compress(json.dumps(game()).encode(), mtime=0), [], 2, "not packed"),
        (json.dumps(RUSSIAN_NAMES, ensure_ascii=False).encode("cp1251"), [], 2, "UTF-8"),
    ],
    ids=lambda _: "",
)
def test_a_refusal_changes_nothing(brink, content, flags, status, words):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    FILE.write_bytes(data)
    run = brink("resolve", FILE, *flags)
    assert (run.status, run.out, FILE.read_bytes(), SEEDS.exists()) == (status, "", data, False)
    assert words in run.prose


def test_the_wrong_seeds_are_refused(brink):
    write(game(commit(PRE, hash_of("example")), *ORDERS))
    SEEDS.write_text("another\n")
    assert "has no seed with that hash" in brink("resolve", FILE, "--go-on").prose


@pytest.mark.parametrize("is_new", [True, False])
def test_seeds_are_never_added_to_another_kind_of_file(brink, is_new):
    other, text = Path("other.json"), json.dumps(game(), indent=2)
    other.write_text(text)
    if not is_new:
        write(game())
    flags = ["--players", "-"] * is_new
    run = brink("resolve", FILE, "--seeds", other, *flags, stdin="Red: A, B, C\nBlue: D, E, F")
    assert (run.status, other.read_text(), FILE.exists()) == (2, text, not is_new)
    assert "not a file of seeds" in run.prose


def test_a_war_is_not_begun_if_its_seeds_have_nowhere_to_go(brink):
    flags = "--players", "-", "--seeds", "missing/war.seeds"
    run = brink("resolve", FILE, *flags, stdin="Red: A, B, C\nBlue: D, E, F")
    assert (run.status, FILE.exists()) == (2, False)


def test_standard_input_cannot_be_written_to(brink):
    assert "name its file" in brink("resolve", "-", stdin=json.dumps(game())).prose


POSTS = Path("posts.txt")
EVERYONE = "Red: build 2 silos in R1\nBlue: patrol B1\nGreen: pass\n"


def paste(brink, text, *flags, encoding="utf-8"):
    POSTS.write_text(text, encoding=encoding, newline="\r\n")
    return brink("resolve", FILE, "--orders", POSTS, *flags)


def kinds():
    return [move["do"] for move in read()["moves"] if move["do"] != "commit"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dry_run_saves_nothing(brink, encoding):
    write(game())
    run = paste(brink, "Red: патрулирую R1", "--dry-run", encoding=encoding)
    assert (run.status, read(), SEEDS.exists()) == (0, game(), False)
    assert "Line 1: Red patrols R1 with 1 squadron." in run.out


def test_all_errors_come_at_once_and_nothing_is_saved(brink):
    write(game())
    run = paste(brink, "Red: bomb B1\nBlue: bomb B1 silos\nGreen: pass", "--go-on")
    assert (run.status, run.out, read(), run.err.count("Reply:")) == (2, "", game(), 2)


def test_the_roll_waits_and_a_saved_order_can_be_corrected(brink):
    write(game())
    assert (paste(brink, "Red: patrol R1").status, kinds()) == (3, ["patrol"])
    assert "orders from Blue and Green" in brink("show", FILE).prose
    run = paste(brink, "Red: patrol R1\nRed: R2 instead of R1", "--go-on")
    assert (kinds(), "Red patrols R2" in run.out) == (["patrol", "resolve"], True)


@pytest.mark.parametrize("flags", [[], ["--phase", PRE], ["--public", "public.json"]])
def test_a_script_gets_no_roll_while_a_player_is_missing(brink, flags):
    write(game(*ORDERS))
    run = brink("resolve", FILE, *flags)
    assert (run.status, run.out, "resolve" in kinds()) == (3, "", False)


AHEAD = "Red: build 1 silo and 1 base in R1, launch 1 missile at B1 population\n"
PASSES = "Blue: pass\nGreen: pass\n"


@pytest.mark.parametrize("flags", [[], ["--go-on"], ["--go-on", "--phase", PRE]])
@pytest.mark.parametrize(
    ("saved", "posts"),
    [
        ("", EVERYONE),
        ("", AHEAD + PASSES),
        ("", f"Red: pass\n{PASSES}"),
        ("Red: build 2 silos in R1", PASSES),
        (f"Green: pass\n{AHEAD}", "Green: pass\nBlue: pass"),
        (AHEAD, None),
    ],
)
def test_the_same_command_twice_rolls_once(brink, saved, posts, flags):
    write(game())
    paste(brink, saved)
    if posts is None:
        post(*({"by": side, "do": "pass", "phase": PRE} for side in ("Blue", "Green")))

    def run():
        return brink("resolve", FILE, *flags) if posts is None else paste(brink, posts, *flags)

    assert (run().status, kinds().count("resolve")) == (0, 1)
    before = FILE.read_bytes()
    assert "results of the nuclear" not in run().out
    assert FILE.read_bytes() == before


def test_the_rehearsal_is_known_by_its_seeds(brink):
    players = "Red: A, B, C\nBlue: D, E, F"
    for name, flags in {"real.json": [], "mock.json": ["--rehearse"]}.items():
        brink("resolve", name, "--players", "-", *flags, stdin=players)
        notes = brink("check", "--json", name).json[0]["notes"]
        assert ["rehearsal's seeds" in note for note in notes] == [True] * len(flags)


@pytest.mark.parametrize("name", [SEEDS, "copy.txt"])
@pytest.mark.parametrize(
    "command",
    [
        ["check"],
        ["adjudicate"],
        ["convert"],
        ["resolve"],
        ["resolve", "new.json", "--players"],
        ["resolve", "new.json", "--dry-run", "--players"],
    ],
)
def test_no_error_quotes_a_seed(brink, name, command):
    Path(name).write_text("284fb154f26c638685f57243858d7803\nabcfb154f26c638685f57243858d7803\n")
    run = brink(*command, name)
    assert (run.status, "fb154" in run.out + run.err) == (2, False)
    assert "file of seeds" in run.prose


@pytest.mark.parametrize("command", ["show", "adjudicate"])
@pytest.mark.parametrize("is_legal", [True, False])
def test_a_page_of_a_running_war_has_no_secret(brink, command, is_legal):
    last = launch("Red", "G1", 1 if is_legal else 5)
    write(game(build("Red", "R1", silos=2), bomb("Blue", "G2"), resolve(PRE), last))
    brink(command, FILE, "--html", "war.html")
    page = Path("war.html").read_text(encoding="utf-8")
    assert "Blue bombs the population of G2" in page
    assert not re.search("Red launches|cannot send", page)
    assert ("Illegal, for a reason that would give away" in page) != is_legal


def test_the_standings_do_not_quote_a_secret_order(brink):
    write(game(build("Red", "R1", silos=2), resolve(PRE), launch("Red", "G1", 5)))
    brink("standings", FILE, "--html", "league.html")
    page = Path("league.html").read_text(encoding="utf-8")
    assert ("would give away" in page, "cannot send" in page) == (True, False)


def test_a_side_has_its_own_orders_on_its_page(brink):
    write(game(*ORDERS))
    brink("show", FILE, "--as", "Red", "--html", "war.html")
    page = Path("war.html").read_text(encoding="utf-8")
    assert ("Red launches" in page, "Blue patrols" in page) == (True, False)


def test_the_whole_thread_may_be_pasted_in_each_phase(brink):
    write(game())
    thread = brink("resolve", FILE).out + EVERYONE
    thread += paste(brink, thread).out + "Red: launch 2 at B1 population"
    assert paste(brink, thread).status == 0
    assert kinds() == ["build", "patrol", "pass", "resolve", "launch", "resolve"]


@pytest.mark.parametrize(("answer", "is_rolled"), [("y\n", True), ("\n", False), ("", False)])
def test_a_terminal_is_asked_before_the_roll(brink, monkeypatch, answer, is_rolled):
    write(game(*ORDERS))
    terminal = SimpleNamespace(isatty=lambda: True, readline=lambda: answer, flush=lambda: None)
    streams = SimpleNamespace(stdin=terminal, stdout=terminal, stderr=sys.stderr)
    monkeypatch.setattr("brink.cli.resolve.sys", streams)
    assert "from Green. Roll without them?" in brink("resolve", FILE).err
    assert ("resolve" in kinds()) == is_rolled


def test_a_post_that_is_lost_can_be_printed_again(brink, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write(game(*ORDERS))
    monkeypatch.setattr("brink.document.terminal.write_data", full)
    run = brink("resolve", FILE, "--language", "ru", "--go-on")
    assert (run.status, kinds()[-1]) == (2, "resolve")
    assert "brink resolve war.json --phase pre-nuclear --language ru" in run.err


def test_every_fault_in_a_list_of_players_is_named(brink):
    run = brink("resolve", FILE, "--players", "-", stdin="Red: A, B\nBlue: C, D, E\nOwl: F, G, c")
    assert (run.status, FILE.exists()) == (2, False)
    assert "line 1: " in run.err
    assert 'line 3: the region "c" is on line 2 already' in run.err
