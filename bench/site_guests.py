"""How soon a press reaches twelve guests of a tab, and how soon they notice that it has gone."""

import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from measure import TINY, at_most, finish

sys.path.append(str(Path(__file__).parents[1] / "tests"))

import sealed_site
from engines import chromium
from sealed_site import BUILT, Guest, Host, asleep
from static_site import FileServer

GUESTS = 2 if TINY else 12
PRESSES = 2 if TINY else 30
REST = 1  # seconds, in which nothing else asks for the processor

# Each page notes, by the machine's clock, its press and when its parts arrive and are drawn.
NOTE_TIMES = """
window.times = {};
const note = (what) => (times[what] ??= performance.timeOrigin + performance.now());
const tell = WebSocket.prototype.dispatchEvent;
WebSocket.prototype.dispatchEvent = function (event) {
  if (event.data?.includes('"parts"')) note("arrived");
  return tell.call(this, event);
};
document.querySelector("main").addEventListener("drawn", () => note("drawn"));
window.pressSoon = (verb) => setTimeout(() => {
  note("pressed");
  document.querySelector(`[data-send*='"do":"${verb}"']`).click();
}, 300);
"""
TAKE_TIMES = "const taken = times; if (taken.drawn) { times = {}; return taken; }"


def one_press(host: Host, guests: list[Guest]) -> dict[str, tuple[float, float]]:
    """Milliseconds to the host's own page, and to the last guest. A pause changes every page."""
    host.driver.execute_script("pressSoon('pause')")
    time.sleep(REST)
    own, *others = (
        page.until(lambda driver: driver.execute_script(TAKE_TIMES), "the press")
        for page in (host, *guests)
    )
    return {
        stage: (own[stage] - own["pressed"], max(one[stage] for one in others) - own["pressed"])
        for stage in ("arrived", "drawn")
    }


def measure(folder: Path, stack: ExitStack) -> None:
    stack.enter_context(sealed_site.broker())
    hosting, phones = (
        stack.enter_context(chromium(folder / name, folder)) for name in ("host", "phones")
    )
    host = Host(hosting, FileServer(BUILT))
    link = host.let_them_in()
    host.press("The Tarred Eel")
    guests = [host.admit(Guest(phones, link), f"Guest {number}") for number in range(GUESTS)]
    host.has_kept_the_site()
    time.sleep(0 if TINY else 10)  # for the sums that a new table asks for
    for page in (host, *guests):
        page.driver.execute_script(NOTE_TIMES)

    presses = [one_press(host, guests) for _ in range(PRESSES)]
    ratios = {}
    for stage in ("arrived", "drawn"):
        own, last = (statistics.median(press[stage][at] for press in presses) for at in (0, 1))
        print(f"       {stage}: {own:.0f} ms on the host's page, {last:.0f} ms at the last guest")
        ratios[stage] = last / own
    at_most(f"A press reaches the last of {GUESTS} guests, against the host", ratios["arrived"], 2)

    with asleep(hosting):
        start = time.monotonic()
        guests[0].says("has dropped")
        at_most("A guest notices a sleeping host", time.monotonic() - start, 10, " s")


if __name__ == "__main__":
    sealed_site.check_sealed()
    os.environ["NO_PROXY"] = "*"
    with tempfile.TemporaryDirectory() as temporary, ExitStack() as running:
        measure(Path(temporary), running)
    finish()
