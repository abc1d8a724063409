"""Folders and zip files as leagues send them: each game is judged or named."""

import bz2
import gzip
import io
import json
import lzma
import os
import sys
import tarfile
import zipfile
from random import Random

import pytest

from referee.reading.limits import MAX_RECORD_BYTES
from tests.brink.services.batch.test_check import ILLEGAL, LEGAL

LOG = "SETUP: Red will play as USSR.\nBlue will play as USA.\nUSSR +6 in Cuba [0][6]\n"
PACK = json.dumps({"extends": "stand-in-1"})
LEAGUE = {
    "1/a.json": LEGAL,
    "1/b.jsonl.gz": gzip.compress(f"{LEGAL}\n{ILLEGAL}".encode()),
    "2/final.txt": f"The final\n\n{LOG}".encode("utf-16"),
    "2/thread.md": f"# Round 2\n```\n{LOG}```",
    "2/untitled": LOG,
    # These may be games.
    ".draft.json": ILLEGAL,
    "a.json.bak": ILLEGAL,
    "mail.txt": f"Here it is:\n{ILLEGAL}",
    "report.docx": "?",
    # These are not.
    ".DS_Store": b"\0\0\0\1Bud1",
    "__MACOSX/._a.json": b"\0\5\x16\7",
    "board.png": b"\x89PNG\0",
    "own.pack.json": PACK,
    "readme.txt": "Bob will play as USSR next week.",
}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def tarred():
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a.json"))
    return data.getvalue()


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def check(brink):
    def run(data):
        return brink("check", "-", "--json", "--jobs", 1, stdin=data).json

    return run


@pytest.mark.parametrize(
    ("files", "path", "prefix"),
    [
        ({f"x/{name}": content for name, content in LEAGUE.items()}, "x", "x"),
        ({"x.zip": zipped(LEAGUE | {"1/": ""})}, "x.zip", "x.zip"),
        ({"x/y.ZIP": zipped(LEAGUE, zipfile.ZIP_STORED)}, "x", "x/y.ZIP"),
        ({"x.zip": zipped({"y.zip": zipped(LEAGUE)})}, "x.zip", "x.zip/y.zip"),
        ({"x.zip": zipped({k.replace("/", "\\"): v for k, v in LEAGUE.items()})}, "x.zip", "x.zip"),
        ({"x.gz": gzip.compress(zipped(LEAGUE))}, "x.gz", "x.gz"),
        ({}, "-", "-"),
    ],
    ids=["folder", "zip", "zip in folder", "zip in zip", "backslashes", "zip in gzip", "stdin"],
)
def test_every_entry_is_judged_named_or_counted(files, path, prefix, brink, tmp_path):
    write(files, tmp_path)
    run = brink("check", path, "--json", stdin=zipped(LEAGUE))
    assert [(each["file"].removeprefix(prefix), each["status"]) for each in run.json] == [
        ("/1/a.json", "legal"),
        ("/1/b.jsonl.gz", "legal"),
        ("/1/b.jsonl.gz", "illegal"),
        ("/2/final.txt", "illegal"),
        ("/2/thread.md", "illegal"),
        ("/2/untitled", "illegal"),
    ]
    assert run.err.splitlines()[-5:] == [
        "  Passed over: 9 files or folders, of which these may hold a game:",
        *(
            f"    {prefix}/{name}"
            for name in (".draft.json", "a.json.bak", "mail.txt", "report.docx")
        ),
    ]


@pytest.mark.parametrize("games", [{}, {"a.json": LEGAL}])
def test_what_is_passed_over_is_told_without_totals_too(games, brink, tmp_path):
    write(games | {".old/b.json": ILLEGAL, ".git/c.json": ILLEGAL}, tmp_path)
    assert brink("check", ".").err.endswith(
        "2 files or folders, of which these may hold a game:\n  .old\n"
    )


def test_text_after_an_unfinished_log_is_counted(brink):
    run = brink("check", "-", stdin=f"{LOG}\nWhat now?\n{LOG}")
    assert "Passed over: text after 1 log that names no winner" in run.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and named pipes")
def test_a_bad_link_or_a_pipe_costs_only_itself(brink, tmp_path):
    write({"z.json": ILLEGAL}, tmp_path)
    for name, target in {"loop.json": "loop.json", "lost.json": "no", "round": "round"}.items():
        (tmp_path / name).symlink_to(target)
    os.mkfifo("pipe.json")
    run = brink("check", ".", "--json")
    assert [each["status"] for each in run.json] == ["unreadable", "unreadable", "illegal"]
    assert run.err.split()[-2:] == ["pipe.json", "round"]


