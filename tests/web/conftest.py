from pathlib import Path

import pytest
from browsing import settled
from playwright.sync_api import sync_playwright
from serving import launch_chromium

# Tests read layouts and canvases. With no memory for tiles, Chromium spares itself the painting.
UNPAINTED = "--force-gpu-mem-available-mb=1"


@pytest.fixture
def beat():
    """How many milliseconds an NPC takes. A test may ask for real pacing in its place."""
    return 0


@pytest.fixture
def server(start_server, db, beat):
    return start_server(db, "--seed", 1, "--beat", beat)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright, UNPAINTED)


@pytest.fixture
def new_page(browser):
    """A page in a browser context of its own, as on another person's device.

    Any error in it fails the test, and so does any fault that layout.js sees in it.
    """
    contexts, faults = [], []

    def note(message):
        expected = ("WebSocket connection", "Failed to load resource")  # restarts and refusals
        if message.type == "error" and not message.text.startswith(expected):
            faults.append(message.text)

    def new_page(width=390, height=800, motion="reduce", **device):
        size = {"width": width, "height": height}
        device |= {"viewport": size, "reduced_motion": motion, "ignore_https_errors": True}
        contexts.append(browser.new_context(**device))
        contexts[-1].add_init_script(path=Path(__file__).with_name("layout.js"))
        contexts[-1].on("console", note)
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not faults, "\n".join(map(str, faults))


@pytest.fixture
def hand(server):
    """The game master, without a browser."""
    return server.gm().watch("tables")


@pytest.fixture
def gm(server, new_page):
    return server.gm().carry_on_in(new_page(1280, 800), f"{server.url}/gm")


@pytest.fixture
def join(server, hand, new_page):
    """A small phone on a home network, where pages are not a secure context."""
    home = f"http://tavern.test:{server.port}"
    hand.do("public-url", url=home)

    def join(name, brings="100", **device):
        page = new_page(**{"width": 320, "height": 568} | device)
        return server.player(name, brings).carry_on_in(page, f"{home}/play")

    return join


@pytest.fixture
def screen(server, new_page):
    page = new_page(1920, 1080)
    page.goto(f"{server.url}/screen?code={server.code}")
    settled(page)
    return page
