"""A game master who has only a tablet, and one window."""

import shutil

from pypdf import PdfReader
from selenium.webdriver import Keys
from static_site import BUILT, Tab

TABLET = (820, 1180)
CRABJACK = "The house keeps 2 gp 3 sp of every 100 gp"
# Added to the second worker: a sign of life, and one topic's sum that outlasts any machine's speed.
ENDLESS = """
navigator.locks.request("alive", () => new Promise(() => {}));
const workOut = onmessage;
onmessage = (event) => {
  while (new TextDecoder().decode(event.data).includes("crabjack.compared"));
  workOut(event);
};
"""
OPEN_A_TABLE = """
const socket = new WebSocket("live/tables");
socket.onopen = () => socket.send(JSON.stringify({ id: "1", do: "open", rules: "crabjack" }));
socket.onmessage = ({ data }) => JSON.parse(data).replies?.forEach(arguments[0]);
"""


def printed(gm, downloads, name):
    def whole():
        return [pdf for pdf in downloads.glob(name) if pdf.read_bytes().rstrip().endswith(b"%%EOF")]

    return PdfReader(gm.wait(whole, name)[0]).pages[0].extract_text()


def practise(gm):
    gm.click("Try Crabjack")
    gm.shows("Practice: nothing is kept")
    gm.send("pick")
    gm.picture("site-practice")
    gm.click("Leave")


def start_a_campaign(gm):
    gm.find(".campaign summary").click()
    gm.click("New")
    gm.type("Its name", "Thursdays", Keys.ENTER)
    gm.shows("Open a table")
    assert "Thursdays" in gm.everything()


def share_the_screen(gm, files):
    gm.press("The Tarred Eel")
    gm.find("[name='names[]']").send_keys("Ada", Keys.ENTER)
    gm.shows("Ada")
    gm.click("Share this screen")
    gm.find("main[data-view=shared]")
    gm.send("start")
    gm.send("pick")
    gm.picture("site-shared")
    gm.window.get(files.url)  # as from the home screen: it is still everyone's
    gm.find("main[data-view=shared]")
    gm.click("Game master")
    gm.find("[name=sure]").click()
    gm.click("Open my page")
    gm.shows("Crabjack at The Tarred Eel")


def play_a_trick(gm):
    gm.send("allow-tricks")
    gm.send("trick")
    assert "Nobody has cheated" in gm.driver.page_source
    gm.send("pick")
    gm.wait(lambda: "Nobody has cheated" not in gm.driver.page_source, "a trick to tell of")


def print_a_marker_and_a_den(gm, downloads):
    gm.click("People")
    gm.follow("Ada")
    gm.send("lend", amount="12")
    gm.follow("Print its marker")
    assert "12 gp" in printed(gm, downloads, "marker-*.pdf").replace("\xa0", " ")
    gm.click("Places")
    gm.follow("The Tarred Eel")
    gm.shows("Dealing honestly to a perfect player")
    gm.picture("site-den")
    gm.click("Print this den")
    assert "Tarred Eel" in printed(gm, downloads, "*tarred-eel.pdf")


def test_from_practice_to_a_printed_den(start, files, downloads):
    driver = start()
    gm = Tab(driver, files.url, *TABLET)
    gm.says("closing up downloads a copy")
    gm.picture("site-first")
    assert gm.window.execute_cdp_cmd("Page.getInstallabilityErrors", {}) == {
        "installabilityErrors": []
    }
    practise(gm)
    start_a_campaign(gm)
    share_the_screen(gm, files)
    play_a_trick(gm)
    print_a_marker_and_a_den(gm, downloads)

    gm.find(".campaign summary").click()
    gm.click("Switch")
    gm.find("[aria-label='Switch to My campaign']").click()
    gm.shows("Open a table")
    assert not driver.get_log("browser")


def test_the_workshop_stops_a_heavy_sum_and_keeps_its_address(start, files, tmp_path):
    def second_workers():
        locks = gm.window.execute_async_script("navigator.locks.query().then(arguments[0])")
        return [lock for lock in locks["held"] if lock["name"] == "alive"]

    files.folder = shutil.copytree(BUILT, tmp_path / "site")
    [worker] = files.folder.glob("*/sums-worker.js")
    worker.write_text(worker.read_text() + ENDLESS)
    gm = Tab(start(), f"{files.url}#/workshop?game=crabjack", *TABLET)
    gm.shows(CRABJACK)
    gm.picture("site-workshop")

    gm.window.get(f"{files.url}#/workshop?game=crabjack&limit=30")  # a bookmark
    gm.find("#rules-limit[value='30']")
    gm.click("What have I changed?")
    gm.find("#lead:not(:has([aria-busy=true])) + #more #beside [aria-busy=true]")
    assert "error" not in gm.driver.execute_async_script(OPEN_A_TABLE)
    gm.find("#rules-name").send_keys(Keys.END, "ed")
    gm.wait(lambda: "name=Crabjacked" in gm.window.current_url, "what was typed in its address")
    assert second_workers()

    gm.back()
    gm.shows(CRABJACK)
    assert gm.window.current_url.endswith("#/workshop?game=crabjack")
    gm.wait(lambda: not second_workers(), "given back its second worker")
