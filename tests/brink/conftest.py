import os
import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    """A real one. CI insists on it; elsewhere its tests are skipped without it."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not os.environ.get("CI"):
        pytest.importorskip("playwright")
        if chromium is None:
            pytest.skip("no Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()
