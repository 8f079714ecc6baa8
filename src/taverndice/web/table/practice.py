"""Practice's addresses: starting it, its page and its socket."""

from contextlib import suppress
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from taverndice.core.errors import Unreadable
from taverndice.core.game import Rules
from taverndice.games.rules_files import preset
from taverndice.live import log, views
from taverndice.live.messages import Message
from taverndice.live.pages.practice import practice_view
from taverndice.live.practice import OVER, TRIALS, Learner, Practice, Practices
from taverndice.live.runtime import Reply, Runtime
from taverndice.tavern.people import access
from taverndice.tavern.tavern import Tavern
from taverndice.web.doorkeeper import Doorkeeper, caller
from taverndice.web.limits import MAX_CONNECTIONS_EACH, Rate
from taverndice.web.responses import address, form, go, page
from taverndice.web.table.parts import Page
from taverndice.web.table.socket import GONE, TRY_LATER, follow


class PracticeRoom:
    def __init__(self, runtime: Runtime, doorkeeper: Doorkeeper) -> None:
        self.runtime = runtime
        self.doorkeeper = doorkeeper
        self.practices = Practices(runtime)
        self.starts = Rate(30, 60, "Too much practice has begun at once. Wait a minute.")

    @property
    def routes(self) -> list[BaseRoute]:
        return [
            Route("/practice", self.show),
            Route("/practice", self.try_a_game, methods=["POST"]),
            WebSocketRoute("/live/practice", self.serve),
        ]

    async def try_a_game(self, request: Request) -> Response:
        game = (await form(request)).get("game", "")
        if game not in TRIALS:
            raise Unreadable("That is no game to try. Go back, and press one of the buttons.")
        return await self.begin(request, preset(TRIALS[game]), go(request, "practice"))

    async def begin(
        self, request: Request, rules: Rules, onwards: Response, way_back: str = ""
    ) -> Response:
        """A browser has one practice at a time, which a cookie names."""
        is_gm = await self.doorkeeper.is_gm(request)
        seat = self.doorkeeper.held(request, "seat")
        seated = await self.runtime.read(lambda tavern: access.device(tavern, seat))
        if not is_gm:
            self.starts.spend(caller(request))
        self.practices.end(self.doorkeeper.held(request, "practice"))
        learner = Learner(
            is_gm,
            waits_for_a_table=bool(seated) and not (is_gm or way_back),
            way_back=way_back or ("gm" if is_gm else "./"),
        )
        token = await self.practices.begin(rules, learner)
        return self.doorkeeper.hand(request, onwards, "practice", token)

    async def show(self, request: Request) -> Response:
        practice = self.practices.find(self.doorkeeper.held(request, "practice"))
        if not practice:
            way_back = "gm" if await self.doorkeeper.is_gm(request) else "./"
            return page(request, "practice_over", way_back=way_back)
        made = await practice.runtime.read(partial(_page, practice))
        parts = made.draw_all()
        return page(request, "live", name="practice", is_gm=False, layout="practice", parts=parts)

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        practice = self.practices.find(self.doorkeeper.held(socket, "practice"))
        with suppress(*GONE):
            if not practice:
                await socket.send_json({"go": address(socket, "practice")})
                await socket.close(TRY_LATER)
            elif practice.pages >= MAX_CONNECTIONS_EACH:
                await socket.close(TRY_LATER)
            else:
                await self._follow(socket, practice)

    async def _follow(self, socket: WebSocket, practice: Practice) -> None:
        way_out = address(socket, "practice")

        def page_or_way_out(tavern: Tavern) -> Page | str:
            return way_out if tavern.db.tracker.recall(OVER) else _page(practice, tavern)

        async def send(message: Message) -> Reply:
            self.doorkeeper.messages.spend(practice.key)
            return await practice.send(message)

        practice.pages += 1
        try:
            await follow(socket, practice.runtime.desk, page_or_way_out, send)
        finally:
            practice.pages -= 1


def _page(practice: Practice, tavern: Tavern) -> Page:
    viewer = practice.key.holder(tavern)
    table_id = views.table_for(tavern, viewer, None)
    own = practice_view(tavern, viewer, table_id, practice.learner.way_back)
    return Page("practice", own, table_id, log.log(tavern, viewer, table_id))