def test_a_member_is_opened_by_the_name_that_check_gives(brink, tmp_path):
    write({"x.zip": zipped(LEAGUE | {"y.zip": zipped({"c.json": ILLEGAL})})}, tmp_path)
    for member, status in {"1/a.json": 0, "a.json.bak": 1, "y.zip/c.json": 1, "1/a": 2}.items():
        assert brink("adjudicate", f"x.zip/{member}").status == status
    assert brink("adjudicate", "x.zip/1/b.jsonl.gz", "--line", 2).status == 1
    assert len(brink("check", "x.zip/2", "--json").json) == 3
    assert "several files" in brink("adjudicate", "x.zip", "--line", 1).err
    assert "would overwrite" in brink("show", "x.zip/1/a.json", "--html", "x.zip").err


def test_a_path_through_a_plain_file_is_not_that_file(brink, tmp_path):
    write({"a.json": LEGAL}, tmp_path)
    assert brink("check", "a.json/b.json").status == 2


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("own.pack.json", None),
        ("./packs/é.pack.json.gz", None),
        ("top.pack.json", "no such file"),
        ("../top.pack.json", "in the record's folder"),
    ],
)
@pytest.mark.parametrize("layout", ["{}\n", "[{}]"])
def test_a_pack_is_found_beside_its_record_in_a_zip(name, words, layout, check):
    position = {"phase": "ground", "to_move": "WP", "blocs": {"WP": {}, "AA": {}}}
    record = json.dumps({"game": "defcon-1", "pack": name, "position": position})
    packs = {"1/own.pack.json": PACK, "1/packs/é.pack.json.gz": gzip.compress(PACK.encode())}
    (verdict,) = check(zipped(packs | {"1/a.json": layout.format(record), "top.pack.json": PACK}))
    assert verdict["status"] == "legal" if words is None else words in verdict["message"]


def with_bad_first(content=LEGAL, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("a.json", content, method)
        archive.writestr("b.json", ILLEGAL)
    return data.getvalue()


def locked():
    data = bytearray(with_bad_first())
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("archive", "words"),
    [
        (locked, "password"),
        (lambda: with_bad_first().replace(b"resign", b"resigh"), "damaged"),
        (lambda: with_bad_first(method=zipfile.ZIP_BZIP2), "bzip2"),
        (lambda: with_bad_first(bytes(8 * MAX_RECORD_BYTES), zipfile.ZIP_DEFLATED), "its size"),
        (lambda: with_bad_first(gzip.compress(b"\n" * 8 * MAX_RECORD_BYTES)), "limit"),
        (lambda: with_bad_first(zipped({"a.zip": zipped({"a.zip": zipped({})})})), "nested"),
    ],
)
def test_a_bad_member_costs_only_itself(archive, words, check):
    bad, good = check(archive())
    assert (bad["status"], words in bad["message"], good["status"]) == (
        "unreadable",
        True,
        "illegal",
    )


def test_many_small_bombs_add_up(check):
    verdicts = check(zipped({f"{n}.json": " " * (MAX_RECORD_BYTES // 2) for n in range(12)}))
    assert "its size" in verdicts[-1]["message"]


def test_damage_anywhere_in_a_zip_is_never_our_fault(brink):
    sound, rng = zipped({"a.json": LEGAL, "b.txt": LOG}), Random(0)
    for _ in range(150):
        data = bytearray(sound)
        data[rng.randrange(len(data))] = rng.choice([0, 1, 128, 255])
        run = brink("check", "-", "--jobs", 1, stdin=bytes(data))
        assert run.status in (1, 2) or "may hold a game" in run.err, data


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"7z\xbc\xaf'\x1c\0\4", "a 7z archive"),
        (b"Rar!\x1a\7\1\0", "a RAR archive"),
        (tarred(), "a tar archive"),
        (gzip.compress(tarred()), "a tar archive"),
        (bz2.compress(LEGAL.encode()), "bzip2"),
        (lzma.compress(LEGAL.encode()), "xz"),
        (b"%PDF-1.7", "a PDF"),
        (zipped({"[Content_Types].xml": ""}), "an office document"),
        (zipped(LEAGUE)[:300], "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_formats_are_named(content, words, brink, tmp_path):
    write({"x/games.tgz": content, "x/z.json": LEGAL}, tmp_path)
    run = brink("check", "x")
    assert (run.status, words in run.prose) == (2, True)
