"""The site, built for a broker of our own, with its host and guests. It runs under .ci/sealed."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from engines import Page
from selenium.webdriver import Keys
from static_site import FileServer, Tab

ROOT = Path(__file__).parents[1]
BUILT = ROOT / "dist" / "guests"  # by `make guests-site`
HERE, BROKER_PORT, RELAY_PORT = "10.25.0.1", 9000, 3478


def built():
    first_line = (BUILT / "service-worker.js").read_text("utf-8").splitlines()[0]
    return json.loads(first_line.removeprefix("const build = ").removesuffix(";"))


def altered_site(folder, old, new):
    """A copy without Python, in which one text of the build's is another."""
    shutil.copytree(BUILT, folder, ignore=shutil.ignore_patterns("*.pack", "*.wasm", "*.zip"))
    files = folder / built()["version"]
    for file in [*folder.glob("*.*"), files / "index.html", files / "build.js"]:
        file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))
    files.rename(folder / files.name.replace(old, new))
    return folder


def check_sealed():
    adapters = {name for _, name in socket.if_nameindex()}
    assert "dead-end" in adapters, "Run this under .ci/sealed."
    assert built()["servers"]["hosts"] == [HERE]


class Service:
    """A program that listens on a port, and can be stopped and started."""

    def __init__(self, port, *command):
        self._port, self._command = port, command
        self._process = None

    def start(self):
        if self._process:
            return
        self._process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        while self._process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex((HERE, self._port)) == 0:
                    return
            time.sleep(0.05)
        raise AssertionError(f"{self._command[0]} did not start.")

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


def broker(port=BROKER_PORT):
    program = ROOT / "site" / "node_modules" / "peer" / "dist" / "bin" / "peerjs.js"
    return Service(port, "node", program, "--host", HERE, "--port", str(port))


def relay(folder):
    """coturn, with the name and password that `make guests-site` gives."""
    options = ["-n", "--no-cli", "--no-tls", "--no-dtls", "--lt-cred-mech", "--realm=tavern"]
    options += [f"--listening-ip={HERE}", f"--relay-ip={HERE}", "--user=guest:password"]
    options += ["--log-file=stdout", f"--pidfile={folder}/pid", f"--db={folder}/users"]
    return Service(RELAY_PORT, "turnserver", *options)


class Host(Tab):
    """The game master's tab."""

    def __init__(self, driver, files):
        super().__init__(driver, files.url, 1280, 800)
        self.shows("Open a table")

    def let_them_in(self):
        self.find("main[data-live]")
        if not self.link:
            self.send("let-in")
        quiet = "return !document.querySelector('.door-note')"
        self.wait(lambda: self.link and self.driver.execute_script(quiet), "an open door")
        self.put_drawers_away()
        return self.link

    @property
    def link(self):
        return self.driver.execute_script("return document.getElementById('join-link')?.value")

    @property
    def name(self):
        return re.search(r"#/guest/(\w+)/", self.link)[1]

    @property
    def code(self):
        return self.link.partition("code=")[2]

    @property
    def screen_link(self):
        return re.search(
            r"http\S+/screen\?key=[\w-]+", self.find("#door").get_property("innerHTML")
        )[0]

    def admit(self, phone, name):
        """It joins, with a nod if it needs one."""

        def seated():
            if self.offers("answer"):
                self.send("answer")
            return "Purse" in phone.everything()

        phone.join(name).wait(seated, "a purse")
        return phone

    def shut_door(self):
        self.send("shut-door")
        self.wait(lambda: not self.link, "a shut door")
        self.put_drawers_away()

    def put_drawers_away(self):
        self.driver.execute_script("document.body.click()")

    def asks_before_closing(self):
        leaving = "return !dispatchEvent(new Event('beforeunload', {cancelable: true}))"
        return self.window.execute_script(leaving)


class Guest(Tab):
    """A phone. Each gets the site from a port of its own, and so shares no storage."""

    def __init__(self, driver, link, width=420, height=850, folder=BUILT, **serving):
        self.files = FileServer(folder, **serving)
        super().__init__(driver, self.own(link), width, height)

    def own(self, link):
        return f"{self.files.url}#{link.partition('#')[2]}"

    def join(self, name):
        self.type("name", name, Keys.ENTER)
        self.find("main[data-view=play][data-live]")
        return self

    def is_in(self):
        """The curtain is up, and its page hears the tavern."""
        self.wait(lambda: "Mending" not in self.everything(), "its line")
        self.find("main[data-live] #offline:empty")

    def take_turn(self):
        for verb in ("pick", "throw"):
            if self.offers(verb):
                self.send(verb)

    def play_out(self):
        self.wait(lambda: self.take_turn() or self.offers("start"), "the end of its game")

    def close(self):
        if self.files:
            close_window(self)
            self.files.stop()
        self.files = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


@contextmanager
def asleep(driver):
    """Every process of a Chromium stops, as when its device sleeps."""
    group = driver.service.process.pid
    os.killpg(group, signal.SIGSTOP)
    try:
        yield
    finally:
        os.killpg(group, signal.SIGCONT)


def close_window(page):
    driver = Page.driver.fget(page)
    driver.close()
    driver.switch_to.window(driver.window_handles[0])
