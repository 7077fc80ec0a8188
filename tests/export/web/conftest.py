import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from gdviz.export.web import pages, scenes
from gdviz.render.text.language import set_language
from tests.export.web.visitor import Visitor

QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)


@pytest.fixture(scope="package")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("web pages are tested in Chromium, which is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(qapp, browser):
    """Opens a file. The test fails if the page asks for anything else, or logs anything."""
    visitors = []

    def open_file(path, **screen):
        visitors.append(Visitor(browser.new_context(offline=True, **screen), path))
        return visitors[-1]

    yield open_file
    set_language("en")
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.requests == [visitor.address]
        assert visitor.complaints == []


@pytest.fixture
def few_values(monkeypatch):
    """Pages that are quick to make."""
    monkeypatch.setattr(scenes, "SLIDER_VALUES", 3)
    monkeypatch.setattr(pages, "IN_LESSON", replace(pages.IN_LESSON, own_stops=9, other_stops=2))
