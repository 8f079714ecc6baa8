"""The site in Chromium: how soon it is ready, what a move costs, and the tab's memory."""

import gzip
import os
import re
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from earlier import NOW, run_script
from measure import TINY, at_most, finish

sys.path.append(str(NOW.parent / "tests"))

from engines import Page, chromium
from serving import Server
from static_site import PREFIX, FileServer, Tab

STARTS = 1 if TINY else 5
ROUNDS = 1 if TINY else 12  # short, and taken in turn, since the machine's speed drifts
AT_A_TABLE = 1 if TINY else 8  # rounds at a table's pace, with the page drawn, for memory
USUAL, LONG = (1, 2) if TINY else (50, 500)  # nights
QUICK = 100  # milliseconds between timed presses, which keeps under the limit

BARE_PAGE = """<script>
new Worker("worker.mjs", { type: "module" }).onmessage = () => (window.ready = true);
</script>"""
BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));
"""
# Milliseconds since the address was asked for.
WHEN_READY = """
const ready = () => window.ready || frames[0]?.document.querySelector("main[data-live]");
setInterval(() => ready() && arguments[0](performance.now()), 20);
"""
# The game master plays Crabjack for a party of six, with a big screen following. A move's time runs
# from its sending to its reply, which comes with the page's new parts.
PLAYING = """
const [screenAddress, pace, report] = arguments;
const pause = () => new Promise((resolve) => setTimeout(resolve, pace));
const parts = {};
let hear;

function follow(address, onFrame) {
  const socket = new WebSocket(new URL(address, document.baseURI).href.replace("http", "ws"));
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => resolve(socket, onFrame?.(JSON.parse(data)));
  });
}

function offered() {
  for (const verb of ["throw", "pick", "start"]) {
    const found = parts.stage.match(`data-send="({&#34;do&#34;:&#34;${verb}&[^"]+)"`);
    if (found) return JSON.parse(found[1].replaceAll("&#34;", '"'));
  }
  throw new Error("There is no move to make.");
}

async function play() {
  const screen = await follow(`live/${screenAddress}`);
  const gm = await follow("live/tables", (frame) => {
    Object.assign(parts, frame.parts);
    if (frame.replies) hear(frame.replies[0]);
  });
  const times = [];
  while (times.length < 10) {
    await pause();
    const message = offered();
    const sent = performance.now();
    gm.send(JSON.stringify({ ...message, id: crypto.randomUUID() }));
    const { error } = await new Promise((resolve) => (hear = resolve));
    if (error) throw new Error(error);
    if (message.do !== "start") times.push(performance.now() - sent);
  }
  for (const socket of [gm, screen]) socket.close();
  return times;
}
play().then(report, (error) => report(error.message));
"""


def new_folder(stack: ExitStack) -> Path:
    return Path(stack.enter_context(tempfile.TemporaryDirectory()))


def new_browser(stack: ExitStack, folder: Path | None = None):
    folder = folder or new_folder(stack)
    driver = stack.enter_context(chromium(folder / "profile", folder))
    driver.set_script_timeout(300)
    return driver


def serve(stack: ExitStack, *folder: Path) -> FileServer:
    files = FileServer(*folder)
    stack.callback(files.stop)
    return files


def first_visit(*folder: Path) -> tuple[float, float]:
    """Seconds until it is ready, and the gzipped megabytes of every request until then."""
    with ExitStack() as stack:
        files, driver = serve(stack, *folder), new_browser(stack)
        driver.get(files.url)
        taken = driver.execute_async_script(WHEN_READY) / 1e3
        asked = [path.removeprefix(PREFIX) or "index.html" for path in files.asked]
    fetched = [files.folder / name for name in asked if name != "/favicon.ico"]
    return taken, sum(len(gzip.compress(file.read_bytes(), 6)) for file in fetched) / 1e6


def starting(folder: Path) -> None:
    bare = shutil.copytree(NOW.parent / "site" / "node_modules" / "pyodide", folder / "bare")
    (bare / "index.html").write_text(BARE_PAGE)
    (bare / "worker.mjs").write_text(BARE_WORKER)
    visits = [(*first_visit(), *first_visit(bare)) for _ in range(STARTS)]
    ours, megabytes, bares, _ = map(median, zip(*visits, strict=True))
    at_most(f"ready in {ours:.1f} s, against bare Pyodide's {bares:.1f}", ours / bares, 2)
    at_most(f"{megabytes:.2f} MB fetched by then, gzipped", megabytes, 12, " MB")


class Evening:
    """Each has a browser of its own."""

    def __init__(self, gm: Page) -> None:
        self.gm = gm
        self.times: list[float] = []
        self.megabytes: list[float] = []
        self.screen = gm.find("a[href^='screen']").get_dom_attribute("href")

    def leave_the_page(self) -> None:
        """So that drawing it, which is the same in both hosts, does not flatter the ratio."""
        self.gm.driver.execute_script("location.assign('gm/campaigns')")
        self.gm.shows("Open a copy")

    def play(self, pace: int) -> list[float]:
        times = self.gm.driver.execute_async_script(PLAYING, self.screen, pace)
        assert isinstance(times, list), times
        return times

    def weigh(self) -> None:
        for _ in range(AT_A_TABLE):
            self.play(pace=1_000)
            self.megabytes.append(private_megabytes(self.gm.driver))

    @property
    def move(self) -> float:
        return median(self.times)


def private_megabytes(driver) -> float:
    """Of the browser's largest renderer, which holds the tab and its workers."""
    processes, sizes = [driver.service.process.pid], []
    for pid in processes:
        process = Path(f"/proc/{pid}")
        try:
            for children in process.glob("task/*/children"):
                processes += children.read_text().split()
            if "--type=renderer" in (process / "cmdline").read_text():
                private = re.findall(
                    r"Private_\w+:\s+(\d+)", (process / "smaps_rollup").read_text()
                )
                sizes.append(sum(map(int, private)) * 1024 / 1e6)
        except (FileNotFoundError, ProcessLookupError):
            continue  # it has just ended
    return max(sizes)


