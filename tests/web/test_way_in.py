"""Who gets in from where: the workshop, other sites' pages, and this computer's addresses."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import ifaddr
import pytest
from playwright.sync_api import expect
from serving import Caller, Visitor
from starlette.testclient import TestClient

from taverndice.hosts.server import addresses
from taverndice.hosts.server.server import Server
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import access

SUMS = ("panels/verdict", "faults", "rules.toml", "handout.pdf")


@pytest.fixture
def other_site(tmp_path):
    """Gives the address of a page with this body, at another origin."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever, args=[0.02], daemon=True).start()

        def page(body):
            (tmp_path / "index.html").write_text(f"<!doctype html><title>A tabletop</title>{body}")
            return f"http://localhost:{site.server_port}/"

        yield page
        site.shutdown()


def test_the_workshop_does_no_sum_without_the_room_code(server, hand):
    stranger, guest, ada = Visitor(server), server.guest(), server.player("Ada")
    assert 'name="code"' in stranger.get("/workshop").text
    assert "not the code" in stranger.get("/workshop?code=AAAA").text
    assert {stranger.get(f"/workshop/{path}").status_code for path in SUMS} == {403}
    assert stranger.post("/workshop/upload").status_code == 403
    assert guest.get("/workshop/faults").is_success
    hand.do("new-code")
    assert "room code" in guest.get("/workshop/faults").json()["error"]
    assert ada.get("/workshop/faults").is_success


def test_a_shared_variant_outlasts_the_question(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/workshop?game=crabjack&jackpot_pays=7")
    page.get_by_label("room code").fill(server.code.lower())
    page.keyboard.press("Enter")
    expect(page.locator("[name=jackpot_pays]")).to_have_value("7", timeout=20_000)
    assert "code=" not in page.url


def test_the_manuals_macro_plays_from_another_origin(server, new_page, other_site):
    manual = (Path(__file__).parents[2] / "docs" / "json-table.md").read_text("utf-8")
    ada = server.caller("Ada")
    Caller(server, server.secret).do("open", rules="crabjack")
    macro = re.search(r"(?s)```js\n(.*?)```", manual)[1]
    macro = macro.replace("http://127.0.0.1:8420", server.url)
    key = ada.http.headers["authorization"].split()[1]
    page = new_page()
    page.goto(other_site(""))
    for _ in range(3):
        page.evaluate(f"async () => {{ {macro.replace('the-key-from-join', key)} }}")
    assert "roll" in [line["kind"] for line in ada.view()["log"]]
    refused = f"fetch('{server.url}/api/v1/view').then((answer) => answer.status)"
    assert page.evaluate(refused) == 401


def test_the_big_screen_plays_on_in_a_sandboxed_frame(server, hand, new_page, other_site):
    screen = f"{server.url}/screen?code={server.code}"
    page = new_page(1280, 720)
    frame = 'sandbox="allow-scripts" allow="screen-wake-lock *" width=1200 height=700'
    page.goto(other_site(f'<iframe {frame} src="{screen}"></iframe>'))
    shown = page.frame_locator("iframe").locator("main")
    expect(shown).to_have_attribute("data-live", "yes", timeout=20_000)
    hand.do("open", rules="kings-dice")
    expect(shown).to_contain_text("King", timeout=20_000)


def test_the_qr_code_avoids_virtual_adapters_and_carries_the_address_picked(db, monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "bridge100": "192.168.64.1",
        "tailscale0": "100.101.102.103",
        "en0": "10.0.0.5",
    }
    every = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: every)
    network = addresses.Network(8420, addresses.local_addresses())
    tavern = open_campaign(db)
    tavern.do(access.OpenUp())
    secret = tavern.setting("secret")
    tavern.db.close()

    async def nothing_beside(served):
        pass

    def evening():
        server = Server(db, network, 0, nothing_beside)
        headers = {"origin": "http://localhost", "authorization": f"Bearer {secret}"}
        return TestClient(server.app, "http://localhost", headers=headers)

    def link(http):
        return http.post("/gm/unlock", data={"key": secret}).text

    with evening() as http:
        assert "http://10.0.0.5:8420/?code=" in link(http)
        actions = http.get("/api/v1/view").json()["actions"]
        [other] = [action for action in actions if "tailscale0" in action["label"]]
        assert http.post("/api/v1/do", json=other["send"] | {"id": "1"}).is_success
        assert "http://100.101.102.103:8420/?code=" in link(http)
    with evening() as http:
        assert "http://100.101.102.103:8420/?code=" in link(http)
