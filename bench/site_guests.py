"""How soon a press reaches twelve guests of a tab, and how soon they notice that it has gone."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from measure import TINY, at_most, finish

sys.path.append(str(Path(__file__).parents[1] / "tests"))

import sealed_site
from engines import chromium
from sealed_site import BUILT, Guest, Host, asleep
from static_site import FileServer

GUESTS = 2 if TINY else 12
PRESSES = 2 if TINY else 20
REST = 1  # seconds, in which nothing else asks for the processor

# Each page notes, by the machine's clock, its press and when its parts arrive and are drawn.
NOTE_TIMES = """
window.times = {};
const note = (what) => (times[what] ??= performance.timeOrigin + performance.now());
WebSocket.prototype.dispatchEvent = function () { // at the next sign of life
  delete WebSocket.prototype.dispatchEvent;
  const hear = this.onmessage;
  this.onmessage = (event) => {
    if (event.data.includes('"parts"')) note("arrived");
    window.apart ? setTimeout(hear, 250, event) : hear(event);
  };
};
document.querySelector("main").addEventListener("drawn", () => note("drawn"));
window.pressSoon = (verb) => setTimeout(() => {
  note("pressed");
  document.querySelector(`[data-send*='"do":"${verb}"']`).click();
}, 300);
"""
IS_NOTING = "return !Object.hasOwn(WebSocket.prototype, 'dispatchEvent')"
TAKE_TIMES = "const taken = times; if (taken.drawn) { times = {}; return taken; }"


def one_press(host: Host, guests: list[Guest]) -> tuple[float, float]:
    """Milliseconds to the host's own page, and to the last guest. A pause changes every page."""
    host.driver.execute_script("pressSoon('pause')")
    time.sleep(REST)
    own, *others = (
        page.until(lambda driver: driver.execute_script(TAKE_TIMES), "the press")
        for page in (host, *guests)
    )
    return own["arrived"] - own["pressed"], max(one["arrived"] for one in others) - own["pressed"]


def usual_press(host: Host, guests: list[Guest]) -> tuple[str, float]:
    presses = [one_press(host, guests) for _ in range(PRESSES)]
    own, last = map(statistics.median, zip(*presses, strict=True))
    return f"{last:.0f} ms against the host's {own:.0f}", last / own


def is_noticed(what: str, noticing: Callable[[], object]) -> None:
    start = time.monotonic()
    noticing()
    at_most(what, time.monotonic() - start, 10, " s")


def measure(folder: Path, stack: ExitStack) -> None:
    broker = stack.enter_context(sealed_site.broker())
    hosting, phones = (
        stack.enter_context(chromium(folder / name, folder)) for name in ("host", "phones")
    )
    host = Host(hosting, FileServer(BUILT))
    link = host.let_them_in()
    host.press("The Tarred Eel")
    guests = [host.admit(Guest(phones, link), f"Guest {number}") for number in range(GUESTS)]
    host.has_kept_the_site()
    for page in (host, *guests):
        page.driver.execute_script(NOTE_TIMES)
    for page in (host, *guests):
        page.until(lambda driver: driver.execute_script(IS_NOTING), "a sign of life")

    times, ratio = usual_press(host, guests)
    print(f"       with every guest drawing on the host's cores: {times}, {ratio:.2f}x")
    for guest in guests:  # a real one draws on its own phone, and so holds up nobody else's frame
        guest.driver.execute_script("window.apart = true")
    times, ratio = usual_press(host, guests)
    at_most(f"a press reaches the last of {GUESTS} guests in {times}", ratio, 2)

    with asleep(hosting):
        is_noticed("a guest notices a sleeping host", lambda: guests[0].says("has dropped"))
    guests[0].is_in()
    with asleep(phones):
        is_noticed(
            "the host notices locked phones",
            lambda: host.wait(lambda: not host.asks_before_closing(), "no guests"),
        )
    broker.stop()
    is_noticed("the host notices a lost broker", lambda: host.shows("cannot be reached"))


if __name__ == "__main__":
    sealed_site.check_sealed()
    os.environ["NO_PROXY"] = "*"
    with tempfile.TemporaryDirectory() as temporary, ExitStack() as running:
        measure(Path(temporary), running)
    finish()
