"""What a browser fetches and keeps: one whole version, and nothing from anywhere else."""

import re
import shutil
import tomllib

from static_site import BUILT, PREFIX, Tab

MARK = "return getComputedStyle(document.documentElement).getPropertyValue('--mark')"


def next_version(folder):
    """The built site under another version's name, with a mark in its pages' style."""
    old = re.search(r'"(\w+)/shell.js"', (BUILT / "index.html").read_text())[1]
    shutil.copytree(BUILT, folder)
    files = (folder / old).rename(folder / "next")
    for file in [*folder.glob("*.*"), files / "index.html", files / "build.js"]:
        file.write_bytes(file.read_bytes().replace(old.encode(), b"next"))
    with (files / "static" / "tavern.css").open("a") as style:
        style.write(":root { --mark: next }")
    return folder


def test_a_new_version_waits_for_the_next_opening(start, files, tmp_path):
    # A browser that has never been here follows a link to the workshop.
    driver = start()
    gm = Tab(driver, f"{files.url}tavern/workshop?game=crabjack-21", 1280, 800)
    gm.shows("Based on Crabjack-21")
    gm.click("Tables")
    gm.press("The Tarred Eel")
    gm.has_kept_the_site()

    files.folder = next_version(tmp_path / "site")
    gm.reload()
    waiting = "navigator.serviceWorker.ready.then(({ waiting }) => arguments[0](Boolean(waiting)))"
    gm.wait(lambda: gm.window.execute_async_script(waiting), "the new version waiting")
    gm.click("People")
    gm.shows("Bosun Harrow")
    assert gm.driver.execute_script(MARK) == ""

    files.stop()
    driver.quit()
    gm = Tab(start(), f"{files.url}#/gm/people", 1280, 800)
    gm.shows("Bosun Harrow")
    assert gm.driver.execute_script(MARK) == "next"
    [cache] = gm.window.execute_async_script("caches.keys().then(arguments[0])")
    assert cache.endswith("next")
    assert all(path.startswith(PREFIX) for path in files.asked if path != "/favicon.ico")


def test_a_browser_that_cannot_run_it_is_told_what_would(start, files, tmp_path):
    plain_http = Tab(start(), files.url.replace("127.0.0.1", "tavern.test"), 400, 800)
    plain_http.says("https://")

    old = Tab(plain_http.window, "about:blank", 400, 800)
    lacking = {"source": "delete window.WebAssembly"}
    old.window.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", lacking)
    old.window.get(files.url)
    old.says("it has no WebAssembly. A current Chrome, Edge, Firefox or Safari can")

    files.folder = shutil.copytree(BUILT, tmp_path / "site")
    [wasm] = files.folder.glob("*/*.wasm")
    wasm.write_bytes(b"\0asm\2\0\0\0")  # of a later kind than this browser knows
    Tab(old.window, files.url, 400, 800).says("too old, or short of memory. A current Chrome")


def test_it_carries_its_licences():
    licences = (BUILT / "licences.txt").read_text("utf-8")
    carried = " ".join(re.findall("===== (.+) =====", licences)).lower().replace("_", "-")
    listed = tomllib.loads((BUILT.parents[1] / "site" / "packages.toml").read_text())
    packages = [name.partition("==")[0] for pack in listed.values() for name in pack]
    assert [name for name in ["pyodide", "python", *packages] if name not in carried] == []
