import doctest
import re

import pytest

from scripts.transcripts import PAGES, ROOT, rerun

pages = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)


@pages
def test_the_output_shown_is_real(path):
    page = path.read_text(encoding="utf-8")
    assert rerun(path) == page, "run `python -m scripts.transcripts`, and read the difference"


@pages
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [path.name for path in PAGES[1:] if f"(docs/{path.name})" not in readme] == []


def test_the_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs" / "python.md").read_text(encoding="utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    )
    assert results.attempted
    assert not results.failed
