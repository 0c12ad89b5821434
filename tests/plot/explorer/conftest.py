import os
from contextlib import contextmanager

import pytest

from tests.waiting import HANG_SECONDS

from .browsing import LAPTOP, Reader, chromium, find_chromium


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session: Playwright keeps an event loop running, which other tests would find."""
    if not os.environ.get("SOCIOGRAPH_REQUIRE_BROWSER"):
        pytest.importorskip("playwright")
        if not find_chromium():
            pytest.skip("there is no Chromium on PATH")
    assert find_chromium(), "there is no Chromium on PATH"
    with chromium() as browser:
        yield browser


def new_window(browser, **options):
    window = browser.new_context(**{"viewport": LAPTOP, "offline": True} | options)
    window.set_default_timeout(1000 * HANG_SECONDS)
    return window


@pytest.fixture(scope="package")
def window(browser):
    """A window without a network. It costs more to open than the page does, so its tabs serve most tests."""
    window = new_window(browser)
    window.new_page()  # a window closes with its last tab
    return window


@contextmanager
def opening(window):
    """A function that opens a file in a new tab, and the list of what goes wrong there."""
    problems, opened = [], []

    def open_file(path, **options):
        tab = (new_window(window.browser, **options) if options else window).new_page()
        opened.append(tab.context if options else tab)
        tab.on("console", lambda said: said.type in ("error", "warning") and problems.append(said.text))
        tab.on("pageerror", lambda error: problems.append(error.stack))
        tab.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        tab.on("request", lambda asked: asked.url == path.as_uri() or problems.append(asked.url))
        tab.goto(path.as_uri())
        return tab

    yield open_file, problems
    for tab_or_window in opened:
        tab_or_window.close()


@pytest.fixture
def open_file(window):
    """Open a file in a new tab. The test fails on a logged problem, a dialog or a request."""
    with opening(window) as (open_file, problems):
        yield open_file
    assert problems == []


@pytest.fixture
def read(open_file, tmp_path):
    """Save an explorer and open it."""

    def read(explorer, **options):
        explorer.save(path := tmp_path / "page.html")
        return Reader(open_file(path, **options))

    return read


@pytest.fixture(scope="module")
def shared_tabs(window):
    with opening(window) as (open_file, problems):
        yield {}, open_file, problems


@pytest.fixture
def shared(shared_tabs, tmp_path):
    """As ``read``, given a function that makes the explorer. Tests share its tab, and start afresh."""
    readers, open_file, problems = shared_tabs

    def shared(make):
        if make in readers:
            readers[make].tab.bring_to_front()
            return readers[make].go()
        make().save(path := tmp_path / f"{make.__name__}.html")
        return readers.setdefault(make, Reader(open_file(path)))

    problems.clear()
    yield shared
    assert problems == []
