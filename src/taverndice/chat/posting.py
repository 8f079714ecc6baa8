"""Results in a channel with no bot: the game master's controls, and the work behind them."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from taverndice.chat.results import Results
from taverndice.core.errors import TavernError
from taverndice.live.actions import Action, Input, Keys, Slot, panel
from taverndice.live.messages import Message
from taverndice.live.runtime import Runtime

if TYPE_CHECKING:
    from taverndice.chat.webhook import Webhook

LAST_CALL = 2.0  # seconds for what is still waiting when the server stops

log = logging.getLogger("taverndice")

_ADDRESS = Input("address", "Webhook address", hint="https://discord.com/api/…", kind="secret")
_START = Action("Post results", Keys(do="set-webhook"), (_ADDRESS,))
_STOP = Action("Stop posting", Keys(do="drop-webhook"))
_HOW = (
    "Finished games and recaps can be posted to a channel. In its settings, choose Integrations, "
    "Webhooks, and Copy Webhook URL. The address is forgotten when the tavern stops."
)


class Posting:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self._trouble = ""
        self._unwanted = asyncio.Event()  # set to end the posting that is going on
        runtime.for_gm("set-webhook", lambda said: self.start(str(said.keys.get("address"))))
        runtime.for_gm("drop-webhook", self.stop)
        self._show("door", _HOW, _START)

    async def start(self, typed: str) -> None:
        # Imported here, so that a tavern that posts nothing loads no HTTP client.
        from taverndice.chat.webhook import Webhook, read_address

        hook = Webhook(read_address(typed), self._report)
        results = await self.runtime.read(Results)
        self._unwanted.set()
        self._unwanted = asyncio.Event()
        self.runtime.spawn(self._keep(hook, results, self._unwanted))
        self._report("")

    async def stop(self, _: Message) -> None:
        self._unwanted.set()
        self._show("door", _HOW, _START)

    async def _keep(self, hook: "Webhook", results: Results, unwanted: asyncio.Event) -> None:
        stirred = asyncio.Event()

        async def follow() -> None:
            while await stirred.wait():
                stirred.clear()
                await catch_up()

        async def catch_up() -> None:
            for line in await self.runtime.read(results.news):
                hook.post(line)

        unsubscribe = self.runtime.desk.subscribe(
            lambda tavern: tavern.last_event, lambda _: stirred.set()
        )
        tasks = [asyncio.create_task(job) for job in (hook.run(), follow(), unwanted.wait())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        except TavernError as error:
            log.error("%s", error)
            self._show("notice", str(error), _START, _STOP)
        except asyncio.CancelledError:  # often just after closing up, whose recap matters most
            with suppress(TimeoutError, TavernError):
                async with asyncio.timeout(LAST_CALL):
                    await catch_up()
                    await hook.idle.wait()
            raise
        finally:
            unsubscribe()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _report(self, trouble: str) -> None:
        if trouble and trouble != self._trouble:
            log.warning("%s", trouble)
        self._trouble = trouble
        if trouble:
            self._show("notice", trouble, _STOP)
        else:
            self._show("door", "Finished games and recaps are being posted.", _STOP)

    def _show(self, slot: Slot, *items: str | Action) -> None:
        self.runtime.show_gm("webhook", panel(slot, "webhook", *items, title="Results in Discord"))
