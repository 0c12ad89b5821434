import os

import pytest

from .browsing import LAPTOP, Reader, chromium, find_chromium


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright keeps an event loop running, which other tests would find."""
    if not os.environ.get("SOCIOGRAPH_REQUIRE_BROWSER"):
        pytest.importorskip("playwright")
        if not find_chromium():
            pytest.skip("there is no Chromium on PATH")
    assert find_chromium(), "there is no Chromium on PATH"
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_file(browser):
    """Open a file in a new tab. The test fails on a logged problem, a dialog or a request."""
    problems, tabs = [], []

    def open_file(path, **options):
        tabs.append(tab := browser.new_page(**{"viewport": LAPTOP, "offline": True} | options))
        tab.on("console", lambda said: said.type in ("error", "warning") and problems.append(said.text))
        tab.on("pageerror", lambda error: problems.append(error.stack))
        tab.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        tab.on("request", lambda asked: asked.url == path.as_uri() or problems.append(asked.url))
        tab.goto(path.as_uri())
        return tab

    yield open_file
    for tab in tabs:
        tab.close()
    assert problems == []


@pytest.fixture
def read(open_file, tmp_path):
    """Save an explorer and open it."""

    def read(explorer, **options):
        explorer.save(path := tmp_path / "page.html")
        return Reader(open_file(path, **options))

    return read
