"""Chromium, Firefox and WebKit, driven through Selenium as a person would use them."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from serving import BROWSER_FLAGS

PICTURES = Path(__file__).parents[1] / ".ci_cache"

# Where a text is drawn at its largest, in parts of the window.
LARGEST = """
const walk = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
const range = new Range(), found = [];
while (walk.nextNode()) {
  if (walk.currentNode.data.trim() !== arguments[0]) continue;
  range.selectNode(walk.currentNode);
  const [box] = range.getClientRects();
  if (box) found.push([box.height / innerHeight, box.bottom / innerHeight, box.right / innerWidth]);
}
return found.sort((a, b) => b[0] - a[0])[0];
"""
UNFOLD_AND_AGREE = """
window.confirm = () => true;
for (let fold = arguments[0]; (fold = fold.parentElement.closest("details")); ) fold.open = true;
"""
WATCH_FOR_SENDING = """
const main = document.querySelector("main");
window.sending = new Promise((resolve) => {
  const noted = () => main.matches(".busy") && resolve("sent");
  new MutationObserver(noted).observe(main, { attributeFilter: ["class"] });
});
"""
# A page that has given way to another was sent there by the press.
HOW_IT_WENT = """
const dropped = new Promise((resolve) => setTimeout(resolve, 3000, "dropped"));
Promise.race([window.sending ?? "sent", dropped]).then(arguments[0]);
"""
OFFERED = """
return [...document.querySelectorAll("[data-send]:enabled")].some((button) =>
  JSON.parse(button.dataset.send).do === arguments[0] && button.checkVisibility());
"""


def chromium(profile, downloads, *flags, program=None):
    """It has a process group of its own, so that all of it can be killed at once."""
    options = webdriver.ChromeOptions()
    options.binary_location = program or shutil.which("chromium")
    for flag in ["--headless", f"--user-data-dir={profile}", *BROWSER_FLAGS, *flags]:
        options.add_argument(flag)
    # Each window would otherwise start a process to draw an address bar that nobody sees.
    options.add_argument("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    service = webdriver.ChromeService(
        shutil.which("chromedriver"), popen_kw={"start_new_session": True}
    )
    driver = webdriver.Chrome(options, service)
    saving = {"behavior": "allow", "downloadPath": str(downloads)}
    driver.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
    return driver


def firefox(downloads=None):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # so that it calls nobody
    options.set_preference("network.proxy.type", 0)
    if downloads:
        options.set_preference("browser.download.folderList", 2)  # the folder named next
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("pdfjs.disabled", True)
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
        return self.wait(lambda: condition(self.driver), what)

    def wait(self, condition, what):
        wait = WebDriverWait(self._driver, 120, 0.25, ignored_exceptions=[WebDriverException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"It never had {what}, only:\n{self.everything()}") from None

    def everything(self):
        return self.driver.execute_script("return document.body.innerText")

    def shows(self, text):
        read = "return document.querySelector('main').innerText.replaceAll('\\xa0', ' ')"
        # Firefox answers nothing while one page gives way to the next.
        self.until(lambda page: text in (page.execute_script(read) or ""), text)

    def can_be_read(self, texts, least):
        """Each is inside the window, and at least this part of its height."""

        def large_and_inside(driver):
            places = [driver.execute_script(LARGEST, text) for text in texts]
            return all(at and at[0] >= least and max(at[1:]) <= 1 for at in places)

        self.until(
            lambda page: page.execute_script("return document.fonts.status") == "loaded", "type"
        )
        self.until(large_and_inside, f"{texts} in letters to read from a sofa")

    def picture(self, name):
        self.driver.save_screenshot(PICTURES / f"{name}.png")
        assert self.driver.execute_script("return document.body.scrollWidth <= innerWidth")

    def type(self, label, *keys):
        path = f'//label[contains(., "{label}")]//input'
        self.until(lambda page: page.find_element(By.XPATH, path), label).send_keys(*keys)

    def find(self, selector):
        return self.until(lambda page: page.find_element(By.CSS_SELECTOR, selector), selector)

    def click(self, words):
        """A link, a fold, or a button of a page that is not live."""
        path = f'//*[self::a or self::summary or self::button][normalize-space()="{words}"]'
        self.until(lambda page: _click_one_on_show(page, path), words)

    def offers(self, verb):
        """Whether a button on show sends this verb."""
        return self.driver.execute_script(OFFERED, verb)

    def send(self, verb, **typed):
        """Unfolds such a button, types in its form, presses it, and agrees to what it asks."""
        path = f"""//button[contains(@data-send, '"do":"{verb}"')]"""

        def prepare(page):
            button = page.find_element(By.XPATH, path)
            page.execute_script(UNFOLD_AND_AGREE, button)
            for name, text in typed.items():
                field = button.find_element(By.XPATH, f'ancestor::form//*[@name="{name}"]')
                field.clear()
                field.send_keys(text)

        self._press(path, verb, prepare)
        self.find("main:not(.busy)")

    def press(self, label):
        self.tap(label)
        self.find("main:not(.busy)")

    def tap(self, label):
        """It does not wait for the answer."""
        words = 'normalize-space(translate(., "\xa0", " "))'
        named = f'{words}="{label}" or text()[{words}="{label}"] or @aria-label="{label}"'
        self._press(f"//button[descendant-or-self::*[{named}]]", label)

    def _press(self, path, what, prepare=None):
        def pressed(driver):
            driver.find_element(By.CSS_SELECTOR, "main[data-live]:not(.busy)")
            if prepare:
                prepare(driver)
            driver.execute_script(WATCH_FOR_SENDING)
            return _click_one_on_show(driver, f"{path}[not(@disabled or @data-fresh)]")

        for _ in range(3):  # a page drops a press whose button has just been shifted
            self.until(pressed, f"a button {what}")
            if self.until(lambda page: page.execute_async_script(HOW_IT_WENT), what) == "sent":
                return
        raise AssertionError(f"{what} was never sent, from:\n{self.everything()}")


def _click_one_on_show(driver, path):
    for element in driver.find_elements(By.XPATH, path):
        if driver.execute_script("return arguments[0].checkVisibility()", element):
            element.click()
            return True
    return False
