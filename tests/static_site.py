"""The built site on a plain file server, and its windows in a browser."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from engines import Page
from selenium.webdriver.common.by import By

BUILT = Path(__file__).parents[1] / "dist" / "site"
PREFIX = "/games/tavern%20dice/"

ALL_KEPT = """
const folder = document.querySelector("script[type=module]").src;
const kept = ["numpy.pack", "pdf.pack"].map((name) => caches.match(new URL(name, folder)));
Promise.all(kept).then((found) => arguments[0](found.every(Boolean)));
"""


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.server.asked.append(path)
        self.directory = str(self.server.folder)
        inside = path.removeprefix(PREFIX) if path.startswith(PREFIX) else "nowhere"
        return super().translate_path(inside)

    def log_message(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    """It serves `folder` under a prefix, and notes every path that is `asked` for."""

    def __init__(self, folder=BUILT, served_at=("127.0.0.1", 0)):
        super().__init__(served_at, _Files)
        self.folder = folder
        self.asked = []
        self.url = f"http://{served_at[0]}:{self.server_port}{PREFIX}"
        threading.Thread(target=partial(self.serve_forever, 0.05), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class Tab(Page):
    """A window of the site. What is read and pressed is the tavern's page, inside it."""

    @property
    def window(self):
        return super().driver

    @property
    def driver(self):
        window = self.window
        window.switch_to.frame(window.find_element(By.CSS_SELECTOR, "#page:not([inert])"))
        return window

    def everything(self):
        inside = "frames[0]?.document.body?.innerText"
        return self.window.execute_script(f"return document.body.innerText + {inside}")

    def says(self, text):
        """The window itself, on its curtain or in its notice."""
        read = "return document.body.innerText"
        self.wait(lambda: text in (self.window.execute_script(read) or ""), text)

    def choose(self, label):
        self.says(label)
        self.window.find_element(By.XPATH, f'//button[.="{label}"]').click()

    def follow(self, words):
        """A link that has these words, in whatever fold."""
        link = self.until(
            lambda page: page.find_element(By.XPATH, f'//a[contains(., "{words}")]'), words
        )
        self.driver.execute_script("arguments[0].click()", link)

    def open_copy(self, file):
        self.find("#copy [type=file]").send_keys(str(file))
        self.find("#copy [value=keep]").click()
        self.click("Open it")
        self.find("main[data-view=tables][data-live]")

    def has_kept_the_site(self):
        self.wait(lambda: self.window.execute_async_script(ALL_KEPT), "kept the whole site")

    def reload(self):
        """WebDriver's own is a forced one in Firefox, which goes round the service worker."""
        self.window.execute_script("window.stale = true; setTimeout(() => location.reload())")
        self.wait(lambda: self.window.execute_script("return !window.stale"), "reloaded")

    def back(self):
        self.window.execute_script("history.back()")
