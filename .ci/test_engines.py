"""One evening in Firefox and one in WebKit, which is Safari's engine. See `.ci/run`."""

from itertools import islice

import pytest
from engines import Page, firefox, webkit
from keyed import Keyed
from selenium.webdriver import Keys
from serving import Server

LIKE_WIFI = "[::ffff:7f00:1]"  # this machine, but not a secure context
NPCS = ["Old Maud", "Silas Quill", "Bosun Harrow"]
CROWD = [f"Guard {letter}" for letter in "ABCDEFGHIJKL"]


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