def in_a_tab(stack: ExitStack, campaign: Path) -> Evening:
    """On a game night: the browser has the site and the campaign, and has just been started."""
    url, folder = serve(stack).url, new_folder(stack)
    with ExitStack() as last_week:
        gm = Tab(new_browser(last_week, folder), f"{url}#/gm/campaigns", 1280, 800)
        gm.open_copy(campaign)
        gm.has_kept_the_site()
    return Evening(Tab(new_browser(stack, folder), url, 1280, 800))


def on_a_server(stack: ExitStack, campaign: Path) -> Evening:
    server = Server(shutil.copy(campaign, campaign.with_name("served.db")))
    stack.callback(server.kill)
    return Evening(Page(new_browser(stack), server.link, 1280, 800))


def playing(folder: Path) -> None:
    usual, long = folder / "usual.db", folder / "long.db"
    run_script(NOW, "campaigns.py", usual, "--nights", USUAL)
    shutil.copy(usual, long)
    run_script(NOW, "campaigns.py", long, "--nights", LONG - USUAL, "--party")
    run_script(NOW, "campaigns.py", usual, "--party")
    with ExitStack() as stack:
        evenings = [on_a_server(stack, usual)]
        evenings[0].play(QUICK)  # as a tab is warmed by its weighing
        for campaign in (usual, long):
            evenings.append(in_a_tab(stack, campaign))
            evenings[-1].weigh()
        for evening in evenings:
            evening.leave_the_page()
        for _ in range(ROUNDS):
            for evening in evenings:
                evening.times += evening.play(QUICK)
    server, tab, longer = evenings
    at_most(f"a move, {tab.move:.1f} ms against {server.move:.1f}", tab.move / server.move, 5)
    at_most(f"after {LONG} nights, {longer.move:.1f} ms", longer.move / tab.move, 1.5)
    for nights, sizes in ((USUAL, tab.megabytes), (LONG, longer.megabytes)):
        at_most(f"most private memory in play, after {nights} nights", max(sizes), 250, " MB")


if __name__ == "__main__":
    os.environ["NO_PROXY"] = "*"
    with tempfile.TemporaryDirectory() as scratch:
        starting(Path(scratch))
        playing(Path(scratch))
    finish()
