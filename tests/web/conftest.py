import shutil

import pytest
from playwright.sync_api import sync_playwright
from serving import BROWSER_FLAGS, Server


@pytest.fixture
def server(db):
    running = Server(db, "--seed", 1, "--beat", 0)
    yield running
    running.kill()
    assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        system = shutil.which("chromium") or shutil.which("google-chrome")
        yield playwright.chromium.launch(executable_path=system, args=BROWSER_FLAGS)


@pytest.fixture
def new_page(browser):
    """A page in a browser context of its own, as on another person's device."""
    contexts, faults = [], []

    def note(message):
        expected = ("WebSocket connection", "Failed to load resource")  # restarts and refusals
        if message.type == "error" and not message.text.startswith(expected):
            faults.append(message.text)

    def new_page(width=390, height=800, motion="reduce"):
        size = {"width": width, "height": height}
        contexts.append(
            browser.new_context(viewport=size, reduced_motion=motion, ignore_https_errors=True)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("console", note)
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not faults
