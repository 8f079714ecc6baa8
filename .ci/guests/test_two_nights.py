"""Two nights from one link, with a host and four guests."""

import gzip

import pytest
from browsing import PARTS
from engines import firefox
from sealed_site import BUILT, Host, close_window
from static_site import PREFIX, Tab


@pytest.fixture
def host_browser(new_browser):
    with new_browser() as driver:
        yield driver


@pytest.fixture
def fox():
    with firefox() as driver:
        yield driver


def take_turns(phones, until):
    def turns_taken():
        for phone in phones:
            phone.take_turn()
        return until()

    phones[0].wait(turns_taken, "the end of its turns")


def assert_as_if_fresh(follower):
    def parts(page):
        return page.driver.execute_script(f"return ({PARTS})()")

    twin = Tab(follower.window, follower.window.current_url, 420, 850)
    twin.find("main[data-live]")
    assert len(parts(twin)) > 1
    follower.wait(lambda: parts(follower) == parts(twin), "the parts of a fresh page")
    close_window(twin)


def fetched(phone):
    """Gzipped, and each file once."""
    names = {path.removeprefix(PREFIX) or "index.html" for path in phone.files.asked}
    files = [BUILT / name for name in names if (BUILT / name).is_file()]
    return {file.name: len(gzip.compress(file.read_bytes())) for file in files}


def test_two_nights(host_browser, files, fox, guest):
    gm = Host(host_browser, files)
    link = gm.let_them_in()
    assert not gm.asks_before_closing()
    assert link.startswith(f"{files.url}#")

    ada, bram, cora = (guest(link, 420, 1400).join(name) for name in ("Ada", "Bram", "Cora"))
    dara = guest(link, 500, 1400, driver=fox).join("Dara")
    everyone = [ada, bram, cora, dara]
    assert gm.asks_before_closing()
    assert not [name for name in fetched(ada) if name.endswith((".pack", ".wasm", ".mjs"))]
    assert sum(fetched(ada).values()) < 250_000

    gm.press("Crabjack")  # with no NPC, who would make and take side bets too
    gm.send("allow-tricks")
    gm.send("pause")
    ada.press("Bet 10 gp")
    ada.click("Under the table")
    ada.send("traits", sleight="+25", notice="11")
    ada.click("Under the table")
    ada.press("Switch")
    ada.press("d8")
    dara.send("offer")
    bram.send("accept")
    ada.send("throw")
    gm.send("pause")
    ada.shows("Your switch")
    gm.shows("seen by nobody")
    for other in (bram, cora, dara):
        other.shows("Ada rolls")
        assert "switch" not in other.everything().lower()
    ada.play_out()
    dara.shows("Your side bets")
    gm.send("close")

    gm.press("The Carter's Rest")
    for phone in everyone:
        phone.send("agree")
    gm.send("hurry")
    gm.send("start")
    gm.reload()
    gm.find("main[data-live]")
    for phone in everyone:
        phone.is_in()
    gm.send("call-time")
    take_turns(everyone, until=lambda: gm.offers("start"))
    for phone in (bram, dara):
        assert_as_if_fresh(phone)
    gm.send("close-up")
    gm.shows("For the character sheets")

    close_window(gm)
    ada.says("The game master’s tab is closed")
    gm = Host(host_browser, files)
    assert not gm.link
    assert gm.let_them_in() == link
    bram.window.get("about:blank")
    bram.window.get(bram.own(link))
    gm.press("The Tarred Eel")
    for phone in everyone:
        phone.is_in()
        phone.press("Sit down again")
        phone.press("Bet 5 gp")
    assert not gm.offers("answer")  # nobody needed a nod
