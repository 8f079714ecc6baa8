"""Letting guests in, as the game master's page shows it. The window does it: scripts/door.js."""

import json
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from taverndice.core.text import listed
from taverndice.live.actions import Action, Keys, Panels, panel
from taverndice.live.messages import Message
from taverndice.live.panels.door import SITE, Site
from taverndice.live.runtime import Runtime
from taverndice.tavern.people import access
from taverndice.web.switching import Served

LET_IN = Action("Let them in", Keys(do="let-in"), look="main")
SHUT = Action("Shut the door", Keys(do="shut-door"), confirm="Cut off every guest for now?")
NEW_ADDRESS = Action(
    "Change the address",
    Keys(do="new-address"),
    confirm="Every link that you have given out will stop working. Change it?",
)
NOTES = {  # by the door's state
    "shut": "Phones find this tab through other people’s servers. Letting them in contacts "
    "{everyone}.",
    "calling": "Calling the broker, {broker}…",
    "open": "",
    "no broker": "The broker, {broker}, cannot be reached, so nobody new can join. Those who are "
    "in play on. Check this device’s connection; it keeps trying.",
    "taken": "Another device has this campaign’s address. Close the tavern there, and it comes "
    "here within two minutes. Or change the address.",
    "no WebRTC": "This browser has no WebRTC, so phones cannot join it. "
    "A current Chrome, Edge, Firefox or Safari has.",
}


class Surroundings(NamedTuple):
    """What a door needs of the browser."""

    home: str
    guests: str  # with a campaign's name after it, where its guests go
    servers: list[str]  # the broker first
    new_key: Callable[[], Awaitable[str]]
    tell: Callable[..., None]

    def shut_site(self) -> Site:
        return Site(self.home, opening=LET_IN, note=self.note("shut"))

    def note(self, state: str) -> str:
        return NOTES[state].format(broker=self.servers[0], everyone=listed(self.servers))


class Door:
    def __init__(self, runtime: Runtime, around: Surroundings, key: str) -> None:
        self._runtime = runtime
        self._around = around
        self._key = key
        runtime.for_gm("let-in", self._let_in)
        runtime.for_gm("shut-door", self._shut)
        runtime.for_gm("new-address", self._change_address)
        around.tell("campaign opened", key=key)

    def show(self, state: str) -> None:
        site = self._around.shut_site()
        controls: Panels = ()
        if state == "no WebRTC":
            site = Site(site.home, note=self._around.note(state))
        elif state != "shut" and self._key:
            address = self._around.guests + json.loads(self._key)["name"]
            site = Site(site.home, (address,), note=self._around.note(state))
            controls = _controls()
        self._runtime.desk.keep(SITE, site)
        self._runtime.show_gm("address", controls)

    async def _let_in(self, _: Message) -> None:
        if not self._key:
            await self._make_key()
        self._around.tell("let in", key=self._key)

    async def _shut(self, _: Message) -> None:
        self._around.tell("shut door")

    async def _change_address(self, _: Message) -> None:
        await self._make_key()
        self._around.tell("new address", key=self._key)

    async def _make_key(self) -> None:
        command = access.KeepHostKey(key=await self._around.new_key())
        await self._runtime.change(lambda tavern: tavern.do(command))
        self._key = command.key


class ServedToGuests(Served):
    def own_routes(self) -> list[BaseRoute]:
        return [Route("/seated", self._seated)]

    async def _seated(self, request: Request) -> Response:
        """Whether a phone has a character, and so may be told a new address."""
        token = self.doorkeeper.held(request, "seat")
        device = await self.runtime.read(lambda tavern: access.device(tavern, token))
        _, character = device or (None, None)
        return Response(status_code=200 if character else 403)


def _controls() -> Panels:
    return panel(
        "door",
        "address",
        "This campaign has the same address every night, so phones keep their seats. "
        "If you change it, seated phones that are here now stay in. Others need the new link.",
        NEW_ADDRESS,
        SHUT,
        title="The address",
    )
