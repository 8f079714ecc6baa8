"""The application, with all that a browser tab adds to it."""

import pickle
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from jinja2 import ModuleLoader
from pyodide.ffi import create_proxy, to_js

from taverndice.hosts.tab.bridge import Line
from taverndice.hosts.tab.door import Door, ServedToGuests, Surroundings
from taverndice.hosts.tab.forecasts import ForecastsHere
from taverndice.hosts.tab.sums import Sums
from taverndice.live.actions import panel
from taverndice.live.host import Host, inline
from taverndice.live.runtime import Runtime
from taverndice.tavern import shelf
from taverndice.tavern.economy import nights
from taverndice.tavern.people import access
from taverndice.tavern.play.evening.closing_up import ClearAway
from taverndice.tavern.rows import table_rows
from taverndice.tavern.tavern import Tavern
from taverndice.web.campaigns import with_campaigns
from taverndice.web.switching import Served, Switchboard
from taverndice.web.templating import templates

BEAT = 1.1  # seconds that an NPC takes
LOG_PAGES = 500  # SQLite's log is in memory here, and is read whole at every opening

ON_A_COMPUTER = panel(
    "door",
    "computer",
    "The Discord bot, the tunnel and the JSON table need Tavern Dice on a computer: "
    "download it from the project's repository, and run python3 run.py.",
    title="Discord, macros and overlays",
)

# site/build.py makes these.
templates.loader = ModuleLoader(Path(__file__).with_name("templates"))
READY_FORECASTS = pickle.loads(Path(__file__).with_name("forecasts.pickle").read_bytes())


class Tab:
    """`browser` is the `Browser` of scripts/tavern-worker.js, and `base` the tavern's address."""

    def __init__(self, browser: Any, base: str) -> None:
        self._browser = browser
        self._around = Surroundings(
            home=base.removesuffix("/"),
            guests=browser.guests,
            servers=list(browser.servers),
            new_key=browser.newKey,
            tell=self._tell,
        )
        self._shelf = shelf.Shelf(Path(browser.folder) / "tavern.db")
        self._slow_sums = ForecastsHere(READY_FORECASTS, Sums(browser.sums))
        self._host = Host(inline, inline, self._slow_sums)
        self._switchboard = Switchboard(self._shelf, self._host, self._serving)
        self._app = with_campaigns(self._switchboard)

    async def open(self) -> None:
        await self._switchboard.open(self._shelf.last_used())
        self._tell("ready", key=self._tavern.setting("secret"))

    def settle_in(self) -> None:
        """The first page is up, and the rest of the site has been fetched, or cannot be."""
        self._slow_sums.may_begin.set()

    def line(self, base: str, caller: str, post: Any) -> Any:
        """The answer takes each of the line's messages, and then None."""
        post = create_proxy(post)
        line = Line(self._app, base, caller, lambda message: post(to_js(message)))
        return lambda message: line.hear(message.to_py()) if message else line.close()

    def show_door(self, state: str) -> None:
        self._door.show(state)

    def hand_over_copy(self) -> None:
        """It does not queue at the desk, which may be waiting for storage that is full."""
        name, data = shelf.download(self._tavern)
        self._tell("copy", name=name, data=data)

    @asynccontextmanager
    async def _serving(self, tavern: Tavern) -> AsyncIterator[Served]:
        self._tavern = tavern
        tavern.db.keeps_backups = False  # they would share its fate, out of everyone's reach
        tavern.db.rows(f"PRAGMA wal_autocheckpoint = {LOG_PAGES}")
        tavern.do(access.OpenUp())
        tavern.do(ClearAway())
        await self._save()
        site = self._around.shut_site()
        async with Runtime(tavern, self._host, site, BEAT, self._save) as runtime:
            self._door = Door(runtime, self._around, tavern.setting("host_key"))
            runtime.show_gm("computer", ON_A_COMPUTER)
            runtime.desk.subscribe(_is_closed, self._on_closing_up())
            yield ServedToGuests(runtime)

    async def _save(self) -> None:
        await self._browser.save()

    def _on_closing_up(self) -> Callable[[bool], None]:
        was_over = True

        def hear(over: bool) -> None:
            nonlocal was_over
            if over and not was_over:
                self._tell("closed up")
            was_over = over

        return hear

    def _tell(self, kind: str, **details: object) -> None:
        self._browser.tell(to_js({"kind": kind, **details}))


def _is_closed(tavern: Tavern) -> bool:
    """A night that ran out by itself leaves its tables open, to be closed up the morning after."""
    return nights.current(tavern).over and not table_rows.open_tables(tavern)
