"""Killing the browser while its tab is saving moves, for the site's tests and its benchmark."""

import os
import re
import signal
import time

from static_site import Tab

from taverndice.core.money import DND

# Gives Ada a copper piece again and again, and tells the file server of each answer.
GIVING = """
const [person, report] = arguments;
const socket = new WebSocket("live/tables");
const give = () =>
  socket.send(JSON.stringify({ id: crypto.randomUUID(), do: "give", person, amount: 1 }));
let answered = 0;
socket.onopen = give;
socket.onmessage = ({ data }) => {
  for (const { error } of JSON.parse(data).replies ?? []) {
    if (!error) parent.fetch(report + ++answered).catch(() => {});
    setTimeout(give, error ? 100 : 0); // past its limit
  }
};
"""
ADA = 2  # the first person after the house


def add_ada(gm):
    gm.send("add-player", name="Ada", brings="7000")


def coppers(gm):
    """What Ada has been given, beyond the 7,000 gp that she began with."""
    gm.shows("Ada")
    return (
        DND.parse(
            re.search(r"7,0\d\d gp( \d sp)?( \d cp)?", gm.everything().replace("\xa0", " "))[0]
        )
        - 700_000
    )


def kill_again_and_again(start_chromium, files, kills, rng):
    """The answer is how many moves were acknowledged in all. None of them may be lost."""
    had = answered = in_all = 0
    for turn in range(kills + 1):
        driver = start_chromium()
        gm = Tab(driver, f"{files.url}#/gm/people", 1280, 800)
        if turn == 0:
            add_ada(gm)
        saved = coppers(gm) - had
        assert saved >= answered, f"kill {turn} lost {answered - saved} of {answered} moves"
        had, in_all = had + saved, in_all + answered
        if turn < kills:
            answered = _give_until_killed(gm, files, rng)
    return in_all


def keep_giving(gm, files):
    """The answer is a function that says how many gifts have been acknowledged so far."""
    report = f"answered-{len(files.asked)}/"

    def answered():
        counts = [int(path.rpartition("/")[2]) for path in files.asked if report in path]
        return max(counts, default=0)

    gm.driver.execute_script(GIVING, ADA, files.url + report)
    gm.wait(answered, "an answer")
    return answered


def _give_until_killed(gm, files, rng):
    group = gm.driver.service.process.pid
    answered = keep_giving(gm, files)
    time.sleep(rng.uniform(0, 0.3))
    os.killpg(group, signal.SIGKILL)
    time.sleep(0.2)  # for reports that were on their way
    return answered()
