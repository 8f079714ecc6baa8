"""One evening in Firefox and one in WebKit, which is Safari's engine. See `.ci/run`."""

import shutil
from itertools import islice
from pathlib import Path

import pytest
from keyed import Keyed
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from serving import Server

PICTURES = Path(__file__).parents[1] / ".ci_cache"
LIKE_WIFI = "[::ffff:7f00:1]"  # this machine, but not a secure context
NPCS = ["Old Maud", "Silas Quill", "Bosun Harrow"]
CROWD = [f"Guard {letter}" for letter in "ABCDEFGHIJKL"]

# Where a text is drawn at its largest, in parts of the window.
LARGEST = """
const walk = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
const range = new Range(), found = [];
while (walk.nextNode()) {
  if (walk.currentNode.data.trim() !== arguments[0]) continue;
  range.selectNode(walk.currentNode);
  const [it] = range.getClientRects();
  if (it) found.push([it.height / innerHeight, it.bottom / innerHeight, it.right / innerWidth]);
}
return found.sort((a, b) => b[0] - a[0])[0];
"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # so that it calls nobody
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Page:
    """A window of its own. It is found by what a person would read on it."""

    def __init__(self, driver, url, width, height):
        driver.switch_to.new_window("window")
        self._driver, self._window = driver, driver.current_window_handle
        driver.set_window_size(width, height)
        driver.get(url)

    @property
    def driver(self):
        self._driver.switch_to.window(self._window)
        return self._driver

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, 30, 0.1, ignored_exceptions=[WebDriverException])
        return wait.until(condition, f"{self._driver.current_url} never had {what}")

    def shows(self, text):
        read = "return document.querySelector('main').innerText"
        # Firefox answers nothing while one page gives way to the next.
        self.until(lambda it: text in (it.execute_script(read) or ""), text)

    def can_be_read(self, texts, least):
        """Each is inside the window, and at least this part of its height."""

        def large_and_inside(driver):
            places = [driver.execute_script(LARGEST, text) for text in texts]
            return all(at and at[0] >= least and max(at[1:]) <= 1 for at in places)

        self.until(lambda it: it.execute_script("return document.fonts.status") == "loaded", "type")
        self.until(large_and_inside, f"{texts} in letters to read from a sofa")

    def picture(self, name):
        self.driver.save_screenshot(PICTURES / f"{name}.png")
        assert self.driver.execute_script("return document.body.scrollWidth <= innerWidth")

    def type(self, label, *keys):
        path = f'//label[contains(., "{label}")]//input'
        self.until(lambda it: it.find_element(By.XPATH, path), label).send_keys(*keys)

    def press(self, label):
        named = f'.="{label}" or text()[normalize-space()="{label}"] or @aria-label="{label}"'
        path = f"//button[not(@disabled or @data-fresh)][descendant-or-self::*[{named}]]"

        def pressed(driver):
            driver.find_element(By.CSS_SELECTOR, "main[data-live]:not(.busy)")
            shown = [it for it in driver.find_elements(By.XPATH, path) if it.is_displayed()]
            return shown and not shown[0].click()

        self.until(pressed, f"a button {label}")
        self.until(lambda it: it.find_element(By.CSS_SELECTOR, "main:not(.busy)"), "an answer")


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "tavern.db", "--seed", 1, "--beat", 0)
    yield running
    running.kill()
    assert "Traceback" not in running.log.read_text()


@pytest.fixture(params=[firefox, webkit])
def driver(request, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "*")
    with request.param() as driver:
        yield driver


def test_an_evening(server, driver, request):
    behind_the_scenes, there = Keyed(server), f"http://{LIKE_WIFI}:{server.port}"
    engine = request.node.callspec.id
    gm = Page(driver, server.link, 1280, 800)
    phone = Page(driver, f"{there}/?code={server.code}", 450, 850)
    assert not phone.driver.execute_script("return isSecureContext")
    phone.type("name", "Zoë", Keys.ENTER)
    phone.shows("100 gp")
    gm.shows("Zoë")
    zoe = Keyed(server, phone.driver.get_cookies()[0]["value"])
    screen = Page(driver, f"{there}/screen?code={server.code}", 1280, 760)

    gm.press("Crabjack")
    phone.press("Bet 10 gp")
    for move in zoe.moves():
        phone.press(move["label"])
    phone.shows(f"{zoe.view()['me']['purse'] // 100} gp")
    behind_the_scenes.do("close", table=1)

    table = behind_the_scenes.do("open", rules="kings-dice-short")
    for name in NPCS:
        behind_the_scenes.do("seat", table=table, name=name)
    phone.press("I’m in for 10 gp")
    behind_the_scenes.do("start", table=table)
    moves = zoe.moves()
    first = next(moves)
    screen.can_be_read(["Zoë", *NPCS], 1 / 40)
    for name, page in {"screen": screen, "phone": phone, "gm": gm}.items():
        page.picture(f"{engine}-{name}")
    phone.press(first["label"])
    for move in moves:
        phone.press(move["label"])

    me = zoe.view()["me"]
    behind_the_scenes.do("cash-out", person=me["id"])
    net = me["purse"] - 10_000
    phone.shows(f"Zoë {'+' if net > 0 else '−'}{abs(net) // 100} gp" if net else "Zoë")


def test_a_crowded_big_screen_shrinks_no_more_than_it_must(server, driver, request):
    gm = Keyed(server)
    table = gm.do("open", rules="kings-dice")
    for name in CROWD:
        gm.do("seat", table=table, name=name, brings="20")
    gm.do("start", table=table)
    for move in islice(gm.moves(), 1 + len(CROWD)):  # the King's Die, and everyone's handful
        gm.do(**move["send"])
    screen = Page(driver, f"{server.url}/screen?code={server.code}", 1280, 760)
    try:
        screen.can_be_read(CROWD, 1 / 50)
    finally:
        screen.picture(f"{request.node.callspec.id}-crowd")
