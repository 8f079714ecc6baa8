"""One evening, played in both hosts, and in the tab in every engine."""

import pytest
from engines import Page
from pypdf import PdfReader
from selenium.webdriver import Keys
from serving import Server
from static_site import Tab


def take_turns(phone, until):
    def turn_taken():
        for verb in ("pick", "throw"):
            if phone.offers(verb):
                phone.send(verb)
        return until()

    phone.wait(turn_taken, "the end of its turns")


def play_an_evening(gm, open_window):
    def link(selector):
        return gm.find(selector).get_property("href")

    phone = open_window(link("#door a[href*='code=']"), 450, 850)
    phone.type("name", "Zoë", Keys.ENTER)
    phone.shows("100 gp")
    gm.shows("Zoë")
    screen = open_window(link("a[href^='screen']"), 1280, 760)

    gm.press("The Tarred Eel")
    gm.shows("Crabjack at The Tarred Eel")
    phone.press("Bet 5 gp")
    take_turns(phone, until=lambda: phone.offers("start"))
    screen.shows("Zoë")
    gm.send("close")

    gm.press("The Carter's Rest")
    phone.send("agree")
    gm.send("hurry")
    gm.send("start")
    take_turns(phone, until=lambda: "Zoë will roll" in gm.everything())
    screen.shows("Old Maud")
    gm.send("close-up")
    gm.shows("For the character sheets")

    gm.send("downtime", name="Zoë", brings="50", bet="1", days="3")
    gm.press("Done")
    gm.click("Recap")
    gm.shows("Zoë")


def use_the_workshop(gm):
    gm.click("Workshop")
    gm.shows("The house keeps 2 gp 3 sp of every 100 gp")
    gm.click("Print")
    gm.shows("Downloaded crabjack.pdf")


def printed(gm, downloads):
    pdf = downloads / "crabjack.pdf"
    gm.wait(lambda: pdf.exists() and pdf.read_bytes().rstrip().endswith(b"%%EOF"), "its PDF")
    return PdfReader(pdf).pages[0].extract_text()


def test_on_a_computer(start, tmp_path, downloads, request):
    server = Server(tmp_path / "tavern.db")
    request.addfinalizer(server.kill)
    driver = start()
    gm = Page(driver, server.link, 1280, 800)
    play_an_evening(gm, lambda *where: Page(driver, *where))
    use_the_workshop(gm)
    assert "Crabjack" in printed(gm, downloads)


@pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"])
def test_in_a_tab_and_then_with_no_network(engine, start, files, downloads):
    driver = start(engine)
    gm = Tab(driver, files.url, 1280, 800)
    play_an_evening(gm, lambda *where: Tab(driver, *where))
    gm.picture(f"site-{engine}")

    gm.has_kept_the_site()
    files.stop()
    gm.reload()
    gm.shows("Zoë")  # on the recap, where it was
    use_the_workshop(gm)
    if engine != "webkit":  # whose test browser saves no files
        assert "Crabjack" in printed(gm, downloads)
    gm.back()
    gm.shows("Zoë")
    if engine == "chromium":
        assert not driver.get_log("browser")
