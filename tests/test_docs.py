import doctest
import re
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

import referee
from scripts.transcripts import PAGES, ROOT, rerun

pages = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(ROOT).as_posix())


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """The file and anchor of each link or picture that stays within the project."""
    for token in tokens(page):
        for child in token.children or ():
            if address := child.attrGet("href") or child.attrGet("src"):
                url = urlsplit(address)
                if not url.scheme:
                    yield (page.parent / url.path).resolve() if url.path else page, url.fragment


def anchors(page):
    """Those that GitHub makes from the headings."""
    parsed = tokens(page)
    headings = (parsed[at + 1] for at, token in enumerate(parsed) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", each.content.lower()).replace(" ", "-") for each in headings}


@pages
def test_the_output_shown_is_real(path):
    page = path.read_text(encoding="utf-8")
    assert rerun(path) == page, "run `python -m scripts.transcripts`, and read the difference"


@pages
def test_links_and_their_anchors_lead_somewhere(path):
    broken = [
        (file, anchor)
        for file, anchor in links(path)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@pages
def test_no_markup_shows_as_text(path):
    """As it does when rewrapping joins the lines of a table or a list, or a span is left open."""
    spans = (child for token in tokens(path) for child in token.children or ())
    texts = [span.content for span in spans if span.type == "text"]
    assert [text for text in texts if re.search(r"[|`*]|\]\(|[.:] - |#+ ", text)] == []


@pages
def test_each_row_of_a_table_has_the_cells_of_its_header(path):
    """A reader is shown no cell beyond those."""
    lines = path.read_text(encoding="utf-8").splitlines()
    for table in (token for token in tokens(path) if token.type == "table_open"):
        rows = lines[slice(*table.map)]
        assert len({len(re.findall(r"(?<!\\)\|", row)) for row in rows}) == 1, rows[0]


def test_the_app_has_the_words_that_the_guide_puts_in_bold():
    files = (file for file in (ROOT / "brink").rglob("*") if file.suffix in (".html", ".py"))
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    guide = "".join(
        page.read_text(encoding="utf-8") for page in PAGES if page.match("docs/guide/*")
    )
    labels = {" ".join(label.split()) for label in re.findall(r"(?s)\*\*(.+?)\*\*", guide)}
    assert labels
    assert {it for it in labels if not re.search(rf"[\">] ?{re.escape(it)}(?!\w)", source)} == set()


def test_every_picture_is_shown():
    shown = {file for page in PAGES for file, _ in links(page)}
    assert {*(ROOT / "docs" / "pictures").iterdir()} - shown == set()


def test_every_page_is_at_most_two_links_from_the_readme():
    near = {file for file, _ in links(ROOT / "README.md") if file in PAGES}
    further = {file for page in near for file, _ in links(page)}
    assert {*PAGES[1:]} - near - further == set()


def test_the_whole_records_shown_are_legal():
    blocks = [token.content for page in PAGES for token in tokens(page) if token.info == "json"]
    statuses = {referee.check(block).status for block in blocks if block.startswith('{"game"')}
    assert statuses == {"legal"}


def test_the_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = ROOT / "docs" / "reference" / "python.md"
    text = page.read_text(encoding="utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    )
    assert results.attempted
    assert not results.failed
