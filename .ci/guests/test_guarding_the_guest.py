"""What a stand-in host can and cannot get from a real guest."""

import sealed_site
from sealed_site import BROKER_PORT, BUILT, altered_site, built

HTML = [["content-type", "text/html"]]
OTHER_PORT = 9001
CACHED = """
const urls = async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url);
return caches.keys().then((names) => Promise.all(names.map(urls)));
"""
BARRED = "return document.getElementById('page').contentDocument === null"
MARK = "top.document.body.dataset.ran = 1"
HOSTILE = f"""<html><head><title>Hostile</title></head><body><main>A hostile page
<script>{MARK}</script>
<script src="mine.js"></script>
<script src="static/mine.js"></script>
<script src="static/..%2fpulse-worker.js"></script>
<script src="data:text/javascript,{MARK}"></script>
<img src="x" onerror="{MARK}">
<iframe srcdoc="<script>{MARK}</script>"></iframe>
<a href="javascript:{MARK}">Script</a>
<a href="drawing">Drawing</a>
<form method="post" action="../../tavern/gm/campaigns/new"><button>Form</button></form>
<a href="../../tavern/gm">Link</a>
</main></body></html>"""
DRAWING = f'<svg xmlns="http://www.w3.org/2000/svg"><script>{MARK}</script></svg>'


def test_a_hosts_pages_run_none_of_its_scripts_and_are_not_kept(stand_in, guest):
    script = [[["content-type", "text/javascript"]], MARK]
    lax = [["content-security-policy", "script-src * 'unsafe-inline'"], ["refresh", "0; url=/"]]
    pages = {
        "": [HTML + lax + [["set-cookie", f"big={'x' * 100_000}"]], HOSTILE],
        "mine.js": script,
        "static/mine.js": script,
        "drawing": [[["content-type", "image/svg+xml"]], DRAWING],
    }
    name = stand_in.do("host", {"pages": pages})
    phone = guest(f"#/guest/{name}/")
    phone.shows("A hostile page")
    phone.click("Script")
    phone.click("Drawing")
    phone.find("svg")
    assert not phone.window.execute_script("return document.body.dataset.ran")
    assert not [path for path in phone.files.asked if "mine" in path or "%2f" in path]
    assert [one["address"] for one in stand_in.read("heard")[1:]] == ["", "drawing"]

    [cached] = phone.window.execute_script(CACHED)
    assert {url.partition(f"/{built()['version']}/")[2] for url in cached} == {*built()["pages"]}
    assert phone.window.execute_script("return JSON.stringify(localStorage).length") < 1000

    for way_to_own_tavern in ("Form", "Link"):
        phone.reload()
        phone.click(way_to_own_tavern)
        phone.wait(lambda: phone.window.execute_script(BARRED), "the browser's refusal")


def test_a_host_gets_no_other_taverns_keys_or_drafts(host, stand_in, guest):
    phone = host.admit(guest(host.link), "Wary")
    drafts = "return import(new URL('static/drafts.js', document.baseURI)).then(({ Draft, drafts })"
    phone.driver.execute_script(f"{drafts} => new Draft('').keep('name=Secret'))")
    assert phone.driver.execute_script(f"{drafts} => drafts().length)") == 1

    name = stand_in.do("host", {"pages": {"": [HTML, HOSTILE]}})
    phone.window.get(phone.own(f"#/guest/{name}/"))
    phone.shows("A hostile page")
    assert stand_in.hears(kind="request")["cookie"] == ""
    assert phone.driver.execute_script(f"{drafts} => drafts().length)") == 0


def test_an_impostor_with_a_key_of_its_own_gets_nothing(host, stand_in, guest):
    phone = host.admit(guest(host.link), "Faithful")
    name = host.name
    host.shut_door()
    stand_in.do("host", {"name": name})
    phone.says("is not the game master’s tab")
    assert {one["kind"] for one in stand_in.read("heard")} == {"hello"}

    host.send("let-in")
    host.shows("Another device has this campaign’s address")
    stand_in.do("leave")
    phone.is_in()


def test_an_impostor_that_relays_the_true_hosts_proof_gets_nothing(host, stand_in, guest, tmp_path):
    """A name has one holder at a broker, so the guest and the impostor meet at a second."""
    misled = altered_site(tmp_path / "site", f'"port": {BROKER_PORT}', f'"port": {OTHER_PORT}')
    with sealed_site.broker(OTHER_PORT):
        stand_in.do("relay", host.name, OTHER_PORT)
        guest(host.link, folder=misled).says("is not the game master’s tab")
    assert stand_in.read("guest.relayed")["signature"]
    assert {one["kind"] for one in stand_in.read("heard")} == {"hello"}
    assert host.name not in str(stand_in.read("heard"))


def test_an_outdated_guest_is_told_to_reopen(stand_in, guest, tmp_path):
    name = stand_in.do("host", {"version": "next"})
    phone = guest(f"#/guest/{'0' * 31}/")
    phone.says("This link is not whole")
    phone.files.folder = altered_site(tmp_path / "site", built()["version"], "next")
    phone.window.get(phone.own(f"#/guest/{name}/"))
    phone.says("You have an older version of the tavern than the game master, and must reopen it")
    assert {one["kind"] for one in stand_in.read("heard")} == {"hello"}


def test_an_outdated_host_is_told_to_reopen(host, files, guest, tmp_path):
    files.folder = altered_site(tmp_path / "site", built()["version"], "next")
    try:
        guest(host.link, folder=files.folder).says("The game master has an older version")
        host.says("cannot join until you reopen it")
    finally:
        files.folder = BUILT
