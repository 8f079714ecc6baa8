"""Nothing is lost: not to a crash, a second tab, a full disk or a move to another host."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

from engines import Page
from killing import add_ada, coppers, keep_giving, kill_again_and_again
from serving import Server
from static_site import Tab

FIXTURES = Path(__file__).parents[2] / "tests" / "fixtures"


def downloaded(tab, downloads):
    [file] = tab.wait(lambda: list(downloads.glob("*.db")), "a download")
    return file


def taverndice(*arguments):
    return subprocess.check_output([sys.executable, "-m", "taverndice", *map(str, arguments)])


def purses(campaign):
    taverndice("check", "--db", campaign)
    return json.loads(taverndice("purses", "--json", "--db", campaign))["purses"]


def test_a_killed_browser_has_every_move_that_it_answered(start, files):
    assert kill_again_and_again(start, files, 3, Random(1)) >= 3


def test_a_second_tab_says_so_and_takes_over_from_one_that_is_asleep(start, files):
    driver = start()
    first = Tab(driver, files.url, 1280, 800)
    first.press("The Tarred Eel")
    second = Tab(driver, files.url, 1280, 800)
    second.says("open in another tab")
    first.window.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "frozen"})
    second.choose("Take over here")
    second.shows("Crabjack at The Tarred Eel")
    second.send("close")
    first.window.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "active"})
    first.says("open in another tab")

    second.window.close()
    first.choose("Take over here")
    first.shows("Open a table")


def test_full_storage_holds_a_move_back_and_cleared_storage_is_refilled(start, files, downloads):
    gm = Tab(start(), f"{files.url}#/gm/people", 1280, 800)
    add_ada(gm)
    answered = keep_giving(gm, files)

    def storage(command, **given):
        origin = f"http://127.0.0.1:{files.server_port}"
        gm.window.execute_cdp_cmd(f"Storage.{command}", {"origin": origin, **given})

    storage("overrideQuotaForOrigin", quotaSize=1)
    gm.says("storage is full")  # Chromium takes up to half a minute to notice
    gm.choose("Download a copy")
    assert purses(downloaded(gm, downloads))["Ada"] == 700_000 + answered() + 1

    held_at = answered()
    storage("overrideQuotaForOrigin")
    storage("clearDataForOrigin", storageTypes="indexeddb")
    gm.wait(lambda: answered() > held_at + 5, "more answers")
    gm.reload()
    assert coppers(gm) > held_at + 5


def test_a_campaign_is_carried_to_a_computer_and_back(start, files, downloads, request):
    old = FIXTURES / "format-1" / "campaign.db"
    brought = purses(shutil.copy(old, downloads.parent))
    driver = start()
    gm = Tab(driver, files.url, 1280, 800)
    gm.choose("Open a copy")
    gm.open_copy(old)
    gm.shows("Roll your d8")  # in mid-game, as it was left
    gm.send("close-up")
    handed_over = downloaded(gm, downloads).rename(downloads.parent / "carried.db")
    assert purses(handed_over).keys() == brought.keys()

    server = Server(handed_over)
    request.addfinalizer(server.kill)
    at_home = Page(driver, server.link, 1280, 800)
    at_home.click("People")
    at_home.send("add-player", name="Wren", brings="4321")
    at_home.driver.get(f"{server.url}/gm/campaigns")
    at_home.click("Download")
    returning = downloaded(at_home, downloads).rename(downloads.parent / "returning.db")

    gm.window.get(f"{files.url}#/gm/campaigns")
    gm.open_copy(returning)
    gm.reload()
    gm.click("People")
    gm.shows("4,321 gp")
    gm.window.get(f"{files.url}#/gm/campaigns")
    gm.click("Download")
    assert purses(downloaded(gm, downloads)) == purses(returning)
