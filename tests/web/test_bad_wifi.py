"""Every kind of page, behind a network that delays, drops and cuts."""

import socket
import threading
import time
from contextlib import suppress

import pytest
from keyed import Keyed
from playwright.sync_api import expect

PATIENCE = 20_000


class Wifi:
    """A proxy on loopback. A connection that it has once dropped stays dead, and stays open."""

    def __init__(self, port):
        self.delay, self.dropping = 0, False
        self.sockets, self.dead, self.unanswered = [], set(), 0
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def drop(self):
        self.dropping = True
        self.dead.update(self.sockets)

    def cut(self):
        while self.sockets:
            with self.sockets.pop() as it, suppress(OSError):
                it.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.sockets.append(self.listener)
        self.cut()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                near = self.listener.accept()[0]
                self.sockets.append(near)
                if self.dropping:
                    self.unanswered += 1
                    continue
                far = socket.create_connection(("127.0.0.1", port))
                self.sockets.append(far)
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 20):
                time.sleep(self.delay)
                if source not in self.dead:
                    sink.sendall(data)
            if source not in self.dead:
                sink.shutdown(socket.SHUT_WR)


@pytest.fixture
def wifi(server):
    proxy = Wifi(server.port)
    yield proxy
    proxy.close()


@pytest.fixture
def phone(server, wifi, new_page):
    page = new_page()
    Keyed(server).do("open", rules="crabjack")
    page.goto(f"{wifi.url}/?code={server.code}")
    page.get_by_label("name").fill("Ada")
    page.keyboard.press("Enter")
    page.locator("main[data-live]").wait_for()
    return page


def warning(page):
    return page.get_by_role("status").filter(has_text="Reconnecting")


@pytest.mark.long
def test_every_page_notices_silence_says_so_and_catches_up(server, wifi, phone, new_page):
    gm, screen = new_page(1280, 800), new_page(1280, 720)
    gm.goto(f"{wifi.url}/gm#{server.secret}")
    screen.goto(f"{wifi.url}/screen?code={server.code}")
    pages = phone, gm, screen
    for page in pages:
        page.locator("main[data-live]").wait_for()

    wifi.drop()
    deadline = time.monotonic() + 10
    bram = Keyed.join(server, "Bram")
    bram.do("start", table=1, person=bram.view()["me"]["id"])
    for page in pages:
        expect(warning(page)).to_be_visible(timeout=max(deadline - time.monotonic(), 0.1) * 1000)
        expect(page.locator("main")).not_to_contain_text("Bram")

    while wifi.unanswered < len(pages):  # each page's next connection never opens
        assert time.monotonic() < deadline + 20
        phone.wait_for_timeout(100)
    wifi.dropping = False
    for page in pages:
        expect(page.locator("main")).to_contain_text("Bram", timeout=PATIENCE)
        expect(warning(page)).to_be_hidden()


@pytest.mark.long
def test_slowness_is_no_alarm_and_a_press_whose_answer_is_cut_off_counts_once(server, wifi, phone):
    gm, reconnections = Keyed(server), []
    phone.on("websocket", reconnections.append)
    wifi.delay = 0.7
    phone.wait_for_timeout(8_000)  # longer than a page will sit in silence
    assert not reconnections

    wifi.dead.update(wifi.sockets[1::2])  # the server hears, but is not heard
    phone.get_by_role("button", name="Bet 10 gp").click()
    while not gm.view()["table"]["games"]:
        expect(phone.get_by_role("button", name="d8")).to_be_hidden()
        assert not reconnections
        phone.wait_for_timeout(100)
    wifi.delay = 0
    wifi.cut()
    phone.get_by_role("button", name="d8").click()
    expect(phone.locator("main")).to_contain_text("Ada rolls", timeout=PATIENCE)
    expect(phone.get_by_role("alert")).to_be_hidden()
    assert [line["kind"] for line in gm.view()["log"]].count("start") == 1
