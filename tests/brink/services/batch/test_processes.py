"""What only shows in a real process: workers, signals, pipes, consoles and imports."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.brink.services.batch.test_check import HOSTILE, ILLEGAL, LEGAL, MIXED

ROOT = Path(__file__).parents[4]
BRINK = [sys.executable, "-m", "brink"]
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and process groups")


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), cwd=ROOT, capture_output=True, check=False, **options
    )


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("archive") / "games.jsonl"
    path.write_text((MIXED + "\n") * 800)
    return path


def test_the_output_is_the_same_for_any_number_of_jobs(archive):
    one, three = (run(*BRINK, "check", archive, "--json", "--jobs", jobs) for jobs in (1, 3))
    assert (one.returncode, one.stdout, one.stderr) == (
        three.returncode,
        three.stdout,
        three.stderr,
    )
    assert [json.loads(line)["line"] for line in one.stdout.splitlines()] == list(range(1, 4001))


def test_solve_takes_a_batch_in_order():
    arguments = "solve", "strike", "fixtures/deterrence/rulebook", "--as", "US", "--json", "--jobs"
    one, two = (run(*BRINK, *arguments, jobs) for jobs in (1, 2))
    assert one.stdout == two.stdout
    assert {json.loads(line)["status"] for line in one.stdout.splitlines()} == {"answered"}


DEADLY = """
import os, brink.cli.check as command, brink.cli.main
check = command.check
command.check = lambda record, seconds: os._exit(9) if record.id else check(record, seconds)
brink.cli.main.main()
"""


@posix
def test_a_dead_worker_costs_only_its_record(tmp_path):
    lines = [LEGAL] * 3000
    lines[1500] = LEGAL[:-1] + ', "id": "deadly"}'
    (file := tmp_path / "a.jsonl").write_text("\n".join(lines))
    done = run(sys.executable, "-c", DEADLY, "check", file, "--json", "--jobs", 2)
    verdicts = [json.loads(line) for line in done.stdout.splitlines()]
    assert [verdict["line"] for verdict in verdicts] == list(range(1, 3001))
    assert [verdict["line"] for verdict in verdicts if verdict["status"] != "legal"] == [1501]
    assert (done.returncode, "worker died" in verdicts[1500]["message"]) == (70, True)


def start(archive):
    command = [*BRINK, "check", *[archive] * 500, "--json", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell starts background jobs with Ctrl-C ignored, and their children inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(command, cwd=ROOT, start_new_session=True, **pipes)
    finally:
        signal.signal(signal.SIGINT, inherited)


@posix
def test_ctrl_c_gives_the_totals_so_far_and_leaves_no_worker(archive):
    with start(archive) as process:
        for _ in range(3000):
            process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate()
    assert process.returncode == 130
    assert errors.startswith(b"Interrupted. So far:\n")
    assert b"Traceback" not in errors
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


@posix
def test_a_closed_pipe_is_quiet(archive):
    with start(archive) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_an_ascii_console_gets_every_letter_in_some_form():
    record = json.dumps(json.loads(ILLEGAL) | {"id": HOSTILE}).encode()
    done = run(*BRINK, "check", "-", input=record, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 1
    assert b"\\u041f\\u0440" in done.stdout
    assert b"Detente" in done.stdout


@pytest.mark.parametrize(
    "arguments", [["--help"], ["check", "fixtures/deterrence/rulebook/construction.json"]]
)
def test_a_quick_command_loads_nothing_heavy(arguments):
    done = run(sys.executable, "-X", "importtime", "-m", "brink", *arguments, text=True)
    loaded = {
        line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()
    }
    assert (done.returncode, "typer" in loaded) == (0, True)
    assert not loaded & {
        "ortools",
        "rich",
        "jinja2",
        "prompt_toolkit",
        "constraint",
        "numba",
        "numpy",
    }


@posix
@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("check {legal} >&-", 0),
        ("check {legal} --json >&-", 0),
        ("check {legal} {legal} 2>&-", 0),
        ("check {legal} {legal} 2>/dev/full", 0),
        ("check - <&-", 2),
        ("check {legal} >/dev/full", 2),
        ("show {legal} >/dev/full 2>/dev/full", 2),
        ("check --no-such-flag 2>/dev/full", 2),
    ],
)
def test_a_closed_or_full_stream_is_neither_a_foul_nor_our_fault(command, status, tmp_path):
    (legal := tmp_path / "a.json").write_text(LEGAL)
    done = run("sh", "-c", f'"$@" {command.format(legal=legal)}', "sh", *BRINK)
    assert (done.returncode, b"Traceback" in done.stderr) == (status, False)


@posix
@pytest.mark.parametrize("command", ["show", "adjudicate"])
def test_a_page_sent_to_standard_output_is_all_that_is_there(command):
    done = run(*BRINK, command, "-", "--html", "/dev/stdout", input=LEGAL.encode())
    assert (done.returncode, done.stdout[:9].lower()) == (0, b"<!doctype")
