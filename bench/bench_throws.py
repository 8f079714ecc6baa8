"""Whether thrown dice keep up on a slow device, and what a phone must fetch before it can play."""

import sys
import tempfile
from pathlib import Path

from measure import TINY, at_least, at_most, finish
from playwright.sync_api import Page, sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from serving import Server, Watcher, launch_chromium

SEATS, EACH = 12, 5
ROUNDS = 1 if TINY else 5
LATE = 1.5 * 1000 / 60  # a frame that comes this long after the last has missed its turn

# Notes the time from frame to frame while dice are in motion.
FRAMES = """() => {
    window.gaps = [];
    let last;
    const tick = (now) => {
        const rolling = document.querySelector("[data-rolling]");
        if (rolling && last) gaps.push(now - last);
        last = rolling && now;
        requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
}"""
FETCHED = (
    """() => performance.getEntries().reduce((sum, got) => sum + (got.transferSize ?? 0), 0)"""
)


def sixty_dice(hand: Watcher, screen: Page, game: int) -> list[float]:
    """The gaps between frames while twelve cups lift."""
    hand.do("start", table=1, first=SEATS + 1)
    hand.do("throw", game=game, step=0, seat=SEATS - 1, shown="1")
    for seat in range(SEATS):
        hand.do("pick", game=game, step=seat + 1, seat=seat, option=EACH)
    for seat in range(SEATS - 1):
        hand.do("throw", game=game, step=SEATS + 1, seat=seat)
    screen.locator(".cup:not([data-rolling])").nth(SEATS - 2).wait_for()
    screen.locator(".felt").last.wait_for(state="detached")
    screen.evaluate("gaps = []")
    hand.do("throw", game=game, step=SEATS + 1, seat=SEATS - 1)
    screen.wait_for_timeout(2_500)  # a waiting locator would itself cost frames
    screen.locator(".verdict").wait_for()
    gaps = screen.evaluate("gaps")
    hand.do("abandon", game=game)
    return gaps


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    server = Server(Path(folder) / "tavern.db", "--seed", 1)
    try:
        browser = launch_chromium(playwright)
        hand = server.gm().watch("tables")
        for letter in "ABCDEFGHIJKL":
            hand.do("add-player", name=f"{letter}{letter.lower() * 4}", brings="100")
        hand.do("open", rules="kings-dice", sitters=list(range(2, SEATS + 2)))

        screen = browser.new_page(viewport={"width": 1280, "height": 720})
        screen.goto(f"{server.url}/screen?code={server.code}")
        screen.evaluate(FRAMES)
        screen.context.new_cdp_session(screen).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        gaps = [gap for game in range(1, ROUNDS + 1) for gap in sixty_dice(hand, screen, game)]
        what = f"frames on time, of {len(gaps)}, with 60 dice and the CPU slowed four times"
        if not TINY:
            at_least(what, 100 * sum(gap < LATE for gap in gaps) / len(gaps), 95, "%")
        screen.close()

        phone = browser.new_page(viewport={"width": 390, "height": 800})
        phone.goto(f"{server.url}/?code={server.code}", wait_until="networkidle")
        fetched = phone.evaluate(FETCHED)
        phone.get_by_label("name").fill("Wren")
        phone.get_by_label("Coin you bring").fill("100")
        phone.keyboard.press("Enter")
        phone.locator("main[data-live]").wait_for()
        fetched += phone.evaluate(FETCHED)
        at_most("a phone's fetching, from the door to its seat", fetched / 1000, 175, " kB")
    finally:
        server.kill()
finish()
